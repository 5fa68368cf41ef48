// The form that begins a seat's record.

import { useState } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { el, segments, setting } from "../dom.js";
import { t } from "../i18n.js";
import { useApi } from "../network/requests.js";
import { useConflict } from "./conflict.js";
import { optionFields } from "./rules.js";
import { failure } from "./study.js";

/** @param {{ wish: { game: GameName, rules: string, players: number }, start: () => void }} props */
function StartButton({ wish, start }) {
  const conflict = useConflict(wish);
  return [
    conflict && el("p.warning", { role: "alert" }, conflict),
    el("button.primary", { "data-do": "start", disabled: conflict !== null, onClick: start }, t("start")),
  ];
}

/** With real tiles, players call whenever they like. @param {{ begin: (record: string) => void, hasRealTiles?: boolean }} props */
export function SetUp({ begin, hasRealTiles }) {
  const { data: games, error, retry } = useApi("/api/games");
  const defaults = {
    players: 2,
    first: 1,
    preset: "standard",
    options: /** @type {Record<string, string>} */ ({}),
  };
  const [form, setForm] = useState({ ...defaults, game: /** @type {GameName} */ ("davinci") });
  if (!games) return error ? failure(error, retry) : null;
  const { game, players, first, preset, options } = form;
  const info = games[game];
  /** @type {[number, string][]} */
  const seats = Array.from({ length: players }, (_, seat) => [seat + 1, seat ? String(seat + 1) : t("you")]);
  const chosen = {
    ...info.preset_options[preset],
    ...(hasRealTiles && "calls" in info.options ? { calls: "free" } : {}),
    ...options,
  };
  const rules = Object.entries(chosen)
    .filter(([name, value]) => value !== info.preset_options[preset][name])
    .map(([name, value]) => ` ${name}=${value}`);
  const header = `game: ${game}\nplayers: ${players}\nrules: ${preset}${rules.join("")}\nfirst: P${first}\nseat: P1\n`;
  const names = /** @type {GameName[]} */ (Object.keys(games));
  return el(
    ".panel",
    null,
    segments(
      t("set_up.game"),
      names.map((name) => [name, t(`game.${name}`)]),
      game,
      (name) => setForm({ ...defaults, game: name }),
    ),
    setting(
      t("players"),
      info.players.map((count) => [count, count]),
      players,
      (count) => setForm({ ...form, players: count, first: 1 }),
    ),
    setting(t("companion.first"), seats, first, (seat) => setForm({ ...form, first: seat })),
    setting(
      t("rules"),
      info.presets.map((name) => [name, t(`preset.${name}`)]),
      preset,
      (name) => setForm({ ...form, preset: name, options: {} }),
    ),
    optionFields(game, info, chosen, (name, value) =>
      setForm({ ...form, options: { ...options, [name]: value } }),
    ),
    h(StartButton, { wish: { game, rules: preset + rules.join(""), players }, start: () => begin(header) }),
  );
}
