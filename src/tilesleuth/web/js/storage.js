// What this browser remembers. Where storage is blocked, it lasts until the page is closed.
// The page is drawn again after each change, so a component can simply read what it needs while it renders.

/** @type {Map<string, unknown>} */
const unsaved = new Map();
const changes = new EventTarget();

/** Calls a function soon after this tab or another has changed something. @param {() => void} listener */
export function onStorageChange(listener) {
  changes.addEventListener("change", listener);
  addEventListener("storage", listener);
  // A page that the browser kept for its Back button has missed the changes meanwhile.
  addEventListener("pageshow", (event) => event.persisted && listener());
}

/** @template T @param {string} key @param {T} fallback @returns {T} */
export function recall(key, fallback) {
  if (unsaved.has(key)) return /** @type {T} */ (unsaved.get(key));
  try {
    return JSON.parse(localStorage.getItem(`tilesleuth.${key}`) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/** @param {string} key @param {unknown} value null to forget it */
export function remember(key, value) {
  const text = JSON.stringify(value);
  if (text !== JSON.stringify(recall(key, null)))
    queueMicrotask(() => changes.dispatchEvent(new Event("change")));
  try {
    if (value === null) localStorage.removeItem(`tilesleuth.${key}`);
    else localStorage.setItem(`tilesleuth.${key}`, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}
