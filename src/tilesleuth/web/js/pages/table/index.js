import { useEffect, useMemo, useState } from "../../../vendor/hooks.js";
import { h } from "../../../vendor/preact.js";
import { el } from "../../dom.js";
import { refusalText, t } from "../../i18n.js";
import { onlyMessage, useToast } from "../../parts/notice.js";
import { TableSocket } from "../../socket.js";
import { dropSeat, heldSeats } from "../../storage.js";
import { Lobby } from "./lobby.js";
import { Play } from "./play.js";

/** Holds the socket to a table, and shows its lobby or its game. @param {{ code: string, watching: boolean }} props */
export function TablePage({ code, watching }) {
  const [, setRenders] = useState(0);
  const redraw = () => setRenders((count) => count + 1);
  const [toast, warn] = useToast();
  const token = watching ? null : (heldSeats().find((seat) => seat.code === code)?.token ?? null);
  const socket = useMemo(() => new TableSocket(code, token, redraw), [code, token]);
  useEffect(() => () => socket.close(), [socket]);

  const table = socket.state;
  const seatLost = token && (socket.refusal?.code === "bad_token" || table?.you === null);
  useEffect(() => {
    if (!seatLost) return;
    dropSeat(token);
    warn(t("error.bad_token"));
  }, [seatLost]);

  if (!table) {
    if (socket.refusal && !seatLost) return onlyMessage(refusalText(socket.refusal));
    return el("p.only-message.loading", { role: "status" }, t("connecting"));
  }
  const send = async (/** @type {TableCommand} */ command) => {
    if (!socket.online && socket.unanswered.size) return; // otherwise every tap made offline would be played on reconnecting
    const refusal = await socket.command(command);
    if (refusal) warn(refusalText(refusal, table.game));
  };
  const busy = socket.unanswered.size > 0;
  return [
    el(".toasts", { role: "status" }, !socket.online && el("p.toast.offline", null, t("offline"))),
    toast,
    table.status === "waiting"
      ? h(Lobby, { table, watching, send, warn, onSeated: redraw })
      : h(Play, { key: table.number, table, send, busy }),
  ];
}
