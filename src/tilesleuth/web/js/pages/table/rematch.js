import { el, iconButton } from "../../dom.js";
import { list, t } from "../../i18n.js";
import { Names } from "../../names.js";
import { useApi } from "../../network/requests.js";

/** Asks for another game. Once only absent people hold it up, a second button starts it without them. @param {{ table: TableState, send: Send }} props */
export function RematchButtons({ table, send }) {
  const fewest = useApi("/api/games").data?.[table.game].players[0] ?? 0;
  const { seats, you, number } = table;
  if (you === null) return null;
  const awaited = seats.filter((seat) => !seat.ready);
  const isWaiting = seats[you].rematch && awaited.length > 0;
  const ask = (/** @type {boolean} */ without_absent) => () =>
    send({ type: "rematch", number, without_absent });
  const names = list(new Names(seats, you).all.filter((_, seat) => awaited.includes(seats[seat])));
  return [
    el(
      "button.primary",
      { "data-do": "rematch", disabled: isWaiting || table.conflict !== null, onClick: ask(false) },
      isWaiting ? t("rematch.waiting") : t("rematch"),
    ),
    isWaiting &&
      iconButton("close", t("rematch.withdraw"), {
        "data-do": "withdraw-rematch",
        onClick: () => send({ type: "rematch", number, withdraw: true }),
      }),
    isWaiting &&
      table.origin === "host" &&
      awaited.every((seat) => !seat.present) &&
      el(
        "button.wide",
        { "data-do": "without-absent", onClick: ask(true) },
        t(seats.length - awaited.length < fewest ? "rematch.with_bot" : "rematch.without", { names }),
      ),
  ];
}
