// Handing a seat to another browser, and telling a spectator that this can be done.

import { useState } from "../../../vendor/hooks.js";
import { h } from "../../../vendor/preact.js";
import { el } from "../../dom.js";
import { t } from "../../i18n.js";
import { api } from "../../network/requests.js";
import { Dialog } from "../../parts/dialog.js";
import { OneTimeLink } from "../../parts/one-time-link.js";
import { LinkDeviceDialog } from "../../player/link-device.js";
import { link } from "../../router.js";
import { seatToken } from "../../seats.js";

/** A seat whose games count stays with its player, who can link the other device instead. @param {TableState} table */
const staysWithPlayer = ({ rated, origin }) => rated || origin !== "host";

/** @param {TableState} table */
export const transferLabel = (table) => (staysWithPlayer(table) ? t("link.device") : t("transfer"));

/** @param {{ table: TableState, close: () => void }} props */
export function TransferDialog({ table, close }) {
  const { code } = table;
  if (staysWithPlayer(table)) return h(LinkDeviceDialog, { table: code, close });
  const make = () =>
    api("/api/tables/{code}/transfers", { path: { code }, body: {}, token: seatToken(code, null) });
  return h(
    Dialog,
    { title: t("transfer"), close },
    el("p", null, t("transfer.help")),
    h(OneTimeLink, { make, picture: t("transfer.qr"), warning: t("transfer.private") }),
  );
}

/** A player's button for moving their seat, or a spectator's for learning how. @param {Sitting & { table: TableState }} props */
export function TransferButton({ table, held, watching }) {
  const [isOpen, setOpen] = useState(false);
  const close = () => setOpen(false);
  const onClick = () => setOpen(true);
  if (held && table.you !== null) {
    return [
      el("button.plain", { "data-do": "transfer", onClick }, transferLabel(table)),
      isOpen && h(TransferDialog, { table, close }),
    ];
  }
  if (watching || table.shared || table.seats.every((seat) => seat.bot)) return null;
  return [
    el("button.plain", { "data-do": "bring-seat", onClick }, t("bring")),
    isOpen &&
      h(
        Dialog,
        { title: t("bring"), close },
        el("p", null, t("bring.why")),
        el("p", null, staysWithPlayer(table) ? t("bring.link") : t("bring.how")),
        link("a.button", `/link?table=${table.code}`, t("link.enter")),
      ),
  ];
}
