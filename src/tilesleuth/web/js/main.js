import "./polyfills.js";
import { h, render } from "../vendor/preact.js";
import { TableReminder, Usher } from "./club/ushering.js";
import { el } from "./dom.js";
import { GAME_NAMES } from "./games/index.js";
import { preferredLanguage, setLanguage, t } from "./i18n.js";
import { listenToKeys } from "./input/keys.js";
import { guardAgainstRepeats } from "./input/repeats.js";
import { stockPuzzlesWhenInstalled } from "./network/kept-puzzles.js";
import { watchNetwork } from "./network/reachability.js";
import { reloadAfterUpgrades } from "./network/upgrades.js";
import { LinkThisDevice } from "./pages/account/link.js";
import { Settings } from "./pages/account/settings.js";
import { Analysis } from "./pages/analysis/index.js";
import { NewTournament } from "./pages/club/create.js";
import { TournamentPage } from "./pages/club/index.js";
import { Companion } from "./pages/companion/index.js";
import { Guide } from "./pages/guide/index.js";
import { Home } from "./pages/home/index.js";
import { Leaderboard } from "./pages/leaderboard.js";
import { Learn } from "./pages/learn.js";
import { MovePuzzle } from "./pages/move-puzzle.js";
import { PassSetUp } from "./pages/pass/index.js";
import { OwnProfile, Profile } from "./pages/profile/index.js";
import { PuzzlePage } from "./pages/puzzle.js";
import { Replay } from "./pages/replay.js";
import { GameReview, UploadReview } from "./pages/review/index.js";
import { Sheets } from "./pages/sheets.js";
import { Strangers } from "./pages/strangers/index.js";
import { TablePage } from "./pages/table/index.js";
import { applyTheme, Header } from "./parts/header.js";
import { onlyMessage } from "./parts/message.js";
import { OfflineNotice, UpgradeNotice } from "./parts/server-notices.js";
import { followPlayer } from "./player/inbox.js";
import { onStorageChange } from "./storage.js";

/** The paths that have a page, which the server lists in `pages.py`. */
const ADDRESSES = new RegExp(`^(?:${document.documentElement.dataset.addresses})$`);

/** The parts of the address. `code` is `name` read as a table's code. */
function address() {
  const [, section, name = "", part, number, pages] = location.pathname.split("/");
  const code = name.replace(/[^a-z0-9]/gi, "").toUpperCase() || "0";
  return { section, name, code, part, number, pages };
}

function page() {
  const { section, name, code, part, number, pages } = address();
  if (!ADDRESSES.test(location.pathname)) return onlyMessage(t("error.no_route"));
  const game = GAME_NAMES.find((known) => known === name);
  if (section === "puzzle" && part === "move" && game) return h(MovePuzzle, { game, number: Number(number) });
  if (section === "puzzle") return h(PuzzlePage, { path: location.pathname.replace("/puzzle/", "") });
  if (section === "companion") return h(Companion, null);
  if (section === "analysis") return h(Analysis, null);
  if (section === "review") return h(UploadReview, null);
  if (section === "t") {
    const props = { key: location.pathname, game: { code, number: Number(number) } };
    const lookingBack = number ? h(part === "review" ? GameReview : Replay, props) : undefined;
    return h(TablePage, { code, lookingBack });
  }
  if (section === "g") return h(part === "review" ? GameReview : Replay, { game: { result: name } });
  if (section === "club") return h(NewTournament, null);
  if (section === "c") return h(TournamentPage, { code, isProjector: part === "screen" });
  if (section === "lobby") return h(Strangers, null);
  if (section === "leaderboard" && game) return h(Leaderboard, { game });
  if (section === "p") return h(Profile, { id: name });
  if (section === "me") return name ? h(Settings, { otherwise: h(OwnProfile, null) }) : h(OwnProfile, null);
  if (section === "link") return h(LinkThisDevice, null);
  if (section === "sheets" && game)
    return h(Sheets, { game, grade: part, seed: Number(number), pages: Number(pages) });
  if (section === "pass" && game) return h(PassSetUp, { game });
  if (section === "learn" && game) return h(Learn, { game });
  if (section === "guide" && game) return h(Guide, { game });
  return h(Home, null);
}

function show() {
  const { section, code, part } = address();
  // A page starts afresh at each address, but a table keeps its socket at all of its own, and the analysis board,
  // the lobby and a finished game follow the rest of their addresses by themselves.
  const followsItself = ["analysis", "lobby", "g"].includes(section);
  const key = section === "t" ? code : followsItself ? location.pathname : location.href;
  const main = el("main", { key, tabIndex: -1 }, page());
  const isProjector = part === "screen";
  const notices = [
    !["t", "c"].includes(section) && h(OfflineNotice, {}), // Those have their own.
    h(UpgradeNotice, {}),
    !isProjector && h(TableReminder, {}),
  ];
  render(
    [h(Header, { redraw: show }), notices, main, h(Usher, { isWanted: !isProjector })],
    /** @type {HTMLElement} */ (document.getElementById("app")),
  );
}

async function start() {
  applyTheme();
  guardAgainstRepeats();
  listenToKeys();
  await setLanguage(preferredLanguage());
  addEventListener("popstate", () => {
    show();
    document.querySelector("main")?.focus({ preventScroll: true });
  });
  onStorageChange(show);
  show();
  document.getElementById("not-started")?.remove();
  watchNetwork();
  followPlayer();
  reloadAfterUpgrades();
  stockPuzzlesWhenInstalled();
  // There are no service workers on plain http, or in some private windows. Only opening offline needs one.
  navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
}

// If it cannot start, or fails to, boot.js tells the user. Safari 15 mishandles `await` at the top level of a module.
if (!document.documentElement.hasAttribute("data-cannot-start")) start();
