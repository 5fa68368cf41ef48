import { refusalText } from "../../faults.js";
import { t } from "../../i18n.js";
import { Names } from "../../names.js";
import { api } from "../../network/requests.js";
import { playerName } from "../../parts/rating.js";
import { isOwnPlayer, playerToken } from "../../player/identity.js";
import { go } from "../../router.js";
import { button, notice } from "./notices.js";

/** For whom a table waits, or that they have declined. The one who is challenged can decline here. @param {Sitting & { table: TableState }} props */
export function challengeNotice({ table: { code, challenge, seats, host, rated }, warn }) {
  if (!challenge) return null;
  const name = playerName({ id: challenge.player, name: challenge.name });
  if (challenge.declined) return notice("challenge", t("challenge.declined", { name }));
  if (!isOwnPlayer(challenge.player)) return notice("challenge", t("challenge.waiting", { name }));
  const decline = () =>
    api("/api/tables/{code}/challenge", { method: "DELETE", path: { code }, token: playerToken() }).then(
      () => go("/"),
      (refusal) => warn(refusalText(refusal)),
    );
  const from = { name: new Names(seats, null).all[host ?? 0] };
  const text = rated ? t("challenge.yours.rated", from) : t("challenge.yours", from);
  return notice("challenge", text, button("decline", t("challenge.decline"), decline));
}
