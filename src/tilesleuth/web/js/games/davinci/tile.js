import { el } from "../../dom.js";
import { t } from "../../i18n.js";

/** @param {string} value */
export const valueName = (value) => (value === "-" ? t("dv.joker") : value);

/** @param {Api.DaVinciTile} tile */
export function tileName({ colour, value }) {
  const named = t(`dv.colour.${colour}`);
  return value === null
    ? t("dv.tile.hidden", { colour: named })
    : t("dv.tile", { colour: named, value: valueName(value) });
}

/** A value as tiles print it: 6 and 9 are underlined, and a joker is a bar. @param {string} value */
export const face = (value) =>
  el("span.value", { is: { lined: value === "6" || value === "9" } }, value === "-" ? "–" : value);

/** A tile's picture. Screen readers skip it, so the element around it needs a label. @param {Api.DaVinciTile & { face_up?: boolean }} tile @param {Child} [back] shown in place of the emblem */
export function picture({ colour, value, face_up }, back) {
  return el(
    `span.dv.${colour === "B" ? "black" : "white"}`,
    { "aria-hidden": true, is: { down: face_up } },
    value === null ? back || el("span.emblem") : face(value),
  );
}

/** From text such as "B7", "W?" or "W-*". @param {string} text @returns {Api.DaVinciSlot} */
export function parseTile(text) {
  const value = text.slice(1).replace("*", "");
  const colour = text[0] === "B" ? "B" : "W";
  return { colour, value: value === "?" ? null : value, face_up: text.endsWith("*"), turn: 0, misses: [] };
}

/** Tiles side by side. One that ends in "!" is highlighted. @param {string} text */
export const strip = (text) =>
  el(
    "span.strip",
    { style: { "--count": text.split(" ").length } },
    text
      .split(" ")
      .map((word) =>
        el("span.holder", { is: { picked: word.endsWith("!") } }, picture(parseTile(word.replace("!", "")))),
      ),
  );
