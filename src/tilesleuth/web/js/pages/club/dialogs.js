// The organiser's boxes for one entry, for a latecomer, and for one table's places.

import { useState } from "../../../vendor/hooks.js";
import { h } from "../../../vendor/preact.js";
import { entryNames } from "../../club/tournaments.js";
import { el, fieldValue, setting } from "../../dom.js";
import { t } from "../../i18n.js";
import { MAX_NAME, sendableName } from "../../names.js";
import { api } from "../../network/requests.js";
import { useAction } from "../../parts/action.js";
import { Dialog } from "../../parts/dialog.js";
import { OneTimeLink } from "../../parts/one-time-link.js";

/** @typedef {{ tournament: Api.TournamentState, token: string, close: () => void }} Props */

/** @param {{ name: string, label: string, isBusy: boolean, save: (name: string) => void }} props */
function NameForm({ name, label, isBusy, save }) {
  const [typed, setTyped] = useState(name);
  const onSubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    save(sendableName(typed));
  };
  const onInput = (/** @type {Event} */ event) => setTyped(fieldValue(event));
  const field = {
    id: "entry-name",
    value: typed,
    maxLength: MAX_NAME,
    autocomplete: "off",
    "aria-label": t("club.player"),
    onInput,
  };
  const submit = {
    type: "submit",
    "data-do": "save-name",
    "aria-busy": isBusy,
    disabled: !sendableName(typed),
  };
  return el("form.inline", { onSubmit }, el("input", field), el("button", submit, label));
}

/** @param {Props & { entry: number }} props */
function entryLink({ tournament: { code }, token, entry }) {
  const make = () =>
    api("/api/tournaments/{code}/entries/{entry}/transfers", {
      method: "POST",
      path: { code, entry },
      token,
    });
  return [
    el("p", null, t("club.hand_over.help")),
    h(OneTimeLink, { make, picture: t("club.link.qr"), warning: t("club.link.private") }),
  ];
}

/** @param {Props & { entry: number }} props */
export function EntryDialog(props) {
  const { tournament, token, entry, close } = props;
  const [page, open] = useState(/** @type {"menu" | "link" | "withdraw"} */ ("menu"));
  const { toast, busy, run } = useAction();
  const standing = tournament.standings.find((one) => one.entry === entry);
  const [formerPlayer] = useState(standing?.id);
  if (!standing) return null;
  const change = async (/** @type {Api.EntryChange} */ body) => {
    const request = () =>
      api("/api/tournaments/{code}/entries/{entry}", { path: { code: tournament.code, entry }, body, token });
    if (await run("change", request)) close();
  };
  const pages = {
    link: () =>
      standing.id && standing.id !== formerPlayer
        ? el("p", { role: "status" }, t("club.hand_over.done"))
        : entryLink(props),
    withdraw: () => [
      el("p", null, t("club.withdraw.text")),
      el(
        "button.danger",
        { "data-do": "confirm", onClick: () => change({ withdrawn: true }) },
        t("club.withdraw"),
      ),
    ],
    menu: () => [
      h(NameForm, {
        name: standing.name,
        label: t("club.rename"),
        isBusy: Boolean(busy),
        save: (name) => change({ name }),
      }),
      el("button", { "data-do": "hand-over", onClick: () => open("link") }, t("club.hand_over")),
      standing.status === "in"
        ? el("button", { "data-do": "withdraw", onClick: () => open("withdraw") }, t("club.withdraw"))
        : el(
            "button",
            { "data-do": "take-back", onClick: () => change({ withdrawn: false }) },
            t("club.take_back"),
          ),
    ],
  };
  return h(Dialog, { title: entryNames(tournament)(entry), close }, pages[page](), toast);
}

/** @param {Props} props */
export function LatecomerDialog(props) {
  const { tournament, token, close } = props;
  const [entry, setEntry] = useState(/** @type {number | null} */ (null));
  const { toast, busy, run } = useAction();
  const add = (/** @type {string} */ name) =>
    run("add", async () => {
      const added = await api("/api/tournaments/{code}/latecomers", {
        path: { code: tournament.code },
        body: { name },
        token,
      });
      setEntry(added.entry);
    });
  const form = () => [
    el("p", null, t("club.latecomer.help")),
    h(NameForm, { name: "", label: t("club.add"), isBusy: Boolean(busy), save: add }),
  ];
  const isClaimed = tournament.standings.some((one) => one.entry === entry && one.id);
  const content =
    entry === null
      ? form()
      : isClaimed
        ? el("p", { role: "status" }, t("club.latecomer.in"))
        : entryLink({ ...props, entry });
  return h(Dialog, { title: t("club.latecomer"), close }, content, toast);
}

/** @param {Props & { table: Api.TournamentTable }} props */
export function PlacesDialog({ tournament, token, table, close }) {
  const { entries, corrected } = table;
  const [places, setPlaces] = useState(table.places ?? entries.map(() => 1));
  const { toast, button } = useAction();
  const nameOf = entryNames(tournament);
  const send = (/** @type {number[] | null} */ given) => async () => {
    await api("/api/tournaments/{code}/tables/{table}/places", {
      path: { code: tournament.code, table: table.code },
      body: { places: given },
      token,
    });
    close();
  };
  const choices = entries.map(
    (_, index) => /** @type {[number, Child]} */ ([index + 1, t(`place.${index + 1}`)]),
  );
  // The game may have ended by itself while this box was open.
  const hasEnded = !table.places && !tournament.tables.some((one) => one.code === table.code && !one.places);
  return h(
    Dialog,
    {
      title: `${t("club.round", { round: table.round })} · ${t("club.table", { number: table.number })}`,
      close,
    },
    hasEnded
      ? el("p.warning", { role: "alert" }, t("club.settle.ended"))
      : el("p.muted", null, table.places ? t("club.correct.help") : t("club.settle.help")),
    entries.map((entry, seat) =>
      setting(nameOf(entry), choices, places[seat], (place) =>
        setPlaces(places.map((old, other) => (other === seat ? place : old))),
      ),
    ),
    el("button.primary", button("save-places", send(places)), t("club.places.save")),
    corrected && !table.aborted && el("button", button("undo-places", send(null)), t("club.places.undo")),
    toast,
  );
}
