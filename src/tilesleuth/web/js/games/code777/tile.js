import { el } from "../../dom.js";
import { t } from "../../i18n.js";

/** Each colour has its own shape. @type {Record<string, string>} */
const SHAPES = {
  green: "M10 1.5a8.5 8.5 0 1 0 0 17 8.5 8.5 0 0 0 0-17z",
  yellow: "M10 1.5 19.5 18H.5z",
  black: "m10 .5 2.8 6.4 7 .7-5.3 4.6 1.6 6.9L10 15.5l-6.1 3.6 1.6-6.9L.2 7.6l7-.7z",
  brown: "M2.5 2.5h15v15h-15z",
  red: "M5.3 1.8h9.4l4.8 8.2-4.8 8.2H5.3L.5 10z",
  pink: "M7 1h6v6h6v6h-6v6H7v-6H1V7h6z",
  blue: "m10 0 8.5 10L10 20 1.5 10z",
};

/** @param {string} tile such as "blue7" */
export const tileName = (tile) =>
  t("c7.tile", { colour: t(`c7.colour.${tile.slice(0, -1)}`), number: tile.slice(-1) });

/** @param {Rack} rack */
export const rackName = (rack) => (rack ? rack.map(tileName).join(t("comma")) : t("c7.unseen_rack"));

/** @param {string} colour */
export const shape = (colour) => el("svg", { viewBox: "0 0 20 20" }, el("path", { d: SHAPES[colour] }));

/** A tile's picture, which screen readers skip. @param {string | null} tile null for one seen from behind @param {string} [key] */
export function picture(tile, key) {
  if (!tile) return el("span.c7.back", { key, "aria-hidden": true }, "?");
  const colour = tile.slice(0, -1);
  return el(`span.c7.${colour}`, { key, "aria-hidden": true }, el("b", null, tile.slice(-1)), shape(colour));
}

/** @param {Rack} tiles @param {string} [key] changing it replays the animation of the deal */
export function rack(tiles, key = "") {
  const pictures = (tiles ?? [null, null, null]).map((tile, index) => picture(tile, `${key} ${index}`));
  return el("span.rack", { role: "img", "aria-label": rackName(tiles) }, pictures);
}

/** @param {string} text tiles, or "?" */
export const strip = (text) =>
  el(
    "span.strip",
    null,
    text.split("/").map((tiles) => rack(tiles === "?" ? null : tiles.split(" "))),
  );
