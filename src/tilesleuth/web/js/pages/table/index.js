import { useEffect, useRef } from "../../../vendor/hooks.js";
import { h } from "../../../vendor/preact.js";
import { el } from "../../dom.js";
import { Bubbles } from "../../emotes/bubbles.js";
import { useEmoting } from "../../emotes/sending.js";
import { refusalText } from "../../faults.js";
import { t } from "../../i18n.js";
import { UNREACHED } from "../../network/live-socket.js";
import { WITHDRAWN } from "../../network/socket.js";
import { onlyMessage } from "../../parts/message.js";
import { useToast } from "../../parts/notice.js";
import { Connecting } from "../../parts/server-notices.js";
import { useLatest } from "../../redraw.js";
import { go, redirect } from "../../router.js";
import { ownKey } from "../../seats.js";
import { ChallengePage } from "./challenge.js";
import { Claim, offeredSeat } from "./claim.js";
import { useConnection } from "./connection.js";
import { Lobby } from "./lobby.js";
import { SharedPlay } from "./pass-and-play/index.js";
import { Play } from "./play.js";
import { Reminder } from "./reminder.js";
import { useTableSounds } from "./sounds.js";
import { useNameSender } from "./typed-name.js";

/** The refusals which mean that the sender has no seat. */
const SEATLESS = ["not_seated", "bad_token", "moved"];
/** The commands that can be given offline. The page shows them until they are sent, so they surprise nobody later. */
const WAITS_OFFLINE = ["move"];

/**
 * Whether a command repeats the last one, which has no answer yet. On a slow connection, people tap again.
 * @param {import("../../network/socket.js").TableSocket} socket
 * @param {TableCommand} command
 */
const isUnderWay = (socket, command) =>
  JSON.stringify([...socket.unanswered.values()].at(-1)?.command) === JSON.stringify(command);

/**
 * Everything under a table's address. It holds one socket, so that a player stays at the table on all of these pages.
 * @param {object} props
 * @param {string} props.code
 * @param {Child} [props.lookingBack] the replay or the review that is shown in place of the table
 */
export function TablePage({ code, lookingBack }) {
  const query = new URLSearchParams(location.search);
  const watching = query.has("watch");
  const [toast, warn] = useToast();
  const { socket, table, held, connectAs } = useConnection(code, {
    watching,
    onlyIfSeated: Boolean(lookingBack),
  });
  const sendName = useNameSender(socket, warn);
  const emoting = useEmoting(socket, warn);
  useTableSounds(socket);
  const challenge = useLatest(table?.challenge);

  const lastNumber = useRef(table?.number);
  useEffect(() => {
    if (!table) return;
    const hasStarted = table.status === "playing" && table.number > (lastNumber.current ?? table.number);
    lastNumber.current = table.number;
    // Going elsewhere renders at once, which must not happen from within an effect.
    if (lookingBack && hasStarted && table.you !== null) {
      queueMicrotask(() => go(`/t/${code}`));
      warn(t("started"));
    } else if (query.has("next") && table.status !== "over") queueMicrotask(() => redirect(`/t/${code}`));
  }, [table?.number, table?.status, location.href]);

  if (!socket || !table || ["no_table", "banned"].includes(socket.refusal?.code ?? "")) {
    const standby =
      socket?.refusal && !socket.loss ? onlyMessage(refusalText(socket.refusal)) : h(Connecting, null);
    return [null, toast, null, lookingBack ?? standby];
  }

  /** @type {Sitting} */
  const sitting = {
    held,
    watching,
    warn,
    emoting,
    busy: socket.unanswered.size > 0,
    waitingMove: socket.waitingMove,
    waitingCommand: socket.waitingCommand,
    sendName,
    async send(command) {
      if (socket.online && isUnderWay(socket, command)) return false;
      const mayWait = socket.online || (WAITS_OFFLINE.includes(command.type) && !socket.unanswered.size);
      const refusal = mayWait ? await socket.command(command) : UNREACHED;
      if (refusal && refusal !== WITHDRAWN) warn(refusalText(refusal));
      return !refusal;
    },
    async leave() {
      if (table.you === null) return true;
      const refusal = socket.online
        ? await socket.command({ type: "remove", key: table.seats[table.you].key })
        : UNREACHED;
      if (!refusal || SEATLESS.includes(refusal.code)) return true;
      warn(refusal.code === "offline" ? t("leave.offline") : refusalText(refusal));
      return false;
    },
  };
  const offer = offeredSeat();
  // A finished game shows its own players, and a replay may be of any game.
  const seating = lookingBack ? [] : (!query.has("next") && table.result?.players) || table.seats;
  const isChangeable = !table.shared && table.origin === "host";
  const tableView = () => {
    if (table.shared && table.you !== null && table.status !== "waiting") {
      const connectedKey = socket.state && ownKey(socket.state);
      return h(SharedPlay, { ...sitting, key: table.number, table, connectedKey, connectAs });
    }
    if (challenge && table.status === "waiting" && (table.challenge || table.host === null))
      return h(ChallengePage, { ...sitting, table, challenge });
    if (offer) return h(Claim, { ...sitting, key: offer.secret, table, offer });
    if (table.status === "waiting" || (table.status === "over" && query.has("next") && isChangeable))
      return h(Lobby, { ...sitting, table });
    return h(Play, { ...sitting, key: table.number, table });
  };
  return [
    el(
      ".toasts",
      { role: "status" },
      socket.state && !socket.online && !socket.loss && el("p.toast.offline", null, t("offline")),
    ),
    toast,
    lookingBack ? h(Reminder, { ...sitting, table }) : null,
    lookingBack ?? tableView(),
    h(Bubbles, { socket, table, seating }),
  ];
}
