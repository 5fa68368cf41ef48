// The winning chances of a position and of its moves.

import { useEffect, useRef, useState } from "../../../vendor/hooks.js";
import { el } from "../../dom.js";
import { STUDY } from "../../games/study.js";
import { t } from "../../i18n.js";
import { useApi } from "../../network/requests.js";
import { estimate, failure, percent } from "../../parts/study.js";

/** @typedef {ReturnType<typeof useChances>} Figures */

/** A position that is left sooner than this was only stepped through. */
const LINGER_MS = 250;
/** So many moves are listed at first. */
const SHORT_LIST = 6;

/**
 * The figures of a position, and of a move that has been chosen there. Each is kept under its request, so none can be
 * shown beside another position. One request runs at a time, and to its end, since dropping it costs the server more.
 * @param {Pick<Api.ChancesRequest, "record" | "passed"> | null} position
 * @param {string | null} move
 */
export function useChances(position, move) {
  const known = useRef(/** @type {Map<string, Api.Chances>} */ (new Map())).current;
  const [asked, setAsked] = useState("");
  const { data, error, retry } = useApi(asked ? "/api/study/chances" : null, {
    body: JSON.parse(asked || "null"),
  });
  if (asked && data) known.set(asked, data);

  const [ofPosition, ofMove] = [JSON.stringify(position), JSON.stringify({ ...position, move })];
  const chances = known.get(ofPosition);
  const chosen = chances?.moves.find((each) => each.move === move) ?? known.get(ofMove)?.moves[0];
  const wanted = position && (!chances ? ofPosition : move && !chosen ? ofMove : null);
  const isFree = !asked || Boolean(data ?? error);
  useEffect(() => {
    if (!wanted || !isFree) return;
    const timer = setTimeout(() => setAsked(wanted), LINGER_MS);
    return () => clearTimeout(timer);
  }, [wanted, isFree]);
  return { chances, chosen, error: wanted === asked ? error : undefined, retry };
}

/**
 * The moves, best first. Until their figures come it has empty rows, so that what stands below it hardly moves.
 * @param {{ figures: Figures, legal: string[], scene: Scene, choose: (move: string) => void }} props
 */
export function MovesPanel({ figures: { chances, chosen, error, retry }, legal, scene, choose }) {
  const [showsAll, setShowsAll] = useState(false);
  if (error) return failure(error, retry);
  if (!legal.length) return null;
  const moves = chances?.moves ?? [];
  const hasHits = moves.some(({ hit }) => hit !== null);
  const row = (/** @type {Api.MoveChances} */ value) => {
    const props = {
      "data-analysed": value.move,
      "aria-pressed": value.move === chosen?.move,
      onClick: () => choose(value.move),
    };
    return el(
      "tr",
      { key: value.move },
      el("th", { scope: "row" }, el("button.entry", props, STUDY[scene.game].moveText(value.move, scene))),
      el("td", null, estimate(value)),
      hasHits && el("td", null, value.hit !== null && `${percent(value.hit)}%`),
    );
  };
  const rows = chances
    ? (showsAll ? moves : moves.slice(0, SHORT_LIST)).map(row)
    : legal.slice(0, SHORT_LIST).map(() => el("tr", null, el("td"), el("td", null, "…")));
  const heads = [t("analysis.move"), t("analysis.wins"), ...(hasHits ? [t("analysis.hits")] : [])];
  const more = { "data-do": "all-moves", onClick: () => setShowsAll(true) };
  return el(
    "section.panel.chances",
    { "aria-label": t("analysis.moves") },
    el(
      "table",
      null,
      el(
        "thead",
        null,
        el(
          "tr",
          null,
          heads.map((head) => el("th", { scope: "col" }, head)),
        ),
      ),
      el("tbody", null, rows),
    ),
    rows.length < moves.length && el("button.plain", more, t("your_games.all", { count: moves.length })),
    el("p.muted", null, t("analysis.method")),
  );
}
