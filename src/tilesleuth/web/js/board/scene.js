// Scenes from what the server sends. A page adds what else it needs, such as `interaction` or `odds`.

import { Names, recordedPlayers } from "../names.js";

/**
 * A moment of a game that was played at a table.
 * @param {Ruleset & { players: Pick<Api.MemberJson, "name" | "bot">[] }} game a finished game's result, or the like for an open one
 * @param {Pick<Scene, "position" | "events" | "you">} moment
 * @param {number | null} addressed the seat that sentences call "you"
 * @returns {Scene}
 */
export function tableScene({ game, rules, options, players }, { position, events, you }, addressed) {
  const names = new Names(players, addressed);
  return { game, rules, options, players: players.length, names, position, events, you };
}

/**
 * A moment of a review, a puzzle or the companion's notes.
 * @param {Moment} moment
 * @returns {Scene}
 */
export function studyScene({ game, rules, options, names: given, bots, seat: you, position, events }) {
  const people = recordedPlayers({ names: given, bots });
  const names = new Names(people, you);
  return { game, rules, options, players: people.length, names, position, events, you };
}
