import { h, render } from "../vendor/preact.js";
import { el } from "./dom.js";
import { GAME_NAMES } from "./games/index.js";
import { preferredLanguage, setLanguage } from "./i18n.js";
import { Companion } from "./pages/companion.js";
import { Home } from "./pages/home.js";
import { Learn } from "./pages/learn.js";
import { PuzzlePage } from "./pages/puzzle.js";
import { Replay } from "./pages/replay.js";
import { TableReview, UploadReview } from "./pages/review.js";
import { TablePage } from "./pages/table/index.js";
import { applyTheme, Header } from "./parts/header.js";

function page() {
  const [, section, name = "", part, number] = location.pathname.split("/");
  const code = name.replace(/[^a-z0-9]/gi, "").toUpperCase() || "0";
  if (section === "puzzle") return h(PuzzlePage, { path: location.pathname.replace("/puzzle/", "") });
  if (section === "companion") return h(Companion, null);
  if (section === "review") return h(UploadReview, null);
  if (section === "t" && part === "review") return h(TableReview, { code, number: Number(number) });
  if (section === "t" && number) return h(Replay, { code, number: Number(number) });
  if (section === "t")
    return h(TablePage, { code, watching: new URLSearchParams(location.search).has("watch") });
  const game = GAME_NAMES.find((known) => known === name);
  if (section === "learn" && game) return h(Learn, { game });
  return h(Home, null);
}

function show() {
  const main = el("main", { key: location.href, tabIndex: -1 }, page());
  render([h(Header, { redraw: show }), main], /** @type {HTMLElement} */ (document.getElementById("app")));
}

applyTheme();
await setLanguage(preferredLanguage());
addEventListener("popstate", () => {
  show();
  document.querySelector("main")?.focus({ preventScroll: true });
});
addEventListener("storage", show); // another tab has taken a seat, or marked the notepad
show();
