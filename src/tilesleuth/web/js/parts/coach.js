import { useEffect, useState } from "../../vendor/hooks.js";
import { el } from "../dom.js";
import { refusalText } from "../faults.js";
import { GAMES } from "../games/index.js";
import { STUDY } from "../games/study.js";
import { t } from "../i18n.js";
import { api, PASSING_REFUSALS } from "../network/requests.js";
import { ownKey, seatStorageName, seatToken } from "../seats.js";
import { recall, remember } from "../storage.js";
import { percent } from "./study.js";

/** The coach's switch and hint, and the odds while it is on. @param {GameState} table */
export function useCoach(table) {
  const storageKey = `coach.${seatStorageName(table)}`;
  const [isOn, setOn] = useState(recall(storageKey, false));
  const [hintFor, setHintFor] = useState(/** @type {number | null} */ (null));
  const [advice, setAdvice] = useState(/** @type {Api.CoachAnswer | null} */ (null));
  const [refusal, setRefusal] = useState(/** @type {Refusal | null} */ (null));
  const [attempts, setAttempts] = useState(0);
  const available =
    table.coach_allowed &&
    table.you !== null &&
    table.status === "playing" &&
    !GAMES[table.game].isOut(table.position, table.you);
  const wantsHint = hintFor === table.step && table.legal.length > 0;
  useEffect(() => {
    if (!(isOn && available)) return;
    const request = new AbortController();
    let timer = 0;
    api("/api/tables/{code}/coach", {
      path: { code: table.code },
      query: { hint: wantsHint },
      token: seatToken(table.code, ownKey(table)),
      signal: request.signal,
    }).then(
      (answer) => {
        setAdvice(answer);
        setRefusal(null);
      },
      (/** @type {Refusal} */ error) => {
        if (request.signal.aborted) return;
        setRefusal(error);
        if (PASSING_REFUSALS.includes(error.code)) timer = setTimeout(() => setAttempts(attempts + 1), 2000);
      },
    );
    return () => {
      request.abort();
      clearTimeout(timer);
    };
  }, [isOn, available, table.events.length, wantsHint, attempts]);

  const current = isOn && available && advice?.events === table.events.length ? advice : null;
  const toggle = () => {
    remember(storageKey, !isOn);
    setOn(!isOn);
  };
  const hint = wantsHint && current?.hint;
  const isAwaited = isOn && available && (!current || (wantsHint && !hint));
  const delay = table.coach_preparing ? t("preparing.coach") : refusal && refusalText(refusal);
  return {
    odds: current?.odds,
    /** The hint, or why the coach has not answered yet. @param {Scene} scene */
    advice: (scene) =>
      hint
        ? el(
            "p.hint",
            { role: "status" },
            el("strong", null, STUDY[table.game].moveText(hint.move, scene)),
            " ",
            t(`hint.${hint.why}`, { chance: percent(hint.chance) }),
          )
        : isAwaited && delay && el("p.muted.coach-delay", { role: "status" }, delay),
    buttons:
      available &&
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
  };
}
