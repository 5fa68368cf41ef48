import { useState } from "../../../vendor/hooks.js";
import { h } from "../../../vendor/preact.js";
import { el, fieldValue, iconButton } from "../../dom.js";
import { refusalText, t } from "../../i18n.js";
import { Names } from "../../names.js";
import { useTitle } from "../../parts/header.js";
import { ShareButton } from "../../parts/notice.js";
import { rulesEditor, rulesName, rulesSummary } from "../../parts/rules.js";
import { badge } from "../../parts/seat.js";
import { LEVELS } from "../../parts/start.js";
import { api, useApi } from "../../requests.js";
import { go } from "../../router.js";
import { dropSeat, heldSeats, holdSeat, recall, remember } from "../../storage.js";

/** @param {{ code: string, isHost: boolean }} props */
function InvitationPanel({ code, isHost }) {
  const invitation = useApi("/api/tables/{code}/invitation", { path: { code } }).data;
  const url = invitation?.link ?? `${location.origin}/t/${code}`;
  return el(
    "section.panel.invitation",
    null,
    el("h2", null, t("invite")),
    el("img.qr", { src: `/api/tables/${code}/invitation.svg`, alt: t("invite.qr"), width: 132, height: 132 }),
    el(
      "div",
      null,
      el("p.muted", null, t("invite.code")),
      el("p.big-code", null, code),
      el("p.url", null, url),
    ),
    el(
      ".inline",
      null,
      h(ShareButton, { url, label: t("invite.link") }),
      h(ShareButton, { url: `${url}?watch`, label: t("invite.watch") }),
    ),
    isHost && invitation?.local_only && el("p.muted.wide", null, t("invite.local")),
  );
}

/** The form that takes a seat, or renames the viewer's seat. @param {Parameters<typeof Lobby>[0]} props */
function NameForm({ table, send, warn, onSeated }) {
  const own = table.you === null ? null : table.seats[table.you];
  const [name, setName] = useState(own?.name ?? recall("name", ""));
  const [joining, setJoining] = useState(false);
  // The page chooses the token, so that trying again after a lost answer gets the same seat.
  const [token] = useState(() =>
    Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(16).padStart(8, "0")).join(
      "",
    ),
  );
  const rename = () => {
    remember("name", name.trim());
    if (own && own.name !== name.trim()) send({ type: "rename", name });
  };
  const onSubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    rename();
    if (own || joining) return;
    setJoining(true);
    try {
      holdSeat(await api("/api/tables/{code}/seats", { path: { code: table.code }, body: { name, token } }));
      onSeated();
    } catch (error) {
      warn(refusalText(/** @type {Refusal} */ (error)));
    }
    setJoining(false);
  };
  const onInput = (/** @type {Event} */ event) => setName(fieldValue(event));
  return el(
    "form.setting",
    { onSubmit },
    el("label", { for: "name" }, t("your_name")),
    el(
      ".inline",
      null,
      el("input", {
        id: "name",
        value: name,
        maxLength: 24,
        autocomplete: "nickname",
        onInput,
        onBlur: rename,
      }),
      !own && el("button.primary", { type: "submit", "data-do": "join" }, t("join")),
    ),
  );
}

/** @param {TableState} table @param {Send} send */
function seatList(table, send) {
  const names = new Names(table.seats, table.you);
  const isHost = table.you !== null && table.you === table.host;
  const leave = (/** @type {number} */ key) => {
    const token = heldSeats().find((seat) => seat.code === table.code)?.token ?? "";
    send({ type: "remove", key }).then(() => go("/"));
    dropSeat(token);
  };
  const seats = table.seats.map(({ key, present }, seat) => {
    const name = names.all[seat];
    return el(
      "li",
      { key },
      badge(seat),
      el("span.name", null, name),
      seat === table.you && el("span.tag", null, t("you")),
      seat === table.host && el("span.tag", null, t("seat.host")),
      !present && el("span.tag.away", null, t("seat.away")),
      el("span.spacer"),
      isHost &&
        seat > 0 &&
        iconButton("up", t("seat.up", { name }), { onClick: () => send({ type: "move_up", key }) }),
      seat === table.you
        ? iconButton("close", t("seat.leave"), { onClick: () => leave(key) })
        : isHost &&
            iconButton("close", t("seat.remove", { name }), { onClick: () => send({ type: "remove", key }) }),
    );
  });
  return el("ol.seats", { "aria-live": "polite" }, seats);
}

/**
 * @param {{ table: TableState, watching: boolean, send: Send, warn: (text: string) => void, onSeated: () => void }} props
 */
export function Lobby(props) {
  const { table, watching, send } = props;
  const info = useApi("/api/games").data?.[table.game];
  useTitle(`${t(`game.${table.game}`)} ${table.code}`);
  if (!info) return null;
  const isHost = table.you !== null && table.you === table.host;
  const [fewest, most] = [info.players[0], info.players[info.players.length - 1]];
  const hasRoom = table.seats.length < most;
  const enough = table.seats.length >= fewest;
  const addBot = (/** @type {Difficulty} */ level) =>
    el(
      "button",
      { "data-do": `add-${level}`, onClick: () => send({ type: "add_bot", level }) },
      `+ ${t(`level.${level}`)}`,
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
    !watching && (table.you !== null || hasRoom) && h(NameForm, props),
    seatList(table, send),
    isHost &&
      hasRoom &&
      el(".setting", null, el("span", null, t("add_bot")), el(".inline", null, LEVELS.map(addBot))),
  );
  const rules = el(
    "section.panel",
    null,
    el("h2", null, isHost ? t("rules") : t("titled", { title: t("rules"), name: rulesName(table) })),
    isHost
      ? rulesEditor(table, info, (change) => send({ type: "configure", ...change }))
      : rulesSummary(table, table),
  );
  const start = { "data-do": "start", disabled: !enough, onClick: () => send({ type: "start" }) };
  const statusText =
    table.you !== null || watching ? t("lobby.waiting") : hasRoom ? t("lobby.join") : t("error.full");
  const howTo = el("a", { href: `/learn/${table.game}`, target: "_blank" }, t("how_to_play"));
  return el(
    ".page.lobby",
    null,
    el(".title", null, el("h1", null, t(`game.${table.game}`)), howTo),
    el(
      ".columns",
      null,
      players,
      table.you !== null && hasRoom && h(InvitationPanel, { code: table.code, isHost }),
      rules,
    ),
    el(
      ".dock",
      null,
      isHost
        ? el("button.primary", start, enough ? t("start") : t("error.too_few"))
        : el("p.prompt", null, statusText),
    ),
  );
}
