// What the pages say when the server is out of reach, or has been upgraded.

import { h } from "../../vendor/preact.js";
import { el } from "../dom.js";
import { t } from "../i18n.js";
import { useOffline, useOfflineWhileConnecting, useServerFact } from "../network/reachability.js";
import { isStale, reloadOnRequest } from "../network/upgrades.js";
import { OfflinePuzzles } from "./offline-puzzles.js";

export const OfflineNotice = () =>
  el("div", { role: "status" }, useOffline() && el("p.network-notice", { id: "offline" }, t("offline")));

/** It is seen only while the page cannot safely reload by itself. */
export function UpgradeNotice() {
  const stale = useServerFact(isStale);
  const reload = el("button.plain", { "data-do": "reload", onClick: reloadOnRequest }, t("reload"));
  return el(
    "div",
    { role: "status" },
    stale && el("p.network-notice", { id: "upgraded" }, t("upgraded"), reload),
  );
}

/** In place of a table that has not answered yet. */
export function Connecting() {
  if (!useOfflineWhileConnecting()) return el("p.only-message.loading", { role: "status" }, t("connecting"));
  return [
    h(OfflineNotice, null),
    el(".page", null, el("h1", null, t("offline.no_table")), h(OfflinePuzzles, null)),
  ];
}
