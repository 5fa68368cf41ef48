import { el } from "../../dom.js";
import { t } from "../../i18n.js";
import { badge, nameplate, seatOrder } from "../../parts/seat.js";
import { answer, callName, dummyLetter, question } from "./sentences.js";
import { dealtAt } from "./sight.js";
import { rack } from "./tile.js";

/** What a seat is doing: thinking, ready, or the winner. Only the viewer's own sealed choice is named. @param {Code777Scene} scene @param {number} seat */
function activityText({ position, interaction, you, seatStatus }, seat) {
  if (position.winner === seat) return `★ ${t("c7.winner")}`;
  if (position.resigned[seat]) return t("seat.resigned");
  if (!interaction || position.phase === "over") return "";
  const status = seatStatus?.seats[seat];
  const isAway = status && !status.present && !status.stand_in;
  if (position.waiting.includes(seat)) return isAway ? "" : t("c7.thinking");
  if (seat !== you || !position.sealed) return position.phase === "call" ? `✓ ${t("c7.ready")}` : "";
  const [, ...call] = position.sealed.split(" ");
  return `✓ ${call.length ? t("c7.call_it", { code: callName(call) }) : t("c7.pass")}`;
}

/** @param {Code777Scene} scene @param {number} seat */
function playerRack(scene, seat) {
  const { position, options } = scene;
  const [count, target] = [position.scores[seat], Number(options.target)];
  const points = el(
    "span.points",
    { role: "img", "aria-label": t("c7.points", { count, target }) },
    target > 5 ? `${count}/${target}` : "●".repeat(count) + "○".repeat(target - count),
  );
  const stakes =
    options.tokens !== "0" && t("c7.stakes", { tokens: position.tokens[seat], marks: position.marks[seat] });
  return el(
    ".player",
    {
      key: seat,
      role: "group",
      "aria-label": scene.names.all[seat],
      is: {
        active: (scene.interaction && position.waiting.includes(seat)) || position.winner === seat,
        own: seat === scene.you,
      },
    },
    nameplate(scene, seat),
    rack(position.racks[seat], String(dealtAt(scene, seat))),
    el(".under", null, el("span.doing", null, activityText(scene, seat)), points),
    stakes && el(".under", null, stakes),
  );
}

/** @param {Code777Scene} scene @param {number} index */
function dummyRack(scene, index) {
  const name = el(
    ".nameplate",
    null,
    el("span.name", null, t("c7.dummy", { letter: dummyLetter(index, scene) })),
  );
  return el(
    ".player.dummy",
    { key: index },
    name,
    rack(scene.position.racks[index], String(dealtAt(scene, index))),
  );
}

/**
 * The card on the table, with its answer once there is one. An answer leaves the board when a rack changes, since it
 * need not be true of the new tiles.
 * @param {Code777Scene} scene
 */
function card(scene) {
  const event = scene.events.findLast((event) => event.kind === "answers" || event.kind === "draws");
  if (!event || (event.kind === "draws" && scene.position.card === null)) return null;
  const since = scene.events.slice(scene.events.indexOf(event));
  if (event.kind === "answers" && since.some(({ kind }) => kind === "gets"))
    return el(".card.past", null, el("p.question", null, t("c7.racks_changed")));
  const isOwn =
    event.kind === "answers" && event.answerer === scene.you && scene.interaction && event.card <= 23;
  const speech =
    event.kind === "answers" &&
    el(
      "p.answer",
      null,
      badge(event.answerer),
      el(
        "span",
        null,
        el("span.speaker", null, scene.names.all[event.answerer]),
        " ",
        answer(event, scene),
        isOwn && el("span.aside-note", null, ` ${t("c7.own_answer")}`),
      ),
    );
  return el(
    ".card",
    { key: scene.position.cards_read },
    el(
      "p.question",
      null,
      el("span.number", null, t("c7.card", { number: event.card })),
      question(event.card, scene.options),
    ),
    speech,
  );
}

/** @param {{ scene: Code777Scene }} props */
export function Board({ scene }) {
  const { racks, out, pile } = scene.position;
  const players = seatOrder(scene).map((seat) => playerRack(scene, seat));
  const dummies = racks.slice(players.length).map((_, index) => dummyRack(scene, players.length + index));
  return [
    el(
      ".racks",
      { is: { five: racks.length === 5 } },
      players.toSpliced(scene.you === null ? players.length : -1, 0, ...dummies),
    ),
    card(scene),
    el(
      ".out-of-play",
      null,
      el("span", null, t("c7.pile", { count: pile })),
      out.length > 0 && el("span", null, t("c7.out")),
      out.map((tiles) => rack(tiles)),
    ),
  ];
}
