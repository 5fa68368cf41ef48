// Handing a seat to another browser, and telling a spectator that this can be done.

import { useEffect, useMemo, useState } from "../../../vendor/hooks.js";
import { h } from "../../../vendor/preact.js";
import { el } from "../../dom.js";
import { refusalText } from "../../faults.js";
import { t } from "../../i18n.js";
import { useApi } from "../../network/requests.js";
import { Dialog } from "../../parts/dialog.js";
import { canShare, ShareButton } from "../../parts/notice.js";
import { Countdown } from "../../parts/seat.js";

/** The blank squares that a scanner needs on each side of a code. */
const MARGIN = 4;

/** @param {string[]} rows of "0" and "1" */
function qrCode(rows) {
  const side = rows.length + 2 * MARGIN;
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(({ index, 0: { length } }) => `M${index} ${y}h${length}v1h-${length}z`),
  );
  return el(
    "svg.qr",
    { viewBox: `${-MARGIN} ${-MARGIN} ${side} ${side}`, role: "img", "aria-label": t("transfer.qr") },
    el("path", { d: runs.join("") }),
  );
}

/** @param {{ held: Api.HeldSeat, renew: () => void }} props */
function TransferLink({ held: { code, token }, renew }) {
  const { data, error } = useApi("/api/tables/{code}/transfers", { path: { code }, body: {}, token });
  const since = useMemo(() => performance.now(), [data]);
  const [expired, setExpired] = useState(false);
  useEffect(() => {
    if (!data) return;
    const timer = setTimeout(() => setExpired(true), data.seconds * 1000);
    return () => clearTimeout(timer);
  }, [data]);
  if (error) return el("p.warning", { role: "alert" }, refusalText(error));
  if (!data) return el("p.muted", { role: "status" }, t("connecting"));
  if (expired) {
    return [
      el("p.warning", { role: "alert" }, t("transfer.expired")),
      el("button.primary", { "data-do": "renew", onClick: renew }, t("transfer.renew")),
    ];
  }
  return [
    qrCode(data.qr),
    el("p.url", null, data.link),
    el(
      ".inline",
      null,
      h(ShareButton, { url: data.link, label: t("transfer.copy"), onlyCopy: true }),
      canShare() && h(ShareButton, { url: data.link, label: t("invite.link") }),
    ),
    el(
      "p.warning",
      null,
      el("span", null, t("transfer.private"), " ", h(Countdown, { seconds: data.seconds, since })),
    ),
  ];
}

/** @param {{ held: Api.HeldSeat, close: () => void }} props */
export function TransferDialog({ held, close }) {
  const [links, setLinks] = useState(0);
  return h(
    Dialog,
    { title: t("transfer"), close },
    el("p", null, t("transfer.help")),
    h(TransferLink, { key: links, held, renew: () => setLinks(links + 1) }),
  );
}

/** A player's button for moving their seat, or a spectator's for learning how. @param {Sitting & { table: TableState }} props */
export function TransferButton({ table, held, watching }) {
  const [isOpen, setOpen] = useState(false);
  const close = () => setOpen(false);
  const onClick = () => setOpen(true);
  if (held && table.you !== null) {
    return [
      el("button.plain", { "data-do": "transfer", onClick }, t("transfer")),
      isOpen && h(TransferDialog, { held, close }),
    ];
  }
  if (watching || table.shared || table.seats.every((seat) => seat.bot)) return null;
  return [
    el("button.plain", { "data-do": "bring-seat", onClick }, t("bring")),
    isOpen &&
      h(Dialog, { title: t("bring"), close }, el("p", null, t("bring.why")), el("p", null, t("bring.how"))),
  ];
}
