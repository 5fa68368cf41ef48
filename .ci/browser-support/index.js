// Fails if the pages use anything that the oldest supported browsers lack: node .ci/browser-support/index.js FOLDER

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { checkScripts } from "./scripts.js";
import { checkStyles } from "./styles.js";

const folder = process.argv[2];
const files = readdirSync(folder, { recursive: true, encoding: "utf-8" }).map((name) => join(folder, name));
const scripts = files.filter((file) => /\.(js|d\.ts)$/.test(file));
const styles = files.filter((file) => file.endsWith(".css"));
const found = new Set([...checkScripts(scripts), ...styles.flatMap(checkStyles)]);

for (const complaint of found) console.log(complaint);
process.exitCode = found.size ? 1 : 0;
