import { useLayoutEffect, useState } from "../../../vendor/hooks.js";
import { h } from "../../../vendor/preact.js";
import { useFocusKeeper } from "../../board/focus.js";
import { layout } from "../../board/layout.js";
import { tableScene } from "../../board/scene.js";
import { organiserNotices } from "../../club/at-table.js";
import { el } from "../../dom.js";
import { EmoteButton } from "../../emotes/picker.js";
import { GAMES } from "../../games/index.js";
import { oddsPanel } from "../../games/study.js";
import { list, t } from "../../i18n.js";
import { useAnnouncement } from "../../parts/announcement.js";
import { useCoach } from "../../parts/coach.js";
import { useTitle } from "../../parts/header.js";
import { clockOf } from "../../parts/seat.js";
import { seatStorageName } from "../../seats.js";
import { useDroppedCall } from "./dropped.js";
import { Extras } from "./extras.js";
import { WatchInvitation } from "./invitation.js";
import { GameMenu } from "./menu.js";
import { useMoving } from "./moving.js";
import { abortNotice, isStillIn, lostSeatNotice, notice, noticeArea, seatNotices } from "./notices.js";
import { ending } from "./over.js";
import { standInReport } from "./report.js";
import { score } from "./score.js";
import { TransferButton } from "./transfer.js";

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
  const { table, held, send } = props;
  const [menuPage, openMenu] = useState(/** @type {import("./menu.js").MenuPage} */ (null));
  const report = standInReport(table);
  const { position, events, viewer: you, result } = table;
  const game = GAMES[table.game];
  const coach = useCoach(table);
  const over = table.status === "over";
  const shown = {
    ...tableScene(result ?? { ...table, players: table.seats }, { position, events, you }, you),
    odds: coach.odds,
    seatStatus: over ? undefined : { seats: table.seats, received: table.received },
    notepad: over || you === null ? undefined : { name: seatStorageName(table), gameNumber: table.number },
  };
  const { scene, isToMove, isBusy, controls, controlsKey } = useMoving(props, shown, coach.hinted);
  const waiting = t("waiting_for", {
    names: list(position.waiting.toSorted().map((seat) => scene.names.all[seat])),
  });
  const end = result && ending(props, result, scene);
  const droppedCall = useDroppedCall(table, scene.names);
  const { prompt, buttons } = end ?? controls ?? { prompt: waiting, buttons: props.sharing?.passButton };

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
      "aria-busy": isBusy,
      is: { yours: isToMove, over },
    },
    noticeArea(
      lostSeatNotice(table, held),
      report,
      droppedCall,
      end
        ? end.notices
        : [
            organiserNotices(table),
            outNotice(table),
            seatNotices(table, send),
            abortNotice(table, send, () => openMenu("abort")),
          ],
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
    buttons && el(".controls", { key: controlsKey }, buttons),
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
      sideTop: [table.you === null && h(WatchInvitation, { code: table.code }), oddsPanel(scene)],
      sideBottom: h(Extras, props),
      isWatched: table.you === null,
      table,
    }),
    !over && h(GameMenu, { ...props, page: menuPage, open: openMenu }),
  ];
}
