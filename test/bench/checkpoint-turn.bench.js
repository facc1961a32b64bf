import { setTimeout as sleep } from 'node:timers/promises';
import { Dsh } from '../support/dsh.js';
import { call, say, startScriptedModel } from '../support/scripted-model.js';
import { eventually } from '../support/suite.js';
import { bytesOnDisk, pathOf, repositoryOf, REST_MS } from './support/projects.js';
import { growthRow, interleave, sizeRow } from './support/rows.js';

const FILES = 8000;
/** Several times quicker than a real model, which would hide more of the kit's work. */
const STEP_MS = 300;

function editingSteps(round) {
  return [round, FILES / 2 + round, FILES - 1 - round].flatMap((number) => [
    call('read', { file_path: pathOf(number) }),
    call('edit', { file_path: pathOf(number), old_string: `// ${number}\n`, new_string: `// ${number}, edited\n` }),
  ]);
}

/** A turn in a new session: how long it took, and what the kit's data grew by. */
async function measureTurn({ dsh, model, workspaces }, round, isOn) {
  await dsh.kit('settings', { checkpoints: isOn });
  const { sessionId } = await dsh.api('session.create', { workspaceId: workspaces.get(isOn) });
  const bytesBefore = bytesOnDisk(dsh.dataDir);
  const steps = editingSteps(round).map((reply) => () => sleep(STEP_MS, reply));
  const ended = new Promise((resolve) => steps.push(() => sleep(STEP_MS, say('Finished.')).finally(resolve)));
  model.reset(steps);
  await dsh.prompt(sessionId, 'Edit three files');
  // Nothing asks DSH for anything until the turn is over and the store has come to rest.
  await Promise.race([ended, sleep(60_000, undefined, { ref: false })]);
  await sleep(REST_MS);

  const time = await eventually(async () => {
    const { events } = await dsh.api('session.history', { sessionId, maxMessages: 1000 });
    const timeOf = (wanted) => events.map((entry) => entry.event ?? entry).find(({ type }) => type === wanted).time;
    return timeOf('turn/end') - timeOf('turn/start');
  });
  const { turns } = await dsh.kit(`checkpoints?sessionId=${sessionId}`);
  return { time, bytes: bytesOnDisk(dsh.dataDir) - bytesBefore, changed: turns[0]?.changed };
}

export default async function* () {
  // Two equal projects, or a turn with checkpoints would also store the edits of the turns without.
  const projects = new Map([true, false].map((isOn) => [isOn, repositoryOf(FILES, 6000)]));
  const model = await startScriptedModel();
  const dsh = new Dsh(model.url);
  try {
    await dsh.addPlugin().start();
    await dsh.kit('settings', { observer: false });
    const stage = { dsh, model, workspaces: new Map() };
    for (const [isOn, path] of projects) {
      const { workspace } = await dsh.api('workspace.create', { path });
      stage.workspaces.set(isOn, workspace.workspaceId);
    }
    let round = 0;
    const growths = [];

    async function timeTurn(isOn) {
      const { time, bytes, changed } = await measureTurn(stage, round++, isOn);
      if (changed !== (isOn ? 3 : undefined)) throw new Error(`The checkpoint holds ${changed} changes`);
      if (isOn) growths.push(bytes);
      return time;
    }

    // The project's first snapshot has a row of its own.
    for (const isOn of [true, false, true]) await measureTurn(stage, round++, isOn);
    const medians = await interleave(7, ...[true, false].map((isOn) => () => timeTurn(isOn)));
    const work = 'An agent turn that edits three of 8,000 files';
    yield growthRow(`${work}, checkpoints on`, medians, { against: 'checkpoints off', times: 1.05 });
    yield sizeRow(`${work}: the most that one added on disk`, Math.max(...growths), 50);
  } finally {
    await dsh.stop();
    model.close();
  }
}
