import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import * as assert from 'uvu/assert';
import { writeFileIn } from '../support/checkpoint-runtime.js';
import { Dsh } from '../support/dsh.js';
import { scratch } from '../support/paths.js';
import { call, fail, held, say, startScriptedModel, textOf } from '../support/scripted-model.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('taking checkpoints, in real DSH', { timeout: 180_000 });
const model = await startScriptedModel();
const dsh = new Dsh(model.url).withKit();
test.before(() => dsh.start());
test.after(async () => {
  await dsh.stop();
  model.close();
});

const PROMPT = 'Change the files';
const read = (name) => call('read', { file_path: name });
const write = (name, content) => call('write', { file_path: name, content });
const edit = (name, from, to) => call('edit', { file_path: name, old_string: from, new_string: to });
const bash = (command, more) => call('bash', { command, description: 'Run it', ...more });
const waitFor = (file) => `until [ -e ${file} ]; do sleep 0.05; done`;

/** A session in a project of its own, whose first turn the model plays with `steps`. */
async function start(steps, { files = { 'a.txt': 'one' }, agentPreset } = {}) {
  const project = scratch();
  const put = (path, content) => writeFileIn(project, path, content);
  for (const [path, content] of Object.entries(files)) put(path, content);
  const { workspace } = await dsh.api('workspace.create', { path: project });
  const { sessionId } = await dsh.api('session.create', { workspaceId: workspace.workspaceId, agentPreset });
  model.reset(typeof steps === 'function' ? steps({ project, put }) : steps);
  await dsh.prompt(sessionId, PROMPT);
  return { sessionId, project, put, has: (path) => existsSync(join(project, path)) };
}

const turnsOf = async ({ sessionId }) =>
  (await dsh.kit(`checkpoints?sessionId=${sessionId}`)).turns.map(({ gap, changed }) => gap?.reason ?? changed);
const untilTurns = (session, expected) =>
  eventually(async () => assert.equal(await turnsOf(session), expected), 60_000);

/** For each path that a restore to before a turn would touch, what it would get back and any concern. */
async function wantedBefore({ sessionId }, turn = 1) {
  const lineOf = async ({ path, wanted, concern }) => {
    const stored = wanted.hash && (await dsh.kit(`checkpoints/content?sessionId=${sessionId}&hash=${wanted.hash}`));
    return [path, stored ? stored.content.text : wanted.kind, ...(concern ? [concern] : [])].join(' ');
  };
  const { items } = await dsh.kit('checkpoints/preview', { kind: 'before', sessionId, turn });
  return (await Promise.all(items.map(lineOf))).sort();
}

test('a turn holds what write, edit and the shell changed, an ignored file only if a file tool did', async () => {
  const files = { 'a.txt': 'one', 'b.txt': 'one', '.gitignore': '.env\n', '.env': 'KEY=1' };
  const steps = [write('new.txt', 'made'), read('a.txt'), edit('a.txt', 'one', 'two'), bash('rm b.txt')];
  const session = await start([...steps, read('.env'), edit('.env', '1', '2'), say('Done.')], { files });
  await untilTurns(session, [4]);
  assert.equal(await wantedBefore(session), ['.env KEY=1 private', 'a.txt one', 'b.txt one', 'new.txt absent']);
  const { events } = await dsh.api('session.history', { sessionId: session.sessionId, maxMessages: 1000 });
  assert.not.match(JSON.stringify(events.map((entry) => (entry.event ?? entry).type)), /review-kit/);

  const branch = await dsh.api('session.fork', { sessionId: session.sessionId });
  await untilTurns(branch, [4]);
});

test('a turn that fails after a write is not blamed for what the person edited meanwhile', async () => {
  const session = await start(({ put }) => [write('new.txt', 'made'), () => put('a.txt', 'mine') && fail()]);
  await untilTurns(session, [1]);
  assert.equal(await wantedBefore(session), ['new.txt absent']);
});

test("a program's own writes and its calls' are held", async () => {
  const programIn = ({ project }) => {
    const direct = `(await import('node:fs')).writeFileSync(${JSON.stringify(join(project, 'a.txt'))}, 'two');`;
    const code = `${direct} await tools.write({ file_path: '.env', content: 'KEY=1' });`;
    return [call('run_code', { code, description: 'Run it' })];
  };
  const session = await start(programIn, { agentPreset: 'code' });
  await untilTurns(session, [2]);
  assert.equal(await wantedBefore(session), ['.env absent private', 'a.txt one']);
});

