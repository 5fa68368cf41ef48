import { el, iconButton } from "../dom.js";
import { t } from "../i18n.js";
import { link } from "../router.js";
import { recall, remember } from "../storage.js";
import { useIsBanned } from "./inbox.js";

/** Says so if this browser has lost its player, or if that player is banned. */
export function PlayerNotice() {
  if (useIsBanned()) return el("p.warning", { role: "alert" }, t("error.banned"));
  if (!recall("signed_out", false)) return null;
  return el(
    "p.warning.signed-out",
    { role: "status" },
    el("span", null, t("signed_out"), " ", link("a", "/link", t("link.enter"))),
    iconButton("close", t("close"), { "data-do": "dismiss", onClick: () => remember("signed_out", null) }),
  );
}
