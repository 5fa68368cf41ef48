import { useState } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { layout } from "../board/layout.js";
import { studyScene } from "../board/scene.js";
import { sentences } from "../board/sentences.js";
import { el, iconButton, select } from "../dom.js";
import { STUDY } from "../games/study.js";
import { t } from "../i18n.js";
import { useArrowSteps } from "../input/steps.js";
import { Names } from "../names.js";
import { useApi } from "../network/requests.js";
import { FileButton } from "../parts/file-button.js";
import { useTitle } from "../parts/header.js";
import { decimal, percent, recordRefusal, working } from "../parts/study.js";
import { historyValue, link, queryValue, useHistoryState, useQuery } from "../router.js";
import { heldSeat } from "../seats.js";

/** @param {Api.ReviewDecision} decision */
const isFault = ({ verdict }) => verdict !== "fine" && verdict !== "bluff";

/** @param {Api.ReviewDecision} decision @param {Scene} scene */
function comment(decision, scene) {
  const [move, best] = [decision.move, decision.best].map((text) => STUDY[scene.game].moveText(text, scene));
  const figures = { best, chance: percent(decision.chance), best_chance: percent(decision.best_chance) };
  const said = [t("review.played", { move })];
  if (decision.verdict !== "fine") said.push(t(`verdict.${decision.verdict}`, figures));
  else if (decision.hit !== null) said.push(t(decision.hit ? "review.hit" : "review.miss", figures));
  if (!isFault(decision)) said.push(move === best ? t("review.same") : t("review.other", figures));
  return said.join(" ") + (decision.estimate ? ` ${t("review.estimate")}` : "");
}

/** A chart of the odds through the game. A slider lies over it, so a tap or an arrow key jumps to that event. @param {Api.Review} review @param {number} at @param {(at: number) => void} jump */
function chart({ course, decisions }, at, jump) {
  const [first, last] = [course[0]?.at ?? 0, course.at(-1)?.at ?? 0];
  const x = (/** @type {number} */ index) => 4 + (292 * (index - first)) / Math.max(1, last - first);
  const y = (/** @type {number} */ share) => 76 - 72 * share;
  const series = /** @type {("known" | "exposed")[]} */ (["known", "exposed"]).filter(
    (name) => course[0]?.[name] !== undefined,
  );
  const lines = series.map((name) =>
    el(`polyline.${name}`, {
      points: course.map((point) => `${x(point.at)},${y(point[name] ?? 0)}`).join(" "),
    }),
  );
  const faults = decisions
    .filter(isFault)
    .map((fault) => el("circle", { cx: x(fault.at), cy: y(course[fault.at - first]?.known ?? 0), r: 3 }));
  const onInput = (/** @type {Event} */ event) =>
    jump(Number(/** @type {HTMLInputElement} */ (event.currentTarget).value));
  return [
    el(
      ".chart",
      null,
      el(
        "svg",
        { viewBox: "0 0 300 80", "aria-hidden": true },
        el("line", { x1: x(at), x2: x(at), y1: 0, y2: 80 }),
        lines,
        faults,
      ),
      el("input", {
        type: "range",
        min: first,
        max: last,
        value: at,
        onInput,
        "aria-label": t("replay.position"),
      }),
    ),
    el(
      "p.legend",
      null,
      series.map((name) => el(`span.${name}`, null, t(`review.${name}`))),
      el("span.fault", null, t("review.fault")),
    ),
  ];
}

/** The buttons and keys that go from one decision to the next. @param {{ points: number[], at: number, end: number, jump: (at: number) => void }} props */
function DecisionSteps({ points, at, end, jump }) {
  const back = () => jump(points.findLast((index) => index < at) ?? 0);
  const forward = () => jump(points.find((index) => index > at) ?? end);
  useArrowSteps(back, forward);
  return [
    iconButton("previous", t("replay.previous"), { "data-repeats": true, onClick: back }),
    iconButton("next", t("replay.next"), { "data-do": "next", "data-repeats": true, onClick: forward }),
  ];
}

