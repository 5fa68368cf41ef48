import { useFocusKeeper } from "../../board/focus.js";
import { layout } from "../../board/layout.js";
import { el } from "../../dom.js";
import { GAMES } from "../../games/index.js";
import { STUDY } from "../../games/study.js";
import { t } from "../../i18n.js";
import { useApi } from "../../network/requests.js";
import { possibleDraft } from "../../parts/draft.js";
import { failure } from "../../parts/study.js";
import { isFault, points } from "./comments.js";

/** @typedef {{ tried: string, draft: string }} Attempt the last move that was made, and the start of the next */

/** A loss up to this always passes. A larger one must also be less than half of the slip's. */
const SMALL_LOSS = 0.03;

/**
 * "Try again": the player makes other moves at one of their slips, until one is good.
 * @param {object} props
 * @param {{ record: string, seat: string, decision: number }} props.asked
 * @param {Api.ReviewDecision} props.slip
 * @param {Scene} props.shown the position of the slip
 * @param {[number, number]} props.place which of how many slips it is
 * @param {Attempt} props.attempt
 * @param {(attempt: Attempt) => void} props.setAttempt
 * @param {() => void} props.next
 * @param {() => void} props.leave
 */
export function Retry({ asked, slip, shown, place: [number, count], attempt, setAttempt, next, leave }) {
  const start = useApi("/api/study/decision", { body: asked });
  const legal = start.data?.legal ?? [];
  const move = legal.includes(attempt.tried) ? attempt.tried : ""; // An address can hold any.
  const trial = useApi(move ? "/api/study/decision" : null, { body: { ...asked, move } });
  useFocusKeeper();
  const judged = move ? trial.data?.judged : null;
  const isGood = judged && !isFault(judged) && (judged.loss ?? 0) <= Math.max(SMALL_LOSS, slip.cost / 2);
  const isWaiting = !start.data || Boolean(move && !judged && !trial.error);
  /** @type {Interactive<Scene>} */
  const scene = {
    ...shown,
    position: start.data?.position ?? shown.position,
    interaction: {
      legal: isWaiting || isGood ? [] : legal,
      play: (tried) => setAttempt({ tried, draft: "" }),
      draft: possibleDraft(attempt.draft, legal),
      setDraft: (draft) => setAttempt({ tried: move, draft }),
    },
  };
  const name = (/** @type {string} */ text) => STUDY[scene.game].moveText(text, scene);
  const controls = isWaiting || isGood ? null : GAMES[scene.game].controls(scene);
  const figures = judged && {
    move: name(move),
    win: points(judged.win ?? 0),
    count: points(judged.loss ?? 0),
  };
  const { error, retry } = start.error ? start : trial;
  const onward = number < count ? t("retry.next") : t("retry.finish");
  const dock = el(
    "section.dock.retry",
    { "aria-label": t("controls"), "aria-busy": isWaiting && !error },
    el(
      ".warnings",
      { role: "status" },
      error ? failure(error, retry) : figures && !isGood && el("p.warning", null, t("retry.bad", figures)),
    ),
    el("ul.recent", null, el("li", null, t("retry.task", { number, count, move: name(slip.move) }))),
    el(
      "p.prompt",
      { id: "prompt", tabIndex: -1, "aria-live": "polite" },
      figures && isGood ? t("retry.good", figures) : (controls?.prompt ?? (error ? "…" : t("retry.working"))),
    ),
    el(
      ".controls",
      null,
      isGood
        ? el(".inline", null, el("button.primary", { "data-do": "next-slip", onClick: next }, onward))
        : controls?.buttons,
    ),
    el(
      ".coach",
      null,
      !isGood && el("button.plain", { "data-do": "skip", onClick: next }, t("retry.skip")),
      el("button.plain", { "data-do": "leave-retry", onClick: leave }, t("retry.leave")),
    ),
  );
  return layout(scene, { dock });
}
