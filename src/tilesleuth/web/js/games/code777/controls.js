import { el } from "../../dom.js";
import { t } from "../../i18n.js";
import { markOf, notepadMarks } from "./notepad.js";
import { callName, dummyLetter } from "./sentences.js";
import { picture, tileName } from "./tile.js";

/** @param {Interactive<Code777Scene>} scene @param {string} selector @param {string} move @param {Child} text @param {number} [digit] the key that leads to it */
const moveButton = (scene, selector, move, text, digit) =>
  el(
    selector,
    { key: move, "data-move": move, "data-key": digit, onClick: () => scene.interaction.play(move) },
    text,
  );

/** Whether a call contains each of these numbers or tiles at least as often as it is listed. @param {string} move @param {string[]} parts */
function includes(move, parts) {
  const words = move.split(" ");
  const times = (/** @type {string[]} */ among, /** @type {string} */ part) =>
    among.filter((word) => word === part).length;
  return parts.every((part) => times(words, part) >= times(parts, part));
}

/** The keys that build a call in three taps. A key is enabled only if it can lead to a legal call. @param {Interactive<Code777Scene>} scene */
function picker(scene) {
  const picked = scene.interaction.draft.split(" ").slice(1);
  const calls = scene.interaction.legal.filter((move) => move.startsWith("call"));
  const parts = [...new Set(calls.flatMap((move) => move.split(" ").slice(1)))].sort(
    (a, b) => a.slice(-1).localeCompare(b.slice(-1)) || a.localeCompare(b),
  );
  const show = (/** @type {string} */ part) => (part.length > 1 ? picture(part) : part);
  const name = (/** @type {string} */ part) => (part.length > 1 ? tileName(part) : part);
  const set = (/** @type {string[]} */ chosen) => scene.interaction.setDraft(["call", ...chosen].join(" "));
  const call = picked.length === 3 && calls.find((move) => includes(move, picked));
  const slots = [0, 1, 2].map((index) => {
    const part = picked[index];
    if (!part) return el("span.blank", { key: index });
    const props = {
      key: index,
      "aria-label": t("c7.unpick", { part: name(part) }),
      "aria-keyshortcuts": index === picked.length - 1 ? "Backspace" : null,
      onClick: () => set(picked.toSpliced(index, 1)),
    };
    return el("button", props, show(part));
  });
  const marks = notepadMarks(scene);
  const keys = parts.map((part) => {
    const disabled = !calls.some((move) => includes(move, [...picked, part]));
    const props = {
      key: part,
      "data-part": part,
      ...(part.length > 1 ? { "data-key": part.slice(-1) } : { "aria-keyshortcuts": part }),
      "aria-label": name(part),
      disabled,
      onClick: () => set([...picked, part]),
    };
    return el(`button.noted-${markOf(marks, part)}`, { ...props, "data-takes-focus": true }, show(part));
  });
  const confirm = {
    "data-do": "confirm",
    disabled: !call,
    "data-takes-focus": Boolean(call) || null,
    onClick: () => call && scene.interaction.play(call),
  };
  const question = (/** @type {string} */ code) =>
    scene.interaction.entries ? t("puzzle.confirm", { code }) : t("c7.do.confirm", { code });
  return {
    prompt: call ? question(callName(call.split(" ").slice(1))) : t("c7.do.pick"),
    buttons: [
      el(".keys", { "data-repeats": true }, keys),
      el(
        ".inline.call-line",
        null,
        slots,
        el("button.primary", confirm, t("c7.call")),
        el(
          "button",
          {
            "aria-label": t("cancel"),
            "aria-keyshortcuts": "Escape",
            onClick: () => scene.interaction.setDraft(""),
          },
          "✕",
        ),
      ),
    ],
  };
}

/** @param {Interactive<Code777Scene>} scene @returns {{ prompt: string, buttons?: Child }} */
export function controls(scene) {
  const choices = scene.interaction.legal.filter((move) => move !== "pass");
  const number = (/** @type {string} */ move) => Number(move.slice(-1));
  const each = (/** @type {(number: number) => Child} */ text) =>
    choices.map((move) => moveButton(scene, "button", move, text(number(move)), number(move)));
  switch (scene.position.phase) {
    case "stake":
      return {
        prompt: t("c7.do.stake"),
        buttons: [
          el("p.muted", null, t("c7.stake.help")),
          el(".keys", null, each(String)),
          el(".inline", null, moveButton(scene, "button", "pass", t("c7.no_stake"))),
        ],
      };
    case "ask":
      return {
        prompt: t("c7.do.ask"),
        buttons: el(
          ".inline",
          null,
          each((seat) => scene.names.all[seat - 1]),
        ),
      };
    case "refresh":
      return {
        prompt: t("c7.do.refresh"),
        buttons: el(
          ".inline",
          null,
          each((number) => t("c7.dummy", { letter: dummyLetter(number - 1, scene) })),
        ),
      };
  }
  if (scene.interaction.draft) return picker(scene);
  const open = el(
    "button",
    { key: "call", "data-do": "call", onClick: () => scene.interaction.setDraft("call") },
    t("c7.call_open"),
  );
  return {
    prompt: t("c7.do.call"),
    buttons: el(".inline", null, open, moveButton(scene, "button.primary", "pass", t("c7.pass"))),
  };
}
