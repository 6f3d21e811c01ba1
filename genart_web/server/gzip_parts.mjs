// node gzip_parts.mjs LIBDEFLATE_FOLDER WORK_FOLDER: replaces each file with its gzip.
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [library, work] = process.argv.slice(2);
const { gzip } = await import(pathToFileURL(join(library, "index.js")));
for (const name of readdirSync(work)) {
  writeFileSync(join(work, name), gzip(readFileSync(join(work, name)), 12));
}
