import { useEffect, useRef } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { el } from "../dom.js";
import { t } from "../i18n.js";
import { api, useApi } from "../network/requests.js";
import { Dialog } from "../parts/dialog.js";
import { OneTimeLink } from "../parts/one-time-link.js";
import { asPlayer, playerToken } from "./identity.js";

const ASK_EVERY_MS = 2000;

/** Whether the player has a device that they did not have at first. */
function useNewDevice() {
  const { latest, retry } = useApi(playerToken() ? "/api/players/me/devices" : null, {
    token: playerToken(),
  });
  useEffect(() => {
    const timer = setTimeout(retry, ASK_EVERY_MS);
    return () => clearTimeout(timer);
  }, [latest]);
  const first = useRef(latest);
  first.current ??= latest;
  return latest?.devices.some(({ id }) => !first.current?.devices.some((old) => old.id === id));
}

/** Shows the code that brings this browser's player to another device. @param {{ table?: string, close: () => void }} props the code of a table to go on at */
export function LinkDeviceDialog({ table, close }) {
  const query = table ? { table } : undefined;
  const make = () => asPlayer((token) => api("/api/players/me/links", { method: "POST", query, token }));
  const isDone = useNewDevice();
  const offer = () => [
    el("p", null, t("link.help")),
    h(OneTimeLink, { make, picture: t("link.qr"), warning: t("link.private") }),
  ];
  return h(
    Dialog,
    { title: t("link.device"), close },
    isDone ? el("p", { role: "status" }, t("link.done")) : offer(),
  );
}
