/** A half-entered move if it can still become a legal one, or else "". The parts of a call come in any order. @param {string} text @param {string[]} legal */
export const possibleDraft = (text, legal) =>
  legal.some((move) => move.startsWith(text.startsWith("call") ? "call " : `${text} `)) ? text : "";
