import { useEffect, useState } from "../../../vendor/hooks.js";
import { el } from "../../dom.js";
import { STUDY } from "../../games/study.js";
import { t } from "../../i18n.js";

/** Most moves are confirmed sooner than this, and the dock should not flicker for those. */
const USUAL_ANSWER_MS = 600;

/**
 * What the dock shows in place of the controls while a move or another command waits for the server.
 * @param {WaitingMove | null} waiting
 * @param {TableCommand | null} command one that is not a move
 * @param {Scene} scene
 */
export function useWaitingControls(waiting, command, scene) {
  const [isLate, setLate] = useState(false);
  useEffect(() => {
    setLate(false);
    if (!waiting && !command) return;
    const timer = setTimeout(() => setLate(true), USUAL_ANSWER_MS);
    return () => clearTimeout(timer);
  }, [waiting?.step, command]);
  if (command && !waiting && isLate) {
    const resigns = command.type === "resign";
    return {
      prompt: resigns ? t("unconfirmed", { move: t("confirm.resign.yes") }) : t("unconfirmed.other"),
      buttons: el("p.muted.waiting-move", null, t("unconfirmed.help")),
    };
  }
  if (!waiting || !(isLate || waiting.withdraw)) return null;
  const { withdraw } = waiting;
  const move = STUDY[scene.game].moveText(waiting.move, scene);
  return {
    prompt: t(withdraw ? "unsent" : "unconfirmed", { move }),
    buttons: [
      el("p.muted.waiting-move", null, t(withdraw ? "unsent.help" : "unconfirmed.help")),
      withdraw && el("button", { "data-do": "take-back", onClick: withdraw }, t("unsent.take_back")),
    ],
  };
}
