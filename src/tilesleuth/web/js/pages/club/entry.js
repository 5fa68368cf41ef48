// A player's own part in a tournament: entering it, waiting for a round, and leaving.

import { useState } from "../../../vendor/hooks.js";
import { h } from "../../../vendor/preact.js";
import { forfeitText, standingText } from "../../club/at-table.js";
import { entryNames, noteTournament, ownStanding, useAwakeScreen } from "../../club/tournaments.js";
import { el } from "../../dom.js";
import { t } from "../../i18n.js";
import { ownName } from "../../names.js";
import { api } from "../../network/requests.js";
import { useAction } from "../../parts/action.js";
import { Confirmation } from "../../parts/dialog.js";
import { NameField } from "../../parts/name-field.js";
import { asPlayer, playerToken } from "../../player/identity.js";
import { link } from "../../router.js";
import { prepareSound } from "../../sound/output.js";

/** What comes next for a player who is in. @param {Api.TournamentState} tournament @param {number} entry */
function nextStep({ phase, tables, bye, round, rounds }, entry) {
  const table = tables.find(({ entries, places }) => !places && entries.includes(entry));
  if (table)
    return link("a.button.primary", `/t/${table.code}`, t("club.to_table", { number: table.number }));
  return [
    phase === "playing" && bye === entry && el("p", null, t("club.your_bye")),
    round < rounds && el("p.muted", null, t("club.stay")),
  ];
}

/** @param {{ tournament: Api.TournamentState }} props */
export function OwnEntry({ tournament }) {
  const { code, name, game, phase, open, round, rounds } = tournament;
  const own = ownStanding(tournament);
  const { toast, warn, busy, run } = useAction();
  const [isLeaving, setLeaving] = useState(false);
  useAwakeScreen(own?.status === "in" && phase !== "over");
  const enter = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (!own && !ownName()) return warn(t("club.name_needed"));
    prepareSound();
    run("enter", async () => {
      await asPlayer((token) =>
        api("/api/tournaments/{code}/entries", { path: { code }, body: { name: ownName() }, token }),
      );
      noteTournament({ code, name, game });
    });
  };
  const leave = () => {
    setLeaving(false);
    run("leave", () =>
      api("/api/tournaments/{code}/entries/me", { method: "DELETE", path: { code }, token: playerToken() }),
    );
  };
  const submit = (/** @type {string} */ label) =>
    el("button.primary", { type: "submit", "data-do": "enter", "aria-busy": busy === "enter" }, label);
  const content = () => {
    if (!own && round >= rounds) return phase === "playing" && el("p", null, t("club.last_round"));
    if (!own && !open) return el("p", null, t("error.entries_closed"));
    if (!own)
      return [h(NameField, null), submit(t("club.enter")), round > 0 && el("p.muted", null, t("club.late"))];
    return [
      el("h2", null, t("club.you_are", { name: entryNames(tournament)(own.entry) })),
      el(
        "p",
        { role: "status" },
        [forfeitText(tournament), standingText(tournament)].filter(Boolean).join(" "),
      ),
      own.status === "withdrawn" && el("p", null, t("error.withdrawn")),
      own.status === "left" && round < rounds && [el("p", null, t("club.left")), submit(t("club.return"))],
      own.status === "in" && nextStep(tournament, own.entry),
      own.status === "in" &&
        phase !== "over" &&
        el("button.plain", { "data-do": "leave", onClick: () => setLeaving(true) }, t("club.leave")),
    ];
  };
  const shown = content();
  return [
    shown && el("form.panel.own-entry", { onSubmit: enter }, shown),
    isLeaving &&
      h(Confirmation, {
        title: t("club.leave"),
        text: t("club.leave.text"),
        yes: t("club.leave"),
        close: () => setLeaving(false),
        confirm: leave,
      }),
    toast,
  ];
}
