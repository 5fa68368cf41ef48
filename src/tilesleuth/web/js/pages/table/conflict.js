import { t } from "../../i18n.js";
import { notice } from "./notices.js";

/** Why the next game cannot be dealt, if the server says that it cannot. @param {TableState} table */
export function conflictNotice({ conflict, options, you, host }) {
  if (!conflict) return null;
  const { cause, ...counts } = conflict;
  const why = t(`conflict.${cause}`, { ...counts, numbers: options.numbers });
  return notice("conflict", you !== null && you === host ? `${why} ${t(`conflict.${cause}.advice`)}` : why);
}
