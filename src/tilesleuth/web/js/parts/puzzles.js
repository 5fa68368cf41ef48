import { t } from "../i18n.js";
import { link } from "../router.js";

/** For each grade, a link to a puzzle with a random seed. @param {GameName} game */
export const puzzleLinks = (game) =>
  ["easy", "medium", "hard"].map((grade) =>
    link("a.button", `/puzzle/${game}/${grade}/${Math.floor(Math.random() * 1e6)}`, t(`level.${grade}`)),
  );
