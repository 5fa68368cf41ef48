// The page behind a link that moves a seat into this browser.

import { useEffect, useState } from "../../../vendor/hooks.js";
import { el } from "../../dom.js";
import { refusalText } from "../../faults.js";
import { t } from "../../i18n.js";
import { Names } from "../../names.js";
import { api } from "../../network/requests.js";
import { useTitle } from "../../parts/header.js";
import { playerToken } from "../../player/identity.js";
import { redirect } from "../../router.js";
import { holdSeat, proposedToken } from "../../seats.js";

/** The seat that the address offers, if it offers one. A link that was cut short has an empty secret. */
export function offeredSeat() {
  const found = /^#seat=(\d*)\.?([\w-]*)/.exec(location.hash);
  return found && { key: Number(found[1]), secret: found[2] };
}

/** @param {Sitting & { table: TableState, offer: { key: number, secret: string } }} props */
export function Claim({ table, offer: { key, secret }, leave }) {
  const [refusal, setRefusal] = useState(/** @type {Refusal | null} */ (null));
  const [busy, setBusy] = useState(false);
  const { code, you, seats } = table;
  const names = new Names(seats, you).all;
  const seat = seats.findIndex((member) => member.key === key && !member.bot);
  const toTable = () => redirect(`/t/${code}`);
  const isDead = seat < 0 || !secret || ["bad_link", "malformed"].includes(refusal?.code ?? "");
  useTitle(t("claim"));
  useEffect(() => {
    if (refusal && isDead) history.replaceState(null, "", `/t/${code}#seat=`);
  }, [refusal]);

  const claim = async () => {
    setBusy(true);
    try {
      const body = { secret, token: proposedToken(`${code} claim ${key}`) };
      const held = await api("/api/tables/{code}/transfers/claim", {
        path: { code },
        body,
        token: playerToken(),
      });
      await leave(); // A browser holds one seat at a table, and nobody could use the other one.
      holdSeat(held);
      toTable();
    } catch (error) {
      setRefusal(/** @type {Refusal} */ (error));
      setBusy(false);
    }
  };
  const page = (/** @type {string} */ title, /** @type {Child[]} */ ...rest) =>
    el(
      ".only-message.claim",
      null,
      el("h1", null, title),
      rest,
      el("button", { "data-do": "to-table", disabled: busy, onClick: toTable }, t("claim.to_table")),
    );
  if (seat === you) return page(t("claim.here"), el("p", null, t("claim.here.help")));
  if (isDead) return page(t("error.bad_link"), el("p", null, t("claim.dead.help")));
  const title = t("claim.title", { name: names[seat], game: t(`game.${table.game}`) });
  if (you !== null && table.status === "playing")
    return page(title, el("p.warning", null, t("claim.other.playing", { name: names[you] })));
  return page(
    title,
    el("p", null, t("claim.help")),
    you !== null && el("p.warning", null, t("claim.other", { name: names[you] })),
    refusal && el("p.warning", { role: "alert" }, refusalText(refusal)),
    el("button.primary", { "data-do": "claim", disabled: busy, onClick: claim }, t("claim")),
  );
}
