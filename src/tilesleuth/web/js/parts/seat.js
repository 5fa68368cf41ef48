import { useEffect } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { el } from "../dom.js";
import { t } from "../i18n.js";
import { useRedraw } from "../redraw.js";

/** The two largest units of a time. @param {number} total seconds */
function timeLeft(total) {
  const [days, hours, minutes] = [total / 86400, (total / 3600) % 24, (total / 60) % 60].map(Math.floor);
  if (days) return t("time.days", { days, hours });
  if (hours) return t("time.hours", { hours, minutes });
  return `${minutes}:${String(total % 60).padStart(2, "0")}`;
}

/** @param {{ seconds: number, since: number }} props */
export function Countdown({ seconds, since }) {
  const redraw = useRedraw();
  useEffect(() => {
    const timer = setInterval(redraw, 250);
    return () => clearInterval(timer);
  }, []);
  const left = Math.max(0, Math.ceil(seconds - (performance.now() - since) / 1000));
  return el("span.clock", { role: "timer", is: { urgent: left <= 10 } }, timeLeft(left));
}

/** @param {number} seat */
export const badge = (seat) => el(`span.badge.seat-${seat}`, { "aria-hidden": true }, seat + 1);

/** A seat's clock, while it runs. @param {Scene} scene @param {number | null} seat */
export function clockOf({ seatStatus }, seat) {
  const seconds = seat === null ? null : (seatStatus?.seats[seat]?.clock ?? null);
  return seatStatus && seconds !== null && h(Countdown, { seconds, since: seatStatus.received });
}

/**
 * A player's name on the board. During a live game it also shows their clock, and whether they are away.
 * @param {Scene} scene
 * @param {number} seat
 */
export function nameplate(scene, seat) {
  const { names, seatStatus } = scene;
  const status = seatStatus?.seats[seat];
  return el(
    ".nameplate",
    null,
    badge(seat),
    el("span.name", null, names.all[seat]),
    seat === names.you && el("span.tag", null, t("you")),
    status &&
      (status.stand_in || !status.present) &&
      el("span.tag.away", null, status.stand_in ? t("seat.stand_in") : t("seat.away")),
    clockOf(scene, seat),
  );
}

/** Every seat, going round so that the viewer's own comes last. @param {Scene} scene */
export const seatOrder = ({ players, you }) =>
  Array.from({ length: players }, (_, step) => ((you ?? players - 1) + 1 + step) % players);
