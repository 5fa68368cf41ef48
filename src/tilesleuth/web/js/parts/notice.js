import { useEffect, useState } from "../../vendor/hooks.js";
import { el } from "../dom.js";
import { t } from "../i18n.js";
import { link } from "../router.js";

/** A message that shows for a few seconds. @returns {[Child, (text: string) => void]} */
export function useToast() {
  const [message, setMessage] = useState({ text: "" });
  useEffect(() => {
    const timer = setTimeout(() => message.text && setMessage({ text: "" }), 5000);
    return () => clearTimeout(timer);
  }, [message]);
  const toast = el(".toasts", { role: "alert" }, message.text && el("p.toast", null, message.text));
  return [toast, (text) => setMessage({ text })];
}

/** A page with nothing on it but one message. @param {string} text */
export const onlyMessage = (text) =>
  el(".only-message", null, el("h1", null, text), link("a.button", "/", t("home")));

/** A button that copies a link, or shares it on a phone. @param {{ url: string, label: string }} props */
export function ShareButton({ url, label }) {
  const [copied, setCopied] = useState(false);
  const share = async () => {
    if (navigator.share && matchMedia("(pointer: coarse)").matches) {
      await navigator.share({ url }).catch(() => {}); // the user may cancel
      return;
    }
    // The clipboard API is missing on plain http, which is how phones reach a home server.
    const fill = (/** @type {ClipboardEvent} */ event) => {
      event.clipboardData?.setData("text/plain", url);
      event.preventDefault();
    };
    document.addEventListener("copy", fill);
    const done = document.execCommand("copy");
    document.removeEventListener("copy", fill);
    if (!done) prompt(label, url);
    setCopied(done);
    setTimeout(() => setCopied(false), 2000);
  };
  return el("button", { onClick: share, "aria-live": "polite" }, copied ? t("copied") : label);
}
