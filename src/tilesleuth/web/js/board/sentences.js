import { GAMES } from "../games/index.js";

/**
 * Events in the user's language. Those that need no mention are left out.
 * @param {Scene} scene
 * @param {GameEvent[]} events
 */
export const sentences = (scene, events) =>
  events.flatMap((event) => GAMES[scene.game].sentence(event, scene) ?? []);
