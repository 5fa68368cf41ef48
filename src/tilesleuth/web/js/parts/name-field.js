import { useState } from "../../vendor/hooks.js";
import { el, fieldValue } from "../dom.js";
import { t } from "../i18n.js";
import { MAX_NAME, ownName, sendableName } from "../names.js";
import { remember } from "../storage.js";

/** The field for the player's own name. It is stored at each keystroke, and reaches the server by itself. */
export function NameField() {
  const [typed, setTyped] = useState(/** @type {string | null} */ (null));
  const onInput = (/** @type {Event} */ event) => {
    setTyped(fieldValue(event));
    remember("name", sendableName(fieldValue(event)));
  };
  const value = typed !== null && sendableName(typed) === ownName() ? typed : ownName();
  return el(
    "label.field",
    null,
    t("your_name"),
    el("input", { id: "name", value, maxLength: MAX_NAME, autocomplete: "nickname", onInput }),
  );
}
