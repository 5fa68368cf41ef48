// The lines of a seat's record as sentences.

import { rackOwner } from "../games/code777/sentences.js";
import { rackName } from "../games/code777/tile.js";
import { tileName } from "../games/davinci/tile.js";
import { GAMES } from "../games/index.js";
import { t } from "../i18n.js";

/** The name of a seat, or of a dummy rack. @param {number} owner @param {Scene} scene */
export function ownerName(owner, scene) {
  const name = rackOwner(owner, /** @type {Code777Scene} */ (scene));
  return owner === scene.you ? t("name.you", { name }) : name;
}

/** A line in the user's language. Unlike the log, it names all the tiles that were entered. @param {Pick<Api.NotesLine, "text" | "event">} line @param {Scene} scene */
export function lineText({ text, event }, scene) {
  if (!event) return text;
  if (event.kind === "holds") {
    const tiles = event.tiles.map(tileName).join(t("comma"));
    return t("companion.holds", { name: ownerName(event.seat, scene), tiles });
  }
  if (event.kind === "gets")
    return t("companion.gets", { name: ownerName(event.rack, scene), tiles: rackName(event.tiles) });
  const said = GAMES[scene.game].sentence(event, { ...scene, events: [event] }) ?? text;
  const showsTiles = event.kind === "calls" && event.tiles && scene.options.name !== "colours";
  return showsTiles ? t("companion.shown", { call: said, tiles: rackName(event.tiles) }) : said;
}
