import { useEffect } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { el } from "../dom.js";
import { t } from "../i18n.js";
import { link } from "../router.js";
import { setTab, tab, useTitle } from "./header.js";

/** @param {{ text: string }} props */
function Message({ text }) {
  useEffect(() => {
    const { title } = tab; // The page may come back, as when the server does.
    return () => setTab({ title });
  }, []);
  useTitle(text);
  return el(".only-message", null, el("h1", null, text), link("a.button", "/", t("home")));
}

/** A page with nothing on it but one message, which is its title too. @param {string} text */
export const onlyMessage = (text) => h(Message, { text });
