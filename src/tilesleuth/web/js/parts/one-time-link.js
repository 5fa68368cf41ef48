// A secret link for another device, with its QR code and the time for which it works.

import { useEffect, useState } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { el } from "../dom.js";
import { t } from "../i18n.js";
import { canShare, ShareButton } from "./notice.js";
import { Countdown } from "./seat.js";
import { failure } from "./study.js";

/** The blank squares that a scanner needs on each side of a code. */
const MARGIN = 4;

/** @typedef {Api.Transfer & { code?: string }} Link `code` can be typed in its place. */

/** @param {string[]} rows of "0" and "1" @param {string} label */
function qrCode(rows, label) {
  const side = rows.length + 2 * MARGIN;
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(({ index, 0: { length } }) => `M${index} ${y}h${length}v1h-${length}z`),
  );
  return el(
    "svg.qr",
    { viewBox: `${-MARGIN} ${-MARGIN} ${side} ${side}`, role: "img", "aria-label": label },
    el("path", { d: runs.join("") }),
  );
}

/** @param {{ make: () => Promise<Link>, picture: string, warning: string }} props `picture` describes the QR code, and the time left follows `warning`. */
export function OneTimeLink({ make, picture, warning }) {
  const [links, setLinks] = useState(0);
  const [{ made, since = 0, error, isOver }, setState] = useState(
    /** @type {{ made?: Link, since?: number, error?: Refusal, isOver?: boolean }} */ ({}),
  );
  useEffect(() => {
    let timer = 0;
    setState({});
    make().then(
      (link) => {
        setState({ made: link, since: performance.now() });
        timer = setTimeout(() => setState({ isOver: true }), link.seconds * 1000);
      },
      (refusal) => setState({ error: refusal }),
    );
    return () => clearTimeout(timer);
  }, [links]);
  const renew = () => setLinks(links + 1);
  if (error) return failure(error, renew);
  if (isOver) {
    return [
      el("p.warning", { role: "alert" }, t("transfer.expired")),
      el("button.primary", { "data-do": "renew", onClick: renew }, t("transfer.renew")),
    ];
  }
  if (!made) return el("p.muted", { role: "status" }, t("connecting"));
  return [
    qrCode(made.qr, picture),
    made.code && el("p.big-code.secret", null, made.code),
    el("p.url", null, made.link),
    el(
      ".inline",
      null,
      h(ShareButton, { url: made.link, label: t("transfer.copy"), onlyCopy: true }),
      canShare() && h(ShareButton, { url: made.link, label: t("invite.link") }),
    ),
    el("p.warning", null, el("span", null, warning, " ", h(Countdown, { seconds: made.seconds, since }))),
  ];
}
