import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { Dsh } from '../support/dsh.js';
import { askProbe, probePlugin } from '../support/probe-plugin.js';
import { useDsh } from '../support/real-dsh.js';
import { call, held, say, textOf } from '../support/scripted-model.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('the gate, sending and stored sessions, in real DSH', { timeout: 180_000 });
test.before(async () => void dsh.addPlugin(probePlugin('test/support/sessions-probe.js')));
const { model, dsh, request, received, script, newPage, kit, settled } = await useDsh(test);
const probe = (...command) => askProbe(dsh, ...command);
test.afterEach(() => probe('leave'));

const write = (name) => call('write', { file_path: name, content: 'x' });
const bash = (command) => call('bash', { command, description: 'Run it' });
const program = (code) => call('run_code', { code, description: 'Run it' });
const ask = (question) => call('ask_user_question', { questions: [{ id: 'q', question }] });
const isWritten = (name) => existsSync(join(dsh.workspace, name));

async function start(steps, agentPreset) {
  const { sessionId } = await dsh.api('session.create', { workspaceId: dsh.workspaceId, agentPreset });
  script(...steps);
  await dsh.prompt(sessionId, 'Build the store');
  return sessionId;
}

function waitNumber(index) {
  return eventually(async () => (await probe('waits'))[index] ?? assert.unreachable(`no wait ${index}`));
}

/** Has another session write a file from start to end, which a call that was not held would have done by then too. */
async function letTimePass() {
  const index = (await probe('waits')).length;
  const rest = model.script.splice(0, Infinity, bash('true'), say('Done.'));
  const { sessionId } = await dsh.api('session.create', { workspaceId: dsh.workspaceId });
  await dsh.prompt(sessionId, 'Pass the time');
  await waitNumber(index);
  await probe('release', index);
  await settled(sessionId, 1);
  model.script.push(...rest);
}

const CHANGES = {
  'a write': { step: write, effect: 'files' },
  'a shell command': { step: (name) => bash(`touch ${name}`), effect: 'command' },
  'a program that writes by itself': {
    step: (name) =>
      program(`(await import('node:fs')).writeFileSync(${JSON.stringify(join(dsh.workspace, name))}, 'x');`),
    effect: 'command',
    preset: 'code',
  },
};

for (const [what, { step, effect, preset }] of Object.entries(CHANGES)) {
  test(`${what} waits at the gate`, async () => {
    const name = `${crypto.randomUUID()}.txt`;
    await probe('stand');
    const sessionId = await start([step(name)], preset);
    assert.equal(await waitNumber(0), { sessionId, isByChild: false, effect, isAborted: false });
    await letTimePass();
    assert.not(isWritten(name));
    await probe('release', 0);
    await settled(sessionId, 1);
    assert.ok(isWritten(name));
  });
}

test('a program that seems harmless waits, and so does its call, while a read does not', async () => {
  await probe('stand');
  const file = dsh.write('read-me.txt', 'words');
  const code = `await tools.read({ file_path: ${JSON.stringify(file)} }); await tools.write({ file_path: 'by-call.txt', content: 'x' });`;
  const sessionId = await start([program(code)], 'code');
  assert.is((await waitNumber(0)).effect, 'command');
  await probe('release', 0);
  assert.is((await waitNumber(1)).effect, 'files');
  await letTimePass();
  assert.not(isWritten('by-call.txt'));
  await probe('release', 1);
  await settled(sessionId, 1);
  assert.ok(isWritten('by-call.txt'));
});

test("a background child waits in its main session's name, after that session's turn has ended", async () => {
  await probe('stand');
  const childStep = held();
  const isChild = ({ messages }) => !messages.some((message) => textOf(message).includes('Build the store'));
  const either = (body) => (isChild(body) ? childStep() : say('Delegated.'));
  const sessionId = await start([call('subagent', { description: 'Write', prompt: 'Write the file' }), either, either]);
  await waitNumber(0);
  await probe('release', 0);
  await settled(sessionId, 1);
  await request(2);
  childStep.release(write('by-child.txt'));
  assert.equal(await waitNumber(1), { sessionId, isByChild: true, effect: 'files', isAborted: false });
  await letTimePass();
  assert.not(isWritten('by-child.txt'));
  await probe('release', 1);
  await settled(sessionId, 2);
  assert.ok(isWritten('by-child.txt'));
});

test('Stop ends a wait that hangs, the call never runs, and a late failure leaves DSH running', async () => {
  await probe('stand');
  const sessionId = await start([bash('touch stopped.txt')]);
  await waitNumber(0);
  await dsh.api('session.cancel', { sessionId });
  const events = await settled(sessionId, 1);
  assert.is(events.findLast(({ type }) => type === 'turn/end').data.reason.kind, 'aborted');
  assert.ok((await waitNumber(0)).isAborted);
  await probe('fail', 0, 'too late');
  await letTimePass();
  assert.not(isWritten('stopped.txt'));
  const { effects } = await kit('branches/preview', { sessionId, turn: 1 });
  assert.equal(effects, { files: [], commands: 0, tools: [] });
});

