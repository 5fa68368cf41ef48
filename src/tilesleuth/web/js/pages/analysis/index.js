// The analysis board. Its address says what it shows: the set-up, a position, or a game that is played on from one.

import { useEffect } from "../../../vendor/hooks.js";
import { h } from "../../../vendor/preact.js";
import { addressOf, fragmentOf, placeAt, readPlace } from "../../analysis/place.js";
import { el } from "../../dom.js";
import { t } from "../../i18n.js";
import { useTitle } from "../../parts/header.js";
import { SetUp } from "../../parts/set-up.js";
import { go, link, useFragment } from "../../router.js";
import { recall, remember } from "../../storage.js";
import { Board } from "./board.js";
import { PlayOn } from "./play-on.js";

/** @typedef {import("../../analysis/place.js").Place} Place */

function setUpPage() {
  const last = recall("analysis.last", "");
  return el(
    ".page.learn",
    null,
    el("h1", null, t("analysis")),
    el("p", null, t("analysis.about")),
    last && link("a.button.resume", `/analysis${last}`, t("analysis.resume")),
    h(SetUp, { begin: (record) => go(addressOf(placeAt(record))) }),
  );
}

export function Analysis() {
  const [fragment, setFragment] = useFragment();
  const place = readPlace(fragment);
  const goTo = (/** @type {Place} */ next) => setFragment(fragmentOf(next));
  useTitle(t("analysis"));
  useEffect(() => {
    if (place.record) remember("analysis.last", fragment);
  }, [fragment]);
  if (!place.record) return setUpPage();
  return place.game
    ? h(PlayOn, { key: place.game.seed, place, game: place.game, goTo })
    : h(Board, { place, goTo });
}
