import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { writeFileIn } from '../support/checkpoint-runtime.js';
import { addFileTools, fileSystem } from '../support/doubles/files.js';
import { startHostDouble } from '../support/doubles/host.js';
import { recordsIn } from '../support/host.js';
import { scratch } from '../support/paths.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('taking checkpoints, on doubles of DSH 0.2');
const hosts = [];
test.afterEach(() => Promise.all(hosts.splice(0).map((host) => host.close())));

const write = (path, content) => ['write', { file_path: path, content }];
const bash = (command) => ['bash', { command }];

async function start(generation, { isRemote, ...options } = {}) {
  const files = fileSystem({ isRemote });
  const place = { directory: undefined };
  const moving = generation === 'late' && { workingDirectory: { get: () => place.directory } };
  const host = await startHostDouble(generation, { ...options, services: { fs: files, ...moving } });
  hosts.push(host);
  place.directory = host.sessionDirectory;
  const commands = {};
  addFileTools(host, files, () => place.directory, commands);
  const sessionId = host.agent.id;
  const put = (path, content) => writeFileIn(place.directory, path, content);
  put('a.txt', 'one');
  return {
    ...host,
    place,
    commands,
    put,
    turn(...steps) {
      host.runtime.script = steps;
      return host.runtime.prompt(host.agent, 'Go');
    },
    async turns() {
      const { turns } = await host.kit(`checkpoints?sessionId=${sessionId}`);
      return turns.map(({ gap, changed }) => gap?.reason ?? changed);
    },
    /** Each path that a restore would touch, with what it would become and any concern. */
    async wanted(moment = { turn: 1 }) {
      const { items } = await host.kit('checkpoints/preview', { kind: 'before', sessionId, ...moment });
      return items.map(({ path, wanted, concern = '' }) => `${path} ${wanted.kind} ${concern}`.trim()).sort();
    },
  };
}

for (const generation of ['early', 'late']) {
  test(`${generation}: a secret is saved before a tool writes or deletes it, in the folder that the session is in`, async () => {
    const { put, turn, wanted } = await start(generation);
    put('.env', 'KEY=1');
    put('.env.local', 'KEY=1');
    const patch = ['apply_patch', { input: '*** Delete File: .env.local\n*** Delete File: a.txt' }];
    await turn([write('.env', 'KEY=2'), patch], () => put('mine.txt', 'mine') && 'Done.');
    assert.equal(await wanted(), ['.env file private', '.env.local file private', 'a.txt file']);
  });

  test(`${generation}: remote files get no checkpoint, even where this machine has a folder of that name`, async () => {
    const { kit, agent, turn, turns, dataDir } = await start(generation, { isRemote: true });
    await turn([write('a.txt', 'two')]);
    assert.equal([await turns(), (await kit(`checkpoints?sessionId=${agent.id}`)).refusal], [['remote'], 'remote']);
    assert.not.ok(existsSync(join(dataDir, 'checkpoints')));
  });

  test(`${generation}: a job's late write is the agent's, and a queued turn has its own checkpoints`, async () => {
    const { runtime, agent, commands, put, turn, turns, wanted } = await start(generation);
    let settle;
    commands.job = () => (settle = runtime.startJob(agent.id, 'touch late.txt'));
    await turn([bash('job')]);
    put('late.txt', 'made');
    settle();
    await eventually(async () => assert.equal(await turns(), [1]));
    const first = turn([write('b.txt', 'made')], 'Done.', [write('c.txt', 'made')]);
    await Promise.all([first, runtime.prompt(agent, 'And then')]);
    assert.equal([await turns(), await wanted({ turn: 3 })], [[1, 1, 1], ['c.txt absent']]);
  });

  test(`${generation}: the wait in DSH's own plan mode is the person's, and its approval is a moment`, async () => {
    const { runtime, agent, commands, put, turn, turns, wanted } = await start(generation);
    Object.assign(commands, { explore: () => put('notes.txt', 'made'), build: () => put('built.txt', 'made') });
    runtime.tools.set('exit_plan_mode', {
      execute: () => turns().then(() => put('a.txt', 'mine')),
      output: { render: () => [{ type: 'text', text: 'Plan approved — plan mode exited' }] },
    });
    await turn([bash('explore')], [['exit_plan_mode', { plan: '# Plan' }]], [bash('build')]);
    const [, { seq }] = agent.session.snapshotEvents().filter(({ type }) => type === 'tool/result');
    assert.equal(await wanted(), ['built.txt absent', 'notes.txt absent']);
    assert.equal(await wanted({ turn: 1, seq }), ['built.txt absent']);
  });
}

test('a session that moves to a worktree in a turn is followed there', async () => {
  const { place, commands, turn, wanted, turns } = await start('late');
  commands.move = () => (place.directory = scratch());
  await turn([bash('move')], [write('there.txt', 'made')]);
  assert.equal([await turns(), await wanted()], [[1], ['there.txt absent']]);
});

test('with no server, a turn does not end before its "after" is saved', async () => {
  const { ctx, agent, turn, dataDir } = await start('late', { without: ['webServer', 'connection'] });
  let saved;
  await turn([write('a.txt', 'two')], async () => {
    await ctx.serial('agent/turn-stopping', { agent, turn: 1, signal: new AbortController().signal });
    saved = recordsIn(dataDir, 'checkpoint-turns');
    return 'Done.';
  });
  assert.is(saved[0].turns[0].changed, 1);
});

test.run();
