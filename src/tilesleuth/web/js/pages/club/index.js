import { useEffect } from "../../../vendor/hooks.js";
import { h } from "../../../vendor/preact.js";
import { noteTournament, organiserToken, phaseText, titleOf, useTournament } from "../../club/tournaments.js";
import { el } from "../../dom.js";
import { refusalText } from "../../faults.js";
import { t } from "../../i18n.js";
import { useTitle } from "../../parts/header.js";
import { onlyMessage } from "../../parts/message.js";
import { useToast } from "../../parts/notice.js";
import { clockText, rulesName } from "../../parts/rules.js";
import { Connecting } from "../../parts/server-notices.js";
import { link } from "../../router.js";
import { ClaimInTournament, offerInAddress } from "./claim.js";
import { OwnEntry } from "./entry.js";
import { Organiser } from "./organiser.js";
import { Projector } from "./projector.js";
import { downloads, roundPanel, standingsPanel } from "./standings.js";

/** What players and onlookers see. @param {Api.TournamentState} tournament */
function playersView(tournament) {
  const watch = (/** @type {Api.TournamentTable} */ { code, places }) =>
    places ? link("a", `/t/${code}/replay/1`, t("replay")) : link("a", `/t/${code}?watch`, t("club.watch"));
  return el(
    ".columns",
    null,
    el(".stack", null, h(OwnEntry, { tournament }), standingsPanel(tournament)),
    el(
      ".stack",
      null,
      roundPanel(tournament, watch),
      tournament.phase === "over"
        ? downloads(tournament)
        : link("a.button", `/learn/${tournament.game}`, t("how_to_play")),
    ),
  );
}

/** Everything under a tournament's address. @param {{ code: string, isProjector: boolean }} props */
export function TournamentPage({ code, isProjector }) {
  const { socket, tournament } = useTournament(code);
  const [toast, warn] = useToast();
  useTitle(tournament ? titleOf(tournament) : t("club"));
  const hasLostRole = socket.token && socket.state?.organiser === false;
  useEffect(() => {
    // Another tab of this browser may have claimed the role, and stored its new token.
    if (!hasLostRole || !tournament || organiserToken(code) !== socket.token) return;
    noteTournament({ code, name: tournament.name, game: tournament.game, token: undefined });
    warn(t("club.role_moved"));
  }, [hasLostRole]);
  if (socket.refusal?.code === "no_tournament") return onlyMessage(refusalText(socket.refusal));
  if (!tournament) return h(Connecting, null);
  const offline = el(
    ".toasts",
    { role: "status" },
    socket.state && !socket.online && el("p.toast.offline", null, t("offline")),
  );
  if (isProjector) return [offline, h(Projector, { tournament })];
  const offer = offerInAddress();
  if (offer) return h(ClaimInTournament, { tournament, offer });
  const token = tournament.organiser ? organiserToken(code) : null;
  const facts = [t(`game.${tournament.game}`), rulesName(tournament)];
  if (tournament.clock) facts.push(clockText(tournament.clock));
  return [
    offline,
    toast,
    el(
      ".page.club",
      { "data-phase": tournament.phase, "data-round": tournament.round },
      el(
        "div",
        null,
        el("h1", null, titleOf(tournament)),
        el("p.muted", null, facts.join(" · ")),
        el("p.prompt.phase", { role: "status" }, phaseText(tournament)),
      ),
      token ? h(Organiser, { tournament, token }) : playersView(tournament),
    ),
  ];
}
