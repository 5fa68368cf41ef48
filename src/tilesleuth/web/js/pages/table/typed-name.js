// A name on its way from the field to the table. It is stored at each keystroke and kept until the table has it, so
// neither the start of a game, nor a lost connection, nor a reload can lose it.

import { useEffect, useRef } from "../../../vendor/hooks.js";
import { refusalText } from "../../faults.js";
import { sendableName } from "../../names.js";
import { PASSING_REFUSALS } from "../../network/requests.js";
import { recall, remember } from "../../storage.js";

/** @typedef {{ name: string, game: number }} TypedName `game` is the number of the game for which it was typed. */

/** The name that was typed at a table, if the table does not have it yet. @param {string} code */
export function typedName(code) {
  const typed = recall(`typed_name.${code}`, /** @type {TypedName | null} */ (null));
  return typeof typed?.name === "string" && Number.isInteger(typed.game) ? typed : null;
}

/** @param {TableState} table @param {string} name */
export const noteTypedName = ({ code, number }, name) =>
  remember(`typed_name.${code}`, { name: sendableName(name), game: number + 1 });

/**
 * Sends any typed name when a game starts or ends, the page changes, or the connection returns.
 * @param {import("../../network/socket.js").TableSocket | null} socket
 * @param {(text: string) => void} warn
 * @returns {() => void} a function that sends it now
 */
export function useNameSender(socket, warn) {
  const underWay = useRef(/** @type {string | null} */ (null));
  const sendName = async () => {
    const table = socket?.state;
    const typed = table && typedName(table.code);
    if (!socket?.online || !table || !typed || table.you === null || underWay.current === typed.name) return;
    const { name, game } = typed;
    const isKnown = underWay.current === null && table.seats[table.you].name === name;
    underWay.current = name;
    const refusal = isKnown ? null : await socket.command({ type: "rename", name, for_game: game });
    if (underWay.current === name) underWay.current = null;
    if (refusal?.code === "started") return; // A later game is on, so the name waits for its end.
    if (refusal) warn(refusalText(refusal));
    const isSettled = !refusal || !PASSING_REFUSALS.includes(refusal.code);
    if (isSettled && typedName(table.code)?.name === name) remember(`typed_name.${table.code}`, null);
  };
  const table = socket?.state;
  useEffect(() => void sendName(), [socket, socket?.online, table?.status, table?.number, location.href]);
  return sendName;
}
