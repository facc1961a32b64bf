import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fc from 'fast-check';
import { Archive } from '../../host/reviews/archive.ts';
import { bundled } from './host-process.js';
import { testHost } from './host.js';

export function startWriter(dataDir, name, project, count) {
  return spawn(process.execPath, [bundled('archive-writer.js'), dataDir, name, project, String(count)], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
}

/** Kills a process that saves without end, so many times over. Returns the ids whose save was acknowledged. */
export async function killWriters(dataDir, times) {
  const acknowledged = [];
  for (const [round, delay] of fc.sample(fc.nat(12), { seed: 3, numRuns: times }).entries()) {
    // Each tenth of the writers shares a record, and so meets the lock and the leftovers of one that was killed.
    const child = startWriter(dataDir, `round${round}`, `/project${round % 10}`, Infinity);
    let printed = '';
    child.stdout.on('data', (data) => (printed += data));
    child.stdout.once('data', () => setTimeout(() => child.kill('SIGKILL'), delay));
    await once(child, 'close');
    acknowledged.push(...printed.trim().split('\n'));
  }
  return acknowledged;
}

/** Which of a writer's ids lack their review or their memory, and what the host has to report. */
export async function lossesIn(dataDir, acknowledged) {
  const problems = [];
  const found = await new Archive({ dataDir, report: ({ message }) => problems.push(message) }).list({
    limit: Infinity,
  });
  const whole = found.map(({ review }) => review).filter(({ id, text }) => text === `${id} `.repeat(2000));
  const reviews = new Set(whole.map(({ id }) => id));
  const { get, host } = testHost({ dataDir });
  const memories = new Set((await get('memories')).memories.map(({ id }) => id));
  return {
    lost: acknowledged.filter((id) => !reviews.has(id) || !memories.has(id)),
    problems: [...problems, ...host.status().problems],
  };
}
