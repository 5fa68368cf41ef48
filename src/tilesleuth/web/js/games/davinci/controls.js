import { el } from "../../dom.js";
import { t } from "../../i18n.js";
import { marksOn, tileId } from "./pencil.js";
import { face, parseTile, picture, strip, tileName, valueName } from "./tile.js";

/** @param {Interactive<DaVinciScene>} scene @param {string} selector @param {string} move @param {string | null} label @param {...Child} content */
function moveButton(scene, selector, move, label, ...content) {
  // A puzzle's keys stay in place from one tile to the next, and two tiles in a row often have the same number.
  const isPuzzleKey = Boolean(scene.interaction.entries);
  return el(
    selector,
    {
      key: isPuzzleKey ? lastWord(move) : move,
      "data-repeats": isPuzzleKey ? "slowly" : null,
      "data-move": move,
      "data-key": /^(guess|take) /.test(move) ? lastWord(move) : null,
      "aria-label": label,
      onClick: () => scene.interaction.play(move),
    },
    ...content,
  );
}

/** @param {string} move */
const lastWord = (move) => move.slice(move.lastIndexOf(" ") + 1);

/** @param {Interactive<DaVinciScene>} scene */
function take(scene) {
  const size = scene.position.opening_size;
  const buttons = scene.interaction.legal.map((move) => {
    const black = Number(lastWord(move));
    const backs = Array.from({ length: size }, (_, index) => (index < black ? "B?" : "W?")).join(" ");
    return moveButton(
      scene,
      "button.choice",
      move,
      t("dv.mix", { black, white: size - black }),
      strip(backs),
    );
  });
  return { prompt: t("dv.do.take"), buttons: el(".choices", null, buttons) };
}

/** @param {Interactive<DaVinciScene>} scene */
function arrange(scene) {
  if (scene.interaction.legal.length === 1) {
    const only = moveButton(scene, "button.primary", scene.interaction.legal[0], null, t("dv.stand"));
    return {
      prompt: t("dv.do.stand"),
      buttons: [strip(scene.interaction.legal[0].replace("arrange ", "")), el(".inline", null, only)],
    };
  }
  const buttons = scene.interaction.legal.map((move) => {
    const tiles = move.split(" ").slice(1);
    const label = tiles.map((tile) => tileName(parseTile(tile))).join(", ");
    return moveButton(scene, "button.choice", move, label, strip(tiles.join(" ")));
  });
  return { prompt: t("dv.do.arrange"), buttons: el(".choices", null, buttons) };
}

/** @param {Interactive<DaVinciScene>} scene */
function draw(scene) {
  if (scene.interaction.legal.includes("draw")) {
    return {
      prompt: t("dv.do.draw_blind"),
      buttons: el(".inline", null, moveButton(scene, "button.primary", "draw", null, t("dv.draw"))),
    };
  }
  const buttons = scene.interaction.legal.map((move) =>
    moveButton(scene, "button.draw", move, null, strip(`${lastWord(move)}?`), t(`dv.draw.${lastWord(move)}`)),
  );
  return { prompt: t("dv.do.draw"), buttons: el(".inline", null, buttons) };
}

/** @param {Interactive<DaVinciScene>} scene */
function guess(scene) {
  const stop =
    scene.interaction.legal.includes("stop") && moveButton(scene, "button", "stop", null, t("dv.stop"));
  if (!scene.interaction.draft) {
    return { prompt: stop ? t("dv.do.again") : t("dv.do.guess"), buttons: stop && el(".inline", null, stop) };
  }
  const [, owner, position] = scene.interaction.draft.split(" ");
  const seat = Number(owner.slice(1)) - 1;
  const { colour, misses } = scene.position.rows[seat][Number(position) - 1];
  const pencilled = marksOn(scene, tileId(scene, seat, Number(position) - 1));
  const values = scene.interaction.legal
    .filter((move) => move.startsWith(`${scene.interaction.draft} `))
    .map((move) => {
      const value = lastWord(move);
      const tried = misses.includes(value);
      const label = tried ? t("dv.tried", { values: valueName(value) }) : valueName(value);
      const selector = `button.${colour === "B" ? "black" : "white"}${tried ? ".tried" : pencilled.includes(value) ? ".pencilled" : ""}`;
      return moveButton(scene, selector, move, label, face(value));
    });
  const cancel = el(
    "button.cancel",
    {
      "aria-label": t("cancel"),
      "aria-keyshortcuts": "Escape",
      onClick: () => scene.interaction.setDraft(""),
    },
    "✕",
  );
  const spot = t("dv.spot", { whose: scene.names.whose(seat), position });
  return { prompt: t("dv.do.value", { spot }), buttons: el(".values", null, values, cancel) };
}

/** @param {Interactive<DaVinciScene>} scene */
function place(scene) {
  const [tile] = scene.position.hands[scene.you ?? 0];
  const drawn = el("span.holder.drawn", null, picture(tile));
  if (scene.interaction.legal.length > 1)
    return { prompt: t("dv.do.place", { tile: tileName(tile) }), buttons: drawn };
  const label = t("dv.place_at", { position: lastWord(scene.interaction.legal[0]) });
  const only = el(
    "button.draw",
    { "data-do": "place", onClick: () => scene.interaction.play(scene.interaction.legal[0]) },
    drawn,
    label,
  );
  return { prompt: t("dv.do.place_only", { tile: tileName(tile) }), buttons: el(".inline", null, only) };
}

/** @param {Interactive<DaVinciScene>} scene @returns {{ prompt: string, buttons?: Child }} */
export function controls(scene) {
  const { phase } = scene.position;
  if (phase === "reveal" || phase === "over") return { prompt: t("dv.do.reveal") };
  return { take, arrange, draw, guess, place }[phase](scene);
}
