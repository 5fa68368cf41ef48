import { iconButton } from "../../dom.js";
import { GAMES } from "../../games/index.js";
import { t } from "../../i18n.js";
import { recall, remember } from "../../storage.js";
import { isStillIn, notice } from "./notices.js";

/**
 * The line that tells a returning player what their stand-in did. It stays until it is dismissed, or until they move,
 * which is what ends a stand-in's span.
 * @param {GameState} table
 */
export function standInReport(table) {
  const { viewer, events, result } = table;
  const span = table.stand_ins.find(({ seat, end }) => seat === viewer && end === null);
  if (viewer === null || !span || (!result && isStillIn(table, viewer) && table.seats[viewer].stand_in))
    return null;
  const moves = events
    .slice(span.start)
    .filter((event) => event.stand_in && "seat" in event && event.seat === viewer);
  const [storageKey, reported] = [`reported.${table.code}`, `${table.number} ${span.start} ${moves.length}`];
  if (recall(storageKey, "") === reported) return null;
  const dismiss = () => remember(storageKey, reported);
  const attempts = moves.filter(GAMES[table.game].isAttempt);
  const right = attempts.filter((event) => ("hit" in event ? event.hit : "right" in event && event.right));
  const summary = attempts.length
    ? t(`report.${table.game}`, { count: attempts.length, right: right.length })
    : t(`report.${table.game}.none`);
  const close = iconButton("close", t("close"), { "data-do": "dismiss", onClick: dismiss });
  return notice("report", `${t("report")} ${summary}`, close);
}
