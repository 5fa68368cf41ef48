import { useState } from "../../../vendor/hooks.js";
import { h } from "../../../vendor/preact.js";
import { Light } from "../../board/light.js";
import { el } from "../../dom.js";
import { GAMES } from "../../games/index.js";
import { STUDY } from "../../games/study.js";
import { t } from "../../i18n.js";
import { storedDraft } from "./draft.js";
import { noteCall } from "./dropped.js";
import { useWaitingControls } from "./waiting.js";

/** The coach's warning. It can be overruled, since the move may be a bluff. @param {Interaction} interaction @param {{ move: string, reason: string, spots: string[] }} objection @param {() => void} cancel */
function objectionControls(interaction, { move, reason, spots }, cancel) {
  const anyway = el(
    "button",
    { "data-do": "anyway", onClick: () => interaction.play(move) },
    t("coach.anyway"),
  );
  const back = el(
    "button.primary",
    { "data-takes-focus": true, "aria-keyshortcuts": "Escape", onClick: cancel },
    t("cancel"),
  );
  return {
    prompt: t("coach.warning", { reason }),
    buttons: el(".inline", null, anyway, back, h(Light, { spots })),
  };
}

/**
 * How the viewer makes moves at a table. It adds the interaction to a scene, and gives the controls for the dock: the
 * pencil's pad, a move that waits for the server, the coach's warning, the game's own controls, or none.
 * @param {Sitting & { table: GameState }} props
 * @param {Scene} shown
 * @param {string} [hinted] the move that the coach has suggested, which may be a bluff
 */
export function useMoving({ table, send, busy, waitingMove: unanswered, waitingCommand }, shown, hinted) {
  const { legal, step } = table;
  const game = GAMES[table.game];
  const [draft, setDraft] = storedDraft(table);
  const [pencilTile, openPencil] = useState(/** @type {string | null} */ (null));
  const [objection, setObjection] = useState({
    step,
    move: "",
    reason: "",
    spots: /** @type {string[]} */ ([]),
  });
  const objectionStands =
    objection.step === step && legal.includes(objection.move) && objection.move !== hinted;
  const questionedMove = objectionStands && objection.move;
  const dropObjection = () => setObjection({ ...objection, move: "" });
  const waitingMove = unanswered?.step === step ? unanswered : null;
  const waitingControls = useWaitingControls(waitingMove, waitingCommand, shown);
  const pencil = shown.notepad && { tile: pencilTile, open: openPencil };
  const pencilControls = game.pencil?.controls({ ...shown, pencil });
  const isToMove = legal.length > 0 && !waitingControls;
  /** @type {Interaction} */
  const interaction = {
    legal: isToMove && !pencilControls ? legal : [],
    step,
    play(move) {
      if (busy || step === null) return;
      const isMeant = move === questionedMove || move === hinted;
      const reason = !isMeant && shown.odds ? STUDY[table.game].objection(move, shown) : null;
      const spots = STUDY[table.game].namedInObjection?.(move, shown) ?? [];
      setObjection({ step, move: reason ? move : "", reason: reason ?? "", spots });
      if (reason) return;
      send({ type: "move", move, step }).then((counted) => counted && noteCall(table, move));
    },
    draft,
    setDraft(text) {
      if (waitingMove) return; // A move on its way cannot be cancelled, so it must not look cancelled either.
      dropObjection(); // It is about the tile that was chosen before.
      setDraft(text);
    },
  };
  const scene = { ...shown, pencil, interaction };
  const moveControls = () =>
    questionedMove ? objectionControls(interaction, objection, dropObjection) : game.controls(scene);
  return {
    scene,
    isToMove,
    /** Whether a command is on its way, and the dock does not say so in words. */
    isBusy: busy && !waitingControls,
    controls: pencilControls ?? waitingControls ?? (isToMove ? moveControls() : null),
    /** Changes whenever the controls are for a new decision. */
    controlsKey: pencilControls ? "pencil" : `${step} ${table.position.phase}`,
  };
}
