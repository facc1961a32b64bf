import { appendFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { scratch } from '../support/paths.js';
import { git, startStoreProcess } from '../support/store.js';
import { bytesOnDisk, pathOf, repositoryOf, REST_MS } from './support/projects.js';
import { growthRow, interleave, sizeRow } from './support/rows.js';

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
