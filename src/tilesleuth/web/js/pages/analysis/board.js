// A position on the analysis board.

import { h } from "../../../vendor/preact.js";
import { addressOf, placeAt } from "../../analysis/place.js";
import { useFocusKeeper } from "../../board/focus.js";
import { layout } from "../../board/layout.js";
import { studyScene } from "../../board/scene.js";
import { el } from "../../dom.js";
import { oddsPanel } from "../../games/study.js";
import { t } from "../../i18n.js";
import { useArrowSteps } from "../../input/steps.js";
import { possibleDraft } from "../../parts/draft.js";
import { ShareButton } from "../../parts/notice.js";
import { working } from "../../parts/study.js";
import { link } from "../../router.js";
import { MovesPanel, useChances } from "./chances.js";
import { dock } from "./dock.js";
import { failurePage } from "./failure.js";
import { useFollowing } from "./following.js";
import { playOnPanel } from "./play-on.js";
import { useVariation, VariationsPanel } from "./variations.js";

/** @typedef {import("../../analysis/place.js").Place} Place */

/** @param {{ place: Place, goTo: (place: Place) => void }} props */
export function Board({ place, goTo }) {
  const following = useFollowing(place, goTo);
  const { answer, knowsPosition, isCurrent, error, retry } = following;
  const { record, passed } = place;
  const figures = useChances(
    knowsPosition && answer?.playable ? { record, passed } : null,
    isCurrent ? place.move : null,
  );
  const variation = useVariation(place);
  useFocusKeeper();
  useArrowSteps(
    () => variation.previous && goTo(variation.previous),
    () => variation.next && goTo(variation.next),
  );
  if (error && (!answer || (error.code === "record" && !knowsPosition))) return failurePage(error, retry);
  if (!answer) return working(t("connecting"));

  const position = placeAt(record, passed);
  const choose = (/** @type {string} */ move) => goTo({ ...position, move });
  const isDeciding =
    knowsPosition && answer.legal.length > 0 && !place.move && !place.others && !place.taps.length;
  const interaction = {
    legal: answer.legal,
    play: choose,
    draft: possibleDraft(place.draft, answer.legal),
    setDraft: (/** @type {string} */ draft) => goTo({ ...position, draft }),
  };
  const scene = {
    ...studyScene(answer),
    odds: answer.odds,
    interaction: isDeciding ? interaction : undefined,
  };
  // The board has read this record, so the engine refuses it only for its length.
  const isTooLong = figures.error?.code === "record";
  const url = location.origin + addressOf(position);
  return layout(scene, {
    dock: dock({ ...following, answer }, figures, variation, scene),
    sideTop: [
      h(MovesPanel, { key: record, figures, legal: answer.playable ? answer.legal : [], scene, choose }),
      h(VariationsPanel, { variation, scene, goTo }),
      answer.playable && !isTooLong && playOnPanel(position, knowsPosition),
      el(
        ".inline.extras",
        null,
        h(ShareButton, { url, label: t("analysis.link") }),
        link("a.button", "/analysis", t("analysis.new")),
      ),
      oddsPanel(scene),
    ],
  });
}
