import { code777 } from "./code777/index.js";
import { davinci } from "./davinci/index.js";

/** Pages hand each module only its own game's positions and events. */
export const GAMES = /** @type {Record<GameName, GameModule<Position, { kind: string }>>} */ (
  /** @type {unknown} */ ({ davinci, code777 })
);

export const GAME_NAMES = /** @type {GameName[]} */ (Object.keys(GAMES));
