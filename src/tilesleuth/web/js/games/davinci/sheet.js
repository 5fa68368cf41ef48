// A puzzle on paper.

import { el } from "../../dom.js";
import { t } from "../../i18n.js";
import { tileName } from "./tile.js";

/** A drawing, since browsers leave backgrounds out when they print. A hidden tile has a box to write in. @param {Api.DaVinciTile} tile */
function paperTile(tile) {
  const { colour, value } = tile;
  return el(
    `svg.paper-dv.${colour === "B" ? "black" : "white"}`,
    { viewBox: "0 0 20 30", role: "img", "aria-label": tileName(tile) },
    el("rect", { x: 0.5, y: 0.5, width: 19, height: 29, rx: 2.5 }),
    value === null
      ? el("rect.box", { x: 3, y: 8, width: 14, height: 14, rx: 1 })
      : el("text", { x: 10, y: 19.5 }, value),
  );
}

/** @param {string} name @param {Child} content */
const named = (name, content) => el(".paper-row", null, el("span", null, name), content);

/** @type {SheetModule<DaVinciScene>} */
export const sheet = {
  rules: ({ options }) => [
    el("p", null, t("puzzle.davinci", { numbers: options.numbers }), " ", t("dv.order")),
    el("p", null, t("sheets.davinci")),
  ],
  question({ position: { rows, pool }, names }) {
    const [black, white] = [pool.B, pool.W];
    return [
      rows.map((row, seat) => named(names.all[seat], el(".tiles", null, row.map(paperTile)))),
      el("p", null, black + white ? t("sheets.pool", { black, white }) : t("sheets.pool.empty")),
    ];
  },
  key({ position: { rows }, names }, answer) {
    const values = answer.split(" ");
    return rows.map((row, seat) => {
      const found = values.splice(0, row.filter(({ value }) => value === null).length);
      return found.length > 0 && named(names.all[seat], el("strong", null, found.join(t("comma"))));
    });
  },
};
