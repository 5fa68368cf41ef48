import { useLayoutEffect, useRef, useState } from "../vendor/hooks.js";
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
const WRITE_EVERY_MS = 400;

/** Writes values to this entry of the history when they change. @template V @param {V | null} values @param {(values: V) => void} write */
function useHistoryWrite(values, write) {
  const written = useRef(-Infinity);
  useLayoutEffect(() => {
    if (!values) return;
    const writeNow = () => {
      write(values);
      written.current = performance.now();
    };
    const wait = written.current + WRITE_EVERY_MS - performance.now();
    if (wait <= 0) return writeNow();
    const timer = setTimeout(writeNow, wait);
    return () => clearTimeout(timer);
  }, [JSON.stringify(values)]);
}

/**
 * Keeps values in the query of the address, so that they survive a reload and can be shared. "" is left out.
 * @param {Record<string, string | number> | null} values null to leave the address alone
 */
export function useQuery(values) {
  useHistoryWrite(values, (kept) => {
    const address = new URL(location.href);
    for (const [name, value] of Object.entries(kept)) {
      if (value === "") address.searchParams.delete(name);
      else address.searchParams.set(name, String(value));
    }
    history.replaceState(history.state, "", address);
  });
}

/**
 * The same for a page that has no address to share. The values go into `history.state`, so each tab has its own.
 * @param {Record<string, string | number> | null} values
 */
export function useHistoryState(values) {
  useHistoryWrite(values, (kept) => history.replaceState({ ...history.state, ...kept }, ""));
}

/**
 * The fragment of the address as a page's state. It is written at once, so that a reload loses nothing.
 * @returns {[string, (fragment: string) => void]}
 */
export function useFragment() {
  const [fragment, setFragment] = useState(location.hash);
  const retry = useRef(0);
  useLayoutEffect(() => {
    const follow = () => {
      clearTimeout(retry.current);
      setFragment(location.hash);
    };
    addEventListener("popstate", follow);
    return () => {
      clearTimeout(retry.current);
      removeEventListener("popstate", follow);
    };
  }, []);
  const write = (/** @type {string} */ wanted) => {
    clearTimeout(retry.current);
    try {
      history.replaceState(history.state, "", location.pathname + wanted);
    } catch {
      // Of too many changes, Safari refuses some, and Chromium ignores some.
    }
    if (location.hash !== wanted) retry.current = setTimeout(() => write(wanted), WRITE_EVERY_MS);
  };
  return [
    fragment,
    (wanted) => {
      write(wanted);
      setFragment(wanted);
    },
  ];
}

/** A value in the query of the address, or "". @param {string} name */
export const queryValue = (name) => new URLSearchParams(location.search).get(name) ?? "";

/** A value in `history.state`, or "". @param {string} name */
export const historyValue = (name) => String(history.state?.[name] ?? "");

/** A link within the site. @param {string} selector @param {string} href @param {...Child} children */
export function link(selector, href, ...children) {
  const onClick = (/** @type {MouseEvent} */ event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(href);
  };
  return el(selector, { href, onClick }, ...children);
}
