// After an upgrade of the server, an open page reloads itself as soon as that can lose nothing.
//
// It does not know what each page keeps in memory. It takes any tap or key to have begun something, such as a call,
// which is finished when the table has accepted a later command, or when the user goes to another address.

import { checkServer, OWN_VERSION, onServerChange, server } from "./reachability.js";

const ATTEMPTS = "tilesleuth.reloads";
const IDLE_KEYS = ["Alt", "Control", "Meta", "Shift", "Tab"];

let inputs = 0;
let finishedInputs = 0;
let unanswered = 0;
let isRequested = false;
/** @type {Set<Element>} */
const typedIn = new Set();

export const isStale = () => server.version !== OWN_VERSION;

/** Holds a reload back until a request has its answer. @param {Promise<unknown>} answer */
export function delayReload(answer) {
  const release = () => {
    unanswered--;
    if (isRequested) setTimeout(reloadOnRequest);
    else reloadIfSafe();
  };
  unanswered++;
  answer.then(release, release);
}

/** The same for a command at a table. @param {Promise<Refusal | null>} answer */
export function delayReloadForCommand(answer) {
  const inputsSoFar = inputs;
  delayReload(
    answer.then((refusal) => {
      if (!refusal) finishedInputs = Math.max(finishedInputs, inputsSoFar);
    }),
  );
}

/** The user's own wish overrides what they have begun, but a waiting move still goes first. */
export function reloadOnRequest() {
  isRequested = true;
  if (!unanswered) location.reload();
}

function isSafe() {
  const hasText = [...typedIn].some((field) => field.isConnected && "value" in field && field.value);
  return inputs === finishedInputs && !unanswered && !hasText && !document.querySelector("dialog[open]");
}

/** A tab tries each change of version once, so a cache that brings the old page back cannot cause a loop. */
function isFirstAttempt() {
  const attempt = `${OWN_VERSION}>${server.version}`;
  try {
    const earlier = (sessionStorage.getItem(ATTEMPTS) ?? "").split(" ");
    if (earlier.includes(attempt)) return false;
    sessionStorage.setItem(ATTEMPTS, [...earlier.slice(-20), attempt].join(" "));
    return true;
  } catch {
    return false; // Without storage, a reload would lose the seat too.
  }
}

/** It decides in a later task, by when whatever an answer sets off has been stored and drawn. */
function reloadIfSafe() {
  if (isStale())
    setTimeout(() => isStale() && !server.isOffline && isSafe() && isFirstAttempt() && location.reload());
}

export function reloadAfterUpgrades() {
  /** @param {Event} event */
  const noteInput = (event) => {
    const { type, target } = event;
    if (event instanceof KeyboardEvent && IDLE_KEYS.includes(event.key)) return;
    inputs++;
    const isText =
      target instanceof Element &&
      target.matches("textarea, input:not([type=checkbox], [type=radio], [type=range])");
    if (type === "input" && isText) typedIn.add(target);
  };
  for (const type of ["click", "keydown", "input"]) addEventListener(type, noteInput, { capture: true });
  let path = location.pathname;
  addEventListener("popstate", () => {
    if (location.pathname === path) return;
    path = location.pathname;
    finishedInputs = inputs;
    for (const field of typedIn) if (!field.isConnected) typedIn.delete(field);
    reloadIfSafe();
    checkServer();
  });
  onServerChange(reloadIfSafe);
}
