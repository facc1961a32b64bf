// Runs every test file, or those whose path holds one of the arguments.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { engine, ENGINES } from './engines/index.js';
import { prepareDsh } from './install-dsh.js';
import { root } from './paths.js';
import { runFile } from './run-file.js';

/** What each folder's files need. Slower folders come first, so that no worker is left alone with a long file. */
const FOLDERS = {
  dsh: [prepareBrowser, prepareDsh],
  package: [prepareBrowser],
  browsers: [prepareBrowser],
  elements: [prepareBrowser],
  host: [],
};
/** Far slower than the rest of their folder, and so started first. */
const SLOW_FILES = ['test/dsh/install.test.js', 'test/package/gallery-states.test.js', 'test/host/durability.test.js'];
/** Two would leave two cores idle whenever a file waits for a timer or another process. */
const FILES_AT_ONCE = 3;
const filters = process.argv.slice(2);
const total = { passed: 0, failed: 0, skipped: 0 };

function prepareBrowser({ prepare }) {
  prepare();
}

/** `test/browsers/` runs in every engine, unless one is chosen. */
function enginesOf(folder) {
  return folder === 'browsers' && !process.env.TEST_BROWSER ? Object.values(ENGINES) : [engine];
}

function label(path, { name }) {
  return name === 'chromium' ? path : `${path} in ${name}`;
}

function testFiles(folder) {
  if (!existsSync(join(root, 'test', folder))) return [];
  const files = readdirSync(join(root, 'test', folder), { recursive: true }).filter((name) =>
    name.endsWith('.test.js'),
  );
  return files
    .map((name) => `test/${folder}/${name}`)
    .filter((file) => filters.length === 0 || filters.some((part) => file.includes(part)));
}

const waiting = [];
for (const [folder, needs] of Object.entries(FOLDERS)) {
  const files = testFiles(folder).sort();
  for (const each of files.length > 0 ? enginesOf(folder) : []) {
    try {
      for (const prepare of needs) prepare(each);
      waiting.push(...files.map((file) => ({ file, engine: each })));
    } catch (error) {
      console.log(`FAIL ${label(`test/${folder}`, each)}: ${files.length} files could not run. ${error.message}`);
      total.failed += files.length;
    }
  }
}

waiting.sort((a, b) => SLOW_FILES.includes(b.file) - SLOW_FILES.includes(a.file));

async function work() {
  while (waiting.length > 0) {
    const job = waiting.shift();
    const name = label(job.file, job.engine);
    const start = performance.now();
    const { passed, failed, skipped, output } = await runFile(job.file, job.engine);
    const time = `${Math.round((performance.now() - start) / 1000)} s`;
    console.log(failed > 0 ? `FAIL ${name} (${time})\n${output}` : `ok   ${name} (${passed} in ${time})`);
    for (const line of skipped) console.log(`     skipped: ${line}`);
    total.skipped += skipped.length;
    total.passed += passed;
    total.failed += failed;
  }
}

await Promise.all(Array.from({ length: FILES_AT_ONCE }, work));

if (total.passed + total.failed === 0) console.log('No test matches.');
console.log(`${total.passed} passed, ${total.failed} failed${total.skipped > 0 ? `, ${total.skipped} skipped` : ''}`);
process.exitCode = total.failed > 0 || total.passed === 0 ? 1 : 0;
