// Finds what a style sheet uses. Anything is allowed under `@supports`, and after a declaration to fall back on.

import { readFileSync } from "node:fs";
import { generate, parse, walk } from "css-tree";
import { complaints, entry } from "./data.js";

/** @typedef {import("css-tree").CssNode} Node */

/** Properties and values that only polish: a browser that ignores them shows a page that works as well. */
const POLISH = [
  "-webkit-tap-highlight-color",
  "-webkit-touch-callout",
  "accent-color",
  "cursor",
  "font-family",
  "overflow-anchor",
  "overscroll-behavior",
  "overscroll-behavior-x",
  "overscroll-behavior-y",
  "scrollbar-width",
  "text-size-adjust",
  "text-wrap",
  "user-select.all",
];

/** @type {[RegExp, string][]} */
const UNIT_FAMILIES = [
  [/^dv/, "viewport_percentage_units_dynamic"],
  [/^sv/, "viewport_percentage_units_small"],
  [/^lv/, "viewport_percentage_units_large"],
  [/^cq/, "container_query_length_units"],
];

const unprefixed = (/** @type {string} */ name) => name.replace(/^-\w+-/, "");

/** A function is filed as a type of its own, or under the type of its result. @param {Node & { type: "Function" }} call */
function functionFeatures({ name, children }) {
  const owners = ["color", "gradient", "image", "transform-function", "filter-function", "basic-shape"];
  const paths = [name, ...owners.map((owner) => `${owner}.${name}`), `easing-function.${name}-function`];
  const found = paths.map((path) => `css.types.${path}`).find(entry);
  const isRelative = children.first?.type === "Identifier" && children.first.name === "from";
  return found ? [found, ...(isRelative ? [`${found}.relative_syntax`] : [])] : [];
}

/** @param {Node} node @param {string} property that of the declaration around it, if any */
function featuresOf(node, property) {
  switch (node.type) {
    case "Atrule":
      return [`css.at-rules.${node.name}`];
    case "Feature":
      return [`css.at-rules.media.${node.name.replace(/^(min|max)-/, "")}`];
    case "FeatureRange":
      return ["css.at-rules.media.range_syntax"];
    case "Condition":
      return node.children.some((part) => part.type === "Identifier" && part.name === "or")
        ? ["css.at-rules.media.or_syntax"]
        : [];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [`css.selectors.${node.name}`];
    case "NestingSelector":
      return ["css.selectors.nesting"];
    case "Nth":
      return node.selector ? ["css.selectors.nth-child.of_syntax"] : [];
    case "Function":
      return functionFeatures(node);
    case "Dimension":
      return [`css.types.length.${UNIT_FAMILIES.find(([start]) => start.test(node.unit))?.[1] ?? node.unit}`];
    case "Identifier":
      return property
        ? [`css.properties.${property}.${node.name}`, `css.types.global_keywords.${node.name}`]
        : [];
    default:
      return [];
  }
}

/** @param {string} file @returns {string[]} */
export function checkStyles(file) {
  /** @type {string[]} */
  const found = [];
  const place = (/** @type {Node} */ node) => `${file}:${node.loc?.start.line}`;
  const sheet = parse(readFileSync(file, "utf-8"), {
    positions: true,
    parseCustomProperty: true,
    onParseError: (error) =>
      found.push(`${file}:${error.line}: is nested, or cannot be read: ${error.message}`),
  });

  /** @param {import("css-tree").Declaration} declaration @param {Node[]} siblings */
  function checkDeclaration(declaration, siblings) {
    const property = unprefixed(declaration.property);
    if (POLISH.includes(property) || POLISH.includes(declaration.property)) return;
    const others = siblings.filter((other) => other.type === "Declaration");
    const twins = others.filter((other) => unprefixed(other.property) === property);
    const prefixes = twins.map((twin) => twin.property.slice(0, -property.length));
    found.push(...complaints(place(declaration), [`css.properties.${property}`], prefixes));

    // A browser cannot tell in time that a value with a variable is beyond it, so it does not fall back.
    let hasVariable = declaration.property.startsWith("--");
    /** @type {string[]} */
    const features = [];
    walk(declaration.value, (node) => {
      hasVariable ||= node.type === "Function" && node.name === "var";
      features.push(...featuresOf(node, property));
    });
    // The data dates alignment keywords by flex boxes, which got them long after grids.
    const isGrid = others.some(
      (other) => other.property === "display" && generate(other.value).endsWith("grid"),
    );
    if (isGrid && entry(`css.properties.${property}.context_grid`)) return;
    const needed = features.filter((feature) => !POLISH.includes(feature.replace("css.properties.", "")));
    const first = others.find((other) => other.property === declaration.property);
    if (hasVariable || first === declaration) found.push(...complaints(place(declaration), needed, prefixes));
  }

  walk(sheet, function (node) {
    if (node.type === "Atrule" && node.name === "supports") return walk.skip;
    if (node.type === "Declaration") {
      checkDeclaration(node, this.block?.children.toArray() ?? []);
      return walk.skip;
    }
    const isNested = this.rule && this.rule !== node && (node.type === "Rule" || node.type === "Atrule");
    found.push(...complaints(place(node), isNested ? ["css.selectors.nesting"] : featuresOf(node, "")));
    return undefined;
  });
  return found;
}
