import { useEffect, useMemo, useRef, useState } from "../../../vendor/hooks.js";
import { api } from "../../network/requests.js";
import { TableSocket } from "../../network/socket.js";
import { isOwnPlayer } from "../../player/identity.js";
import { useRedraw } from "../../redraw.js";
import {
  dropSeats,
  heldSeat,
  holdPlayersSeat,
  holdSeat,
  markSeat,
  seatToken,
  unconfirmedToken,
} from "../../seats.js";

/**
 * The socket to a table: this browser's seat's, or else a spectator's. It notes in the storage when the seat is lost.
 * A shared device is connected as one of its people at a time, whom `connectAs` changes. Until the new socket has a
 * state, `table` stays the previous person's.
 * @param {string} code
 * @param {{ watching: boolean, onlyIfSeated: boolean }} wishes
 */
export function useConnection(code, { watching, onlyIfSeated }) {
  const redraw = useRedraw();
  const held = watching ? undefined : heldSeat(code);
  const [sharedKey, connectAs] = useState(/** @type {number | null} */ (null));
  const token = (held && !held.former && seatToken(code, sharedKey)) || null;
  const wanted = held !== undefined || !onlyIfSeated;
  const socket = useMemo(() => (wanted ? new TableSocket(code, token, redraw) : null), [code, token, wanted]);
  useEffect(() => () => socket?.close(), [socket]);

  const latest = useRef(socket?.state);
  if (socket?.state || socket?.refusal || !held?.shared) latest.current = socket?.state;

  // A lost seat that is still at the table has either been taken again, with the answer lost on the way, or has moved
  // to another browser. Trying the token once more tells which.
  const retried = useRef(false);
  const stillThere = held?.former === "lost" && socket?.state?.seats.some((seat) => seat.key === held.key);
  const loss = socket?.loss;
  useEffect(() => {
    if (socket?.online && token) retried.current = false;
    if (!held || !(stillThere || (token && loss))) return;
    if (stillThere) markSeat(held, { former: undefined });
    else if (loss === "no_player")
      dropSeats((seat) => seat.code === code); // The device that took it was removed.
    else markSeat(held, { former: loss === "moved" || retried.current ? "moved" : "lost" });
    retried.current = Boolean(stillThere);
  }, [socket, socket?.online, stillThere, loss]);

  // A seat may have been given although the answer never came. Once the table is full or playing, nobody can ask again.
  const seatKeys = socket?.state?.seats.map((seat) => seat.key).join();
  useEffect(() => {
    const asked = unconfirmedToken(code);
    if (!asked || token || watching || !socket?.online) return;
    api("/api/tables/{code}", { path: { code }, token: asked }).then(
      ({ you, seats }) => {
        if (you === null || unconfirmedToken(code) !== asked) return;
        holdSeat({ code, key: seats[you].key, token: asked });
      },
      () => {}, // It holds no seat, or the question is put again on reconnecting.
    );
  }, [socket?.online, seatKeys, Boolean(location.hash)]);

  // This browser's player may have a seat here that another device took, or that the server gave them.
  const isSeatless = !watching && (!held || held.former === "moved") && !unconfirmedToken(code);
  const playersSeat =
    isSeatless && !token ? socket?.state?.seats.find((seat) => isOwnPlayer(seat.player)) : undefined;
  const tried = useRef("");
  const isTrying = playersSeat && tried.current !== `${playersSeat.key} ${socket?.state?.version}`;
  useEffect(() => {
    if (!isTrying) return;
    tried.current = `${playersSeat.key} ${socket?.state?.version}`;
    holdPlayersSeat(code, playersSeat.key);
  }, [isTrying]);

  return { socket, table: isTrying ? null : latest.current, held, connectAs };
}
