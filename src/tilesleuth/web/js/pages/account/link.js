// The page on which a code makes this device one of a player's.

import { useState } from "../../../vendor/hooks.js";
import { el, fieldValue } from "../../dom.js";
import { refusalText } from "../../faults.js";
import { t } from "../../i18n.js";
import { api } from "../../network/requests.js";
import { useTitle } from "../../parts/header.js";
import { becomePlayer, newDevice, playerToken, storedPlayer } from "../../player/identity.js";
import { queryValue, redirect } from "../../router.js";
import { remember } from "../../storage.js";

export function LinkThisDevice() {
  useTitle(t("link.title"));
  const [typed, setTyped] = useState(
    /** @type {string} */ (history.state?.typedCode ?? location.hash.slice(1)),
  );
  const [refusal, setRefusal] = useState(/** @type {Refusal | null} */ (null));
  const [busy, setBusy] = useState(false);
  const onSubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (busy) return;
    setBusy(true);
    history.replaceState({ typedCode: typed }, "");
    const code = typed.slice(typed.lastIndexOf("#") + 1).slice(0, 60); // A whole link may have been pasted.
    try {
      const access = await api("/api/players/links", {
        body: { code, ...newDevice() },
        token: playerToken(),
      });
      // Unless the player has no name, theirs must replace this browser's first, or this one would be sent as a change.
      const { name } = await api("/api/players/me", { token: access.token });
      if (access.id !== storedPlayer()?.id) {
        if (name) remember("name", name);
        becomePlayer(access, name);
      }
      const table = queryValue("table");
      redirect(/^\w{6}$/.test(table) ? `/t/${table}` : "/me");
    } catch (error) {
      setRefusal(/** @type {Refusal} */ (error));
      setBusy(false);
    }
  };
  const onInput = (/** @type {Event} */ event) => {
    setTyped(fieldValue(event));
    setRefusal(null);
  };
  const field = {
    id: "code",
    value: typed,
    onInput,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: false,
  };
  const problem = refusal && (refusal.code === "too_fast" ? t("link.too_many") : refusalText(refusal));
  return el(
    "form.page.narrow",
    { onSubmit },
    el("h1", null, t("link.title")),
    el("p", null, t("link.where")),
    el("label.field", null, t("link.code"), el("input.code", field)),
    el("div", { role: "alert" }, problem && el("p.warning", null, problem)),
    el(
      "button.primary",
      { type: "submit", "data-do": "link", "aria-busy": busy, disabled: !typed.trim() },
      t("link.title"),
    ),
    el("p.muted", null, t("link.merges")),
  );
}