test("a background subagent's write after the turn is the agent's, and the person's edit is not", async () => {
  const childStep = held();
  const isChild = ({ messages }) => !messages.some((message) => textOf(message).includes(PROMPT));
  const either = (body) => (isChild(body) ? childStep() : say('Delegated.'));
  const session = await start([call('subagent', { description: 'Write', prompt: 'Write the file' }), either, either]);
  await untilTurns(session, [0]);
  assert.ok((await dsh.kit(`checkpoints/busy?sessionId=${session.sessionId}`)).isBusy);
  session.put('a.txt', 'mine');
  childStep.release(write('late.txt', 'made'));
  await untilTurns(session, [1, 0]);
  assert.equal(await wantedBefore(session), ['late.txt absent']);
});

test("a background job's write after the turn is the agent's, and an edit beside it is kept", async () => {
  // Where bubblewrap is installed, DSH's sandbox hides the rest of the temporary folder from the job.
  const files = { 'a.txt': 'one', '.gitignore': 'signals/\n', 'signals/ready': '' };
  const job = bash(`${waitFor('signals/go')}; echo late > late.txt`, { run_in_background: true });
  const session = await start([job], { files });
  await untilTurns(session, [0]);
  session.put('a.txt', 'mine');
  session.put('signals/go', '');
  await eventually(async () => assert.is((await turnsOf(session))[0], 2));
  assert.equal(await wantedBefore(session), ['a.txt one background', 'late.txt absent']);
  // The job's end wakes the agent, which would take the next test's steps.
  await eventually(() => assert.is(model.requests.length, 3));
});

test('a stopped turn has its "after", also if it is stopped before the first byte of the next', async () => {
  const session = await start([bash('echo two > a.txt; touch begun; sleep 600'), held()]);
  await eventually(() => assert.ok(session.has('begun')));
  await dsh.api('session.cancel', { sessionId: session.sessionId });
  await untilTurns(session, [2]);
  await dsh.prompt(session.sessionId, 'Again');
  await eventually(() => assert.is(model.requests.length, 2));
  session.put('mine.txt', 'mine');
  await dsh.api('session.cancel', { sessionId: session.sessionId });
  await untilTurns(session, [2, 0]);
  assert.equal(await wantedBefore(session), ['a.txt one', 'begun absent']);
});

test("an edit during a question is the person's", async () => {
  const question = call('ask_user_question', { questions: [{ id: 'q', question: 'Go on?' }] });
  const session = await start([bash('touch made.txt'), question]);
  await eventually(async () => assert.equal(await wantedBefore(session), ['made.txt absent']));
  session.put('a.txt', 'mine');
  await dsh.api('session.cancel', { sessionId: session.sessionId });
  await untilTurns(session, [1]);
});

test('the headless profile saves its "after" before it exits', async () => {
  const project = scratch();
  writeFileIn(project, 'a.txt', 'one');
  model.reset([bash('echo two > a.txt'), say('Finished.')]);
  const child = dsh.addPlugin(undefined, 'headless').spawn(['--profile', 'headless', PROMPT], project);
  const [printed, errors, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
  assert.equal([printed.trim(), errors, code], ['Finished.', '', 0]);
  writeFileIn(project, 'mine.txt', 'mine');
  assert.equal(await wantedBefore(model.requests[0]), ['a.txt one']);
});

test('DSH that exits in a turn saves its "after", and one that is killed leaves its "before"', async () => {
  for (const signal of ['SIGTERM', 'SIGKILL']) {
    const session = await start([bash('echo two > a.txt'), held()]);
    await eventually(() => assert.is(model.requests.length, 2));
    await dsh.stop(signal);
    session.put('mine.txt', 'mine');
    await dsh.start();
    const expected = signal === 'SIGTERM' ? ['a.txt one'] : ['a.txt one no-after', 'mine.txt absent no-after'];
    assert.equal(await wantedBefore(session), expected);
  }
  assert.equal((await dsh.kit('status')).problems, []);
});

test.run();
