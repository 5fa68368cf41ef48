import { useEffect, useLayoutEffect, useRef, useState } from "../../../vendor/hooks.js";
import { h } from "../../../vendor/preact.js";
import { useFocusKeeper } from "../../board/focus.js";
import { layout } from "../../board/layout.js";
import { tableScene } from "../../board/scene.js";
import { outcome, sentences } from "../../board/sentences.js";
import { el } from "../../dom.js";
import { GAMES } from "../../games/index.js";
import { oddsPanel, STUDY } from "../../games/study.js";
import { list, t } from "../../i18n.js";
import { useCoach } from "../../parts/coach.js";
import { useTitle } from "../../parts/header.js";
import { ShareButton } from "../../parts/notice.js";
import { badge, Countdown } from "../../parts/seat.js";
import { useApi } from "../../requests.js";
import { link } from "../../router.js";

/** The dock ignores taps for this long after a move, so that a double tap does not make a second move. */
const DOUBLE_TAP_MS = 300;

/** Tells screen readers of every event since the last update, and then what to do. @param {Scene} scene @param {string} prompt */
function useAnnouncement(scene, prompt) {
  const announced = useRef(scene.events.length);
  const [text, setText] = useState("");
  useEffect(() => {
    setText([...sentences(scene, scene.events.slice(announced.current)), prompt].join(" "));
    announced.current = scene.events.length;
  }, [scene.events.length, prompt]);
  return el("p.unseen", { id: "announcement", "aria-live": "polite", "aria-atomic": true }, text);
}

/** A line for each seat that is about to get a stand-in, or has one. @param {GameState} table @param {Scene} scene @param {Send} send */
function warnings(table, { names }, send) {
  const lines = table.seats.map(({ key, warning, stand_in }, seat) => {
    const mine = seat === table.you;
    if (warning) {
      const text = mine ? t("warning.yours") : t(`warning.${warning.cause}`, { name: names.all[seat] });
      return el(
        "p.warning",
        { key },
        el("span", null, text),
        h(Countdown, { seconds: warning.seconds, since: table.received }),
      );
    }
    if (!stand_in) return null;
    const back =
      mine && el("button", { "data-do": "back", onClick: () => send({ type: "back" }) }, t("back"));
    const text = mine ? t("stand_in.yours") : t("stand_in", { name: names.all[seat] });
    return el("p.warning", { key }, el("span", null, text), back);
  });
  return el(".warnings", { role: "status" }, lines);
}

/** The score and the buttons of a finished game. @param {GameState} table @param {Scene} scene @param {Send} send */
function gameOverControls(table, { names }, send) {
  const asked = table.you !== null && table.seats[table.you].rematch;
  const score = table.seats.map(({ key, wins, rematch, present }, seat) =>
    el(
      "li",
      { key },
      badge(seat),
      el("span.name", null, names.all[seat]),
      el("strong", null, wins),
      rematch && el("span.tag", null, t("rematch.wanted")),
      !present && el("span.tag.away", null, t("seat.away")),
    ),
  );
  const onlyAbsentRemain = asked && table.seats.every((seat) => seat.bot || seat.rematch || !seat.present);
  const rematch = {
    "data-do": "rematch",
    disabled: asked && !onlyAbsentRemain,
    onClick: () => send({ type: "rematch", number: table.number, without_absent: onlyAbsentRemain }),
  };
  const label = onlyAbsentRemain ? t("rematch.without") : asked ? t("rematch.waiting") : t("rematch");
  return [
    el("ul.score", null, el("li", null, t("score")), score),
    el(
      ".inline",
      null,
      table.you !== null && el("button.primary", { ...rematch, is: { wide: asked } }, label),
      link("a.button", `/t/${table.code}/review/${table.number}`, t("review")),
      link("a.button", `/t/${table.code}/replay/${table.number}`, t("replay")),
      el(
        "a.button",
        { href: `/api/tables/${table.code}/games/${table.number}/record`, download: "" },
        t("download"),
      ),
    ),
  ];
}

