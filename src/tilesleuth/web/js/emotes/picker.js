import { useEffect, useState } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { el, iconButton } from "../dom.js";
import { t } from "../i18n.js";
import { Names } from "../names.js";
import { Dialog } from "../parts/dialog.js";
import { useRedraw } from "../redraw.js";
import { areAllMuted, isMuted, mute, muteAll } from "./muting.js";
import { EMOTES, phrase } from "./phrases.js";

/** The whole seconds until a time by `performance.now()`, kept up to date. @param {number} time */
function useSecondsUntil(time) {
  const redraw = useRedraw();
  const left = Math.max(0, time - performance.now());
  useEffect(() => {
    if (!left) return;
    const timer = setTimeout(redraw, (left % 1000) + 1);
    return () => clearTimeout(timer);
  });
  return Math.ceil(left / 1000);
}

/** A button for each emote, and why they cannot be used if they cannot. @param {{ emoting: Emoting, close: () => void }} props */
function Choices({ emoting, close }) {
  const seconds = useSecondsUntil(emoting.readyAt);
  const obstacle = emoting.isOnline ? seconds > 0 && t("emotes.wait", { seconds }) : t("emotes.offline");
  const buttons = /** @type {Api.Emote["emote"][]} */ (Object.keys(EMOTES)).map((emote) => {
    const send = () => {
      close();
      emoting.send(emote);
    };
    return el("button", { "data-emote": emote, disabled: Boolean(obstacle), onClick: send }, phrase(emote));
  });
  return el(
    ".emote-choices",
    null,
    buttons,
    obstacle && el("p.emote-obstacle", { role: emoting.isOnline ? "timer" : "status" }, obstacle),
  );
}

/** The switches that hide emotes. @param {TableState} table @param {number[]} others seats */
function muteSwitches({ code, seats, you }, others) {
  const names = new Names(seats, you);
  /** @param {string} action @param {string} label @param {boolean} on @param {(on: boolean) => void} turn */
  const toggle = (action, label, on, turn) => {
    const onClick = () => turn(!on);
    const disabled = action !== "mute-all" && areAllMuted();
    const props = { key: action, role: "switch", "aria-checked": on, "data-do": action, disabled, onClick };
    return el("button.switch", props, el("span", null, label));
  };
  return el(
    ".emote-muting",
    null,
    toggle("mute-all", t("emotes.mute_all"), areAllMuted(), muteAll),
    others.map((seat) => {
      const { key } = seats[seat];
      const label = t("emotes.mute", { name: names.all[seat] });
      return toggle(`mute-${key}`, label, isMuted(code, key), (on) => mute(code, key, on));
    }),
  );
}

/**
 * The way to send and to mute emotes, if another person has a seat. A spectator can only mute.
 * @param {{ table: TableState, emoting?: Emoting }} props
 */
export function EmoteButton({ table, emoting }) {
  const [isOpen, setOpen] = useState(false);
  const others = table.seats.flatMap(({ bot }, seat) => (bot || seat === table.you ? [] : [seat]));
  useEffect(() => void (others.length || setOpen(false)), [others.length]);
  if (!emoting || table.shared || !others.length) return null;
  const close = () => setOpen(false);
  const opener = { "data-do": "emotes", "aria-haspopup": "dialog", onClick: () => setOpen(true) };
  return [
    iconButton(areAllMuted() ? "no_emotes" : "emotes", t("emotes"), { ...opener, is: { emotes: true } }),
    isOpen &&
      h(
        Dialog,
        { title: t("emotes"), close },
        table.you !== null && h(Choices, { emoting, close }),
        muteSwitches(table, others),
      ),
  ];
}
