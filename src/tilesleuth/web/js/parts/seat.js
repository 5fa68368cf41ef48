import { useEffect, useState } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { el } from "../dom.js";
import { t } from "../i18n.js";

/** @param {{ seconds: number, since: number }} props */
export function Countdown({ seconds, since }) {
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => tick((count) => count + 1), 250);
    return () => clearInterval(timer);
  }, []);
  const left = Math.max(0, Math.ceil(seconds - (performance.now() - since) / 1000));
  const text = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  return el("span.clock", { role: "timer", is: { urgent: left <= 10 } }, text);
}

/** @param {number} seat */
export const badge = (seat) => el(`span.badge.seat-${seat}`, { "aria-hidden": true }, seat + 1);

/** A player's name on the board, with whether they are there. @param {Scene} scene @param {number} seat */
export function nameplate(scene, seat) {
  const { table } = scene;
  const { present, stand_in, clock } = table.seats[seat];
  const playing = scene.live && table.status === "playing";
  return el(
    ".nameplate",
    null,
    badge(seat),
    el("span.name", null, scene.names.all[seat]),
    seat === scene.names.you && el("span.tag", null, t("you")),
    playing &&
      (stand_in || !present) &&
      el("span.tag.away", null, stand_in ? t("seat.stand_in") : t("seat.away")),
    playing && clock !== null && h(Countdown, { seconds: clock, since: table.received }),
  );
}

/** Every seat, going round so that the viewer's own comes last. @param {Scene} scene */
export function seatOrder(scene) {
  const count = scene.table.seats.length;
  return scene.table.seats.map((_, step) => ((scene.you ?? count - 1) + 1 + step) % count);
}
