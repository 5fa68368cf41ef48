import { useState } from "../../../vendor/hooks.js";
import { el, fieldValue } from "../../dom.js";
import { t } from "../../i18n.js";
import { go } from "../../router.js";
import { destinationOf } from "./destination.js";

/** The field for a table's code, or for a pasted link. */
export function JoinByCode() {
  const [text, setText] = useState(/** @type {string} */ (history.state?.typedCode ?? ""));
  const [refused, setRefused] = useState(false);
  const onSubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const destination = destinationOf(text);
    if (!destination) return setRefused(true);
    history.replaceState({ typedCode: text }, ""); // After a typing error, Back leads to the code as it was typed.
    go(destination);
  };
  const onInput = (/** @type {Event} */ event) => {
    setText(fieldValue(event));
    setRefused(false);
  };
  const field = {
    id: "code",
    value: text,
    onInput,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: false,
    enterkeyhint: "go",
    "aria-invalid": refused,
    "aria-describedby": "code-problem",
  };
  return el(
    "form.panel.setting.join",
    { onSubmit },
    el("label", { for: "code" }, t("have_code")),
    el(".inline", null, el("input.code", field), el("button", { type: "submit" }, t("open_table"))),
    el("div", { id: "code-problem", role: "alert" }, refused && el("p.warning", null, t("have_code.none"))),
  );
}
