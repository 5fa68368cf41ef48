import { h } from "../../vendor/preact.js";
import { el } from "../dom.js";
import { t } from "../i18n.js";
import { ShareButton } from "./notice.js";

/**
 * The ways into a table or a tournament: its QR code, its code and its link.
 * @param {{ title: string, qr: string, codeLabel: string, code: string, url: string, button: Child }} invitation
 *   `qr` is the picture's address, and `button` stands beside the one that shares the link
 * @param {...Child} children
 */
export const invitationPanel = ({ title, qr, codeLabel, code, url, button }, ...children) =>
  el(
    "section.panel.invitation",
    null,
    el("h2", null, title),
    el("img.qr", { src: qr, alt: t("invite.qr"), width: 132, height: 132 }),
    el("div", null, el("p.muted", null, codeLabel), el("p.big-code", null, code), el("p.url", null, url)),
    el(".inline", null, h(ShareButton, { url, label: t("invite.link") }), button),
    ...children,
  );
