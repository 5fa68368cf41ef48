import { GAMES } from "../games/index.js";
import { t } from "../i18n.js";

/**
 * Events in the user's language. Those that need no mention are left out.
 * @param {Scene} scene
 * @param {GameEvent[]} events
 */
export const sentences = (scene, events) =>
  events.flatMap((event) => GAMES[scene.game].sentence(event, scene) ?? []);

/** The sentence that says who won a finished game. @param {Scene} scene */
export function outcome({ position, names }) {
  return position.winner === null ? t("result.draw") : t("result.won", { who: names.who(position.winner) });
}
