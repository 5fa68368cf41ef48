import { useEffect, useState } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { useFocusKeeper } from "../board/focus.js";
import { layout } from "../board/layout.js";
import { studyScene } from "../board/scene.js";
import { sentences } from "../board/sentences.js";
import { el, fieldValue, segments, setting } from "../dom.js";
import { faultText } from "../faults.js";
import { rackOwner } from "../games/code777/study.js";
import { oddsPanel, STUDY } from "../games/study.js";
import { t } from "../i18n.js";
import { api, useApi } from "../network/requests.js";
import { useConflict } from "../parts/conflict.js";
import { FileButton } from "../parts/file-button.js";
import { useTitle } from "../parts/header.js";
import { optionFields } from "../parts/rules.js";
import { recordRefusal, working } from "../parts/study.js";
import { recall, remember } from "../storage.js";

const KEPT_VERSIONS = 60;

/** @param {{ wish: { game: GameName, rules: string, players: number }, start: () => void }} props */
function StartButton({ wish, start }) {
  const conflict = useConflict(wish);
  return [
    conflict && el("p.warning", { role: "alert" }, conflict),
    el("button.primary", { "data-do": "start", disabled: conflict !== null, onClick: start }, t("start")),
  ];
}

/** @param {{ begin: (record: string) => void }} props */
function SetUp({ begin }) {
  const { data: games, error } = useApi("/api/games");
  const defaults = {
    players: 2,
    first: 1,
    preset: "standard",
    options: /** @type {Record<string, string>} */ ({}),
  };
  const [form, setForm] = useState({ ...defaults, game: /** @type {GameName} */ ("davinci") });
  if (!games) return error ? recordRefusal(error) : null;
  const { game, players, first, preset, options } = form;
  const info = games[game];
  /** @type {[number, string][]} */
  const seats = Array.from({ length: players }, (_, seat) => [seat + 1, seat ? String(seat + 1) : t("you")]);
  const chosen = {
    ...info.preset_options[preset],
    ...("calls" in info.options ? { calls: "free" } : {}),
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
      t("companion"),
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

/** The notes, with a text field for each line. @param {string} record @param {number | undefined} faultyLine @param {(record: string) => void} write */
function notesPanel(record, faultyLine, write) {
  const lines = record.replace(/\n$/, "").split("\n");
  const fields = lines.map((line, index) => {
    const onChange = (/** @type {Event} */ event) =>
      write(`${lines.with(index, fieldValue(event)).join("\n")}\n`);
    const label = t("companion.line", { line: index + 1 });
    const props = {
      defaultValue: line,
      onChange,
      "aria-label": label,
      "aria-invalid": faultyLine === index + 1,
      spellcheck: false,
    };
    return el(
      "li",
      { key: `${index} ${line}` },
      el("span", { "aria-hidden": true }, index + 1),
      el("input", props),
    );
  });
  return el(
    "details.panel",
    {
      ref: (/** @type {Element | null} */ panel) =>
        faultyLine !== undefined && panel?.setAttribute("open", ""),
    },
    el("summary", null, t("companion.notes")),
    el("ol.notes-list", null, fields),
  );
}

/** The key that leads to a tap's button: the number or the dash in which it ends. Seats count from 0, so they have none. @param {string} tap */
const typedKey = (tap) => (/^(seat|rack|caller):/.test(tap) ? null : /(\d+|-)$/.exec(tap)?.[0]);

/** @param {string} record */
function download(record) {
  const url = URL.createObjectURL(new Blob([record], { type: "text/plain" }));
  Object.assign(document.createElement("a"), { href: url, download: "notes.tiles" }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/** Follows a game with real tiles. Earlier versions of the notes are kept, newest last, for undo. */
export function Companion() {
  const versions = recall("companion", [""]);
  const record = versions.at(-1) ?? "";
  const [lastTap, setLastTap] = useState(
    /** @type {{ record: string, answer: Api.CompanionAnswer } | null} */ (null),
  );
  const [tapRefusal, setTapRefusal] = useState(/** @type {Refusal | null} */ (null));
  const [tapUnderWay, setTapUnderWay] = useState(/** @type {AbortController | null} */ (null));
  useEffect(() => () => tapUnderWay?.abort(), [tapUnderWay]);
  const tapped = lastTap?.record === record ? lastTap.answer : null;
  const isMidLine = Boolean(tapped?.taps.length);
  const dropTap = () => {
    tapUnderWay?.abort();
    setTapUnderWay(null);
    setTapRefusal(null);
  };
  const saveVersions = (/** @type {string[]} */ kept) => {
    remember("companion", kept.slice(-KEPT_VERSIONS));
    setLastTap(null);
    dropTap();
  };
  const write = (/** @type {string} */ text) => saveVersions([...versions, text]);
  const { latest, error, loading } = useApi(record ? "/api/study/companion" : null, { body: { record } });
  useTitle(t("companion"));
  useFocusKeeper();

  const isBusy = tapUnderWay !== null || (loading && !tapped);
  const undo = () => {
    if (tapUnderWay) dropTap();
    else saveVersions(isMidLine ? versions : versions.slice(0, -1));
  };
  const undoButton = el(
    "button",
    { "data-do": "undo", disabled: !isMidLine && versions.length < 2, onClick: undo },
    t("undo"),
  );
  const tools = el(
    ".inline.extras",
    null,
    h(FileButton, { label: t("companion.import"), take: write }),
    record && el("button", { "data-do": "export", onClick: () => download(record) }, t("download")),
    record && el("button", { onClick: () => write("") }, t("companion.new")),
  );
  const heading = [el("h1", null, t("companion")), el("p", null, t("companion.about"))];
  if (!record)
    return el(
      ".page.learn",
      null,
      heading,
      h(SetUp, { begin: write }),
      el(".inline", null, undoButton, tools),
    );
  if (error && !tapped)
    return el(
      ".page.learn",
      null,
      heading,
      recordRefusal(error),
      notesPanel(record, ("fault" in error && error.fault?.line) || 0, write),
      el(".inline", null, undoButton, tools),
    );
  const notes = tapped ?? /** @type {Api.CompanionAnswer | undefined} */ (latest);
  if (!notes?.position) return working(t("connecting"));

  const scene = { ...studyScene(notes), odds: notes.odds };
  const tap = async (/** @type {string} */ next) => {
    if (isBusy) return;
    const request = new AbortController();
    setTapUnderWay(request);
    try {
      const answer = await api("/api/study/companion", {
        body: { record: notes.record, taps: [...notes.taps, next] },
        signal: request.signal,
      });
      if (request.signal.aborted) return;
      if (!answer.taps.length) write(answer.record);
      setLastTap({ record: answer.taps.length ? record : answer.record, answer });
      setTapRefusal(null);
    } catch (refusal) {
      if (request.signal.aborted) return;
      setTapRefusal(/** @type {Refusal} */ (refusal));
    }
    setTapUnderWay(null);
  };
  const tapFace = (/** @type {string} */ next) => {
    const [kind, value] = next.split(":");
    return STUDY[notes.game].tap(kind, value, scene) ?? [t(`tap.${value}`)];
  };
  const buttons = notes.offered.map((next) => {
    const [content, label] = tapFace(next);
    return el(
      `button.tap-${next.split(":")[0]}`,
      {
        key: next,
        "data-tap": next,
        "data-key": typedKey(next),
        "aria-label": label,
        onClick: () => tap(next),
      },
      content,
    );
  });
  const [what, about] = notes.asking ?? ["", 0];
  const name = rackOwner(about, /** @type {Code777Scene} */ (scene));
  const prompt = what
    ? t(`ask.${what}`, { name: about === notes.seat ? t("name.you", { name }) : name })
    : t("status.over");
  // The keys for a call's numbers stay in place, so that 7 7 7 can be tapped as quickly as at a table.
  const isNumberPad = notes.offered.every((next) => next.startsWith("number:"));
  const pad = {
    key: `${notes.events.length} ${isNumberPad ? "numbers" : notes.taps.length}`,
    "data-pad": true,
    "data-repeats": isNumberPad || null,
  };
  const fault =
    notes.fault &&
    el(
      "p.warning",
      { role: "alert" },
      `${faultText({ ...notes.fault, names: notes.names, bots: notes.bots })} ${t("companion.fault")}`,
    );
  const dock = el(
    "section.dock",
    { "aria-label": t("controls"), "aria-busy": isBusy, "data-events": notes.events.length },
    tapRefusal && recordRefusal(tapRefusal),
    el(
      "ul.recent",
      { "aria-live": "polite" },
      sentences(scene, notes.events.slice(-1)).map((text) => el("li", null, text)),
    ),
    el(".title", null, fault || el("p.prompt", { id: "prompt", tabIndex: -1 }, prompt), undoButton),
    notes.taps.length > 0 &&
      el("p.tapped", null, notes.taps.map((made) => tapFace(made)[1] ?? tapFace(made)[0]).join(" › ")),
    el(".taps", pad, buttons),
  );
  const sideBottom = [notesPanel(notes.record, notes.fault?.line, write), tools];
  return layout(scene, { dock, sideTop: oddsPanel(scene), sideBottom });
}
