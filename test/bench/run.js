// Runs every *.bench.js here, or those whose name holds one of the arguments, and prints one Markdown table.
// Each file's default export takes the rig and yields rows.
import { readdirSync } from 'node:fs';
import { availableParallelism, cpus, loadavg, totalmem, type } from 'node:os';
import { Rig } from './support/rig.js';

const filters = process.argv.slice(2);
const files = readdirSync(new URL('.', import.meta.url))
  .filter((name) => name.endsWith('.bench.js'))
  .filter((name) => filters.length === 0 || filters.some((part) => name.includes(part)))
  .sort();
if (files.length === 0) {
  console.error('No benchmark matches.');
  process.exit(1);
}

const printLine = (cells) => console.log(`| ${cells.join(' | ')} |`);
const [load] = loadavg();
const rig = new Rig();

function print({ work, kit = '', baseline = '', ratio = '', budget = 'none', isMet }) {
  printLine([work, kit, baseline, ratio, budget, isMet === undefined ? '' : isMet ? 'met' : '**missed**']);
  if (isMet === false) process.exitCode = 1;
}

printLine(['Work', 'Kit', 'Baseline', 'Ratio', 'Budget', 'Result']);
printLine(Array(6).fill('---'));
for (const file of files) {
  try {
    const { default: measure } = await import(`./${file}`);
    for await (const row of measure(rig)) print(row);
  } catch (error) {
    console.error(error);
    print({ work: file, kit: 'could not run', budget: '', isMet: false });
  }
}

const machine = [
  `${availableParallelism()} cores of ${cpus()[0]?.model.trim() ?? 'an unknown processor'}`,
  `${Math.round(totalmem() / 2 ** 30)} GB`,
  type(),
  `Node ${process.versions.node}`,
  ...(rig.browserVersion ? [`headless Chromium ${rig.browserVersion}`] : []),
];
console.log(`\nMeasured on ${machine.join(', ')}. Load average at the start: ${load.toFixed(1)}.`);
await rig.close();
