import { useEffect, useState } from "../../vendor/hooks.js";
import { el } from "../dom.js";
import { t } from "../i18n.js";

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

/** Whether links go to the system's share sheet. */
export const canShare = () => "share" in navigator && matchMedia("(pointer: coarse)").matches;

/** A button that copies a link, or shares it on a phone. @param {{ url: string, label: string, onlyCopy?: boolean }} props */
export function ShareButton({ url, label, onlyCopy }) {
  const [copied, setCopied] = useState(false);
  const share = async () => {
    if (canShare() && !onlyCopy) {
      const failure = await navigator.share({ url }).catch((/** @type {Error} */ error) => error);
      if (!failure || failure.name === "AbortError") return; // the user may cancel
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
