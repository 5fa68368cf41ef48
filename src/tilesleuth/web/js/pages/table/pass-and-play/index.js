// Pass and play: a table whose people share this device, and look at it one at a time.

import { useEffect, useLayoutEffect, useState } from "../../../../vendor/hooks.js";
import { h } from "../../../../vendor/preact.js";
import { el, iconButton } from "../../../dom.js";
import { t } from "../../../i18n.js";
import { Names } from "../../../names.js";
import { recall, remember } from "../../../storage.js";
import { Play } from "../play.js";
import { HandOver } from "./hand-over.js";
import { useNews } from "./news.js";

/**
 * The seat of the person who should get the device: the first who is awaited, going round from the one who has it.
 * It is undefined while only bots are awaited.
 * @param {GameState} table
 * @param {number} holder
 */
function nextPerson({ seats, position }, holder) {
  return seats
    .map((_, distance) => (holder + distance) % seats.length)
    .find((seat) => !seats[seat].bot && position.waiting.includes(seat));
}

/** Calls `cover` whenever the device may have changed hands without anyone saying so. @param {() => void} cover */
function useCoverOnLeaving(cover) {
  useLayoutEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    document.addEventListener("visibilitychange", () => document.hidden && cover(), { signal });
    for (const leaving of ["pagehide", "popstate"]) addEventListener(leaving, cover, { signal });
    return () => listening.abort();
  }, []);
}

/**
 * One game on a shared device. A view is shown only from the tap on "I am …" until it is hidden. Nothing stores that it
 * is open, so however the page is reached, it begins with the hand-over screen.
 * @param {Sitting & { table: GameState, connectedKey: number | null, connectAs: (key: number) => void }} props
 */
export function SharedPlay({ connectedKey, connectAs, ...props }) {
  const { table, busy } = props;
  const { code, seats } = table;
  const [lookingSeat, setLookingSeat] = useState(/** @type {number | null} */ (null));
  const [chosenSeat, setChosenSeat] = useState(/** @type {number | null} */ (null));
  const news = useNews(table);
  useCoverOnLeaving(() => setLookingSeat(null));

  const over = table.status === "over";
  const next = nextPerson(table, lookingSeat ?? recall(`holder.${code}`, 0));
  const addressed = lookingSeat ?? chosenSeat ?? next;
  const wantedKey = over || addressed === undefined ? null : seats[addressed].key;
  // The next view is fetched while the device is on its way. A move that awaits its answer keeps its socket till then.
  useEffect(() => {
    if (wantedKey !== null && !busy) connectAs(wantedKey);
  }, [wantedKey, busy]);
  const isReady = wantedKey !== null && wantedKey === connectedKey;

  // Everyone looks at the end together, so nobody is "you".
  if (over) return h(Play, { ...props, table: { ...table, viewer: null } });

  const names = new Names(seats, null).all;
  if (lookingSeat === null || !isReady) {
    return h(HandOver, {
      game: table.game,
      names,
      people: seats.flatMap(({ bot }, seat) => (bot ? [] : [seat])),
      awaited: table.position.waiting,
      addressed,
      isReady,
      choose: setChosenSeat,
      show(seat) {
        remember(`holder.${code}`, seat);
        news.onArrival();
        setLookingSeat(seat);
        setChosenSeat(null);
      },
    });
  }

  const hide = () => {
    news.onLeaving();
    setLookingSeat(null);
  };
  const mustPass = next !== undefined && next !== lookingSeat;
  /** @type {Sharing} */
  const sharing = {
    news: news.list,
    passButton:
      mustPass &&
      el(
        "button.primary.pass-on",
        { "data-do": "pass-on", "data-takes-focus": true, onClick: hide },
        t("pass.on", { name: names[next] }),
      ),
    hideButton: iconButton("hide", t("pass.hide"), {
      "data-do": "hide",
      is: { "hide-view": true },
      onClick: hide,
    }),
  };
  /** @type {Send} */
  const send = (command) => {
    if (command.type === "move") news.onMove();
    return props.send(command);
  };
  return h(Play, { ...props, send, sharing });
}
