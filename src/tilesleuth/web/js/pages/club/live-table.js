// One table on the projector, as a spectator sees it.

import { useEffect, useLayoutEffect, useMemo, useRef } from "../../../vendor/hooks.js";
import { h } from "../../../vendor/preact.js";
import { tableScene } from "../../board/scene.js";
import { el } from "../../dom.js";
import { GAMES } from "../../games/index.js";
import { t } from "../../i18n.js";
import { TableSocket } from "../../network/socket.js";
import { useRedraw } from "../../redraw.js";
import { seatingOf } from "./standings.js";

/** Scales a board to the largest size at which all of it is within its frame. @param {HTMLElement | null} frame */
function fitBoard(frame) {
  const board = /** @type {HTMLElement | null | undefined} */ (frame?.firstElementChild);
  if (!frame || !board) return;
  const scale = Math.min(frame.clientWidth / board.offsetWidth, frame.clientHeight / board.offsetHeight);
  board.style.transform = `translate(-50%, -50%) scale(${scale})`;
}

/** It connects with no token, whatever seats this browser holds. @param {{ code: string }} props */
function LiveBoard({ code }) {
  const redraw = useRedraw();
  const socket = useMemo(() => new TableSocket(code, null, redraw), [code]);
  useEffect(() => () => socket.close(), [socket]);
  const frame = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => fitBoard(frame.current));
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => fitBoard(frame.current));
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);
  const table = socket.state;
  const board = (/** @type {GameState} */ { position, events, seats, received, ...rest }) => {
    const scene = {
      ...tableScene({ ...rest, players: seats }, { position, events, you: null }, null),
      seatStatus: { seats, received },
    };
    const props = { "data-fit": "compact", "data-players": seats.length, is: { crowded: seats.length > 2 } };
    return el(`.table.${rest.game}`, props, el(".board", null, h(GAMES[rest.game].Board, { scene })));
  };
  return el(".frame", { ref: frame }, table && table.status !== "waiting" && board(table));
}

/** @param {{ table: Api.TournamentTable, nameOf: (entry: number) => string }} props */
export const LiveTable = ({ table, nameOf }) =>
  el(
    "section.felt.live-table",
    { is: { finished: table.places }, "data-table": table.code },
    el(
      "div",
      null,
      el("h2", null, t("club.table", { number: table.number })),
      !table.places &&
        el(
          "p.seated",
          null,
          table.entries.map((entry) => el("span.name", { key: entry }, nameOf(entry))),
        ),
    ),
    table.places ? seatingOf(table, nameOf) : h(LiveBoard, { code: table.code }),
  );
