import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { root, scratch } from './paths.js';

const FILE_TIMEOUT_MS = 15 * 60_000;
// The command's messages follow the locale, and LANGUAGE outranks it.
const sharedEnv = { ...process.env, LANGUAGE: 'en', REPORT_COUNTS: '1', TEST_RUN_DIR: scratch() };

/** Runs one test file in a process of its own. uvu alone exits 0 when nothing ran. */
export async function runFile(file, engine) {
  const env = { ...sharedEnv, TEST_BROWSER: engine.name };
  const child = spawn(process.execPath, ['--import', 'tsx', file], { cwd: root, env, timeout: FILE_TIMEOUT_MS });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (data) => (output += data));
  const [code] = await once(child, 'close');
  const counts = JSON.parse(/^#counts (.*)$/m.exec(output)?.[1] ?? '{}');
  const { declared = 0, passed = 0, filteredOut = 0, skipped = [] } = counts;
  const failed = Math.max(declared - passed, declared + filteredOut === 0 || code !== 0 ? 1 : 0);
  const verdict = passed === 0 && code === 0 ? 'This file ran no test.' : '';
  return { passed, failed, skipped, output: `${output.replace(/^#counts .*$/m, '').trim()}\n${verdict}` };
}
