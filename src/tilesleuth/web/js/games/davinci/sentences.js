import { list, t } from "../../i18n.js";
import { endingSentence, isEnding } from "../../parts/endings.js";
import { tileName, valueName } from "./tile.js";

/** @param {DaVinciEvent} event @param {DaVinciScene} scene */
export function sentence(event, { names, interaction, position }) {
  if (isEnding(event)) return endingSentence(event, names);
  if (event.kind === "tried") {
    const spot = t("dv.spot", { whose: names.whose(event.target), position: event.index + 1 });
    return t("dv.did.tried", { spot, values: list(event.values.map(valueName)) });
  }
  const who = names.actor(event);
  switch (event.kind) {
    case "takes": {
      const black = event.tiles.filter((tile) => tile.colour === "B").length;
      return t("dv.did.take", { who, mix: t("dv.mix", { black, white: event.tiles.length - black }) });
    }
    case "draws":
      return t("dv.did.draw", { who, tile: tileName(event.tile) });
    case "places":
      return t("dv.did.place", { who, position: event.index + 1 });
    case "guesses": {
      const spot = t("dv.spot", { whose: names.whose(event.target), position: event.index + 1 });
      return t(event.hit ? "dv.did.hit" : "dv.did.miss", { who, spot, value: valueName(event.value) });
    }
    case "stops":
      return t("dv.did.stop", { who });
    case "reveals":
      return t("dv.did.reveal", { who, tile: tileName(event.tile) });
    default:
      return interaction || !position.turn ? null : t("replay.start");
  }
}
