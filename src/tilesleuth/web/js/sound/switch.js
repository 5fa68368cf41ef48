import { el, iconButton } from "../dom.js";
import { t } from "../i18n.js";
import { isSoundOn, setSound } from "./output.js";

/** The switch for sound and vibration: an icon, or if `worded` an entry for a menu. @param {{ worded?: boolean }} props */
export function SoundSwitch({ worded }) {
  const on = isSoundOn();
  const props = { role: "switch", "aria-checked": on, "data-do": "sound", onClick: () => setSound(!on) };
  return worded
    ? el("button.switch", props, t("sound"))
    : iconButton(on ? "sound" : "silent", t("sound"), props);
}
