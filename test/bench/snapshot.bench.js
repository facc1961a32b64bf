import { appendFileSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { generatePlan } from '../support/markdown.js';
import { scratch } from '../support/paths.js';
import { commitAll, git, startStoreProcess, writeFiles } from '../support/store.js';
import { growthRow, interleave, sizeRow } from './support/rows.js';

const CORPUS = generatePlan(400_000);
const IGNORE_RULES = 'node_modules/\ndist/\ncoverage/\n*.log\n*.tsbuildinfo\n.env\n.env.*\n!.env.example\n.DS_Store\n';
/** Longer than the store doubts a new file, or waits to save its cache. */
const REST_MS = 4000;

const pathOf = (number) => `packages/p${Math.floor(number / 400)}/src/m${Math.floor(number / 20) % 20}/f${number}.ts`;

/** A committed repository, with an ignored file so that the store must ask git what it tracks. */
function repositoryOf(count, fileLength) {
  const project = scratch();
  writeFiles(project, { '.gitignore': IGNORE_RULES, '.env': 'KEY=1\n', 'dist/index.js': '' });
  for (let number = 0; number < count; number++) {
    const start = (number * 7919) % (CORPUS.length - fileLength);
    writeFiles(project, { [pathOf(number)]: `// ${number}\n${CORPUS.slice(start, start + fileLength)}` });
  }
  commitAll(project);
  return project;
}

/** In whole blocks, as the disk counts. */
function bytesOnDisk(folder) {
  const blocks = readdirSync(folder, { recursive: true }).map((name) => statSync(join(folder, name)).blocks);
  return blocks.reduce((sum, count) => sum + count * 512, 0);
}

async function* rowsFor(count, fileLength) {
  const files = `${count.toLocaleString('en-US')} files`;
  const place = { project: repositoryOf(count, fileLength), dataDir: scratch() };
  await sleep(REST_MS);
  // Git too reads new files again, until a status has refreshed its index.
  git(place.project, 'status');
  const measures = [];
  let host = await startStoreProcess(place);

  async function measured(...call) {
    measures.push(await host.call(...call));
    return measures.at(-1);
  }

  const snapshotTime = async () => (await measured('measureSnapshot')).time;
  const statusTime = async () => (await host.call('measureGitStatus')).time;
  const timeRow = (work, time) => ({ work, kit: `${Math.round(time).toLocaleString('en-US')} ms` });

  yield timeRow(`The first snapshot, ${files}`, await snapshotTime());
  const times = await interleave(21, snapshotTime, statusTime);
  yield growthRow(`A snapshot with nothing changed, ${files}`, times, { against: '`git status`', times: 2 });

  const before = bytesOnDisk(place.dataDir);
  for (const number of [0, count / 2, count - 1]) appendFileSync(join(place.project, pathOf(number)), '// Edited\n');
  yield timeRow(`A snapshot after three edits, ${files}`, await snapshotTime());
  await host.call('close');
  yield sizeRow(`What the store grows by for three edits, ${files}`, bytesOnDisk(place.dataDir) - before, 50);

  await host.kill();
  host = await startStoreProcess(place);
  const restarted = await measured('measureSnapshot');
  yield timeRow(`A snapshot with nothing changed in a new process, ${files}`, restarted.time);

  const megabytes = Math.max(...measures.map(({ bytes }) => bytes)) / 1e6;
  yield {
    work: `The whole process's most memory in all these snapshots, ${files}`,
    kit: `${megabytes.toFixed(0)} MB`,
    budget: 'under 250 MB',
    isMet: megabytes < 250,
  };

  rmSync(join(place.project, 'packages'), { recursive: true });
  const emptied = await measured('measureSnapshot');
  await measured('measureCompare', restarted.result.id, emptied.result.id);
  const stall = Math.max(...measures.map((measure) => measure.stall));
  yield {
    ...timeRow(`The host's longest stall in them, and in listing all ${files} as removed`, stall),
    budget: 'under 50 ms',
    isMet: stall < 50,
  };
  await host.kill();
}

export default async function* () {
  yield* rowsFor(8000, 6000);
  yield* rowsFor(100_000, 1000);
}
