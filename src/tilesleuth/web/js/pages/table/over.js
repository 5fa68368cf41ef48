import { h } from "../../../vendor/preact.js";
import { AfterTournamentGame } from "../../club/at-table.js";
import { el } from "../../dom.js";
import { t } from "../../i18n.js";
import { useApi } from "../../network/requests.js";
import { headline, places, placesMatter, remarks } from "../../parts/result.js";
import { rulesName } from "../../parts/rules.js";
import { link } from "../../router.js";
import { conflictNotice, formerSelf, hostNotice, notice } from "./notices.js";
import { RematchButtons } from "./rematch.js";
import { score } from "./score.js";

/** The way to the table's seats and rules, named after what the viewer can do there. @param {Sitting & { table: GameState }} props */
function NextGameLink({ table, held, watching }) {
  const most = useApi("/api/games").data?.[table.game].players.at(-1) ?? 0;
  const address = `/t/${table.code}?next`;
  if (table.tournament) return null;
  if (table.shared) return table.you !== null && link("a.button.next", `/pass/${table.game}`, t("next"));
  if (table.origin === "pairing") return link("a.button.next", `/lobby?game=${table.game}`, t("seek.again"));
  if (table.you !== null) return link("a.button.next", address, t("next"));
  const former = formerSelf(table, held);
  if (watching || former?.reason === "removed" || !most) return null;
  if (table.seats.length >= most) return el("p.muted.wide", null, t("error.full"));
  return link("a.button.primary.next", address, former ? t("join.again") : t("join"));
}

/**
 * What the dock says once a game is over. The table may have changed since, so the game is told from its result.
 * @param {Sitting & { table: GameState }} props
 * @param {Api.GameResult} result
 * @param {Scene} scene
 */
export function ending(props, result, scene) {
  const { names } = scene;
  const { table, send } = props;
  const { code, number } = table;
  // A tournament says itself what comes of a game that has no result.
  const said = table.tournament && result.outcome.reason === "aborted" ? [] : remarks(result, scene);
  return {
    prompt: headline(result, names),
    notices: [
      hostNotice(table),
      conflictNotice(table),
      table.rules !== result.rules && notice("rules", t("next.rules", { rules: rulesName(table) })),
    ],
    buttons: [
      said.length > 0 && el("p.remarks", null, said.join(" ")),
      placesMatter(result) && places(result, names),
      table.tournament
        ? h(AfterTournamentGame, { code: table.tournament, table: code })
        : [score(table), el(".inline.again", null, h(RematchButtons, { table, send }))],
      el(
        ".inline.afterwards",
        null,
        h(NextGameLink, props),
        link("a.button", `/t/${code}/review/${number}`, t("review")),
        link("a.button", `/t/${code}/replay/${number}`, t("replay")),
      ),
    ],
  };
}
