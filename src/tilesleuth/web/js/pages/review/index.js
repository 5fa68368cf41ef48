import { useMemo, useState } from "../../../vendor/hooks.js";
import { h } from "../../../vendor/preact.js";
import { AnalyseButton } from "../../analysis/button.js";
import { layout } from "../../board/layout.js";
import { studyScene } from "../../board/scene.js";
import { sentences } from "../../board/sentences.js";
import { el, iconButton, select } from "../../dom.js";
import { STUDY } from "../../games/study.js";
import { t } from "../../i18n.js";
import { useArrowSteps } from "../../input/steps.js";
import { Names } from "../../names.js";
import { useApi } from "../../network/requests.js";
import { FileButton } from "../../parts/file-button.js";
import { otherPage, routesOf } from "../../parts/finished-game.js";
import { useTitle } from "../../parts/header.js";
import { decimal, failure, working } from "../../parts/study.js";
import { isOwnPlayer } from "../../player/identity.js";
import { historyValue } from "../../router.js";
import { heldSeat } from "../../seats.js";
import { chart } from "./chart.js";
import { balance, comment, faultsOf, followsPass, isFault, points } from "./comments.js";
import { NOWHERE, usePlace } from "./place.js";
import { newTicket, ReviewProgress } from "./progress.js";
import { Retry } from "./retry.js";

/** How many of the costliest slips can be tried again. */
const RETRIED = 5;
const SUMMARY = "review-summary";

/** @typedef {import("./place.js").Place} Place */

/** A review takes seconds, so the last one is kept for the way back from another page. @type {{ asked: string, answer: Api.ReviewAnswer } | null} */
let lastReview = null;

/** @param {string} record @param {string} seat @param {string} [result] the game's id, with which its accuracy is kept */
function useReview(record, seat, result) {
  const asked = JSON.stringify([record, seat]);
  const ticket = useMemo(newTicket, [asked]);
  const known = lastReview?.asked === asked ? lastReview.answer : undefined;
  const { data, error, retry } = useApi(known ? null : "/api/study/review", {
    body: { record, seat, ticket, result },
  });
  if (data) lastReview = { asked, answer: data };
  return { reviewed: known ?? data, error, askAgain: retry, ticket };
}

/** The buttons and keys that go from one decision to the next. @param {{ back: () => void, forward: () => void }} props */
function DecisionSteps({ back, forward }) {
  useArrowSteps(back, forward);
  return [
    iconButton("previous", t("replay.previous"), { "data-repeats": true, onClick: back }),
    iconButton("next", t("replay.next"), { "data-do": "next", "data-repeats": true, onClick: forward }),
  ];
}

/** On a phone the board and the dock fill the screen, and nothing else tells that the summary is below them. */
function summaryButton() {
  const onClick = () => document.getElementById(SUMMARY)?.scrollIntoView();
  return el("button.to-summary", { "data-do": "summary", onClick }, t("review.summary"));
}

/** Why a guess or a call could not be right. @param {{ asked: Api.DecisionRequest, move: string, scene: Scene }} props */
function Objection({ asked, move, scene }) {
  const { data, error, retry } = useApi("/api/study/decision", { body: asked });
  const reason = data && STUDY[scene.game].objection(move, { ...scene, odds: data.odds });
  return error ? failure(error, retry) : reason && el("p.reason", null, t("coach.warning", { reason }));
}

/**
 * The accuracy, the chart and the lists of decisions.
 * @param {Api.ReviewAnswer} reviewed
 * @param {Scene} scene
 * @param {Child} picture
 * @param {(decision: number) => void} open
 * @param {Child} retryButton
 */
function summary(reviewed, scene, picture, open, retryButton) {
  const { review, stand_ins, seat } = reviewed;
  const entry = (/** @type {number} */ index) => {
    const decision = review.decisions[index];
    const props = { is: { fault: isFault(decision) }, "data-decision": index, onClick: () => open(index) };
    return el("li", null, el("button.entry", props, comment(reviewed, index, scene)));
  };
  const hits = { hits: review.hits, expected: decimal(review.expected_hits) };
  return el(
    "section.panel",
    { id: SUMMARY },
    el(
      "h2",
      null,
      review.accuracy === null ? t("review") : t("review.accuracy", { share: points(review.accuracy) }),
    ),
    review.decisions.length > 0 && picture,
    el("p", null, balance(reviewed)),
    review.decisions.some(({ hit }) => hit !== null) && el("p", null, t("review.luck", hits)),
    review.waits.map((wait) => el("p", null, t("review.wait", wait))),
    stand_ins.some((span) => span.seat === seat) && el("p.muted", null, t("review.stand_in")),
    review.decisions.some(({ win }) => win === null) && el("p.muted", null, t("review.by_odds")),
    retryButton,
    el("h3", null, review.moments.length ? t("review.moments") : t("review.quiet")),
    el("ol.moments", null, review.moments.map(entry)),
    el(
      "details",
      null,
      el("summary", null, t("review.all")),
      el("ol", null, [...review.decisions.keys()].map(entry)),
    ),
    el("p.muted", null, t("review.method")),
  );
}

