import { useEffect, useState } from "../../vendor/hooks.js";
import { el } from "../dom.js";
import { STUDY } from "../games/study.js";
import { t } from "../i18n.js";
import { api } from "../requests.js";
import { heldSeats, recall, remember } from "../storage.js";
import { percent } from "./study.js";

/** The coach's switch and hint, and the odds while it is on. @param {GameState} table */
export function useCoach(table) {
  const [isOn, setOn] = useState(recall(`coach.${table.code}`, false));
  const [hintFor, setHintFor] = useState(/** @type {number | null} */ (null));
  const [advice, setAdvice] = useState(/** @type {Api.CoachAnswer | null} */ (null));
  const available = table.coach_allowed && table.you !== null && table.status === "playing";
  const wantsHint = hintFor === table.step && table.legal.length > 0;
  useEffect(() => {
    if (!(isOn && available)) return;
    const request = new AbortController();
    api("/api/tables/{code}/coach", {
      path: { code: table.code },
      query: { hint: wantsHint },
      token: heldSeats().find((seat) => seat.code === table.code)?.token,
      signal: request.signal,
    }).then(setAdvice, () => {}); // If it fails or is aborted, the next event sends a new one.
    return () => request.abort();
  }, [isOn, available, table.events.length, wantsHint]);

  const current = isOn && available && advice?.events === table.events.length ? advice : null;
  const toggle = () => {
    remember(`coach.${table.code}`, !isOn);
    setOn(!isOn);
  };
  const hint = wantsHint && current?.hint;
  return {
    odds: current?.odds,
    /** @param {Scene} scene */
    controls: (scene) =>
      available && [
        hint &&
          el(
            "p.hint",
            { role: "status" },
            el("strong", null, STUDY[table.game].moveText(hint.move, scene)),
            " ",
            t(`hint.${hint.why}`, { chance: percent(hint.chance) }),
          ),
        el(
          ".coach",
          null,
          el(
            "button.plain",
            { role: "switch", "aria-checked": isOn, "data-do": "coach", onClick: toggle },
            t("coach"),
          ),
          isOn &&
            table.legal.length > 0 &&
            el("button.plain", { "data-do": "hint", onClick: () => setHintFor(table.step) }, t("hint")),
        ),
      ],
  };
}