/** The coach's warning. It can be overruled, since the move may be a bluff. @param {Interaction} interaction @param {{ move: string, reason: string }} objection @param {() => void} cancel */
function objectionControls(interaction, { move, reason }, cancel) {
  const anyway = el(
    "button",
    { "data-do": "anyway", onClick: () => interaction.play(move) },
    t("coach.anyway"),
  );
  const back = el("button.primary", { "data-takes-focus": true, onClick: cancel }, t("cancel"));
  return { prompt: t("coach.warning", { reason }), buttons: el(".inline", null, anyway, back) };
}

/** @param {{ table: GameState }} props */
function Extras({ table }) {
  const invitation = useApi("/api/tables/{code}/invitation", { path: { code: table.code } }).data;
  const earlier = Array.from({ length: table.number - 1 }, (_, index) =>
    link("a.button", `/t/${table.code}/replay/${index + 1}`, t("replay.game", { number: index + 1 })),
  );
  return el(
    ".inline.extras",
    null,
    el("a.button", { href: `/learn/${table.game}`, target: "_blank" }, t("how_to_play")),
    invitation && h(ShareButton, { url: `${invitation.link}?watch`, label: t("invite.watch") }),
    earlier,
  );
}

/** @param {{ table: GameState, send: Send, busy: boolean }} props */
export function Play({ table, send, busy }) {
  const [draft, setDraft] = useState({ step: table.step, text: "" });
  const [justMoved, setJustMoved] = useState(false);
  const { position, events, you, legal, step } = table;
  const game = GAMES[table.game];
  const coach = useCoach(table);
  const [objection, setObjection] = useState({ step, move: "", reason: "" });
  const questionedMove = objection.step === step && objection.move;
  /** @type {Interaction} */
  const interaction = {
    legal,
    step,
    play(move) {
      if (busy || step === null) return;
      const reason = move !== questionedMove && scene.odds ? STUDY[table.game].objection(move, scene) : null;
      setObjection({ step, move: reason ? move : "", reason: reason ?? "" });
      if (reason) return;
      send({ type: "move", move, step });
      setJustMoved(true);
      setTimeout(() => setJustMoved(false), DOUBLE_TAP_MS);
    },
    draft: draft.step === step && legal.length ? draft.text : "",
    setDraft: (text) => setDraft({ step, text }),
  };
  const over = table.status === "over";
  /** @type {Interactive<Scene>} */
  const scene = {
    ...tableScene(table, { position, events, you }, you),
    interaction,
    odds: coach.odds,
    seatStatus: over ? undefined : { seats: table.seats, received: table.received },
    notepad: over || you === null ? undefined : { name: table.code, gameNumber: table.number },
  };
  const waiting = t("waiting_for", {
    names: list(position.waiting.toSorted().map((seat) => scene.names.all[seat])),
  });
  const { prompt, buttons } = over
    ? { prompt: outcome(scene), buttons: gameOverControls(table, scene, send) }
    : legal.length
      ? questionedMove
        ? objectionControls(interaction, objection, () => setObjection({ ...objection, move: "" }))
        : game.controls(scene)
      : { prompt: waiting, buttons: null };

  useTitle(`${legal.length ? `${t("your_move")} · ` : ""}${t(`game.${table.game}`)}`);
  useFocusKeeper();
  useLayoutEffect(() => void scrollTo(0, 0), [over]);
  useEffect(() => {
    const onKey = (/** @type {KeyboardEvent} */ event) => {
      if (event.key === "Escape") setDraft({ step, text: "" });
      if (/^\d$/.test(event.key))
        /** @type {HTMLElement | null} */ (document.querySelector(`[data-part="${event.key}"]`))?.click();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [step]);

  const dock = el(
    "section.dock",
    {
      "aria-label": t("controls"),
      "aria-busy": busy,
      is: { yours: legal.length, over, settling: justMoved },
    },
    warnings(table, scene, send),
    el(
      "ul.recent",
      null,
      sentences(scene, game.recent(events)).map((text) => el("li", null, text)),
    ),
    el(
      "p.prompt",
      { id: "prompt", tabIndex: -1 },
      legal.length > 0 && el("span.pill.yours", null, t("your_move")),
      you === null && el("span.pill", null, over ? t("watching") : t("watching.started")),
      prompt,
    ),
    buttons && el(".controls", { key: `${step} ${position.phase}` }, buttons),
    coach.controls(scene),
    useAnnouncement(scene, prompt),
  );
  return layout(scene, { dock, sideTop: oddsPanel(scene), sideBottom: h(Extras, { table }), table });
}
