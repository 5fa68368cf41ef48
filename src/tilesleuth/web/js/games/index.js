import { code777 } from "./code777/index.js";
import { davinci } from "./davinci/index.js";

/** Each game's module. The cast is safe, since pages give a module only scenes of its own game. */
export const GAMES = /** @type {Record<GameName, GameModule<Position, GameEvent>>} */ (
  /** @type {unknown} */ ({ davinci, code777 })
);

export const GAME_NAMES = /** @type {GameName[]} */ (Object.keys(GAMES));
