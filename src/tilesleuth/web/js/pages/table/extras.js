import { h } from "../../../vendor/preact.js";
import { el } from "../../dom.js";
import { t } from "../../i18n.js";
import { useApi } from "../../network/requests.js";
import { ShareButton } from "../../parts/notice.js";
import { link } from "../../router.js";
import { EarlierGames } from "./earlier.js";
import { PlayersPanel } from "./players.js";

/** The end of a game's side column: the table's earlier games, and links. @param {Sitting & { table: GameState }} props */
export function Extras({ table, held }) {
  const { code, game, number, result, shared } = table;
  const invitation = useApi("/api/tables/{code}/invitation", { path: { code } }).data;
  return [
    table.tournament
      ? link("a.button", `/c/${table.tournament}`, t("club.standings"))
      : h(PlayersPanel, { table }),
    h(EarlierGames, { code, before: number, own: shared ? undefined : held?.key }), // Among several people, nobody is "you".
    el(
      ".inline.extras",
      null,
      result &&
        el("a.button", { href: `/api/tables/${code}/games/${number}/record`, download: "" }, t("download")),
      el("a.button", { href: `/learn/${game}`, target: "_blank" }, t("how_to_play")),
      invitation && h(ShareButton, { url: `${invitation.link}?watch`, label: t("invite.watch") }),
    ),
  ];
}
