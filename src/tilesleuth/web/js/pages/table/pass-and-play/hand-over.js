import { useLayoutEffect, useRef } from "../../../../vendor/hooks.js";
import { h } from "../../../../vendor/preact.js";
import { el } from "../../../dom.js";
import { list, t } from "../../../i18n.js";
import { inPhrases } from "../../../line-breaks.js";
import { useOfflineWhileConnecting } from "../../../network/reachability.js";
import { useTitle } from "../../../parts/header.js";
import { badge } from "../../../parts/seat.js";

/** Why a view cannot be shown yet. */
function Fetching() {
  return el("p.loading", { role: "status" }, useOfflineWhileConnecting() ? t("offline") : t("connecting"));
}

/**
 * The screen that everyone may see while the device changes hands. It is given no position and no events, so it cannot
 * show a secret.
 * @param {object} props
 * @param {GameName} props.game
 * @param {string[]} props.names by seat
 * @param {number[]} props.people the seats that are not bots'
 * @param {number[]} props.awaited the seats that have something to decide
 * @param {number | undefined} props.addressed the seat whose view is on offer
 * @param {boolean} props.isReady whether that view has come from the server
 * @param {(seat: number) => void} props.choose
 * @param {(seat: number) => void} props.show
 */
export function HandOver({ game, names, people, awaited, addressed, isReady, choose, show }) {
  const heading = useRef(/** @type {HTMLElement | null} */ (null));
  const waiting = t("waiting_for", { names: list(awaited.toSorted().map((seat) => names[seat])) });
  const title = addressed === undefined ? waiting : t("pass.to", { name: names[addressed] });
  useTitle(t(`game.${game}`));
  useLayoutEffect(() => {
    scrollTo(0, 0);
    heading.current?.focus({ preventScroll: true });
  }, []);

  const offer = addressed !== undefined && [
    el(
      "button.show-view",
      { "data-do": "show-view", disabled: !isReady, onClick: () => show(addressed) },
      badge(addressed),
      el("span", null, t("pass.i_am", { name: names[addressed] })),
    ),
    isReady
      ? el("p", null, inPhrases(awaited.includes(addressed) ? t("pass.look_away") : waiting))
      : h(Fetching, null),
  ];
  const person = (/** @type {number} */ seat) =>
    el(
      "button",
      { key: seat, "data-seat": seat, "aria-pressed": seat === addressed, onClick: () => choose(seat) },
      badge(seat),
      el("span.name", null, names[seat]),
      awaited.includes(seat) && el("span.pill.yours", null, t("pass.to_move")),
    );
  return el(
    ".page.hand-over",
    null,
    el("section.felt", null, el("h1", { ref: heading, tabIndex: -1, "aria-live": "polite" }, title), offer),
    el(
      "section.panel",
      null,
      el("h2", null, t("pass.other")),
      el("p.muted", null, t("pass.other.help")),
      el(".people", null, people.map(person)),
    ),
  );
}
