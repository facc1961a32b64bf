// Runs every test file, or those whose path holds one of the arguments.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { findBrowser } from './find-browser.js';
import { prepareDsh } from './install-dsh.js';
import { root } from './paths.js';
import { runFile } from './run-file.js';

const FOLDERS = { host: [], elements: [findBrowser], package: [findBrowser], dsh: [findBrowser, prepareDsh] };
const filters = process.argv.slice(2);
const total = { passed: 0, failed: 0 };

function testFiles(folder) {
  if (!existsSync(join(root, 'test', folder))) return [];
  const files = readdirSync(join(root, 'test', folder), { recursive: true }).filter((name) =>
    name.endsWith('.test.js'),
  );
  return files
    .map((name) => `test/${folder}/${name}`)
    .filter((file) => filters.length === 0 || filters.some((part) => file.includes(part)));
}

for (const [folder, needs] of Object.entries(FOLDERS)) {
  const files = testFiles(folder).sort();
  try {
    if (files.length > 0) for (const prepare of needs) prepare();
  } catch (error) {
    console.log(`FAIL test/${folder}: ${files.length} files could not run. ${error.message}`);
    total.failed += files.length;
    continue;
  }
  for (const file of files) {
    const { passed, failed, output } = await runFile(file);
    console.log(failed > 0 ? `FAIL ${file}\n${output}` : `ok   ${file} (${passed})`);
    total.passed += passed;
    total.failed += failed;
  }
}

if (total.passed + total.failed === 0) console.log('No test matches.');
console.log(`${total.passed} passed, ${total.failed} failed`);
process.exitCode = total.failed > 0 || total.passed === 0 ? 1 : 0;