test('a waiter that refuses or fails stops the call, and the turn goes on', async () => {
  await probe('stand');
  const sessionId = await start([write('refused.txt'), write('failed.txt')]);
  await waitNumber(0);
  await probe('release', 0, 'the disk is full.');
  assert.equal(await received(1), ['Error: Refused: the disk is full.']);
  await waitNumber(1);
  await probe('fail', 1, 'no store');
  assert.match((await received(2))[0], /^Error: Refused: .*"no store"/);
  await settled(sessionId, 1);
  assert.equal(['refused.txt', 'failed.txt'].filter(isWritten), []);
});

test('at its deadline a waiter that hangs lets the call run, or refuses it', async () => {
  for (const afterDeadline of ['run', 'refuse']) {
    await probe('stand', { maxWaitMs: 50, afterDeadline });
    await settled(await start([write(`${afterDeadline}.txt`)]), 1);
  }
  assert.equal(['run.txt', 'refuse.txt'].filter(isWritten), ['run.txt']);
  assert.match((await received(1))[0], 'Refused: the slow work was not ready in time.');
});

test("a message is sent once as the person's, behind a running turn, and after a restart", async () => {
  const running = held();
  const sessionId = await start([running]);
  await request(0);
  const first = { requestId: 'first', text: 'Rename it' };
  await Promise.all([probe('send', sessionId, first), probe('send', sessionId, first)]);
  running.release(say('Built.'));
  await settled(sessionId, 2);

  await dsh.stop();
  await dsh.start();
  assert.not(await probe('isLoaded', sessionId));
  await probe('send', sessionId, { requestId: 'second', text: 'Move it', timeZone: 'Asia/Shanghai' });
  await probe('send', sessionId, first);
  await settled(sessionId, 3);
  assert.equal(await probe('messages', sessionId), [
    ['typed: Build the store'],
    ['typed: Rename it'],
    ['typed: Move it'],
  ]);
  const missing = await probe('send', 'session-none', first).catch((error) => error);
  assert.is(missing.code, 'SESSION_NOT_FOUND');
});

/** A session with clarification on and one turn, which a DSH that has just started has not loaded. */
async function storedSession(title) {
  const sessionId = await dsh.createSession(title);
  await kit('clarify/switch', { sessionId, enabled: true });
  script(say(`Stored ${title}.`));
  await dsh.prompt(sessionId, 'Build the store');
  await settled(sessionId, 1);
  await dsh.stopOnceSaved();
  await dsh.start();
  return sessionId;
}

test('opening a stored session parses its log once, as DSH alone does, and never copies it', async () => {
  const sessionId = await storedSession('Counted');
  await kit('settings', { observer: true });
  const page = await newPage();
  const row = page.getByRole('treeitem').getByText('Counted', { exact: true });
  await row.waitFor();
  // DSH's list is complete before counting starts.
  await dsh.api('session.list', {});
  await probe('countReads');

  const routes = [
    'clarify',
    'review',
    'branches',
    'requirements',
    'observer',
    'observer/notes',
    'memory-candidates',
    'drafts',
  ];
  const replies = await Promise.all(routes.map((route) => kit(`${route}?sessionId=${sessionId}`)));
  assert.equal(
    replies.filter(({ ok }) => !ok),
    [],
  );
  assert.ok(replies[1].hasTurns);
  assert.not(await probe('isLoaded', sessionId));
  await row.click();
  await page.getByText('Stored Counted.').waitFor();
  await page.getByRole('button', { name: 'Review session' }).waitFor();
  assert.equal(await probe('reads'), { parsed: 1, copied: 0 });
  await kit('settings', { observer: false });
  await page.close();
});

test('a stored session is read afresh after another DSH went on with it and was killed, and after damage', async () => {
  const sessionId = await storedSession('Shared');
  const stateOf = () => kit(`clarify?sessionId=${sessionId}`);
  assert.equal((await stateOf()).waitingFor, []);

  const other = Object.assign(new Dsh(model.url), { spawn: (args) => dsh.spawn(args) });
  await other.start();
  script(ask('Which database?'));
  await other.prompt(sessionId, 'Go on with the database');
  await eventually(async () => assert.equal((await stateOf()).waitingFor, ['Which database?']));
  await other.stop('SIGKILL');
  assert.equal((await stateOf()).waitingFor, ['Which database?']);
  assert.not(await probe('isLoaded', sessionId));

  const folder = join(dsh.home, 'sessions');
  const log = readdirSync(folder, { recursive: true }).find(
    (path) => path.includes(sessionId) && path.includes('.jsonl'),
  );
  const whole = readFileSync(join(folder, log));
  writeFileSync(join(folder, log), 'damaged');
  assert.not((await stateOf()).waitingFor?.length);
  writeFileSync(join(folder, log), whole);
  assert.equal((await stateOf()).waitingFor, ['Which database?']);
});

test.run();
