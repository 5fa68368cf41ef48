// Rules that cannot be played as they are chosen. Only the server knows which those are.

import { refusalText, t } from "../i18n.js";
import { useApi } from "../network/requests.js";

/** @param {Api.Conflict} conflict @param {boolean} canChange whether the reader chooses the rules */
export function conflictText({ cause, ...facts }, canChange) {
  const why = t(`conflict.${cause}`, facts);
  return canChange ? `${why} ${t(`conflict.${cause}.advice`)}` : why;
}

/**
 * For a form with no table yet: why its game cannot be dealt, once the server has said so.
 * @param {{ game: GameName, rules: string, players: number } | null} wish null while the form is not ready
 */
export function useConflict(wish) {
  const { data, error } = useApi(wish && "/api/rules/check", { body: wish ?? undefined });
  if (error?.code === "rules") return refusalText(error, wish?.game);
  return data?.conflict ? conflictText(data.conflict, true) : null;
}
