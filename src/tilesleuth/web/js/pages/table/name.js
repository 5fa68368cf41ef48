import { useState } from "../../../vendor/hooks.js";
import { el, fieldValue } from "../../dom.js";
import { refusalText, t } from "../../i18n.js";
import { api } from "../../requests.js";
import { holdSeat, proposedToken, recall, remember } from "../../storage.js";
import { formerSelf } from "./notices.js";

/** The form that takes a seat, or renames the viewer's seat. @param {Sitting & { table: TableState }} props */
export function NameForm({ table, held, send, warn, onSeated }) {
  const { code } = table;
  const own = table.you === null ? null : table.seats[table.you];
  const former = formerSelf(table, held);
  const [name, setName] = useState((own ?? former)?.name ?? recall("name", ""));
  const [joining, setJoining] = useState(false);
  const rename = () => {
    remember("name", name.trim());
    if (own && own.name !== name.trim()) send({ type: "rename", name });
  };
  const onSubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    rename();
    if (own || joining) return;
    setJoining(true);
    try {
      // The server knows a former member by their token, and gives them their score back or keeps them out.
      const token = held?.token ?? proposedToken(`${code} join`);
      holdSeat(await api("/api/tables/{code}/seats", { path: { code }, body: { name, token } }));
      onSeated();
    } catch (error) {
      warn(refusalText(/** @type {Refusal} */ (error)));
    }
    setJoining(false);
  };
  const onInput = (/** @type {Event} */ event) => setName(fieldValue(event));
  const join = { type: "submit", "data-do": "join" };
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
        maxLength: 24,
        autocomplete: "nickname",
        onInput,
        onBlur: rename,
      }),
      !own && el("button.primary", join, former ? t("join.again") : t("join")),
    ),
  );
}
