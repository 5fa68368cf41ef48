// The oldest browsers that the pages work in, and what MDN's compatibility data says of them.

import data from "@mdn/browser-compat-data/forLegacyNode";

/** By their names in the data. */
const OLDEST = {
  chrome: "97",
  chrome_android: "97",
  firefox: "98",
  safari: "15.4",
  safari_ios: "15.4",
  samsunginternet_android: "17.0",
  webview_android: "97",
};

/** Features whose partial implementation will not do. Safari runs a module before those it imports have finished. */
const NEEDED_WHOLE = ["javascript.operators.await.top_level"];

/** @param {string} version such as "15.4" or "≤37" @param {string} other */
const isAtMost = (version, other) =>
  version.replace("≤", "").localeCompare(other, "en", { numeric: true }) <= 0;

/** The entry at a path such as "css.selectors.has", if there is one. @param {string} feature @returns {any} */
export const entry = (feature) =>
  feature
    .split(".")
    .reduce(
      (/** @type {any} */ node, key) => (node && Object.hasOwn(node, key) ? node[key] : undefined),
      data,
    );

/**
 * The oldest browsers that lack a feature.
 * @param {string} feature
 * @param {string[]} prefixes those with which it is written too, such as "-webkit-"
 */
function lacking(feature, prefixes = []) {
  /** @type {import("@mdn/browser-compat-data").SupportBlock | undefined} */
  const support = entry(feature)?.__compat?.support;
  if (!support) return [];
  return Object.entries(OLDEST).flatMap(([key, oldest]) => {
    const browser = /** @type {keyof typeof OLDEST} */ (key);
    const has = [support[browser] ?? []]
      .flat()
      .filter((statement) => !(statement.partial_implementation && NEEDED_WHOLE.includes(feature)))
      .some(
        ({ version_added: added, version_removed: removed, flags, prefix, alternative_name: otherName }) =>
          added &&
          isAtMost(added, oldest) &&
          !(removed && isAtMost(removed, oldest)) &&
          !flags &&
          !otherName &&
          (!prefix || prefixes.includes(prefix)),
      );
    return has ? [] : [`${data.browsers[browser].name} ${oldest}`];
  });
}

/** A message for each feature that some browser lacks. @param {string} place @param {string[]} features @param {string[]} [prefixes] */
export const complaints = (place, features, prefixes) =>
  features.flatMap((feature) => {
    // Where a whole interface is missing, the fault lies with getting hold of it, and not with each of its members.
    const withoutOwner = /^(api|javascript\.builtins)\./.test(feature)
      ? lacking(feature.replace(/\.\w+$/, ""))
      : [];
    const browsers = lacking(feature, prefixes).filter((browser) => !withoutOwner.includes(browser));
    return browsers.length ? [`${place}: ${feature} is missing in ${browsers.join(", ")}`] : [];
  });
