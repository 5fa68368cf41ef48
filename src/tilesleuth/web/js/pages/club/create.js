// Setting a tournament up.

import { h } from "../../../vendor/preact.js";
import { KnownTournaments } from "../../club/known.js";
import { noteTournament } from "../../club/tournaments.js";
import { el, fieldValue, segments, setting } from "../../dom.js";
import { GAME_NAMES } from "../../games/index.js";
import { t } from "../../i18n.js";
import { api, useApi } from "../../network/requests.js";
import { useAction } from "../../parts/action.js";
import { firstOffered, recallChoice } from "../../parts/choice.js";
import { useConflict } from "../../parts/conflict.js";
import { useTitle } from "../../parts/header.js";
import { secretFor } from "../../parts/new-table.js";
import { clockField, optionFields } from "../../parts/rules.js";
import { Connecting } from "../../parts/server-notices.js";
import { go } from "../../router.js";
import { recall, remember } from "../../storage.js";

const ROUNDS = [1, 2, 3, 4, 5, 6, 7];
const CLOCKS = [0, 30, 60, 120, 300];

/** @typedef {{ name: string, game: GameName, preset: string, options: Record<string, string>, size: number, rounds: number, clock: number }} Plan */

/** The form as it was left. Any part that is not on offer has its default. @param {Record<string, Api.GameInfo>} games @returns {Plan} */
function recallPlan(games) {
  const stored = recall("club_plan", /** @type {Partial<Plan>} */ ({}));
  const game = firstOffered(GAME_NAMES, stored.game);
  const info = games[game];
  return {
    name: String(stored.name ?? ""),
    game,
    preset: firstOffered(info.presets, stored.preset, recallChoice(game, info).rules),
    options: stored.options ?? {},
    size: firstOffered(info.players, stored.size, info.usual_players),
    rounds: firstOffered(ROUNDS, stored.rounds, 3),
    clock: firstOffered(CLOCKS, stored.clock, 120),
  };
}

/** @param {Plan} plan */
const rulesOf = ({ preset, options }) =>
  [preset, ...Object.entries(options).map((pair) => pair.join("="))].join(" ");

export function NewTournament() {
  useTitle(t("club"));
  const games = useApi("/api/games").data;
  const plan = games && recallPlan(games);
  const conflict = useConflict(plan ? { game: plan.game, rules: rulesOf(plan), players: plan.size } : null);
  const { toast, button } = useAction();
  if (!games || !plan) return h(Connecting, null);
  const { name, game, preset, options, size, rounds, clock } = plan;
  const info = games[game];
  const change = (/** @type {Partial<Plan>} */ part) => remember("club_plan", { ...plan, ...part });
  const create = async () => {
    const title = name.replace(/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}]/gu, " ").trim();
    const wish = {
      game,
      name: [...title].slice(0, 60).join(""),
      rules: rulesOf(plan),
      rounds,
      table_size: size,
      clock: clock || null,
    };
    const { code, token } = await api("/api/tournaments", { body: { ...wish, token: secretFor(wish) } });
    noteTournament({ code, name: wish.name, game, token });
    remember("new_table", null);
    if (location.pathname === "/club") go(`/c/${code}`);
  };
  const numbers = (/** @type {number[]} */ counts) =>
    counts.map((count) => /** @type {[number, Child]} */ ([count, count]));
  const onInput = (/** @type {Event} */ event) => change({ name: fieldValue(event) });
  return el(
    ".page.narrow.club-set-up",
    null,
    el("h1", null, t("club")),
    el("p.muted", null, t("club.help")),
    el(
      "section.panel",
      null,
      el(
        "label.field",
        null,
        t("club.name"),
        el("input", { id: "title", value: name, maxLength: 60, autocomplete: "off", onInput }),
      ),
      segments(
        t("set_up.game"),
        GAME_NAMES.map((one) => [one, t(`game.${one}`)]),
        game,
        (one) => change({ game: one, preset: "", options: {}, size: 0 }),
      ),
      setting(
        t("rules"),
        info.presets.map((one) => [one, t(`preset.${one}`)]),
        preset,
        (one) => change({ preset: one, options: {} }),
      ),
      setting(t("club.table_size"), numbers(info.players), size, (count) => change({ size: count })),
      setting(t("club.rounds"), numbers(ROUNDS), rounds, (count) => change({ rounds: count })),
      clockField(CLOCKS, clock, (seconds) => change({ clock: seconds })),
      optionFields(game, info, { ...info.preset_options[preset], ...options }, (option, value) =>
        change({ options: { ...options, [option]: value } }),
      ),
      conflict && el("p.warning", { role: "alert" }, conflict),
      el("button.primary", { ...button("create", create), disabled: conflict !== null }, t("club.create")),
    ),
    h(KnownTournaments, null),
    toast,
  );
}
