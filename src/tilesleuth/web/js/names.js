import { t } from "./i18n.js";

/** What players are called in sentences. Players whose names look alike get their seat's number added. */
export class Names {
  /** @param {Pick<Api.MemberJson, "name" | "bot">[]} members @param {number | null} you */
  constructor(members, you) {
    const given = members.map((member, seat) =>
      member.bot ? t(`bot.${member.bot}`) : member.name || t("player", { number: seat + 1 }),
    );
    const normalised = given.map((name) =>
      name
        .normalize("NFKC")
        .toLowerCase()
        .replace(/[\s\p{Cf}]/gu, ""),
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
