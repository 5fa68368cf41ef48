// Rules that cannot be played as they are chosen. Only the server knows which those are.

import { faultText, refusalText } from "../faults.js";
import { t } from "../i18n.js";
import { useApi } from "../network/requests.js";

/** @param {Api.FaultJson} conflict @param {boolean} canChange whether the reader chooses the rules */
export function conflictText(conflict, canChange) {
  const why = faultText(conflict);
  return canChange && conflict.kind === "too_few_tiles"
    ? `${why} ${t("conflict.too_few_tiles.advice")}`
    : why;
}

/**
 * For a form with no table yet: why its game cannot be dealt, once the server has said so.
 * @param {{ game: GameName, rules: string, players: number } | null} wish null while the form is not ready
 */
export function useConflict(wish) {
  const { data, error } = useApi(wish && "/api/rules/check", { body: wish ?? undefined });
  if (error?.code === "rules") return refusalText(error);
  return data?.conflict ? conflictText(data.conflict, true) : null;
}
