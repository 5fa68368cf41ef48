import { el } from "../dom.js";
import { t } from "../i18n.js";
import { useToast } from "./notice.js";

const MOST_BYTES = 100_000;
/** How PNG, JPEG, GIF, WebP, BMP, TIFF, HEIC and AVIF files start, in hexadecimal. */
const PICTURE =
  /^(89504e47|ffd8ff|474946383[79]61|52494646.{8}57454250|424d.{8}0{8}|49492a00|4d4d002a|0{6}..66747970(686569|6d696631|61766966))/;

/**
 * The text of a file in UTF-8, or in UTF-16 with its mark. Otherwise the key of the message that says why there is none.
 * @param {File} file
 * @returns {Promise<{ text: string } | { fault: string }>}
 */
async function readText(file) {
  const bytes = new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer());
  const start = Array.from(bytes.subarray(0, 12), (byte) => byte.toString(16).padStart(2, "0")).join("");
  if (PICTURE.test(start)) return { fault: "fault.picture" };
  if (file.size > MOST_BYTES) return { fault: "error.too_large" };
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[start.slice(0, 4)] ?? "utf-8";
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    if (text.includes("\0")) return { fault: "file.encoding" };
    return text.trim() ? { text } : { fault: "file.empty" };
  } catch {
    return { fault: "file.encoding" };
  }
}

/** A button that reads a record from a file. @param {{ label: string, take: (text: string) => void }} props */
export function FileButton({ label, take }) {
  const [toast, warn] = useToast();
  const onChange = async (/** @type {Event} */ event) => {
    const input = /** @type {HTMLInputElement} */ (event.currentTarget);
    const file = input.files?.[0];
    if (!file) return;
    const read = await readText(file).catch(() => ({ fault: "error.record" }));
    input.value = "";
    warn("fault" in read ? t(read.fault) : "");
    if ("text" in read) take(read.text);
  };
  return [el("label.button.file", null, label, el("input.unseen", { type: "file", onChange })), toast];
}
