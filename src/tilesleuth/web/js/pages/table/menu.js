import { h } from "../../../vendor/preact.js";
import { el } from "../../dom.js";
import { t } from "../../i18n.js";
import { Dialog } from "../../parts/dialog.js";
import { SoundSwitch } from "../../sound/switch.js";
import { isStillIn } from "./notices.js";
import { TransferDialog, transferLabel } from "./transfer.js";

/** @typedef {"menu" | "resign" | "abort" | "transfer" | null} MenuPage */

/**
 * What a player can do during a game other than move: resign, vote to abort, or change browsers.
 * @param {Sitting & { table: GameState, page: MenuPage, open: (page: MenuPage) => void }} props
 */
export function GameMenu({ table, held, send, page, open }) {
  const { you, number, seats } = table;
  if (!page || you === null || !held) return null;
  const close = () => open(null);
  if (page === "transfer") return h(TransferDialog, { table, close });
  const stillIn = isStillIn(table, you);
  const mayAbort = table.can_abort && (stillIn || table.shared);
  if (page === "menu" || !(page === "abort" ? mayAbort : stillIn)) {
    const entry = (/** @type {MenuPage} */ target, /** @type {string} */ label) =>
      el("button", { "data-do": target, onClick: () => open(target) }, label);
    return h(
      Dialog,
      { title: t("menu"), close },
      h(SoundSwitch, { worded: true }),
      stillIn && entry("resign", t("menu.resign")),
      mayAbort && !seats[you].abort && entry("abort", t("menu.abort")),
      !table.shared && entry("transfer", transferLabel(table)),
    );
  }
  const decides =
    table.shared ||
    seats.every((other, seat) => seat === you || other.bot || other.abort || !isStillIn(table, seat));
  const question = page === "abort" && !decides ? "vote" : page;
  const confirm = () => {
    close();
    send({ type: page, number });
  };
  return h(
    Dialog,
    { key: page, title: t(`confirm.${question}.title`), close },
    el("p", null, t(`confirm.${question}.text`)),
    page === "resign" && table.game_rated && el("p", null, t("confirm.resign.rated")),
    el(
      ".inline",
      null,
      el("button", { "data-do": "keep-playing", onClick: close }, t("confirm.no")),
      el("button.danger", { "data-do": `confirm-${page}`, onClick: confirm }, t(`confirm.${question}.yes`)),
    ),
  );
}