/** @param {{ record: string, result?: string, firstSeat: number, members?: Api.GameResult["players"], wayBack?: Child }} props */
function Review({ record, result, firstSeat, members, wayBack }) {
  const { seat, setSeat, place, setPlace } = usePlace(Boolean(members), firstSeat);
  const { reviewed, error, askAgain, ticket } = useReview(record, seat, result);
  if (error) return el(".page", null, failure(error, askAgain));
  if (!reviewed) return h(ReviewProgress, { key: ticket, ticket });

  const { review, positions, events } = reviewed;
  const { decisions } = review;
  const slips = faultsOf(review)
    .filter((index) => decisions[index].win !== null)
    .slice(0, RETRIED);
  const retried = place.retry ? slips[place.retry - 1] : undefined;
  const opening = place.at === "" ? (faultsOf(review)[0] ?? review.moments[0] ?? 0) : place.decision;
  const named = retried ?? (opening !== "" && decisions[opening] ? opening : null);
  const wanted = named === null ? place.at || 0 : decisions[named].at;
  const at = Math.max(named === null ? reviewed.dealt : 0, Math.min(events.length - 1, wanted));
  const current = named ?? decisions.findIndex((decision) => decision.at === at);
  const scene = {
    ...studyScene({ ...reviewed, position: positions[at], events: events.slice(0, at + 1) }),
    ...(members && { names: new Names(members, reviewed.seat) }),
  };
  const jump = (/** @type {number} */ to) => setPlace({ ...NOWHERE, at: to });
  const open = (/** @type {number} */ index) =>
    setPlace({ ...NOWHERE, at: decisions[index].at, decision: index });
  const show = (/** @type {Place | number} */ where) => {
    if (typeof where === "number") open(where);
    else setPlace(where);
    scrollTo(0, 0);
  };
  const asked = { record, seat, decision: current };

  if (retried !== undefined) {
    const number = Number(place.retry);
    return h(Retry, {
      key: retried,
      asked,
      slip: decisions[retried],
      shown: scene,
      place: /** @type {[number, number]} */ ([number, slips.length]),
      attempt: place,
      setAttempt: (attempt) => setPlace({ ...place, ...attempt }),
      next: () => show(number < slips.length ? { ...NOWHERE, retry: number + 1 } : retried),
      leave: () => show(retried),
    });
  }

  const decision = decisions[current];
  const earlier = decision ? current - 1 : decisions.findLastIndex((each) => each.at < at);
  const later = decision ? current + 1 : earlier + 1;
  const happened = at === reviewed.dealt ? t("replay.start") : sentences(scene, [events[at]]);
  const retry = (/** @type {string} */ selector, /** @type {number} */ rank, /** @type {string} */ text) =>
    el(selector, { "data-do": "retry-slip", onClick: () => show({ ...NOWHERE, retry: rank + 1 }) }, text);
  /** @type {[string, string][]} */
  const seats = scene.names.all.map((name, index) => [`P${index + 1}`, name]);
  const dock = el(
    "section.dock.replay.review",
    { "aria-label": t("review") },
    el("p.prompt", { "aria-live": "polite" }, decision ? comment(reviewed, current, scene) : happened),
    decision?.hit === false &&
      !decision.chance &&
      decision.verdict !== "bluff" &&
      h(Objection, { asked, move: decision.move, scene }),
    el(
      ".inline.transport",
      null,
      h(DecisionSteps, {
        back: () =>
          decisions[earlier] ? open(earlier) : decision?.at > reviewed.dealt && jump(reviewed.dealt),
        forward: () => (decisions[later] ? open(later) : jump(events.length - 1)),
      }),
      slips.includes(current) && retry("button", slips.indexOf(current), t("retry.this")),
      summaryButton(),
      reviewed.full &&
        select({ "aria-label": t("replay.viewer"), name: "viewer" }, seats, seat, (chosen) => {
          setSeat(chosen);
          setPlace(NOWHERE);
        }),
    ),
  );
  const picture = chart({ review, first: reviewed.dealt, last: events.length - 1, at }, jump, open);
  const retryAll = slips.length > 0 && retry("button.primary", 0, t("retry.all", { count: slips.length }));
  const passed = decision && followsPass(review, current) ? /** @type {const} */ ("call") : null;
  const analyse = h(AnalyseButton, { source: () => record, members, seat: reviewed.seat, at, passed });
  return layout(scene, {
    dock,
    sideTop: [analyse, summary(reviewed, scene, picture, show, retryAll)],
    sideBottom: wayBack,
  });
}

/** A game that was played on this server. @param {{ game: FinishedGame }} props */
export function GameReview({ game }) {
  useTitle(t("review"));
  const routes = routesOf(game);
  const result = useApi(routes.result, { path: game });
  const record = useApi(routes.record, { path: game });
  const { error, retry } = record.error ? record : result;
  if (error) return el(".page", null, failure(error, retry));
  if (!result.data || !record.data) return working(t("review.working"));
  const { players: members, id } = result.data;
  const ownKey = "code" in game ? heldSeat(game.code)?.key : undefined;
  const ownSeat = members.findIndex(({ key, player }) => key === ownKey || isOwnPlayer(player));
  return h(Review, {
    record: record.data,
    result: id,
    members,
    firstSeat: Math.max(0, ownSeat),
    wayBack: otherPage(game, "replay"),
  });
}

export function UploadReview() {
  useTitle(t("review"));
  const [record, setRecord] = useState(historyValue("record"));
  const take = (/** @type {string} */ text) => {
    if (text !== record) history.replaceState({ record: text }, "");
    setRecord(text);
  };
  const picker = el(".inline.upload", null, h(FileButton, { label: t("review.upload"), take }));
  if (record) return [picker, h(Review, { key: record, record, firstSeat: 0 })];
  return el(".page.learn", null, el("h1", null, t("review")), el("p", null, t("review.about")), picker);
}
