// Playing on from a position against bots. The address has the seed and the player's moves, which make the whole game.

import { useLayoutEffect } from "../../../vendor/hooks.js";
import { addressOf, DIFFICULTIES, placeAt } from "../../analysis/place.js";
import { keepVariation } from "../../analysis/trees.js";
import { useFocusKeeper } from "../../board/focus.js";
import { layout } from "../../board/layout.js";
import { studyScene } from "../../board/scene.js";
import { el, setting } from "../../dom.js";
import { GAMES } from "../../games/index.js";
import { t } from "../../i18n.js";
import { useApi } from "../../network/requests.js";
import { possibleDraft } from "../../parts/draft.js";
import { failure, working } from "../../parts/study.js";
import { go, link } from "../../router.js";
import { recall, remember } from "../../storage.js";
import { failurePage } from "./failure.js";

/** @typedef {import("../../analysis/place.js").Place} Place */
/** @typedef {import("../../analysis/place.js").PlayedOn} PlayedOn */

/** @param {Place} position @param {PlayedOn["difficulty"]} difficulty */
function begin({ record, passed }, difficulty) {
  const game = { difficulty, seed: Math.floor(Math.random() * 1e9), moves: [] };
  go(addressOf({ ...placeAt(record, passed), game }));
}

/** @param {Place} position @param {boolean} isShown whether the board shows that position yet */
export function playOnPanel(position, isShown) {
  const chosen = recall("analysis.bots", /** @type {PlayedOn["difficulty"]} */ ("hard"));
  const props = { "data-do": "play-on", disabled: !isShown, onClick: () => begin(position, chosen) };
  return el(
    "section.panel",
    null,
    setting(
      t("bot_level"),
      DIFFICULTIES.map((name) => [name, t(`difficulty.${name}`)]),
      chosen,
      (name) => remember("analysis.bots", name),
    ),
    el("button.primary", props, t("analysis.play_on")),
    el("p.muted", null, t("analysis.play_on.about")),
  );
}

/** @param {Scene} scene a finished game */
export const endingText = ({ position: { winner }, names }) =>
  winner === null ? t("result.draw") : t("result.won", { who: names.who(winner) });

/** @param {{ place: Place, game: PlayedOn, goTo: (place: Place) => void }} props */
export function PlayOn({ place, game, goTo }) {
  const { record, passed } = place;
  const { data, latest, error, retry } = useApi("/api/study/play", { body: { record, passed, ...game } });
  useFocusKeeper();
  useLayoutEffect(() => data && keepVariation(data), [data]);
  if (!latest) return error ? failurePage(error, retry) : working(t("connecting"));

  const legal = data?.legal ?? [];
  const shown = studyScene(latest);
  /** @type {Interactive<Scene>} */
  const scene = {
    ...shown,
    notepad: { name: `analysis.${game.seed}`, gameNumber: game.seed },
    interaction: {
      legal,
      play: (move) => goTo({ ...place, draft: "", game: { ...game, moves: [...game.moves, move] } }),
      draft: possibleDraft(place.draft, legal),
      setDraft: (draft) => goTo({ ...place, draft }),
    },
  };
  const isOver = Boolean(data) && !legal.length;
  const again = { "data-do": "play-again", onClick: () => begin(place, game.difficulty) };
  const { prompt, buttons } = legal.length
    ? GAMES[scene.game].controls(scene)
    : isOver
      ? {
          prompt: endingText(scene),
          buttons: el(".inline", null, el("button.primary", again, t("analysis.again"))),
        }
      : { prompt: "…", buttons: null };
  const here = placeAt(latest.record, latest.position.phase === "stake" ? "call" : null);
  const dock = el(
    "section.dock.play-on",
    { "aria-label": t("controls"), "aria-busy": !data && !error, is: { yours: legal.length, over: isOver } },
    error && failure(error, retry),
    el(
      "ul.recent",
      { "aria-live": "polite" },
      GAMES[scene.game].recent(scene).map((text) => el("li", null, text)),
    ),
    el("p.prompt", { id: "prompt", tabIndex: -1 }, prompt),
    buttons && el(".controls", { key: game.moves.length }, buttons),
    el(
      ".dock-foot",
      null,
      link("a.to-start", addressOf(placeAt(record, passed)), t("analysis.back")),
      link("a.to-here", addressOf(here), t("analysis.open")),
    ),
  );
  return layout(scene, { dock });
}
