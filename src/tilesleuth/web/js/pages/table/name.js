import { useState } from "../../../vendor/hooks.js";
import { el, fieldValue } from "../../dom.js";
import { refusalText } from "../../faults.js";
import { t } from "../../i18n.js";
import { MAX_NAME, ownName, sendableName } from "../../names.js";
import { api } from "../../network/requests.js";
import { asPlayer } from "../../player/identity.js";
import { holdSeat, proposedToken } from "../../seats.js";
import { remember } from "../../storage.js";
import { formerSelf } from "./notices.js";
import { noteTypedName, typedName } from "./typed-name.js";

/** The form that takes a seat, or renames the viewer's seat. @param {Sitting & { table: TableState }} props */
export function NameForm({ table, held, sendName, warn }) {
  const { code } = table;
  const own = table.you === null ? null : table.seats[table.you];
  const former = formerSelf(table, held);
  const [typed, setTyped] = useState(typedName(code)?.name);
  const name = typed ?? (own ?? former)?.name ?? ownName();
  const [joining, setJoining] = useState(false);
  const onSubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    remember("name", sendableName(name));
    sendName();
    if (own || joining) return;
    setJoining(true);
    if (typedName(code)) noteTypedName(table, name);
    try {
      // The server knows a former member by their token, and gives them their score back or keeps them out.
      const token = held?.token || proposedToken(`${code} join`);
      const body = { name: sendableName(name), token };
      holdSeat(
        await asPlayer((player) => api("/api/tables/{code}/seats", { path: { code }, body, token: player })),
      );
    } catch (error) {
      warn(refusalText(/** @type {Refusal} */ (error)));
    }
    setJoining(false);
  };
  const onInput = (/** @type {Event} */ event) => {
    const text = fieldValue(event); // It includes what an input method is still composing.
    setTyped(text);
    remember("name", sendableName(text));
    if (own || joining) noteTypedName(table, text);
  };
  const join = { type: "submit", "data-do": "join", "aria-busy": joining };
  return el(
    "form.setting",
    { onSubmit },
    el("label", { for: "name" }, t("your_name")),
    el(
      ".inline",
      null,
      el("input", {
        id: "name",
        value: name,
        maxLength: MAX_NAME,
        autocomplete: "nickname",
        onInput,
        onBlur: sendName,
      }),
      !own && el("button.primary", join, former ? t("join.again") : t("join")),
    ),
  );
}
