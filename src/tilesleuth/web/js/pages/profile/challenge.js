import { useState } from "../../../vendor/hooks.js";
import { h } from "../../../vendor/preact.js";
import { el, segments, setting } from "../../dom.js";
import { GAME_NAMES } from "../../games/index.js";
import { t } from "../../i18n.js";
import { api, useApi } from "../../network/requests.js";
import { useAction } from "../../parts/action.js";
import { recallChoice, stakesSetting } from "../../parts/choice.js";
import { Dialog } from "../../parts/dialog.js";
import { secretFor, useNewTable } from "../../parts/new-table.js";
import { playerName } from "../../parts/rating.js";
import { failure } from "../../parts/study.js";
import { playerToken } from "../../player/identity.js";

/** @param {{ player: Api.Profile, close: () => void }} props */
export function ChallengeDialog({ player, close }) {
  const { data: games, error, retry } = useApi("/api/games");
  const [{ game, preset, rated }, choose] = useState({ game: GAME_NAMES[0], preset: "", rated: true });
  const { toast, button } = useAction();
  const openNewTable = useNewTable();
  const form = (/** @type {Api.GameInfo} */ info) => {
    const wish = { player: player.id, game, rules: preset || recallChoice(game, info).rules, rated };
    const send = () =>
      openNewTable((signal) =>
        api("/api/challenges", { body: { ...wish, token: secretFor(wish) }, token: playerToken(), signal }),
      );
    return [
      segments(
        t("set_up.game"),
        GAME_NAMES.map((name) => [name, t(`game.${name}`)]),
        game,
        (name) => choose({ game: name, preset: "", rated }),
      ),
      setting(
        t("rules"),
        info.presets.map((name) => [name, t(`preset.${name}`)]),
        wish.rules,
        (name) => choose({ game, preset: name, rated }),
      ),
      stakesSetting(rated, (isRated) => choose({ game, preset, rated: isRated })),
      el("p.muted", null, t("challenge.help"), rated && ` ${t("stakes.day")}`),
      el("button.primary", button("send-challenge", send), t("challenge.send")),
    ];
  };
  return h(
    Dialog,
    { title: t("challenge.title", { name: playerName(player) }), close },
    games ? form(games[game]) : error ? failure(error, retry) : el("p", { role: "status" }, t("connecting")),
    toast,
  );
}
