import { useState } from "../../../vendor/hooks.js";
import { h } from "../../../vendor/preact.js";
import { checkbox, el } from "../../dom.js";
import { t } from "../../i18n.js";
import { api, useApi } from "../../network/requests.js";
import { useAction } from "../../parts/action.js";
import { Confirmation } from "../../parts/dialog.js";
import { useTitle } from "../../parts/header.js";
import { NameField } from "../../parts/name-field.js";
import { ShareButton } from "../../parts/notice.js";
import { failure } from "../../parts/study.js";
import { forgetPlayer, playerToken } from "../../player/identity.js";
import { link, redirect } from "../../router.js";
import { remember } from "../../storage.js";
import { Devices } from "./devices.js";

/** @param {string} name @param {string} text */
function saveFile(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {{ token: string, hasCode: boolean, onMade: () => void }} props */
function Recovery({ token, hasCode, onMade }) {
  const [code, setCode] = useState("");
  const [isAsking, setAsking] = useState(false);
  const { toast, busy, run } = useAction();
  const make = () => {
    setAsking(false);
    const request = async () =>
      setCode((await api("/api/players/me/recovery", { method: "POST", token })).code);
    run("recovery", request).then(onMade);
  };
  const file = () => `${t("recovery.file")}\n${code}\n${location.origin}/link\n`;
  const ask = {
    "data-do": "recovery",
    "aria-busy": Boolean(busy),
    onClick: () => (hasCode ? setAsking(true) : make()),
  };
  return el(
    "section.panel.recovery",
    null,
    el("h2", null, t("recovery")),
    el("p.muted", null, t("recovery.help")),
    code
      ? [
          el("p.big-code.secret", null, code),
          el("p.warning", null, t("recovery.once")),
          el(
            ".inline",
            null,
            h(ShareButton, { url: code, label: t("recovery.copy"), onlyCopy: true }),
            el("button", { onClick: () => saveFile("tilesleuth-recovery.txt", file()) }, t("recovery.save")),
          ),
        ]
      : el("button", ask, hasCode ? t("recovery.replace") : t("recovery.make")),
    isAsking &&
      h(Confirmation, {
        title: t("recovery.replace"),
        text: t("recovery.replace.text"),
        yes: t("recovery.replace"),
        close: () => setAsking(false),
        confirm: make,
      }),
    toast,
  );
}

/** @param {{ token: string }} props */
function OwnData({ token }) {
  const [isAsking, setAsking] = useState(false);
  const { toast, warn, busy, run, button } = useAction();
  const download = async () => {
    const text = await api("/api/players/me/records", { token });
    if (text) saveFile("my-games.tiles", text);
    else warn(t("profile.no_games"));
  };
  const deletePlayer = async () => {
    setAsking(false);
    if (!(await run("delete", () => api("/api/players/me", { method: "DELETE", token })))) return;
    forgetPlayer(token, true);
    remember("name", null);
    remember("puzzle_reports", null);
    redirect("/");
  };
  return el(
    "section.panel",
    null,
    el("h2", null, t("data")),
    el("button", button("download-games", download), t("data.download")),
    el(
      "button",
      { "data-do": "delete-player", "aria-busy": busy === "delete", onClick: () => setAsking(true) },
      t("data.delete"),
    ),
    isAsking &&
      h(Confirmation, {
        title: t("data.delete"),
        text: t("data.delete.text"),
        yes: t("data.delete"),
        close: () => setAsking(false),
        confirm: deletePlayer,
      }),
    toast,
  );
}

/**
 * A setting that the server keeps. Each has its own request, so that none has to wait for another's answer.
 * @param {{ token: string, name: string, field: "listed" | "takes_challenges", label: string, initial: boolean }} props
 */
function Switch({ token, name, field, label, initial }) {
  const [isOn, setOn] = useState(initial);
  const { toast, run } = useAction();
  const change = (/** @type {boolean} */ wanted) =>
    run(name, async () => {
      await api("/api/players/me/settings", { body: { [field]: wanted }, token });
      setOn(wanted);
    });
  return [checkbox(name, label, isOn, change), toast];
}

/** @param {{ token: string }} props */
function AccountSettings({ token }) {
  useTitle(t("settings"));
  const { latest: account, error, retry } = useApi("/api/players/me", { token });
  if (!account)
    return error
      ? el(".page", null, failure(error, retry))
      : el("p.only-message.loading", { role: "status" }, t("connecting"));
  return el(
    ".page.narrow.settings",
    null,
    el(".title", null, el("h1", null, t("settings")), link("a", "/me", t("profile.own"))),
    el(
      "section.panel",
      null,
      h(NameField, null),
      h(Switch, {
        token,
        name: "listed",
        field: "listed",
        label: t("settings.listed"),
        initial: account.listed,
      }),
      h(Switch, {
        token,
        name: "challenges",
        field: "takes_challenges",
        label: t("settings.challenges"),
        initial: account.takes_challenges,
      }),
    ),
    h(Devices, { token, hasRecoveryCode: account.has_recovery_code }),
    h(Recovery, { token, hasCode: account.has_recovery_code, onMade: retry }),
    h(OwnData, { token }),
  );
}

/** @param {{ otherwise: Child }} props what is shown while this browser has no player */
export function Settings({ otherwise }) {
  const token = playerToken();
  return token ? h(AccountSettings, { key: token, token }) : otherwise;
}
