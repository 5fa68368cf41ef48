import { useEffect } from "../../../vendor/hooks.js";
import { el, uncover } from "../../dom.js";
import { list, t } from "../../i18n.js";
import { nameplate, seatOrder } from "../../parts/seat.js";
import { percent } from "../../parts/study.js";
import { marksOn, pencilNote, tileId } from "./pencil.js";
import { oddsAt } from "./study.js";
import { face, picture, tileName, valueName } from "./tile.js";

/** The pencil marks on a hidden tile, less the values that have since missed. @param {DaVinciScene} scene @param {number} seat @param {number} index */
function openMarks(scene, seat, index) {
  const { value, misses } = scene.position.rows[seat][index];
  return value === null
    ? marksOn(scene, tileId(scene, seat, index)).filter((mark) => !misses.includes(mark))
    : [];
}

/** @param {DaVinciScene} scene @param {number} seat @param {number} index @param {boolean} newest */
function slotLabel(scene, seat, index, newest) {
  const slot = scene.position.rows[seat][index];
  const marks = openMarks(scene, seat, index);
  return [
    t("dv.spot", { whose: scene.names.whose(seat), position: index + 1 }),
    tileName(slot),
    slot.face_up && t("dv.face_up"),
    slot.turn && t("dv.came", { turn: slot.turn }),
    newest && t("dv.newest"),
    slot.misses.length && t("dv.tried", { values: list(slot.misses.map(valueName)) }),
    marks.length && t("dv.pencil.marks", { values: list(marks.map(valueName)) }),
  ]
    .filter(Boolean)
    .join(", ");
}

/** The props of the button on a tile that can be guessed or revealed. @param {DaVinciScene} scene @param {number} seat @param {number} index */
function moveProps({ interaction, you }, seat, index) {
  if (!interaction) return null;
  const [guess, reveal] = [`guess P${seat + 1} ${index + 1}`, `reveal ${index + 1}`];
  // One press reveals a tile, so the focus does not come here by itself.
  if (seat === you && interaction.legal.includes(reveal))
    return { "data-move": reveal, onClick: () => interaction.play(reveal) };
  if (!interaction.legal.some((move) => move.startsWith(`${guess} `))) return null;
  const chosen = interaction.draft === guess;
  const onClick = () => {
    interaction.setDraft(chosen ? "" : guess);
    focusValues();
  };
  return { "data-draft": guess, "data-takes-focus": true, "aria-pressed": chosen, onClick };
}

/** The props of the button on a tile that can be marked in pencil. @param {DaVinciScene} scene @param {number} seat @param {number} index */
function pencilProps(scene, seat, index) {
  const { pencil } = scene;
  if (!pencil || scene.position.rows[seat][index].value !== null) return null;
  const id = tileId(scene, seat, index);
  const onClick = () => {
    pencil.open(id === pencil.tile ? null : id);
    focusValues();
  };
  // The keyboard has the button in the dock, and need not pass all these on its way.
  return { "data-pencil": id, "aria-pressed": id === pencil.tile, tabIndex: pencil.tile ? 0 : -1, onClick };
}

const focusValues = () =>
  requestAnimationFrame(() => {
    const pad = document.querySelector(".values");
    if (!pad?.contains(document.activeElement)) pad?.querySelector("button")?.focus({ preventScroll: true });
  });

/** What is written on a hidden tile: the entry in a puzzle, pencil marks, or the coach's likeliest value. @param {DaVinciScene} scene @param {number} seat @param {number} index */
function backNote(scene, seat, index) {
  const entry = scene.interaction?.entries?.[`guess P${seat + 1} ${index + 1}`];
  if (entry) return face(entry);
  const marks = openMarks(scene, seat, index);
  if (marks.length) return pencilNote(marks);
  const [best] = Object.entries(oddsAt(scene, `P${seat + 1}`, index + 1)?.odds ?? {}).sort(
    (a, b) => b[1] - a[1],
  );
  return best && el("span.likeliest", null, face(best[0]), el("small", null, `${percent(best[1])}%`));
}

