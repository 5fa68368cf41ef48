import { el } from "./dom.js";

/** @param {string} path */
export function go(path) {
  history.pushState(null, "", path);
  dispatchEvent(new PopStateEvent("popstate"));
  scrollTo(0, 0);
}

/** Shows another address in place of this one, which leaves the history too. @param {string} path */
export function redirect(path) {
  history.replaceState(null, "", path);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** A link within the site. @param {string} selector @param {string} href @param {...Child} children */
export function link(selector, href, ...children) {
  const onClick = (/** @type {MouseEvent} */ event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(href);
  };
  return el(selector, { href, onClick }, ...children);
}
