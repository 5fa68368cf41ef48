import { useLayoutEffect, useRef } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { el, iconButton } from "../dom.js";
import { t } from "../i18n.js";

/** A modal box, which is open for as long as it is rendered. @param {{ title: string, close: () => void, children?: Child }} props */
export function Dialog({ title, close, children }) {
  const box = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => {
    const [dialog, opener] = [box.current, /** @type {HTMLElement | null} */ (document.activeElement)];
    dialog?.showModal();
    return () => {
      dialog?.close();
      opener?.focus({ preventScroll: true });
    };
  }, []);
  const onClick = (/** @type {Event} */ event) => event.target === box.current && close(); // the backdrop
  return el(
    "dialog",
    { ref: box, "aria-label": title, onCancel: close, onClick },
    el(
      ".panel",
      null,
      el(
        ".title",
        null,
        el("h2", null, title),
        iconButton("close", t("close"), { "data-do": "close", onClick: close }),
      ),
      children,
    ),
  );
}

/**
 * A question before something that cannot be undone.
 * @param {{ title: string, text: string, yes: string, close: () => void, confirm: () => void, children?: Child }} props
 */
export const Confirmation = ({ title, text, yes, close, confirm, children }) =>
  h(
    Dialog,
    { title, close },
    el("p", null, text),
    children,
    el(
      ".inline",
      null,
      el("button", { "data-do": "cancel", onClick: close }, t("cancel")),
      el("button.danger", { "data-do": "confirm", onClick: confirm }, yes),
    ),
  );
