// Which cues a change in a game calls for.
//
// People in one room hear each other's phones. So this reads only what a spectator knows too: who has to move, whose
// tries were right, and who has won. It never reads a tile, the legal moves or a sealed call.

/** @typedef {import("./tones.js").Cue} Cue */
/** @typedef {{ position: Position, events: GameEvent[] }} Progress */

/** Stays the same through all the steps of one turn. @param {Position} position */
const turnOf = (position) => ("reader" in position ? position.reader : position.turn);

/** Whether a seat has to move now, and did not have to in the same turn before. @param {Progress | null} before @param {Progress} after @param {number} seat */
function hasTurnCome(before, { position }, seat) {
  if (!position.waiting.includes(seat)) return false;
  return !before?.position.waiting.includes(seat) || turnOf(before.position) !== turnOf(position);
}

/** The result of a guess, a call or a stake. Of several, the listener's own counts, or else the last. @param {GameEvent[]} events @param {number[]} seats */
function result(events, seats) {
  const tries = events.filter((event) => "hit" in event || "right" in event);
  const event = tries.findLast((one) => seats.includes(one.seat)) ?? tries.at(-1);
  if (!event) return null;
  const isRight = "hit" in event ? event.hit : event.right;
  const vibrates = seats.includes(event.seat) || ("target" in event && seats.includes(event.target));
  return { cue: /** @type {Cue} */ (isRight ? "hit" : "miss"), vibrates };
}

/**
 * At most two cues: what came of a try, and then the turn or the end. Only those that concern the listener vibrate.
 * @param {Progress | null} before null for a game that has just begun
 * @param {Progress} after
 * @param {number[]} seats the listener's: one, none for a spectator, or several where people share the device
 * @returns {{ cue: Cue, vibrates: boolean }[]}
 */
export function cuesBetween(before, after, seats) {
  const tried = result(after.events.slice(before?.events.length), seats);
  const cues = tried ? [tried] : [];
  if (after.position.phase === "over" && before?.position.phase !== "over") {
    const hasWon = seats.some((seat) => seat === after.position.winner);
    cues.push({ cue: hasWon ? "won" : "end", vibrates: seats.length > 0 });
  }
  if (seats.some((seat) => hasTurnCome(before, after, seat))) cues.push({ cue: "turn", vibrates: true });
  return cues;
}
