import { t } from "./i18n.js";
import { recall } from "./storage.js";

/** The server's limit, in code points. */
export const MAX_NAME = 24;

/** Characters that draw nothing by themselves. The last few count as letters or symbols in Unicode. */
const LEADING_BLANKS =
  /^(?:[\p{M}\p{Z}\p{Cc}\p{Cf}\p{Default_Ignorable_Code_Point}]|[\u2800\ufffc\u{13441}\u{13442}\u{1d159}])+/u;
/** The controls of text direction, which could undo the isolates around a name. */
const BIDI_CONTROLS = /[\u202a-\u202e\u2066-\u2069]/g;

/** A name from its first visible character on, or "", as the server makes it. Records can hold any name. @param {string} name */
export const visibleName = (name) => name.replace(LEADING_BLANKS, "").replace(BIDI_CONTROLS, "").trimEnd();

/** A typed name as the server accepts it. A field's own limit does not hold while an input method composes. @param {string} name */
export function sendableName(name) {
  const visible = visibleName(name.replace(/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}]/gu, " "));
  return [...visible].slice(0, MAX_NAME).join("").trimEnd();
}

/** The name that this browser's user last gave, or "". */
export function ownName() {
  const name = recall("name", "");
  return typeof name === "string" ? sendableName(name) : "";
}

/** The players of a record, as `Names` takes them. @param {{ names: string[], bots?: (string | null)[] }} record */
export const recordedPlayers = ({ names, bots }) =>
  names.map((name, seat) => ({ name, bot: bots?.[seat] ?? null }));

/** What players are called in sentences. Players whose names look alike get their seat's number added. */
export class Names {
  /** @param {{ name: string, bot: string | null }[]} members @param {number | null} you */
  constructor(members, you) {
    const given = members.map((member, seat) =>
      member.bot ? t(`bot.${member.bot}`) : visibleName(member.name) || t("player", { number: seat + 1 }),
    );
    const normalised = given.map((name) =>
      name
        .normalize("NFKC")
        .toLowerCase()
        .replace(/[\s\p{Cf}\p{Default_Ignorable_Code_Point}\u2800]/gu, ""),
    );
    const clash = (/** @type {number} */ seat) =>
      normalised.indexOf(normalised[seat]) !== normalised.lastIndexOf(normalised[seat]);
    // Unicode isolates keep a right-to-left name from reordering the sentence around it.
    this.all = given.map((name, seat) => `\u2068${name}\u2069${clash(seat) ? ` #${seat + 1}` : ""}`);
    this.you = you;
  }

  /** As the subject of a sentence. @param {number} seat */
  who(seat) {
    return seat === this.you ? t("who.you") : t("who.other", { name: this.all[seat] });
  }

  /** Who made a move, as the subject of a sentence: the player, or the bot that stood in. @param {{ seat: number, stand_in?: boolean }} event */
  actor({ seat, stand_in }) {
    if (!stand_in) return this.who(seat);
    return seat === this.you ? t("who.stand_in.you") : t("who.stand_in.other", { name: this.all[seat] });
  }

  /** @param {number} seat */
  whose(seat) {
    return seat === this.you ? t("whose.you") : t("whose.other", { name: this.all[seat] });
  }
}
