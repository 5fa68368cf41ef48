import { useState } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { el, fieldValue, segments } from "../dom.js";
import { GAME_NAMES, GAMES } from "../games/index.js";
import { language, refusalText, t } from "../i18n.js";
import { Names } from "../names.js";
import { useTitle } from "../parts/header.js";
import { OfflinePuzzles } from "../parts/network.js";
import { puzzleLinks } from "../parts/puzzles.js";
import { LEVELS, StartButtons } from "../parts/start.js";
import { useApi } from "../requests.js";
import { go, link } from "../router.js";
import { heldSeats, recall, remember } from "../storage.js";

/** @param {GameName} game */
function gameCard(game) {
  return el(
    "section.panel.game-card",
    { key: game, id: game },
    el(".felt.art", { "aria-hidden": true }, GAMES[game].art()),
    el(".title", null, el("h2", null, t(`game.${game}`)), link("a", `/learn/${game}`, t("how_to_play"))),
    el("p.muted", null, t(`game.${game}.pitch`)),
    h(StartButtons, { game }),
  );
}

function JoinByCode() {
  const [code, setCode] = useState("");
  const clean = code
    .normalize("NFKC")
    .replace(/[^a-z0-9]/gi, "")
    .toUpperCase();
  const onSubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (clean) go(`/t/${clean.slice(-6)}`);
  };
  const onInput = (/** @type {Event} */ event) => setCode(fieldValue(event));
  const field = {
    id: "code",
    value: code,
    onInput,
    autocomplete: "off",
    autocapitalize: "characters",
    required: true,
  };
  return el(
    "form.setting",
    { onSubmit },
    el("label", { for: "code" }, t("have_code")),
    el(".inline", null, el("input.code", field), el("button", { type: "submit" }, t("open_table"))),
  );
}

/** @param {Api.Summary} table @param {StoredSeat} held */
function tableLine(table, { key, left }) {
  const you = table.seats.findIndex((seat) => seat.key === key);
  // Someone who was left out of a game, or removed, needs the way back to learn why and to sit down again.
  if (you < 0 && left) return null;
  const others = new Names(table.seats, you).all.filter((_, seat) => seat !== you);
  const yours = table.waiting.includes(key);
  const when = new Date(table.updated * 1000).toLocaleString(language, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const text = el(
    "span.text",
    null,
    el("strong", null, t(`game.${table.game}`)),
    el("span.muted", null, [others.join(", "), when].filter(Boolean).join(" · ")),
  );
  const state = you < 0 ? t("status.no_seat") : t(`status.${table.status}`);
  const status = el("span.pill", { is: { yours } }, yours ? t("your_move") : state);
  return el("li", { key: table.code }, link("a", `/t/${table.code}`, text, status));
}

function YourGames() {
  const held = heldSeats()
    .filter((seat) => seat.former !== "moved")
    .slice(0, 100);
  const { data, error } = useApi("/api/summaries", { body: { tables: held.map((seat) => seat.code) } });
  const openFirst = (data ?? []).toSorted(
    (a, b) => Number(a.status === "over") - Number(b.status === "over"),
  );
  const lines = openFirst.flatMap((table) => {
    const seat = held.find(({ code }) => code === table.code);
    return (seat && tableLine(table, seat)) ?? [];
  });
  const whyEmpty = data || !held.length ? t("your_games.none") : error ? refusalText(error) : t("connecting");
  return el(
    "section.panel.your-games",
    null,
    el("h2", null, t("your_games")),
    lines.length ? el("ul", null, lines) : el("p.muted", null, whyEmpty),
  );
}

function studyPanel() {
  const puzzles = GAME_NAMES.map((game) =>
    el(
      ".setting",
      null,
      el("span", null, t("titled", { title: t("puzzle"), name: t(`game.${game}`) })),
      el(
        ".inline.grades",
        null,
        link("a.button.primary", `/puzzle/${game}/daily`, t("puzzle.daily")),
        puzzleLinks(game),
      ),
    ),
  );
  const tools = el(
    ".inline",
    null,
    link("a.button", "/companion", t("companion")),
    link("a.button", "/review", t("review.upload")),
  );
  return el("section.panel", null, el("h2", null, t("study")), el(".columns", null, puzzles), tools);
}

export function Home() {
  const [level, setLevel] = useState(recall("level", "easy"));
  useTitle(t("tagline"));
  const choose = (/** @type {string} */ chosen) => {
    remember("level", chosen);
    setLevel(chosen);
  };
  return el(
    ".page.home",
    null,
    el("h1", null, t("tagline")),
    h(OfflinePuzzles, null),
    el(".columns", null, GAME_NAMES.map(gameCard)),
    el(
      ".panel.columns",
      null,
      el(
        ".setting",
        null,
        el("span", null, t("bot_level")),
        segments(
          t("bot_level"),
          LEVELS.map((name) => [name, t(`level.${name}`)]),
          level,
          choose,
        ),
      ),
      h(JoinByCode, null),
    ),
    studyPanel(),
    h(YourGames, null),
    el("p.small-print", null, t("small_print")),
  );
}
