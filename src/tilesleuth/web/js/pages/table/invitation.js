import { h } from "../../../vendor/preact.js";
import { checkbox, el } from "../../dom.js";
import { t } from "../../i18n.js";
import { useApi } from "../../network/requests.js";
import { useServerInfo } from "../../network/server-info.js";
import { invitationPanel } from "../../parts/invitation.js";
import { ShareButton } from "../../parts/notice.js";

/** @param {string} code */
export function useInvitation(code) {
  const invitation = useApi("/api/tables/{code}/invitation", { path: { code } }).data;
  return { url: invitation?.link ?? `${location.origin}/t/${code}`, isLocal: invitation?.local_only };
}

/** For the dock of a host who is alone. On a phone, the panel's own button is below the screen. @param {string} url */
export const inviteButton = (url) =>
  el(".inline.invite-friend", null, h(ShareButton, { url, label: t("invite.friend") }));

/** @param {{ code: string, url: string, isLocal?: boolean, isHost: boolean, hasRoom: boolean, children?: Child }} props */
export function InvitationPanel({ code, url, isLocal, isHost, hasRoom, children }) {
  return invitationPanel(
    {
      title: t("invite"),
      qr: `/api/tables/${code}/invitation.svg`,
      codeLabel: t("invite.code"),
      code,
      url,
      button: h(ShareButton, { url: `${url}?watch`, label: t("invite.watch") }),
    },
    !hasRoom && el("p.muted.wide", null, t("invite.full")),
    isHost && isLocal && el("p.muted.wide", null, t("invite.local")),
    children,
  );
}

/** The host's switch that lists a table for strangers. @param {Sitting & { table: TableState }} props */
export function Listing({ table, send }) {
  const isOffered = useServerInfo()?.strangers && table.you !== null && table.seats[table.you].player;
  const change = (/** @type {boolean} */ isPublic) => send({ type: "configure", public: isPublic });
  return isOffered ? el(".wide", null, checkbox("public", t("invite.public"), table.public, change)) : null;
}

/** On a large screen, a spectator's page shows the room how to watch on their own phones. @param {{ code: string }} props */
export const WatchInvitation = ({ code }) =>
  el(
    "section.panel.invitation.watch-invitation",
    null,
    el("img.qr", {
      src: `/api/tables/${code}/invitation.svg`,
      alt: t("invite.qr"),
      width: 104,
      height: 104,
      loading: "lazy",
    }),
    el("div", null, el("p.muted", null, t("invite.code")), el("p.big-code", null, code)),
  );
