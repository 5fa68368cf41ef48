// Finding a table's code, or one of this site's links, in what someone has typed or pasted.

/** A link's query and fragment. They end where a chat's words or punctuation begin. */
const ENDING = /(\?[\w=&-]+)?(#[\w=&-]+(?:\.[\w-]+)?)?/.source;
const TABLE_LINK = new RegExp(`/t/([a-z\\d]{6})(?![a-z\\d])(/(?:replay|review)/\\d+)?/?${ENDING}`, "i");
const OTHER_LINK =
  /\/(?:puzzle|sheets|learn|guide|pass)\/(?:davinci|code777)(?:\/\w+){0,3}|\/p\/[a-z\d]{12}|\/g\/[a-z\d]{12}\/re(?:play|view)|\/link(?:\?table=\w{6})?#[\w-]*\w/;
const TOURNAMENT_LINK = /\/c\/l[a-z\d]{5}(?![a-z\d])(?:\/screen)?(?:#\w+=[\w.-]*[\w-])?/i;
const POSITION_LINK = /\/analysis#record=[\w%+=&*.-]*\w/;
/** Codes have none of the characters that are mistaken for others: 0, 1, I, L and O. A tournament's starts with L. */
const CODE = /^[2-9A-HJ-NP-Z][2-9A-HJKMNP-Z]{5}$/i;
/** A code that links a device, or a recovery code. */
const DEVICE_CODE = /^[2-9A-HJKMNP-Z]{4}(?:-[2-9A-HJKMNP-Z]{4}){1,3}$/i;

/** Undoes full-width letters, invisible characters, and the escaping of a link within a link. @param {string} text */
const plain = (text) =>
  text
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replace(/%([23][\da-f])/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));

/** @param {string} text */
function codeIn(text) {
  const alone = text.replace(/[\s\p{P}ー]/gu, "");
  if (/^[a-z\d]{6}$/i.test(alone)) return alone;
  // Among other words, a code stands out by a digit or by its capitals. One with both letters and digits is likeliest.
  const words = text.replace(/https?:[!-~]+/gi, " ").split(/[^a-z\d]+/i);
  const codes = words.filter((word) => CODE.test(word));
  const mixed = codes.find((word) => /\d/.test(word) && /\D/.test(word));
  return mixed ?? codes.find((word) => word === word.toUpperCase());
}

/**
 * The address on this site to which a text leads, or null if it holds neither a link nor a code.
 * A link's host is ignored, since one server can have several addresses.
 * @param {string} typed
 */
export function destinationOf(typed) {
  const position = POSITION_LINK.exec(typed);
  if (position) return position[0];
  const text = plain(typed);
  const table = TABLE_LINK.exec(text);
  if (table) {
    const [, code, page = "", query = "", fragment = ""] = table;
    return `/t/${code.toUpperCase()}${page.toLowerCase()}${query}${fragment}`;
  }
  if (DEVICE_CODE.test(text.trim())) return `/link#${text.trim().toUpperCase()}`;
  const link = TOURNAMENT_LINK.exec(text) ?? OTHER_LINK.exec(text);
  const code = codeIn(text)?.toUpperCase();
  return link?.[0] ?? (code ? `/${code.startsWith("L") ? "c" : "t"}/${code}` : null);
}
