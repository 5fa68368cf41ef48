// A puzzle on paper.

import { el } from "../../dom.js";
import { t } from "../../i18n.js";
import { answer } from "./sentences.js";
import { shape, tileName } from "./tile.js";

/** A tile that needs no colour to be read: it has its colour's shape and name. @param {string} tile */
function paperTile(tile) {
  const colour = tile.slice(0, -1);
  return el(
    "span.paper-c7",
    { role: "img", "aria-label": tileName(tile) },
    el("span", null, el("b", null, tile.slice(-1)), shape(colour)),
    el("small", null, t(`c7.colour.${colour}`)),
  );
}

/** @type {SheetModule<Code777Scene>} */
export const sheet = {
  rules: ({ position }) => [
    el("p", null, t("sheets.code777")),
    el(
      ".paper-set",
      null,
      position.set.map(({ tile, count }) => el("span", null, paperTile(tile), `×${count}`)),
    ),
  ],
  question(scene) {
    const racks = scene.position.racks.map((tiles, seat) =>
      el(
        "div",
        null,
        el("span", null, tiles ? scene.names.all[seat] : t("sheets.your_code")),
        el(".tiles", null, tiles ? tiles.map(paperTile) : [1, 2, 3].map(() => el("span.paper-c7"))),
      ),
    );
    const answers = scene.events.filter((event) => event.kind === "answers");
    return [
      el(".paper-racks", null, racks),
      el(
        "ul",
        null,
        answers.map((event) =>
          el("li", null, t("titled", { title: scene.names.all[event.answerer], name: answer(event, scene) })),
        ),
      ),
    ];
  },
  key: (_, code) => el("p", null, el("strong", null, code)),
};
