import { h } from "../../vendor/preact.js";
import { el } from "../dom.js";
import { t } from "../i18n.js";
import { api } from "../network/requests.js";
import { Dialog } from "../parts/dialog.js";
import { OneTimeLink } from "../parts/one-time-link.js";
import { asPlayer } from "./identity.js";

/** Shows the code that brings this browser's player to another device. @param {{ table?: string, close: () => void }} props the code of a table to go on at */
export function LinkDeviceDialog({ table, close }) {
  const query = table ? { table } : undefined;
  const make = () => asPlayer((token) => api("/api/players/me/links", { method: "POST", query, token }));
  return h(
    Dialog,
    { title: t("link.device"), close },
    el("p", null, t("link.help")),
    h(OneTimeLink, { make, picture: t("link.qr"), warning: t("link.private") }),
  );
}
