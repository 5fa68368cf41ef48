// A table that waits for one player, in place of its lobby.

import { el } from "../../dom.js";
import { t } from "../../i18n.js";
import { Names, ownName } from "../../names.js";
import { api } from "../../network/requests.js";
import { useAction } from "../../parts/action.js";
import { useTitle } from "../../parts/header.js";
import { playerName } from "../../parts/rating.js";
import { rulesName, rulesSummary } from "../../parts/rules.js";
import { isOwnPlayer, playerToken } from "../../player/identity.js";
import { go, link } from "../../router.js";
import { holdSeat, markSeat, proposedToken } from "../../seats.js";

/** @param {Sitting & { table: TableState, challenge: Api.ChallengeJson }} props `challenge` stays after it has been withdrawn */
export function ChallengePage({ table, challenge, held, leave }) {
  const { code, game, seats, host, rated, you } = table;
  const { toast, button } = useAction();
  useTitle(t("challenge"));
  const accept = async () => {
    const body = { name: ownName(), token: proposedToken(`${code} join`) };
    holdSeat(await api("/api/tables/{code}/seats", { path: { code }, body, token: playerToken() }));
  };
  const decline = async () => {
    await api("/api/tables/{code}/challenge", { method: "DELETE", path: { code }, token: playerToken() });
    go("/");
  };
  const withdraw = async () => {
    if (!(await leave())) return;
    if (held) markSeat(held, { former: "lost", left: true });
    go("/");
  };
  const rival = { name: playerName({ id: challenge.player, name: challenge.name }) };
  const home = link("a.button", "/", t("home"));
  const content = () => {
    if (!table.challenge) return [t("challenge.withdrawn"), home];
    if (challenge.declined)
      return [
        t("challenge.declined", rival),
        you === null ? home : el("button", button("withdraw", withdraw), t("close")),
      ];
    if (!isOwnPlayer(challenge.player))
      return [
        t("challenge.waiting", rival),
        [home, you !== null && el("button", button("withdraw", withdraw), t("challenge.withdraw"))],
      ];
    const sender = { name: new Names(seats, null).all[host ?? 0] };
    return [
      rated ? t("challenge.yours.rated", sender) : t("challenge.yours", sender),
      [
        el("button", button("decline", decline), t("challenge.decline")),
        el("button.primary", button("join", accept), t("challenge.accept")),
      ],
    ];
  };
  const [text, buttons] = content();
  return el(
    ".page.narrow.challenge",
    null,
    el("h1", null, t(`game.${game}`)),
    el("section.panel", null, el("p.prompt", { role: "status" }, text), el(".inline", null, buttons)),
    el(
      "section.panel",
      null,
      el("h2", null, t("titled", { title: t("rules"), name: rulesName(table) })),
      rulesSummary(table, table),
    ),
    toast,
  );
}
