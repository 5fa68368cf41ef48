// The page behind a link that brings an entry, or the organiser's role, to this device.

import { useState } from "../../../vendor/hooks.js";
import { entryNames, noteTournament, titleOf } from "../../club/tournaments.js";
import { el } from "../../dom.js";
import { refusalText } from "../../faults.js";
import { t } from "../../i18n.js";
import { api } from "../../network/requests.js";
import { asPlayer } from "../../player/identity.js";
import { redirect } from "../../router.js";
import { proposedToken } from "../../seats.js";
import { remember } from "../../storage.js";

/** What the address offers, if anything. `entry` is null for the organiser's role. */
export function offerInAddress() {
  const found = /^#(?:entry=(\d*)\.?|organiser=)([\w-]*)/.exec(location.hash);
  return found && { entry: found[1] === undefined ? null : Number(found[1]), secret: found[2] };
}

/** @param {{ tournament: Api.TournamentState, offer: { entry: number | null, secret: string } }} props */
export function ClaimInTournament({ tournament, offer: { entry, secret } }) {
  const { code, name, game } = tournament;
  const [refusal, setRefusal] = useState(/** @type {Refusal | null} */ (null));
  const [busy, setBusy] = useState(false);
  const onward = () => redirect(`/c/${code}`);
  const claim = async () => {
    setBusy(true);
    try {
      if (entry === null) {
        const body = { secret, token: proposedToken(`${code} organiser`) };
        const { token } = await api("/api/tournaments/{code}/transfers/claim", { path: { code }, body });
        noteTournament({ code, name, game, token });
        remember("proposal", null);
      } else {
        await asPlayer((token) =>
          api("/api/tournaments/{code}/entries/claim", { path: { code }, body: { secret }, token }),
        );
        noteTournament({ code, name, game });
      }
      if (location.pathname === `/c/${code}`) onward(); // An entry's table may have taken the page away already.
    } catch (error) {
      setRefusal(/** @type {Refusal} */ (error));
      setBusy(false);
    }
  };
  const title =
    entry === null
      ? t("club.claim.role")
      : t("club.claim.entry", { name: entryNames(tournament)(entry) ?? "?" });
  return el(
    ".only-message.claim",
    null,
    el("p.muted", null, titleOf(tournament)),
    el("h1", null, title),
    refusal && el("p.warning", { role: "alert" }, refusalText(refusal)),
    refusal?.code !== "bad_link" &&
      el("button.primary", { "data-do": "claim", disabled: busy, onClick: claim }, t("club.claim")),
    el("button", { disabled: busy, onClick: onward }, t("cancel")),
  );
}