/** @param {DaVinciScene} scene @param {number} seat @param {number} index */
function slotAt(scene, seat, index) {
  const row = scene.position.rows[seat];
  const slot = row[index];
  const newest = slot.turn > 0 && row.every((other) => other.turn <= slot.turn);
  const last = scene.events.at(-1);
  const guessed = last?.kind === "guesses" && last.target === seat && last.index === index ? last : null;
  const action = moveProps(scene, seat, index) ?? pencilProps(scene, seat, index);
  const label = slotLabel(scene, seat, index, newest);
  const body = [
    picture(slot, backNote(scene, seat, index)),
    guessed &&
      el(
        "span.callout",
        { key: scene.events.length, "aria-hidden": true },
        face(guessed.value),
        guessed.hit ? " ✓" : " ✗",
      ),
  ];
  return el(
    ".slot",
    {
      key: tileId(scene, seat, index),
      "data-spot": `P${seat + 1} ${index + 1}`,
      is: {
        newest,
        fresh: slot.turn > 0 && slot.turn === scene.position.turn,
        hit: guessed?.hit,
        miss: guessed && !guessed.hit,
      },
    },
    el("span.position", { "aria-hidden": true }, index + 1),
    el(
      ".holder",
      action
        ? { is: { chosen: "aria-pressed" in action && action["aria-pressed"] } }
        : { role: "img", "aria-label": label },
      body,
      action && el("button.cover", { "aria-label": label, "data-key": index + 1, ...action }),
    ),
    el(
      ".notes",
      { "aria-hidden": true },
      slot.turn > 0 && el("span.turn", null, t("dv.turn", { turn: slot.turn })),
      !slot.face_up &&
        slot.misses.map((value) => el("s", { key: value }, value === "-" ? t("dv.joker.short") : value)),
    ),
  );
}

/** @param {DaVinciScene} scene @param {number} seat @param {number} index */
function gapAt(scene, seat, index) {
  const move = `place ${index + 1}`;
  const { interaction } = scene;
  if (seat !== scene.you || !interaction?.legal.includes(move)) return null;
  const props = {
    "data-move": move,
    "data-key": index + 1,
    "data-takes-focus": move === interaction.legal[0] || null,
    onClick: () => interaction.play(move),
  };
  return el(
    ".gap",
    { key: move },
    el(
      "button",
      { ...props, "aria-label": t("dv.place_at", { position: index + 1 }) },
      el("span", null, "+"),
    ),
  );
}

/** @param {DaVinciScene} scene @param {number} seat */
function rowOf(scene, seat) {
  const { rows, hands, out, resigned, waiting, winner } = scene.position;
  const slots = rows[seat].flatMap((_, index) => [gapAt(scene, seat, index), slotAt(scene, seat, index)]);
  const children = [...slots, gapAt(scene, seat, rows[seat].length)].filter(Boolean);
  const gaps = children.length - rows[seat].length;
  const roomy = children.length < 12 && gaps < 3;
  const hand = hands[seat].map((tile) =>
    el("span.holder", { role: "img", "aria-label": tileName(tile) }, picture(tile)),
  );
  const hiddenCount = out[seat]
    ? t("dv.out")
    : t("dv.hidden", { count: rows[seat].filter((slot) => !slot.face_up).length });
  return el(
    ".player",
    {
      key: seat,
      role: "group",
      "aria-label": scene.names.all[seat],
      is: {
        active: waiting.includes(seat) || winner === seat,
        out: out[seat],
        own: seat === scene.you,
        short: children.length < 7,
      },
    },
    el(
      ".heading",
      null,
      nameplate(scene, seat),
      hand.length > 0 &&
        (rows[seat].length
          ? el("span.hand", null, t("dv.in_hand"), hand)
          : el("span.standing", null, t("dv.not_arranged"))),
      resigned[seat]
        ? el("span.tag", null, t("seat.resigned"))
        : rows[seat].length > 0 && el("span.standing", null, hiddenCount),
    ),
    rows[seat].length
      ? [
          el(
            ".row",
            { is: { roomy }, style: { "--count": rows[seat].length, "--gaps": roomy ? gaps : 0 } },
            children,
          ),
          el(".ends", { "aria-hidden": true }, t("dv.low"), el("span.ramp"), t("dv.high")),
        ]
      : el(".strip.loose", null, hand),
  );
}

/** @param {DaVinciScene} scene */
function pool({ position }) {
  const stack = (/** @type {"B" | "W"} */ colour) =>
    el(
      "span.stock",
      { role: "img", "aria-label": `${t(`dv.colour.${colour}`)}: ${position.pool[colour]}` },
      el("span.holder", null, picture({ colour, value: null })),
      position.pool[colour],
    );
  const turn = position.turn > 0 && el("span.turn-now", null, t("dv.turn_now", { turn: position.turn }));
  return el(
    ".pool",
    { key: "pool" },
    el("span", null, t("dv.pool")),
    stack("B"),
    stack("W"),
    el("span.spacer"),
    turn,
  );
}

/** @param {{ scene: DaVinciScene }} props */
export function Board({ scene }) {
  const { position } = scene;
  const { legal = [], draft, step } = scene.interaction ?? {};
  useEffect(() => {
    if (!legal.length) return;
    const wanted = draft
      ? "[aria-pressed=true]"
      : ["place", "reveal"].includes(position.phase)
        ? ".own"
        : ".cover";
    const row = document.querySelector(`.board ${wanted}`)?.closest(".player");
    if (row && !uncover(row) && row.getBoundingClientRect().top < 0) row.scrollIntoView();
  }, [step, legal.length, draft]);
  const rows = seatOrder(scene).map((seat) => rowOf(scene, seat));
  return rows.toSpliced(scene.you === null ? rows.length : -1, 0, pool(scene));
}
