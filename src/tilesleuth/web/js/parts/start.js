import { useState } from "../../vendor/hooks.js";
import { el } from "../dom.js";
import { refusalText, t } from "../i18n.js";
import { api } from "../requests.js";
import { go } from "../router.js";
import { holdSeat, recall } from "../storage.js";
import { useToast } from "./notice.js";

/** @type {Difficulty[]} */
export const LEVELS = ["easy", "medium", "hard"];

/** The buttons "Play now" and "Play with friends". @param {{ game: GameName }} props */
export function StartButtons({ game }) {
  const [toast, warn] = useToast();
  const [busy, setBusy] = useState(false);
  const create = async (/** @type {boolean} */ start) => {
    if (busy) return;
    setBusy(true);
    try {
      const opponents = start ? (await api("/api/games"))[game].usual_players - 1 : 0;
      const bots = Array(opponents).fill(recall("level", "easy"));
      const absence = start ? "bot" : "wait";
      const seat = await api("/api/tables", {
        body: { game, name: recall("name", ""), bots, start, absence },
      });
      holdSeat(seat);
      go(`/t/${seat.code}`);
    } catch (error) {
      warn(refusalText(/** @type {Refusal} */ (error), game));
      setBusy(false);
    }
  };
  return el(
    ".start",
    null,
    el("button.primary", { "data-do": "play-now", onClick: () => create(true) }, t("play_now")),
    el("button", { "data-do": "with-friends", onClick: () => create(false) }, t("with_friends")),
    toast,
  );
}
