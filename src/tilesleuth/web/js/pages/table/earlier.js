import { useState } from "../../../vendor/hooks.js";
import { h } from "../../../vendor/preact.js";
import { el } from "../../dom.js";
import { refusalText } from "../../faults.js";
import { t } from "../../i18n.js";
import { Names } from "../../names.js";
import { useApi } from "../../network/requests.js";
import { headline, places, placesMatter, remarks } from "../../parts/result.js";
import { link } from "../../router.js";

/** @typedef {{ code: string, before: number, own?: number }} Props `own` is the viewer's key. */

/** @param {Api.GameResult} result @param {Props} props */
function entry(result, { code, own }) {
  const { number, players } = result;
  const seat = players.findIndex(({ key }) => key === own);
  const names = new Names(players, seat < 0 ? null : seat);
  return el(
    "li",
    { key: number },
    el(
      ".title",
      null,
      el("strong", null, t("titled", { title: t("game_number", { number }), name: headline(result, names) })),
      link("a", `/t/${code}/replay/${number}`, t("replay")),
    ),
    el("p.muted", null, remarks(result).join(" ")),
    placesMatter(result) && places(result, names),
  );
}

/** One answer's worth of games, and on request the older ones. @param {Props} props @returns {Child} */
function Entries(props) {
  const [wantsOlder, setWantsOlder] = useState(false);
  const { data, error } = useApi("/api/tables/{code}/games", {
    path: { code: props.code },
    query: { before: props.before },
  });
  if (!data) return el("li.muted", null, error ? refusalText(error) : t("connecting"));
  const oldest = data.games.at(-1)?.number ?? 1;
  const more = el("li", null, el("button.plain", { onClick: () => setWantsOlder(true) }, t("earlier.more")));
  return [
    data.games.map((result) => entry(result, props)),
    oldest > 1 && (wantsOlder ? h(Entries, { ...props, before: oldest }) : more),
  ];
}

/** The results of a table's games before a given one, newest first. @param {Props} props */
export function EarlierGames(props) {
  if (props.before <= 1) return null;
  return el(
    "section.panel",
    null,
    el("h2", null, t("earlier")),
    el("ul.earlier-games", null, h(Entries, props)),
  );
}
