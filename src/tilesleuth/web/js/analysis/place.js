// Where a tab stands on the analysis board. All of it is in the fragment of the address, so every place has a link.

/**
 * @typedef {object} Place
 * @property {string} record the seat's record up to the position, or "" before one is set up
 * @property {Api.BoardAnswer["passed"]} passed the last decision that the seat has passed since the last line
 * @property {string} draft the start of a move of the seat's, which takes several taps
 * @property {string | null} move the seat's move, whose outcome is being chosen
 * @property {boolean} others whether another's move is being entered, though the seat has something to decide
 * @property {string[]} taps the start of the next line
 * @property {PlayedOn | null} game the game that is being played on from the position
 */
/** @typedef {Pick<Api.PlayOnRequest, "seed" | "difficulty"> & { moves: string[] }} PlayedOn */

/** @type {Api.PlayOnRequest["difficulty"][]} */
export const DIFFICULTIES = ["easy", "medium", "tricky", "hard"];

/** A position, with nothing half entered. @param {string} record @param {Place["passed"]} [passed] @returns {Place} */
export const placeAt = (record, passed = null) => ({
  record,
  passed,
  draft: "",
  move: null,
  others: false,
  taps: [],
  game: null,
});

/** @param {string} fragment @returns {Place} */
export function readPlace(fragment) {
  const values = new URLSearchParams(fragment.slice(1));
  const passed = /** @type {const} */ (["call", "stake"]).find((name) => name === values.get("passed"));
  const difficulty = DIFFICULTIES.find((name) => name === values.get("bots"));
  return {
    ...placeAt(values.get("record") ?? "", passed),
    draft: values.get("draft") ?? "",
    move: values.get("move"),
    others: values.has("others"),
    taps: values.getAll("tap"),
    game: difficulty ? { difficulty, seed: Number(values.get("seed")), moves: values.getAll("made") } : null,
  };
}

/** @param {Place} place */
export function fragmentOf({ record, passed, draft, move, others, taps, game }) {
  const all = {
    record,
    passed,
    draft,
    move,
    others: others ? "yes" : null,
    tap: taps,
    bots: game?.difficulty,
    seed: game && String(game.seed),
    made: game?.moves,
  };
  const pairs = Object.entries(all).flatMap(([name, values]) =>
    [values].flat().flatMap((value) => (value ? [[name, value]] : [])),
  );
  return record && `#${new URLSearchParams(pairs)}`;
}

/** @param {Place} place */
export const addressOf = (place) => `/analysis${fragmentOf(place)}`;

/** The header and the lines of a record that the server has written for the board. @param {string} record */
export function partsOf(record) {
  const end = record.indexOf("\n\n") + 2;
  return { header: record.slice(0, end), lines: record.slice(end).split("\n").slice(0, -1) };
}

/** Such a record, cut after so many lines, or with a negative count without so many. @param {string} record @param {number} count */
export function upTo(record, count) {
  const { header, lines } = partsOf(record);
  return [header, ...lines.slice(0, count).map((line) => `${line}\n`)].join("");
}
