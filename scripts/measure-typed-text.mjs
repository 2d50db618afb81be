// How a set's openings are understood, by words alone, in its own shop or another:
//   npm run build && node scripts/measure-typed-text.mjs SET [SHOP]
// SET and SHOP are paths without ".tasks.jsonl" and ".catalog.jsonl".
import { readFileSync } from "node:fs";
import { buildIndex } from "../dist/catalog/facets/build.js";
import { Shelf } from "../dist/catalog/facets/shelf.js";
import { readCatalog } from "../dist/catalog/formats/read.js";
import { Assistant } from "../dist/server/assistant/assistant.js";
import { understand } from "../dist/server/assistant/understand/understand.js";

const [set, shop = set] = process.argv.slice(2);
const tasks = readFileSync(`${set}.tasks.jsonl`, "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));
const shelf = new Shelf(buildIndex((await readCatalog(`${shop}.catalog.jsonl`)).products));

async function cpuMsPerOpening() {
  const setting = { shelf, question: null, wishes: [], answers: [], shown: async () => [], relaxable: async () => [] };
  const start = process.cpuUsage();
  for (const { opening } of tasks) await understand(opening, setting);
  const { user, system } = process.cpuUsage(start);
  return Number(((user + system) / 1000 / tasks.length).toFixed(3));
}

const passes = [];
for (let pass = 0; pass < 31; pass++) passes.push(await cpuMsPerOpening());

const assistant = new Assistant(shelf);
const counts = { tasks: tasks.length, hardWishes: 0, targetsRuledOut: 0 };
for (const { id, opening, target } of tasks) {
  const { step, turn } = await assistant.open(id, { message: opening });
  if (turn.notice) counts[turn.notice.kind] = (counts[turn.notice.kind] ?? 0) + 1;
  if (turn.chips.some(({ hard }) => hard)) counts.hardWishes++;
  if (shop === set && !(await assistant.belief([step])).get(target)) counts.targetsRuledOut++;
}
console.log(
  JSON.stringify({ ...counts, firstSightMs: passes[0], seenBeforeMs: passes.slice(1).sort((a, b) => a - b)[15] }),
);
