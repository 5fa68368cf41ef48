import { useEffect, useState } from "../../../vendor/hooks.js";
import { h } from "../../../vendor/preact.js";
import { useSideways } from "../../board/fit.js";
import { useFocusKeeper } from "../../board/focus.js";
import { layout } from "../../board/layout.js";
import { studyScene } from "../../board/scene.js";
import { el } from "../../dom.js";
import { refusalText } from "../../faults.js";
import { GAMES } from "../../games/index.js";
import { t } from "../../i18n.js";
import { PASSING_REFUSALS } from "../../network/requests.js";
import { useAnnouncement } from "../../parts/announcement.js";
import { useTitle } from "../../parts/header.js";
import { onlyMessage } from "../../parts/message.js";
import { StartButtons } from "../../parts/start.js";
import { working } from "../../parts/study.js";
import { link } from "../../router.js";
import { remember } from "../../storage.js";
import { code777 } from "./code777.js";
import { davinci } from "./davinci.js";
import { useProgress } from "./progress.js";
import { useGuideSounds } from "./sounds.js";
import { useSpotlight } from "./spotlight.js";

/** Each game's tutor. The cast is safe, since a tutor is given only scenes of its own game. */
const TUTORS = /** @type {Record<GameName, Tutor<Scene>>} */ (/** @type {unknown} */ ({ davinci, code777 }));

/**
 * What the learner has done within a step. `objection` says why the last tap did not lead on, `objections` counts such
 * taps, and `hinted` is whether one of them was a real try. `marked` is whether the last tap marked the notepad.
 */
const UNTOUCHED = { draft: "", objection: "", objections: 0, hinted: false, marked: false };

/** @typedef {ReturnType<typeof useProgress>} Progress */

/** @param {Progress} progress */
const restartButton = ({ restart }) =>
  el("button.plain", { "data-do": "restart", onClick: restart }, t("guide.restart"));

/** @param {Api.GuideAnswer} guide @param {Progress} progress */
function foot({ taps, step_count: count }, progress) {
  const label = t("guide.progress", { number: taps.length + 1, count });
  return el(
    ".dock-foot.guide-foot",
    null,
    el("progress", { value: taps.length + 1, max: count, "aria-label": label }),
    el("span.muted", { "aria-hidden": true }, `${taps.length + 1}/${count}`),
    taps.length > 0 && restartButton(progress),
    link("a.button.plain", "/", t("guide.leave")),
  );
}

/** @param {{ guide: Api.GuideAnswer, progress: Progress }} props */
function GuidedGame({ guide, progress }) {
  const { game, step, accepted, legal, taps } = guide;
  const tutor = TUTORS[game];
  const place = `${progress.attempt} ${step}`;
  const [kept, keep] = useState({ place, ...UNTOUCHED });
  const here = (/** @type {typeof kept} */ state) =>
    state.place === place ? state : { place, ...UNTOUCHED };
  const state = here(kept);
  const update = (/** @type {Partial<typeof UNTOUCHED>} */ changes) =>
    keep((old) => ({ ...here(old), ...changes }));
  const [isReading, isOver] = [accepted.includes("next"), !accepted.length];

  /** @param {string} objection @param {Partial<typeof UNTOUCHED>} [changes] */
  const object = (objection, changes) =>
    update({ objection, objections: state.objections + 1, marked: false, ...changes });
  /** @type {Interactive<Scene>} */
  const scene = {
    ...studyScene(guide),
    notepad: isOver ? undefined : { name: `guide ${game}`, gameNumber: progress.attempt },
    interaction: {
      legal,
      step: taps.length,
      draft: state.draft,
      play(move) {
        if (progress.isWaiting) return;
        if (accepted.includes(move)) progress.advance(move);
        else object(tutor.whyNot(move, guide, scene), { hinted: true, draft: tutor.retry(state.draft) });
      },
      setDraft(draft) {
        if (progress.isWaiting) return;
        const objection = draft && tutor.whyNotDraft(draft, guide, scene);
        if (objection) object(objection, { draft: "" });
        else update({ draft, objection: "" });
      },
    },
  };
  /** Answers the taps that the board itself would pass over, or would take without asking. @param {MouseEvent} event */
  const onClickCapture = (event) => {
    const target = /** @type {Element} */ (event.target);
    const isOnNotepad = target.closest(".notepad .grid");
    if (isOver || !(isOnNotepad || (target.closest(".board") && !target.closest("button")))) return;
    if (progress.isWaiting) return event.stopPropagation();
    const refusal = isReading ? { objection: t("guide.read_on") } : tutor.whyNotTap(event, guide, scene);
    if (!refusal) return update({ marked: true });
    event.stopPropagation();
    object(refusal.objection, { hinted: state.hinted || Boolean(refusal.isTry) });
  };

  const { lit, hintLit, isMarked } = tutor.lesson(guide, scene);
  const isHinted = state.hinted && hintLit;
  const text = state.marked ? t("guide.code777.ring") : t(`guide.${game}.${step}${isHinted ? ".hint" : ""}`);
  const controls = legal.includes(accepted[0]) ? GAMES[game].controls(scene) : null;
  const next = { "data-do": "next", "data-takes-focus": true, onClick: () => progress.advance("next") };

  useEffect(() => {
    if (isMarked) progress.advance(accepted[0]);
    if (isOver) remember(`guided.${game}`, true);
  }, [place, isMarked, progress.isWaiting]);
  useFocusKeeper();
  useGuideSounds(guide);
  useSpotlight(isHinted ? hintLit : lit);
  useSideways(); // Turning the phone makes a new notepad, which has to be lit again.
  const announcement = useAnnouncement(scene, controls && state.draft && !isHinted ? controls.prompt : text);

  const warning = progress.error ? refusalText(progress.error) : state.objection;
  const dock = el(
    "section.dock.yours",
    { "aria-label": t("controls"), "aria-busy": progress.isWaiting },
    el(".warnings", { role: "status" }, warning && el("p.warning", { key: state.objections }, warning)),
    el("p.prompt", { id: "prompt", tabIndex: -1 }, text),
    isOver && h(StartButtons, { game }),
    isReading && el(".controls", { key: step }, el("button.primary", next, t("guide.next"))),
    controls?.buttons && el(".controls", { key: step }, controls.buttons),
    foot(guide, progress),
    announcement,
  );
  return el(".guide", { "data-step": step, onClickCapture }, layout(scene, { dock }));
}

/** A short scripted game that teaches the rules on the real board. @param {{ game: GameName }} props */
export function Guide({ game }) {
  useTitle(t("titled", { title: t("guide"), name: t(`game.${game}`) }));
  const progress = useProgress(game);
  if (progress.guide) return h(GuidedGame, { guide: progress.guide, progress });
  if (!progress.error) return working(t("guide.working"));
  // Starting again would not bring the server back, and would lose the learner's place.
  if (PASSING_REFUSALS.includes(progress.error.code)) return onlyMessage(refusalText(progress.error));
  return el(
    ".only-message",
    null,
    el("p.warning", { role: "alert" }, refusalText(progress.error)),
    restartButton(progress),
  );
}