/** @param {{ record: string, firstSeat: number, members?: Api.GameResult["players"], wayBack?: Child }} props */
function Review({ record, firstSeat, members, wayBack }) {
  // An uploaded game has no address, so it keeps its seat and step in the tab's history.
  const [keptValue, useKeeping] = members ? [queryValue, useQuery] : [historyValue, useHistoryState];
  const [seat, setSeat] = useState(/^P[1-5]$/.exec(keptValue("seat"))?.[0] ?? `P${firstSeat + 1}`);
  const [wanted, jump] = useState(keptValue("at") ? Math.trunc(Number(keptValue("at"))) || 0 : null);
  const { data: reviewed, error } = useApi("/api/study/review", { body: { record, seat } });
  useKeeping({ seat, ...(wanted !== null && { at: wanted }) });
  if (error) return el(".page", null, recordRefusal(error));
  if (!reviewed) return working(t("review.working"));
  const { review, positions, events } = reviewed;
  const sceneAt = (/** @type {number} */ index) =>
    studyScene({ ...reviewed, position: positions[index], events: events.slice(0, index + 1) });
  const at = Math.max(
    reviewed.dealt,
    Math.min(events.length - 1, wanted ?? review.decisions[review.moments[0] ?? 0]?.at ?? 0),
  );
  const scene = { ...sceneAt(at), ...(members && { names: new Names(members, reviewed.seat) }) };
  const show = (/** @type {number} */ index) => {
    jump(index);
    scrollTo(0, 0);
  };
  const entry = (/** @type {Api.ReviewDecision} */ decision) =>
    el(
      "li",
      null,
      el(
        "button.entry",
        { is: { fault: isFault(decision) }, onClick: () => show(decision.at) },
        comment(decision, scene),
      ),
    );
  const currentDecision = review.decisions.findLast((decision) => decision.at === at);
  const happened = at === reviewed.dealt ? t("replay.start") : sentences(scene, [events[at]]);
  /** @type {[string, string][]} */
  const seats = scene.names.all.map((name, index) => [`P${index + 1}`, name]);
  const dock = el(
    "section.dock.replay",
    { "aria-label": t("review") },
    el("p.prompt", { "aria-live": "polite" }, currentDecision ? comment(currentDecision, scene) : happened),
    el(
      ".inline.transport",
      null,
      h(DecisionSteps, {
        points: review.decisions.map((decision) => decision.at),
        at,
        end: events.length,
        jump,
      }),
      reviewed.full && select({ "aria-label": t("replay.viewer"), name: "viewer" }, seats, seat, setSeat),
    ),
  );
  const figures = {
    hits: review.hits,
    expected: decimal(review.expected_hits),
    best: decimal(review.best_expected_hits),
  };
  const sideTop = [
    el(
      "section.panel",
      null,
      el("h2", null, t("review")),
      chart(review, at, jump),
      review.decisions.some(({ hit }) => hit !== null) &&
        ["luck", "skill"].map((name) => el("p", null, t(`review.${name}`, figures))),
      review.waits.map((wait) => el("p", null, t("review.wait", wait))),
      reviewed.stand_ins.some((span) => span.seat === reviewed.seat) &&
        el("p.muted", null, t("review.stand_in")),
      el("h3", null, review.moments.length ? t("review.moments") : t("review.quiet")),
      el(
        "ol.moments",
        null,
        review.moments.map((index) => entry(review.decisions[index])),
      ),
      el("details", null, el("summary", null, t("review.all")), el("ol", null, review.decisions.map(entry))),
    ),
  ];
  return layout(scene, { dock, sideTop, sideBottom: wayBack });
}

/** A finished game of a table. @param {{ code: string, number: number }} props */
export function TableReview({ code, number }) {
  useTitle(t("review"));
  const result = useApi("/api/tables/{code}/games/{number}", { path: { code, number } });
  const record = useApi("/api/tables/{code}/games/{number}/record", { path: { code, number } });
  const error = record.error ?? result.error;
  if (error) return el(".page", null, recordRefusal(error));
  if (!result.data || !record.data) return working(t("review.working"));
  const members = result.data.players;
  const ownSeat = members.findIndex(({ key }) => key === heldSeat(code)?.key);
  const wayBack = link("a.button", `/t/${code}`, t("replay.back"));
  return h(Review, { record: record.data, members, firstSeat: Math.max(0, ownSeat), wayBack });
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
