import { useState } from "../../../vendor/hooks.js";
import { h } from "../../../vendor/preact.js";
import { el } from "../../dom.js";
import { t, timeText } from "../../i18n.js";
import { api, useApi } from "../../network/requests.js";
import { useAction } from "../../parts/action.js";
import { Confirmation } from "../../parts/dialog.js";
import { failure } from "../../parts/study.js";
import { forgetPlayer } from "../../player/identity.js";
import { LinkDeviceDialog } from "../../player/link-device.js";
import { link } from "../../router.js";

/** @param {{ token: string, hasRecoveryCode: boolean }} props */
export function Devices({ token, hasRecoveryCode }) {
  const { latest, error, retry } = useApi("/api/players/me/devices", { token });
  const [isLinking, setLinking] = useState(false);
  const [doomed, setDoomed] = useState(/** @type {Api.Device | null} */ (null));
  const { toast, run } = useAction();
  const remove = async (/** @type {Api.Device} */ device) => {
    setDoomed(null);
    const request = () =>
      api("/api/players/me/devices/{device}", { method: "DELETE", path: { device: device.id }, token });
    if ((await run("remove", request)) && device.this) forgetPlayer(token, true);
    else retry();
  };
  const line = (/** @type {Api.Device} */ device) =>
    el(
      "li",
      { key: device.id },
      el(
        "span.text",
        null,
        el("span.name", null, device.label || t("devices.unnamed")),
        el(
          "span.muted",
          null,
          device.this ? t("devices.this") : t("devices.seen", { time: timeText(device.seen) }),
        ),
      ),
      el("button", { "data-do": "remove-device", onClick: () => setDoomed(device) }, t("devices.remove")),
    );
  const closeLink = () => {
    setLinking(false);
    retry();
  };
  const isLastWayIn = latest?.devices.length === 1 && !hasRecoveryCode;
  return el(
    "section.panel.devices",
    null,
    el("h2", null, t("devices")),
    error && failure(error, retry),
    el("ul.rows", null, latest?.devices.map(line)),
    el(
      ".inline",
      null,
      el("button.primary", { "data-do": "link-device", onClick: () => setLinking(true) }, t("link.device")),
      link("a.button", "/link", t("link.enter")),
    ),
    isLinking && h(LinkDeviceDialog, { close: closeLink }),
    doomed &&
      h(
        Confirmation,
        {
          title: t("devices.remove.title", { name: doomed.label || t("devices.unnamed") }),
          text: t("devices.remove.text"),
          yes: t("devices.remove"),
          close: () => setDoomed(null),
          confirm: () => remove(doomed),
        },
        isLastWayIn && el("p.warning", null, t("devices.remove.last")),
      ),
    toast,
  );
}
