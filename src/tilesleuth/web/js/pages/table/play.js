import { useLayoutEffect, useState } from "../../../vendor/hooks.js";
import { h } from "../../../vendor/preact.js";
import { useFocusKeeper } from "../../board/focus.js";
import { layout } from "../../board/layout.js";
import { tableScene } from "../../board/scene.js";
import { el } from "../../dom.js";
import { EmoteButton } from "../../emotes/picker.js";
import { GAMES } from "../../games/index.js";
import { oddsPanel, STUDY } from "../../games/study.js";
import { list, t } from "../../i18n.js";
import { useAnnouncement } from "../../parts/announcement.js";
import { useCoach } from "../../parts/coach.js";
import { useTitle } from "../../parts/header.js";
import { clockOf } from "../../parts/seat.js";
import { seatStorageName } from "../../storage.js";
import { useDraft } from "./draft.js";
import { noteCall, useDroppedCall } from "./dropped.js";
import { Extras } from "./extras.js";
import { GameMenu } from "./menu.js";
import { abortNotice, isStillIn, lostSeatNotice, notice, noticeArea, seatNotices } from "./notices.js";
import { ending } from "./over.js";
import { standInReport } from "./report.js";
import { score } from "./score.js";
import { TransferButton } from "./transfer.js";
import { useWaitingControls } from "./waiting.js";

/** The coach's warning. It can be overruled, since the move may be a bluff. @param {Interaction} interaction @param {{ move: string, reason: string }} objection @param {() => void} cancel */
function objectionControls(interaction, { move, reason }, cancel) {
  const anyway = el(
    "button",
    { "data-do": "anyway", onClick: () => interaction.play(move) },
    t("coach.anyway"),
  );
  const back = el(
    "button.primary",
    { "data-takes-focus": true, "aria-keyshortcuts": "Escape", onClick: cancel },
    t("cancel"),
  );
  return { prompt: t("coach.warning", { reason }), buttons: el(".inline", null, anyway, back) };
}

/** Tells a player who is out of a game that goes on. @param {GameState} table */
function outNotice(table) {
  const { you, events } = table;
  if (you === null || isStillIn(table, you)) return null;
  const resignation = events.find((event) => event.kind === "resigns" && event.seat === you);
  const how = resignation?.kind !== "resigns" ? "played" : resignation.abandoned ? "abandoned" : "resigned";
  return notice("out", t(`out.${how}`));
}

/** A table's present game, or the one that has just ended. @param {Sitting & { table: GameState, sharing?: Sharing }} props */
export function Play(props) {
  const { table, held, send, busy } = props;
  const [menuPage, openMenu] = useState(/** @type {import("./menu.js").MenuPage} */ (null));
  const report = standInReport(table);
  const [draft, setDraft] = useDraft(table);
  const [pencilTile, openPencil] = useState(/** @type {string | null} */ (null));
  const { position, events, viewer: you, legal, step, result } = table;
  const game = GAMES[table.game];
  const coach = useCoach(table);
  const [objection, setObjection] = useState({ step, move: "", reason: "" });
  const questionedMove = objection.step === step && objection.move;
  const waitingMove = props.waitingMove?.step === step ? props.waitingMove : null;
  /** @type {Interaction} */
  const interaction = {
    legal,
    step,
    play(move) {
      if (busy || step === null) return;
      const reason = move !== questionedMove && scene.odds ? STUDY[table.game].objection(move, scene) : null;
      setObjection({ step, move: reason ? move : "", reason: reason ?? "" });
      if (reason) return;
      send({ type: "move", move, step }).then((counted) => counted && noteCall(table, move));
    },
    draft: draft.step === step && legal.length ? draft.text : "",
    // A move on its way cannot be cancelled, so it must not look cancelled either.
    setDraft: (text) => waitingMove || setDraft({ step, text }),
  };
  const over = table.status === "over";
  /** @type {Interactive<Scene>} */
  const scene = {
    ...tableScene(result ?? { ...table, players: table.seats }, { position, events, you }, you),
    interaction,
    odds: coach.odds,
    seatStatus: over ? undefined : { seats: table.seats, received: table.received },
    notepad: over || you === null ? undefined : { name: seatStorageName(table), gameNumber: table.number },
    pencil: over || you === null ? undefined : { tile: pencilTile, open: openPencil },
  };
  const waiting = t("waiting_for", {
    names: list(position.waiting.toSorted().map((seat) => scene.names.all[seat])),
  });
  const end = result && ending(props, result, scene);
  const droppedCall = useDroppedCall(table, scene.names);
  const waitingControls = useWaitingControls(waitingMove, scene);
  const pencilControls = game.pencil?.controls(scene);
  const isToMove = legal.length > 0 && !waitingControls;
  if (waitingControls || pencilControls) interaction.legal = []; // No tap on the board makes a move meanwhile.
  const moveControls = () =>
    questionedMove
      ? objectionControls(interaction, objection, () => setObjection({ ...objection, move: "" }))
      : game.controls(scene);
  const { prompt, buttons } =
    end ??
    pencilControls ??
    waitingControls ??
    (isToMove ? moveControls() : { prompt: waiting, buttons: props.sharing?.passButton });

  useTitle(`${isToMove ? `${t("your_move")} · ` : ""}${t(`game.${table.game}`)}`);
  useFocusKeeper();
  useLayoutEffect(() => void scrollTo(0, 0), [over]);

  const recent = result && result.outcome.reason !== "played" ? [] : game.recent(scene);
  const menuButton = el(
    "button.plain.menu",
    { "data-do": "menu", onClick: () => openMenu("menu") },
    t("menu"),
  );
  const clock = clockOf(scene, table.you);
  const dock = el(
    "section.dock",
    {
      "aria-label": t("controls"),
      "aria-busy": busy && !waitingControls,
      is: { yours: isToMove, over },
    },
    noticeArea(
      lostSeatNotice(table, held),
      report,
      droppedCall,
      end
        ? end.notices
        : [outNotice(table), seatNotices(table, send), abortNotice(table, send, () => openMenu("abort"))],
    ),
    props.sharing
      ? props.sharing.news(scene)
      : el(
          "ul.recent",
          null,
          recent.map((text) => el("li", null, text)),
        ),
    el(
      "p.prompt",
      { id: "prompt", tabIndex: -1 },
      (isToMove || clock) && el("span.pill", { is: { yours: isToMove } }, isToMove && t("your_move"), clock),
      table.you === null && el("span.pill", null, over ? t("watching") : t("watching.started")),
      prompt,
    ),
    buttons && el(".controls", { key: pencilControls ? "pencil" : `${step} ${position.phase}` }, buttons),
    coach.advice(scene),
    el(
      ".dock-foot",
      null,
      h(EmoteButton, props),
      props.sharing?.hideButton,
      coach.buttons,
      game.pencil?.button(scene),
      table.you === null ? h(TransferButton, props) : !over && menuButton,
    ),
    useAnnouncement(scene, prompt),
  );
  return [
    layout(scene, {
      dock,
      boardTop: !over && table.seats.some((seat) => seat.wins > 0) && score(table),
      sideTop: oddsPanel(scene),
      sideBottom: h(Extras, props),
      table,
    }),
    !over && h(GameMenu, { ...props, page: menuPage, open: openMenu }),
  ];
}
