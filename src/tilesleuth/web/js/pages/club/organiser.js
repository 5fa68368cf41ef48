// The organiser's page. It shows nothing that a spectator could not see.

import { useEffect, useState } from "../../../vendor/hooks.js";
import { h } from "../../../vendor/preact.js";
import { entryNames, ownStanding } from "../../club/tournaments.js";
import { checkbox, el, iconButton } from "../../dom.js";
import { t } from "../../i18n.js";
import { api, useApi } from "../../network/requests.js";
import { useAction } from "../../parts/action.js";
import { Dialog } from "../../parts/dialog.js";
import { invitationPanel } from "../../parts/invitation.js";
import { OneTimeLink } from "../../parts/one-time-link.js";
import { failure } from "../../parts/study.js";
import { EntryDialog, LatecomerDialog, PlacesDialog } from "./dialogs.js";
import { OwnEntry } from "./entry.js";
import { downloads, roundPanel, standingsPanel, tableList } from "./standings.js";

const MOST_ROUNDS = 20;

/** @typedef {{ entry: number } | { table: Api.TournamentTable } | "latecomer" | "role" | null} OpenBox */

/** @param {{ code: string, children?: Child }} props */
function InvitationPanel({ code, children }) {
  const invitation = useApi("/api/tournaments/{code}/invitation", { path: { code } }).data;
  return invitationPanel(
    {
      title: t("club.invite"),
      qr: `/api/tournaments/${code}/invitation.svg`,
      codeLabel: t("club.code"),
      code,
      url: invitation?.link ?? `${location.origin}/c/${code}`,
      button: el("a.button", { href: `/c/${code}/screen`, target: "_blank" }, t("club.projector")),
    },
    invitation?.local_only && el("p.warning.wide", null, t("invite.local")),
    el(".wide.stack", null, children),
  );
}

/** @param {{ tournament: Api.TournamentState, actions: (table: Api.TournamentTable) => Child }} props */
function EarlierRounds({ tournament, actions }) {
  const { code, round, standings } = tournament;
  const [isOpen, setOpen] = useState(false);
  const { latest, error, retry } = useApi(isOpen ? "/api/tournaments/{code}/tables" : null, {
    path: { code },
  });
  useEffect(() => void (isOpen && retry()), [standings]);
  const rounds = Array.from({ length: round - 1 }, (_, index) => round - 1 - index);
  const ofRound = (/** @type {number} */ number) => [
    el("h3", null, t("club.round", { round: number })),
    tableList(
      latest?.tables.filter((table) => table.round === number) ?? [],
      entryNames(tournament),
      actions,
    ),
  ];
  const onToggle = (/** @type {Event} */ event) =>
    setOpen(/** @type {HTMLDetailsElement} */ (event.currentTarget).open);
  return el(
    "details.earlier-rounds",
    { onToggle },
    el("summary", null, t("club.earlier")),
    error ? failure(error, retry) : latest && rounds.map(ofRound),
  );
}

/** @param {{ tournament: Api.TournamentState, token: string }} props */
export function Organiser({ tournament, token }) {
  const { code, phase, round, rounds, paused, open, standings } = tournament;
  const { toast, run, button } = useAction();
  const [box, openBox] = useState(/** @type {OpenBox} */ (null));
  const configure = (/** @type {Api.TournamentSettings} */ body) =>
    api("/api/tournaments/{code}/settings", { path: { code }, body, token });
  const start = () =>
    api("/api/tournaments/{code}/rounds", { path: { code }, body: { round: round + 1 }, token });
  const ready = standings.filter(({ status, id }) => status === "in" && id).length;
  const mainAction = () => {
    if (phase === "playing")
      return el(
        "button",
        button("pause", () => configure({ paused: !paused })),
        paused ? t("club.resume") : t("club.pause"),
      );
    if (phase === "over") return downloads(tournament);
    const label = ready < 2 ? t("club.too_few") : t("club.start", { round: round + 1, count: ready });
    return el("button.primary", { ...button("start-round", start), disabled: ready < 2 }, label);
  };
  const tableActions = (/** @type {Api.TournamentTable} */ table) => [
    el("a", { href: `/t/${table.code}?watch`, target: "_blank" }, t("club.watch")),
    el(
      "button.plain",
      { "data-do": "places", onClick: () => openBox({ table }) },
      table.places ? t("club.correct") : t("club.settle"),
    ),
  ];
  const entryAction = (/** @type {Api.StandingJson} */ { entry }) =>
    iconButton("pencil", t("club.edit", { name: entryNames(tournament)(entry) }), {
      "data-entry": entry,
      onClick: () => openBox({ entry }),
    });
  const props = { tournament, token, close: () => openBox(null) };
  const dialog = () => {
    if (box === "latecomer") return h(LatecomerDialog, props);
    if (box !== "role")
      return (
        box && ("entry" in box ? h(EntryDialog, { ...props, ...box }) : h(PlacesDialog, { ...props, ...box }))
      );
    const make = () => api("/api/tournaments/{code}/transfers", { method: "POST", path: { code }, token });
    const link = h(OneTimeLink, { make, picture: t("club.link.qr"), warning: t("club.link.private") });
    return h(
      Dialog,
      { title: t("club.move_role"), close: props.close },
      el("p", null, t("club.move_role.help")),
      link,
    );
  };
  const invitation =
    round < rounds &&
    h(
      InvitationPanel,
      { code },
      checkbox("open", t("club.open"), open, (isOpen) => run("open", () => configure({ open: isOpen }))),
      el("button", { "data-do": "latecomer", onClick: () => openBox("latecomer") }, t("club.latecomer")),
    );
  const more = el(
    "section.panel",
    null,
    el("h2", null, t("settings")),
    el(
      ".inline",
      null,
      rounds < MOST_ROUNDS &&
        el(
          "button",
          button("more-rounds", () => configure({ rounds: rounds + 1 })),
          t("club.more_rounds"),
        ),
      rounds > Math.max(1, round) &&
        el(
          "button",
          button("fewer-rounds", () => configure({ rounds: rounds - 1 })),
          t("club.fewer_rounds"),
        ),
    ),
    phase !== "over" && downloads(tournament),
    round >= rounds && el("a.button", { href: `/c/${code}/screen`, target: "_blank" }, t("club.projector")),
    el("button", { "data-do": "move-role", onClick: () => openBox("role") }, t("club.move_role")),
    !ownStanding(tournament) &&
      round < rounds &&
      el("details", null, el("summary", null, t("club.play_too")), h(OwnEntry, { tournament })),
  );
  return [
    el(".main-action", null, mainAction()),
    el(
      ".columns",
      null,
      el(
        ".stack",
        null,
        ownStanding(tournament) && h(OwnEntry, { tournament }),
        round === 0 && invitation,
        roundPanel(
          tournament,
          tableActions,
          round > 1 && h(EarlierRounds, { tournament, actions: tableActions }),
        ),
      ),
      el(".stack", null, standingsPanel(tournament, entryAction), round > 0 && invitation, more),
    ),
    dialog(),
    toast,
  ];
}
