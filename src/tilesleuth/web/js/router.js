import { useLayoutEffect, useRef } from "../vendor/hooks.js";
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

/** Safari refuses changes to the history that come too often. */
const QUERY_EVERY_MS = 400;

/**
 * Keeps values in the query of the address, so that they survive a reload and can be shared.
 * @param {Record<string, string | number> | null} values null to leave the address alone
 */
export function useQuery(values) {
  const written = useRef(-Infinity);
  useLayoutEffect(() => {
    if (!values) return;
    const write = () => {
      const address = new URL(location.href);
      for (const [name, value] of Object.entries(values)) address.searchParams.set(name, String(value));
      history.replaceState(history.state, "", address);
      written.current = performance.now();
    };
    const wait = written.current + QUERY_EVERY_MS - performance.now();
    if (wait <= 0) return write();
    const timer = setTimeout(write, wait);
    return () => clearTimeout(timer);
  }, [JSON.stringify(values)]);
}

/** A value in the query of the address, or "". @param {string} name */
export const queryValue = (name) => new URLSearchParams(location.search).get(name) ?? "";

/** A link within the site. @param {string} selector @param {string} href @param {...Child} children */
export function link(selector, href, ...children) {
  const onClick = (/** @type {MouseEvent} */ event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(href);
  };
  return el(selector, { href, onClick }, ...children);
}
