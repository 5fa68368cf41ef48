import { useEffect, useState } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { el } from "../dom.js";
import { refusalText } from "../faults.js";
import { GAMES } from "../games/index.js";
import { STUDY } from "../games/study.js";
import { t } from "../i18n.js";
import { api } from "../network/requests.js";
import { ownKey, seatStorageName, seatToken } from "../seats.js";
import { recall, remember } from "../storage.js";
import { Confirmation } from "./dialog.js";
import { percent } from "./study.js";

/** The waits before asking again after one, two and more failures in a row. The last is repeated. */
const RETRY_MS = [2000, 2000, 4000, 8000, 15_000];
/** Refusals that waiting does not cure. The coach asks again after the next event, or when the player says so. */
const LASTING_REFUSALS = ["too_costly", "no_coach", "bad_token", "not_seated", "no_table"];

/**
 * The coach's answer about the table as it stands, or why there is none. A request that fails is repeated.
 * @param {GameState} table
 * @param {boolean} isWanted
 * @param {boolean} wantsHint
 */
function useAdvice(table, isWanted, wantsHint) {
  const moment = `${table.number} ${table.viewer} ${table.events.length}`;
  const question = `${moment} ${wantsHint && table.step}`;
  const [answered, setAnswered] = useState(
    /** @type {{ moment: string, question: string, advice: Api.CoachAnswer } | null} */ (null),
  );
  const [refusal, setRefusal] = useState(/** @type {Refusal | null} */ (null));
  const [retries, setRetries] = useState(0);
  useEffect(() => {
    setRefusal(null);
    if (!isWanted) return;
    const request = new AbortController();
    let timer = 0;
    const ask = async (/** @type {number} */ failures) => {
      const askAgainLater = () => {
        timer = setTimeout(() => ask(failures + 1), RETRY_MS[Math.min(failures, RETRY_MS.length - 1)]);
      };
      try {
        const advice = await api("/api/tables/{code}/coach", {
          path: { code: table.code },
          query: { hint: wantsHint, ...(table.game_rated && { unrate: true }) },
          token: seatToken(table.code, ownKey(table)),
          signal: request.signal,
        });
        if (request.signal.aborted) return;
        setRefusal(null);
        if (advice.events === table.events.length) setAnswered({ moment, question, advice });
        else askAgainLater(); // The page or the server has yet to hear of a move.
      } catch (error) {
        if (request.signal.aborted) return;
        setRefusal(/** @type {Refusal} */ (error));
        if (!LASTING_REFUSALS.includes(/** @type {Refusal} */ (error).code)) askAgainLater();
      }
    };
    ask(0);
    return () => {
      request.abort();
      clearTimeout(timer);
    };
  }, [isWanted, question, retries]);
  return {
    odds: isWanted && answered?.moment === moment ? answered.advice.odds : undefined,
    hint: isWanted && answered?.question === question ? answered.advice.hint : null,
    refusal,
    retry: () => setRetries(retries + 1),
  };
}

/** What speaks for a move. @param {Api.Explanation} explanation */
export const explanationText = ({ why, chance, figure }) =>
  t(`hint.${why}`, { chance: percent(chance), figure: percent(figure), count: figure ?? 0 });

/** Why the hint's move, and how it compares with another. @param {Api.Hint} hint @param {Scene} scene */
function explained({ win, rival, ...explanation }, scene) {
  if (win === null) return explanationText(explanation);
  const other = rival && {
    rival: STUDY[scene.game].moveText(rival.move, scene),
    rival_win: percent(rival.win),
  };
  const key = rival ? (rival.is_worse ? "hint.beats" : "hint.equals") : "hint.wins";
  return `${explanationText(explanation)} ${t(key, { win: percent(win), ...other })}`;
}

/** The coach's switch and hint, and the odds while it is on. @param {GameState} table */
export function useCoach(table) {
  const [switchKey, hintKey] = ["coach", "hint"].map((name) => `${name}.${seatStorageName(table)}`);
  // In a rated game the switch counts only once the player has agreed, for that very game, that it becomes unrated.
  const agreedKey = `unrated.${table.code}`;
  const needsAgreement = table.game_rated && recall(agreedKey, 0) !== table.number;
  const isOn = recall(switchKey, false) && !needsAgreement;
  const [isWarning, setWarning] = useState(false);
  const available =
    table.coach_allowed &&
    table.you !== null &&
    table.status === "playing" &&
    !GAMES[table.game].isOut(table.position, table.you);
  // A hint outlasts a reload, as a half-entered move does. Otherwise the coach could warn against its own hint.
  const decision = `${table.number} ${table.step}`;
  const wantsHint = recall(hintKey, "") === decision && table.legal.length > 0;
  const { odds, hint, refusal, retry } = useAdvice(table, isOn && available, wantsHint);

  const toggle = () => (needsAgreement ? setWarning(true) : remember(switchKey, !isOn));
  const agree = () => {
    setWarning(false);
    remember(agreedKey, table.number);
    remember(switchKey, true);
  };
  const warning = () =>
    h(Confirmation, {
      title: t("coach.unrate.title"),
      text: t("coach.unrate.text"),
      yes: t("coach.unrate.yes"),
      close: () => setWarning(false),
      confirm: agree,
    });
  const askForHint = () => (wantsHint && refusal ? retry() : remember(hintKey, decision));
  const isAwaited = isOn && available && (!odds || (wantsHint && !hint));
  const delay = () =>
    refusal
      ? el(
          "p.warning.coach-delay",
          { role: "status" },
          el("span", null, t(odds ? "coach.no_hint" : "coach.no_answer", { cause: refusalText(refusal) })),
          el("button", { "data-do": "retry-coach", onClick: retry }, t("retry")),
        )
      : table.coach_preparing && el("p.muted.coach-delay", { role: "status" }, t("preparing.coach"));
  return {
    odds,
    /** The move that the hint names. The coach does not warn against it. */
    hinted: hint?.move,
    /** The hint, or why the coach has not answered yet. @param {Scene} scene */
    advice: (scene) =>
      hint
        ? el(
            "p.hint",
            { role: "status" },
            el("strong", null, STUDY[table.game].moveText(hint.move, scene)),
            " ",
            explained(hint, scene),
          )
        : isAwaited && delay(),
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
          el("button.plain", { "data-do": "hint", onClick: askForHint }, t("hint")),
        isWarning && warning(),
      ),
  };
}
