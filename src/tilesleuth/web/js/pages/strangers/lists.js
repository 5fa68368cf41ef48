// Who else is looking for a game, and the public tables.

import { el } from "../../dom.js";
import { t } from "../../i18n.js";
import { Names } from "../../names.js";
import { rulesName } from "../../parts/rules.js";
import { link } from "../../router.js";

/** @typedef {import("./seeking.js").Pool} Pool */

/** @param {Api.PoolJson} pool */
export const poolText = ({ game, rules, players }) =>
  [t(`game.${game}`), t(`preset.${rules}`), t("choice.players", { count: players })].join(" · ");

/** @param {Api.WaitingPool[]} pools @param {Api.PoolJson | null} own @param {(pool: Pool) => void} join */
export function waitingPanel(pools, own, join) {
  const others = pools.filter((pool) => !own || poolText(pool) !== poolText(own));
  const line = (/** @type {Api.WaitingPool} */ { count, ...pool }) =>
    el(
      "li",
      { key: poolText(pool) },
      el(
        "span.text",
        null,
        el("strong", null, poolText(pool)),
        el("span.muted", null, t("seek.count", { count })),
      ),
      el(
        "button",
        { "data-do": "join-pool", onClick: () => join(/** @type {Pool} */ (pool)) },
        t("seek.join"),
      ),
    );
  return (
    others.length > 0 &&
    el("section.panel.pools", null, el("h2", null, t("seek.others")), el("ul.rows", null, others.map(line)))
  );
}

/** @param {"open" | "live"} kind @param {Api.Summary[]} tables */
export function tablesPanel(kind, tables) {
  const line = (/** @type {Api.Summary} */ table) => {
    const facts = [
      t(`game.${table.game}`),
      rulesName(table),
      table.rated ? t("stakes.rated") : t("stakes.casual"),
    ];
    const text = el(
      "span.text",
      null,
      el("strong", null, new Names(table.seats, null).all.join(t("comma"))),
      el("span.muted", null, facts.join(" · ")),
    );
    const ending = kind === "live" ? "?watch" : table.status === "over" ? "?next" : "";
    return el("li", { key: table.code }, link("a", `/t/${table.code}${ending}`, text));
  };
  return el(
    `section.panel.${kind}-tables`,
    null,
    el("h2", null, t(`public.${kind}`)),
    tables.length
      ? el("ul.game-list", null, tables.map(line))
      : el("p.muted", null, t(`public.${kind}.none`)),
  );
}
