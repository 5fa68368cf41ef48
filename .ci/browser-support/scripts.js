// Finds what scripts use. TypeScript says whose member each name is, so `list.with` is told from `options.with`.
// A feature is allowed if polyfills.js fills it in, if `?.` follows it, or if its file tests for it with `"name" in`.

import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { parse } from "acorn";
import ts from "typescript";
import { complaints, entry } from "./data.js";

/** What ES2022 has and some of its browsers lack. @param {ts.Node} node */
function syntaxFeatures(node) {
  if (node.kind === ts.SyntaxKind.AwaitKeyword || ts.isAwaitExpression(node))
    return ts.findAncestor(node, ts.isFunctionLike) ? [] : ["javascript.operators.await.top_level"];
  if (ts.isClassStaticBlockDeclaration(node)) return ["javascript.classes.static.initialization_blocks"];
  if (ts.isBinaryExpression(node) && ts.isPrivateIdentifier(node.left))
    return ["javascript.classes.private_class_fields_in"];
  const isPattern = ts.isRegularExpressionLiteral(node) || ts.isStringLiteralLike(node);
  return isPattern && /\(\?<[=!]/.test(node.text)
    ? ["javascript.regular_expressions.lookbehind_assertion"]
    : [];
}

/** The script that tells old browsers of their age must be one that they can read. @param {string} file @param {string} text */
function checkGrammar(file, text) {
  try {
    if (basename(file) === "boot.js") parse(text, { ecmaVersion: 5 });
    else parse(text, { ecmaVersion: 2022, sourceType: "module" });
    return [];
  } catch (error) {
    return [`${file}: the syntax is too new: ${error}`];
  }
}

/** The names of a type and of those that it inherits from, nearest first. @param {ts.Type} type @returns {string[]} */
function lineage(type) {
  if (type.isUnionOrIntersection()) return type.types.flatMap(lineage);
  return [type.getSymbol()?.name ?? "", ...(type.getBaseTypes() ?? []).flatMap(lineage)];
}

/** Where the data has what a name refers to, if that is built in. @param {ts.Identifier} name @param {ts.Program} program */
function builtIn(name, program) {
  const [checker, { parent, text }] = [program.getTypeChecker(), name];
  const isTakenApart =
    ts.isBindingElement(parent) &&
    ts.isObjectBindingPattern(parent.parent) &&
    (parent.propertyName ?? parent.name) === name;
  const isMember = ts.isPropertyAccessExpression(parent) && parent.name === name;
  const source = isTakenApart ? parent.parent : isMember ? parent.expression : null;
  const type = source && checker.getNonNullableType(checker.getTypeAtLocation(source));
  const symbol = isTakenApart ? type?.getProperty(text) : checker.getSymbolAtLocation(name);
  const declaration = symbol?.declarations?.find((one) =>
    program.isSourceFileDefaultLibrary(one.getSourceFile()),
  );
  if (!declaration) return undefined;

  const scope = ts.findAncestor(
    declaration.parent,
    (node) =>
      ts.isInterfaceDeclaration(node) || ts.isModuleDeclaration(node) || ts.isVariableDeclaration(node),
  );
  const scopeName = scope && ts.getNameOfDeclaration(/** @type {ts.Declaration} */ (scope))?.getText();
  const isStatic = scope && !ts.isInterfaceDeclaration(scope);
  // TypeScript puts some members into mix-ins, which the data files under each interface that has them.
  const owners = [scopeName ?? "", ...(type ? lineage(type) : [])].map((owner) =>
    owner.replace(/^Readonly|Constructor$|Object$(?<=Iterator.*)/g, ""),
  );
  const paths = owners.flatMap((owner) => [
    `${owner}.${text}${isStatic ? "_static" : ""}`,
    `${owner}.${text}`,
    `Intl.${owner}.${text}`,
  ]);
  if (!scope || owners.includes("Window")) paths.push(text, `Window.${text}`);
  return paths.flatMap((path) => [`javascript.builtins.${path}`, `api.${path}`]).find(entry);
}

/** @param {string[]} files @returns {string[]} */
export function checkScripts(files) {
  const polyfills = files
    .filter((file) => basename(file) === "polyfills.js")
    .map((file) => readFileSync(file, "utf-8"));
  const filled = [...polyfills.join("").matchAll(/^fill\((\w+)[\w.]*, "(\w+)"/gm)].map(
    ([, owner, name]) => `.${owner}.${name}`,
  );
  const program = ts.createProgram(files, {
    allowJs: true,
    strict: true,
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.NodeNext,
    types: [],
  });
  program.getTypeChecker(); // which links each node to its parent

  return files
    .filter((file) => file.endsWith(".js"))
    .flatMap((file) => {
      const source = /** @type {ts.SourceFile} */ (program.getSourceFile(file));
      const found = checkGrammar(file, source.text);
      const isOptional = (/** @type {ts.Identifier} */ name) =>
        source.text.includes(`"${name.text}" in `) || source.text.startsWith("?.", name.end);

      /** @param {ts.Node} node */
      function visit(node) {
        const feature = ts.isIdentifier(node) && !isOptional(node) && builtIn(node, program);
        const isNeeded = feature && !filled.some((ending) => feature.endsWith(ending));
        const line = source.getLineAndCharacterOfPosition(node.getStart()).line + 1;
        found.push(...complaints(`${file}:${line}`, isNeeded ? [feature] : syntaxFeatures(node)));
        node.forEachChild(visit);
      }
      visit(source);
      return found;
    });
}
