import { useState } from "../../../vendor/hooks.js";
import { h } from "../../../vendor/preact.js";
import { AnalyseButton } from "../../analysis/button.js";
import { useFocusKeeper } from "../../board/focus.js";
import { layout } from "../../board/layout.js";
import { studyScene } from "../../board/scene.js";
import { el } from "../../dom.js";
import { oddsPanel } from "../../games/study.js";
import { t } from "../../i18n.js";
import { FileButton } from "../../parts/file-button.js";
import { useTitle } from "../../parts/header.js";
import { SetUp } from "../../parts/set-up.js";
import { working } from "../../parts/study.js";
import { dock, failures, undoButton } from "./dock.js";
import { useFollowing } from "./following.js";
import { lineDialog, notesPanel, textFields } from "./lines.js";
import { recordOf, replaced, settled } from "./notebook.js";

/** @param {string} record */
function download(record) {
  const url = URL.createObjectURL(new Blob([record], { type: "text/plain" }));
  Object.assign(document.createElement("a"), { href: url, download: "notes.tiles" }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/** Follows a game with real tiles. */
export function Companion() {
  const following = useFollowing();
  const { notebook, answer, error } = following;
  const record = recordOf(notebook);
  // A line is chosen in one version of the notes, since its number may mean another line in the next.
  const [chosen, setChosen] = useState({ record: "", number: 0 });
  useTitle(t("companion"));
  useFocusKeeper();

  const begin = (/** @type {string} */ text) => following.act((before) => replaced(before, text));
  const onDownload = () => download(recordOf(settled(notebook)));
  const tools = el(
    ".inline.extras",
    null,
    h(FileButton, { label: t("companion.import"), take: following.importNotes }),
    record && el("button", { "data-do": "export", onClick: onDownload }, t("download")),
    record && el("button", { "data-do": "new", onClick: () => begin("") }, t("companion.new")),
  );
  const withoutBoard = (/** @type {Child} */ content) =>
    el(
      ".page.learn",
      null,
      el("h1", null, t("companion")),
      el("p", null, t("companion.about")),
      content,
      el(".inline", null, undoButton(following), tools),
    );
  if (following.isImporting) return withoutBoard(working(t("connecting")));
  if (!record) return withoutBoard([h(SetUp, { begin, hasRealTiles: true }), failures(following)]);
  if (error && !following.knowsNotes) {
    const fields = textFields(following, "fault" in error ? error.fault?.line : undefined);
    return withoutBoard([
      failures(following),
      el("section.panel", null, el("h2", null, t("companion.notes")), fields),
    ]);
  }
  if (!answer) return working(t("connecting"));

  const scene = { ...studyScene(answer), odds: answer.odds };
  const choose = (/** @type {number} */ number) => setChosen({ record: answer.record, number });
  const line = chosen.record === answer.record && answer.lines.find(({ number }) => number === chosen.number);
  const isSound = following.knowsNotes && !answer.fault && !notebook.edit && Boolean(answer.odds);
  const analyse = isSound && h(AnalyseButton, { source: () => answer.record, seat: answer.seat });
  return [
    layout(scene, {
      dock: dock(following, answer, scene, choose),
      sideTop: [analyse, oddsPanel(scene)],
      sideBottom: [notesPanel(following, answer, scene, choose), tools],
    }),
    line && lineDialog(following, answer, scene, line, () => choose(0)),
  ];
}
