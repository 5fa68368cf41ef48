// Whether the server can be reached, and which version it runs. The browser's own `onLine` cannot say: it is true when
// the server is down or the network hangs, and false when the server is on this very machine.

import { useEffect, useState } from "../../vendor/hooks.js";

const ANSWER_WITHIN = 4000;
const RETRY_EVERY = 3000;

/** The version of the files that this page runs. */
export const OWN_VERSION = document.documentElement.dataset.release ?? "";

export const server = { isOffline: false, version: OWN_VERSION };

/** @type {Set<() => void>} */
const listeners = new Set();
let isChecking = false;
let isAskedAgain = false;
let answers = 0;
/** How many components are waiting for a socket, which cannot tell them why it does not connect. */
let awaiting = 0;

/** Calls a function whenever `server` changes, and returns a way to stop that. @param {() => void} listener */
export function onServerChange(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** @param {string | null} version null if there was no answer, or only one from a proxy or a login portal */
function note(version) {
  if (version) answers++;
  if (server.isOffline === !version && (!version || version === server.version)) return;
  Object.assign(server, { isOffline: !version, version: version ?? server.version });
  for (const listener of listeners) listener();
}

/** @param {Response} response */
const versionOf = (response) => response.headers.get("Tilesleuth-Version");

/** Asks the server whether it is there. A check that is under way may be out of date, so another follows it. */
export async function checkServer() {
  isAskedAgain = isChecking;
  if (isChecking) return;
  isChecking = true;
  const [patience, answersBefore] = [new AbortController(), answers];
  const timer = setTimeout(() => patience.abort(), ANSWER_WITHIN);
  const asking = fetch("/", { method: "HEAD", cache: "no-store", signal: patience.signal });
  const version = await asking.then(versionOf, () => null);
  clearTimeout(timer);
  isChecking = false;
  if (version || answers === answersBefore) note(version);
  if (isAskedAgain) checkServer();
}

/**
 * `fetch`, which also learns about the server. A request may be slow or fail for reasons of its own, so only a check
 * decides that the server is out of reach.
 * @param {string} address
 * @param {RequestInit} request
 */
export async function watchedFetch(address, request) {
  const timer = setTimeout(checkServer, ANSWER_WITHIN);
  let version = null;
  try {
    const response = await fetch(address, request);
    version = versionOf(response);
    return response;
  } finally {
    clearTimeout(timer);
    if (version) note(version);
    else if (!server.isOffline) checkServer();
  }
}

/** Checks now, since the page may have come from a cache; whenever the user comes back; and again and again in doubt. */
export function watchNetwork() {
  for (const change of ["online", "offline"]) addEventListener(change, checkServer);
  setInterval(() => !document.hidden && (server.isOffline || awaiting) && checkServer(), RETRY_EVERY);
  addEventListener("pageshow", (event) => event.persisted && checkServer());
  document.addEventListener("visibilitychange", () => document.hidden || checkServer());
  checkServer();
}

/** A fact about the server, kept up to date. @param {() => boolean} read */
export function useServerFact(read) {
  const [fact, setFact] = useState(read);
  useEffect(() => {
    const update = () => setFact(read());
    update(); // An answer may have come since the first drawing.
    return onServerChange(update);
  }, []);
  return fact;
}

/** Whether the server is out of reach. */
export const useOffline = () => useServerFact(() => server.isOffline);

/** The same for a component that stands in until a socket has connected. */
export function useOfflineWhileConnecting() {
  useEffect(() => {
    awaiting++;
    return () => awaiting--;
  }, []);
  return useOffline();
}
