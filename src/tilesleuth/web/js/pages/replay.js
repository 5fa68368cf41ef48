import { useEffect, useState } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { AnalyseButton } from "../analysis/button.js";
import { layout } from "../board/layout.js";
import { tableScene } from "../board/scene.js";
import { sentences } from "../board/sentences.js";
import { el, fieldValue, iconButton, select } from "../dom.js";
import { refusalText } from "../faults.js";
import { t } from "../i18n.js";
import { useArrowSteps } from "../input/steps.js";
import { api, useApi } from "../network/requests.js";
import { otherPage, routesOf } from "../parts/finished-game.js";
import { useTitle } from "../parts/header.js";
import { onlyMessage } from "../parts/message.js";
import { headline, remarks, resultPanel } from "../parts/result.js";
import { queryValue, useQuery } from "../router.js";

/** @param {{ game: FinishedGame }} props */
export function Replay({ game }) {
  const routes = routesOf(game);
  const [viewer, setViewer] = useState(/^(P[1-5]|spectator)$/.exec(queryValue("seat"))?.[0] ?? "all");
  const [wanted, setWanted] = useState(Math.trunc(Number(queryValue("at"))) || 0);
  const [running, setRunning] = useState(false);
  const {
    data,
    latest: frames,
    error,
  } = useApi(routes.replay, {
    path: game,
    query: { seat: viewer },
  });
  const [first, last] = [frames?.dealt ?? 0, (frames?.events.length ?? 1) - 1];
  const at = Math.max(first, Math.min(last, wanted));
  const step = (/** @type {number} */ to) => {
    setRunning(false);
    setWanted(to);
  };

  useTitle(t("replay"));
  useQuery(frames ? { seat: viewer, at } : null);
  useEffect(() => {
    if (!running || !data) return;
    const timer = setTimeout(() => (at < last ? setWanted(at + 1) : setRunning(false)), 1200);
    return () => clearTimeout(timer);
  }, [running, at, data]);
  useArrowSteps(
    () => step(at - 1),
    () => step(at + 1),
  );

  if (error && !frames) return onlyMessage(refusalText(error));
  if (!frames) return el("p.only-message.loading", { role: "status" }, t("connecting"));
  const moment = { position: frames.positions[at], events: frames.events.slice(0, at + 1), you: frames.seat };
  const scene = tableScene(frames.result, moment, null);
  /** @type {[string, string][]} */
  const seats = scene.names.all.map((name, seat) => [`P${seat + 1}`, t("replay.seat", { name })]);
  const said = at === first ? [t("replay.start")] : sentences(scene, [frames.events[at]]);
  const { result } = frames;
  const ending = [
    ...(result.outcome.reason === "played" ? said : []),
    headline(result, scene.names),
    ...remarks(result, scene),
  ];
  // Until another seat's frames have come, those at hand hold what that seat may not have known.
  const veil = !data && el("p.veil", { role: "status" }, error ? refusalText(error) : t("connecting"));
  const text = veil ? [] : at === last ? ending : said;
  const slider = { type: "range", min: first, max: last, value: at, "aria-label": t("replay.position") };
  const dock = el(
    "section.dock.replay",
    { "aria-label": t("replay") },
    el("p.prompt", { "aria-live": "polite" }, text.join(" ")),
    el("input", { ...slider, onInput: (/** @type {Event} */ event) => step(Number(fieldValue(event))) }),
    el(
      ".inline.transport",
      null,
      iconButton("first", t("replay.first"), { onClick: () => step(first) }),
      iconButton("previous", t("replay.previous"), { "data-repeats": true, onClick: () => step(at - 1) }),
      iconButton(running ? "pause" : "play", running ? t("replay.pause") : t("replay.play"), {
        onClick() {
          if (!running && at === last) setWanted(first);
          setRunning(!running);
        },
      }),
      iconButton("next", t("replay.next"), {
        "data-do": "next",
        "data-repeats": true,
        onClick: () => step(at + 1),
      }),
      iconButton("last", t("replay.last"), { "data-do": "last", onClick: () => step(last) }),
    ),
    el(
      ".inline",
      null,
      select(
        { "aria-label": t("replay.viewer"), name: "viewer" },
        [["all", t("replay.all")], ...seats, ["spectator", t("replay.spectator")]],
        viewer,
        setViewer,
      ),
      otherPage(game, "review"),
    ),
  );
  const record = el("a.button", { href: routes.download, download: "" }, t("download"));
  const analyse = h(AnalyseButton, {
    source: () => api(routes.record, { path: game }),
    members: result.players,
    // Unless the replay is seen from a seat, the one that has to decide is analysed.
    seat: viewer.startsWith("P") ? Number(viewer[1]) - 1 : (scene.position.waiting[0] ?? 0),
    at,
  });
  const sideTop = [analyse, resultPanel(result, scene.names)];
  return layout(scene, { dock, veil, sideTop, sideBottom: record });
}
