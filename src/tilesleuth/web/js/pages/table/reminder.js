import { h } from "../../../vendor/preact.js";
import { el } from "../../dom.js";
import { list, t } from "../../i18n.js";
import { Names } from "../../names.js";
import { Countdown } from "../../parts/seat.js";
import { link } from "../../router.js";
import { abortNotice, lostSeatNotice, seatNotice } from "./notices.js";
import { RematchButtons } from "./rematch.js";

/** What a player must know of the table while they look at one of its finished games. @param {Sitting & { table: TableState }} props */
export function Reminder({ table, held, send }) {
  const { you, seats } = table;
  const bar = (/** @type {Child[]} */ ...parts) =>
    el(
      ".reminder",
      { role: "status", is: { yours: table.status === "playing" && table.legal.length } },
      parts,
    );
  if (you === null) return bar(lostSeatNotice(table, held));
  if (table.status === "playing") {
    const { clock } = seats[you];
    return bar(
      el(
        ".inline",
        null,
        el(
          "p",
          null,
          table.legal.length && !table.shared
            ? t("your_move")
            : t("reminder.playing", { number: table.number }),
          " ",
          clock !== null && h(Countdown, { seconds: clock, since: table.received }),
        ),
        link("a.button.primary", `/t/${table.code}`, t("reminder.to_game")),
      ),
      seatNotice(table, you, send),
      abortNotice(table, send),
    );
  }
  if (!seats.some((seat) => seat.rematch)) return bar();
  const others = new Names(seats, you).all.filter((_, seat) => seats[seat].rematch && seat !== you);
  const text =
    others.length > 0 && el("p", null, t("reminder.rematch", { names: list(others), count: others.length }));
  return bar(el(".inline", null, text, h(RematchButtons, { table, send })));
}
