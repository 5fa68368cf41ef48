import { h } from "../../../vendor/preact.js";
import { el } from "../../dom.js";
import { EmoteButton } from "../../emotes/picker.js";
import { refusalText } from "../../faults.js";
import { t } from "../../i18n.js";
import { useApi } from "../../network/requests.js";
import { LEVELS } from "../../parts/choice.js";
import { useTitle } from "../../parts/header.js";
import { rulesEditor, rulesName, rulesSummary } from "../../parts/rules.js";
import { Connecting } from "../../parts/server-notices.js";
import { link } from "../../router.js";
import { EarlierGames } from "./earlier.js";
import { InvitationPanel, inviteButton, Listing, useInvitation } from "./invitation.js";
import { NameForm } from "./name.js";
import { conflictNotice, formerSelf, hostNotice, lostSeatNotice, noticeArea } from "./notices.js";
import { PlayersPanel } from "./players.js";
import { RematchButtons } from "./rematch.js";
import { formerList, isHost, seatList } from "./seats.js";
import { TransferButton } from "./transfer.js";

/** The table before its first game, and between games. @param {Sitting & { table: TableState }} props */
export function Lobby(props) {
  const { table, held, watching, busy, send, sendName } = props;
  const { data, error } = useApi("/api/games");
  const info = data?.[table.game];
  const invitation = useInvitation(table.code);
  useTitle(`${t(`game.${table.game}`)} ${table.code}`);
  if (!info) return error ? el("p.only-message", { role: "alert" }, refusalText(error)) : h(Connecting, null);
  const [hosting, seated, betweenGames] = [isHost(table), table.you !== null, table.status === "over"];
  const [fewest, most] = [info.players[0], info.players[info.players.length - 1]];
  const hasRoom = table.seats.length < most;
  const enough = table.seats.length >= fewest;
  const keptOut = formerSelf(table, held)?.reason === "removed";
  const addBot = (/** @type {Difficulty} */ level) =>
    el(
      "button",
      { "data-do": `add-${level}`, onClick: () => send({ type: "add_bot", level }) },
      `+ ${t(`difficulty.${level}`)}`,
    );
  const players = el(
    "section.panel.players",
    null,
    el(
      ".title",
      null,
      el("h2", null, t("players")),
      el("span.muted", null, `${table.seats.length} / ${most}`),
    ),
    !watching && (seated || (hasRoom && !keptOut)) && h(NameForm, props),
    seatList(props),
    hosting &&
      hasRoom &&
      el(".setting", null, el("span", null, t("add_bot")), el(".inline.add-bots", null, LEVELS.map(addBot))),
    formerList(table, send),
    h(TransferButton, props),
  );
  const rules = el(
    "section.panel",
    null,
    el("h2", null, hosting ? t("rules") : t("titled", { title: t("rules"), name: rulesName(table) })),
    hosting
      ? rulesEditor(table, info, (change) => send({ type: "configure", ...change }))
      : rulesSummary(table, { ...table, game_rated: table.rated }),
  );
  const begin = () => {
    sendName(); // On an iPhone, tapping a button leaves the focus in the name's field.
    send({ type: "start" });
  };
  const start = { "data-do": "start", disabled: !enough || table.conflict !== null, onClick: begin };
  const action = () => {
    const isAnyAway = table.seats.some((seat) => !seat.present && !seat.ready);
    if (hosting && isAnyAway && table.rated && !betweenGames)
      return el("p.prompt", null, t("lobby.rated_away"));
    const someoneIsMissing = betweenGames && isAnyAway;
    if (hosting && !someoneIsMissing)
      return el("button.primary", start, enough ? t("start") : t("error.too_few"));
    if (seated && betweenGames) return el(".inline", null, h(RematchButtons, { table, send }));
    const text = seated || watching ? t("lobby.waiting") : hasRoom ? t("lobby.join") : t("error.full");
    return !keptOut && el("p.prompt", null, text);
  };
  const howTo = el("a", { href: `/learn/${table.game}`, target: "_blank" }, t("how_to_play"));
  return el(
    ".page.lobby",
    { "aria-busy": busy },
    el(".title", null, el("h1", null, t(`game.${table.game}`)), howTo),
    el(
      ".columns",
      null,
      players,
      !keptOut &&
        h(
          InvitationPanel,
          { code: table.code, ...invitation, isHost: hosting, hasRoom },
          hosting && h(Listing, props),
        ),
      rules,
      h(PlayersPanel, { table }),
      h(EarlierGames, { code: table.code, before: table.number + 1, own: held?.key }),
    ),
    el(
      ".dock",
      null,
      noticeArea(lostSeatNotice(table, held), hostNotice(table), conflictNotice(table)),
      hosting && !enough && !betweenGames && inviteButton(invitation.url),
      el(".lobby-action", null, action(), h(EmoteButton, props)),
      betweenGames && link("a.to-result", `/t/${table.code}`, t("next.back")),
    ),
  );
}
