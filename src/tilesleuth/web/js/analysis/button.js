import { useEffect, useRef, useState } from "../../vendor/hooks.js";
import { el } from "../dom.js";
import { t } from "../i18n.js";
import { api } from "../network/requests.js";
import { recordRefusal } from "../parts/study.js";
import { go } from "../router.js";
import { addressOf, placeAt, upTo } from "./place.js";
import { keepVariation } from "./trees.js";

/** The comment that says which seats were people's, so that one who is named like a bot stays a person. @param {Api.GameResult["players"]} members */
const seatingNote = (members) =>
  `# seats: ${members.map(({ bot }) => (bot ? "bot" : "person")).join(", ")}\n`;

/**
 * Opens a moment of a game on the analysis board, with the whole game as its main line.
 * @param {object} props
 * @param {() => string | Promise<string>} props.source gives the game's record
 * @param {number} props.seat
 * @param {number} [props.at] the index of the last event before the moment, if that is not the record's end
 * @param {Api.BoardAnswer["passed"]} [props.passed]
 * @param {Api.GameResult["players"]} [props.members] the players, if the game is a table's
 */
export function AnalyseButton({ source, seat, at = Infinity, passed, members }) {
  const [isOpening, setOpening] = useState(false);
  const [error, setError] = useState(/** @type {Refusal | null} */ (null));
  const hasLeft = useRef(false);
  useEffect(
    () => () => {
      hasLeft.current = true;
    },
    [],
  );
  const open = async () => {
    setOpening(true);
    setError(null);
    try {
      const record = (members ? seatingNote(members) : "") + (await source());
      const game = await api("/api/study/board", { body: { record, seat: `P${seat + 1}` } });
      keepVariation(game, true);
      const count = Math.max(at + 1, game.opening ?? 0);
      if (!hasLeft.current) go(addressOf(placeAt(upTo(game.record, count), passed)));
    } catch (refusal) {
      setError(/** @type {Refusal} */ (refusal));
      setOpening(false);
    }
  };
  const props = { "data-do": "analyse", disabled: isOpening, "aria-busy": isOpening, onClick: open };
  return [el("button", props, t("analysis.open")), error && recordRefusal(error)];
}
