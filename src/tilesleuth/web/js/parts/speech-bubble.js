import { el } from "../dom.js";

/** What a player says, in a picture of the rules. @param {string} text */
export const speechBubble = (text) => el("span.says", null, text);
