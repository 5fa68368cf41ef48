import { useState } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { useFocusKeeper } from "../board/focus.js";
import { layout } from "../board/layout.js";
import { studyScene } from "../board/scene.js";
import { sentences } from "../board/sentences.js";
import { el, fieldValue, segments } from "../dom.js";
import { rackOwner } from "../games/code777/study.js";
import { oddsPanel, STUDY } from "../games/study.js";
import { t } from "../i18n.js";
import { useTitle } from "../parts/header.js";
import { optionFields } from "../parts/rules.js";
import { fileButton, recordRefusal, recordWarning, working } from "../parts/study.js";
import { api, useApi } from "../requests.js";
import { recall, remember } from "../storage.js";

const UNDOS = 60;

/** @param {{ begin: (record: string) => void }} props */
function SetUp({ begin }) {
  const games = /** @type {Record<GameName, GameInfo> | undefined} */ (useApi("games").data);
  const fresh = {
    players: 2,
    first: 1,
    preset: "standard",
    options: /** @type {Record<string, string>} */ ({}),
  };
  const [wish, setWish] = useState({ ...fresh, game: /** @type {GameName} */ ("davinci") });
  if (!games) return null;
  const { game, players, first, preset, options } = wish;
  const info = games[game];
  const choice = (/** @type {string} */ label, /** @type {Child} */ control) =>
    el(".setting", null, el("span", null, label), control);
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
      (name) => setWish({ ...fresh, game: name }),
    ),
    choice(
      t("players"),
      segments(
        t("players"),
        info.players.map((count) => [count, count]),
        players,
        (count) => setWish({ ...wish, players: count, first: 1 }),
      ),
    ),
    choice(
      t("companion.first"),
      segments(t("companion.first"), seats, first, (seat) => setWish({ ...wish, first: seat })),
    ),
    choice(
      t("rules"),
      segments(
        t("rules"),
        info.presets.map((name) => [name, t(`preset.${name}`)]),
        preset,
        (name) => setWish({ ...wish, preset: name, options: {} }),
      ),
    ),
    optionFields(game, info, chosen, (name, value) =>
      setWish({ ...wish, options: { ...options, [name]: value } }),
    ),
    el("button.primary", { "data-do": "start", onClick: () => begin(header) }, t("start")),
  );
}

/** Each line can be typed over. @param {string} record @param {number | undefined} faulty @param {(record: string) => void} write */
function notesPanel(record, faulty, write) {
  const lines = record.replace(/\n$/, "").split("\n");
  const fields = lines.map((line, index) => {
    const onChange = (/** @type {Event} */ event) =>
      write(`${lines.with(index, fieldValue(event)).join("\n")}\n`);
    const label = t("companion.line", { line: index + 1 });
    const props = {
      defaultValue: line,
      onChange,
      "aria-label": label,
      "aria-invalid": faulty === index + 1,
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
    { ref: (/** @type {Element | null} */ panel) => faulty !== undefined && panel?.setAttribute("open", "") },
    el("summary", null, t("companion.notes")),
    el("ol.notes-list", null, fields),
  );
}

/** @param {string} record */
function download(record) {
  const url = URL.createObjectURL(new Blob([record], { type: "text/plain" }));
  Object.assign(document.createElement("a"), { href: url, download: "notes.tiles" }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/** Every version of the notes is kept, newest last, so that undo can bring back whatever was replaced. */
export function Companion() {
  const [versions, setVersions] = useState(/** @type {string[]} */ (recall("companion", [""])));
  const [entering, setEntering] = useState(/** @type {Followed | null} */ (null));
  const [trouble, setTrouble] = useState(/** @type {Refusal | null} */ (null));
  const [busy, setBusy] = useState(false);
  const record = versions.at(-1) ?? "";
  const keep = (/** @type {string[]} */ kept) => {
    remember("companion", kept.slice(-UNDOS));
    setVersions(kept);
    setEntering(null);
    setTrouble(null);
  };
  const write = (/** @type {string} */ text) => keep([...versions, text]);
  const { data, error, loading } = useApi(
    record ? "study/companion" : "games",
    record ? { record } : undefined,
  );
  useTitle(t("companion"));
  useFocusKeeper();

  const undo = () => (entering ? setEntering(null) : keep(versions.slice(0, -1)));
  const undoButton = el(
    "button",
    { "data-do": "undo", disabled: !entering && versions.length < 2, onClick: undo },
    t("undo"),
  );
  const tools = el(
    ".inline.extras",
    null,
    fileButton(t("companion.import"), write),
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
  if (error && !loading)
    return el(
      ".page.learn",
      null,
      heading,
      recordRefusal(error),
      notesPanel(record, 0, write),
      el(".inline", null, undoButton, tools),
    );
  const now = entering ?? /** @type {Followed | undefined} */ (data);
  if (!now?.position) return working(t("connecting"));

  const scene = { ...studyScene(now), odds: now.odds };
  const tap = async (/** @type {string} */ next) => {
    if (busy || loading) return;
    setBusy(true);
    try {
      const after = /** @type {Followed} */ (
        await api("study/companion", { record: now.record, taps: [...now.taps, next] })
      );
      after.taps.length ? setEntering(after) : write(after.record);
    } catch (refusal) {
      setTrouble(/** @type {Refusal} */ (refusal));
    }
    setBusy(false);
  };
  const look = (/** @type {string} */ next) => {
    const [kind, value] = next.split(":");
    return STUDY[now.game].tap(kind, value, scene) ?? [t(`tap.${value}`)];
  };
  const buttons = now.offered.map((next) => {
    const [content, label] = look(next);
    return el(
      `button.tap-${next.split(":")[0]}`,
      { key: next, "data-tap": next, "aria-label": label, onClick: () => tap(next) },
      content,
    );
  });
  const [what, about] = now.asking ?? ["", 0];
  const name = rackOwner(about, /** @type {C7Scene} */ (scene));
  const prompt = what
    ? t(`ask.${what}`, { name: about === now.seat ? t("name.you", { name }) : name })
    : t("status.over");
  const fault = now.fault && recordWarning(t("companion.fault", { line: now.fault.line }), now.fault.cause);
  const dock = el(
    "section.dock",
    { "aria-label": t("controls"), "aria-busy": busy || loading, "data-events": now.events.length },
    trouble && recordRefusal(trouble),
    el(
      "ul.recent",
      { "aria-live": "polite" },
      sentences(scene, now.events.slice(-1)).map((text) => el("li", null, text)),
    ),
    el(".title", null, fault || el("p.prompt", { id: "prompt", tabIndex: -1 }, prompt), undoButton),
    now.taps.length > 0 &&
      el("p.tapped", null, now.taps.map((made) => look(made)[1] ?? look(made)[0]).join(" › ")),
    el(".taps", { key: `${now.events.length} ${now.taps.length}` }, buttons),
  );
  const sideBottom = [notesPanel(now.record, now.fault?.line, write), tools];
  return layout(scene, { dock, sideTop: oddsPanel(scene), sideBottom });
}
