import { mkdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { assertAccessible } from '../support/browser.js';
import { clarifyingIn, defaultsOf, dismiss, write } from '../support/clarifying.js';
import { openSession, startNewSession } from '../support/dsh-page.js';
import { BREAKS_SESSIONS, faultyPlugin } from '../support/faulty-plugin.js';
import { transcriptOf, useDsh } from '../support/real-dsh.js';
import { call, calls, held, say } from '../support/scripted-model.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('consent in clarification, in real DSH', { timeout: 180_000 });
test.before(async () => void dsh.addPlugin(faultyPlugin()));
const { model, dsh, request, received, script, newPage, newSession, kit, settled } = await useDsh(test, {
  sharesTab: true,
});
const { clarifying, isWritten } = clarifyingIn({ dsh, newSession, script });

const choice = (id, question, ...labels) => ({ id, question, options: labels.map((label) => ({ label })) });
const TABLE = choice('table', 'Drop the old table?', 'Drop it (Recommended)', 'Keep it');
const STORE = choice('store', 'Which database?', 'SQLite (Recommended)', 'Postgres');
const ask = (...questions) => call('ask_user_question', { questions });
const bash = (command, more) => call('bash', { command, description: 'Run it', ...more });
const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
const pick = (page, name, role = 'radio') => page.getByRole(role, { name, exact: true }).click();
const fieldOf = (page) => page.getByPlaceholder('Type your answer');

/** What the model got for each question: its labels and words, or "default". */
function answersIn(result) {
  return JSON.parse(result).answers.map(({ selected, custom }) =>
    custom?.startsWith('Use your recommended defaults')
      ? 'default'
      : [...selected, ...(custom ? [custom] : [])].join('+'),
  );
}

/** Resolves once the page has told the host of a card that holds these words. */
function reported(page, words) {
  return page.waitForResponse(
    (reply) => reply.url().endsWith('clarify/card') && reply.request().postData().includes(words),
  );
}

/** A session with the switch on, and a prompt that the model answers with `steps`. */
async function start(title, steps, agentPreset) {
  const { sessionId } = await dsh.api('session.create', { workspaceId: dsh.workspaceId, agentPreset });
  await dsh.api('session.rename', { sessionId, title });
  await kit('clarify/switch', { sessionId, enabled: true });
  script(...steps);
  await dsh.prompt(sessionId, 'Build the store');
  return sessionId;
}

const show = async (title) => openSession(await newPage(), title);

/** Goes by way of the start screen, so that nothing of the last session is still on the page. */
async function switchTo(page, title) {
  await startNewSession(page);
  await openSession(page, title);
}

test('"Use defaults" keeps what was chosen, ticked and typed, and fills in only the rest', async () => {
  const parts = { ...choice('parts', 'Which parts?', 'Cart', 'Search', 'Mail'), multi_select: true };
  const name = { id: 'name', question: 'What is it called?' };
  const cache = choice('cache', 'Which cache?', 'None (Recommended)', 'Redis');
  const page = await clarifying(ask(TABLE, parts, cache, name, STORE), write('kept.txt'), say('Built.'));
  await pick(page, 'Keep it');
  await pick(page, 'Cart', 'checkbox');
  await pick(page, 'Mail', 'checkbox');
  await fieldOf(page).fill('Billing');
  await press(page, 'Next');
  await pick(page, 'Redis');
  await press(page, 'Previous question');
  await press(page, 'Skip this question');
  await fieldOf(page).fill('小店 "Shop"');
  await press(page, 'Collapse the question card');
  await defaultsOf(page).click();
  await page.getByText('Built.').waitFor();
  assert.equal(answersIn((await received(1))[0]), [
    'Keep it',
    'Cart+Mail+Billing',
    'default',
    '小店 "Shop"',
    'default',
  ]);
  assert.ok(isWritten('kept.txt'));
});

test('the route keeps an unsubmitted answer to a lone question, and the same question starts blank', async () => {
  const sessionId = await start('Lone', [ask(TABLE), ask(TABLE), say('Built.')]);
  const page = await show('Lone');
  await Promise.all([reported(page, 'Archive it first'), fieldOf(page).fill('Archive it first')]);
  await kit('clarify/defaults', { sessionId });
  assert.equal(answersIn((await received(1))[0]), ['Archive it first']);

  await eventually(async () => assert.is(await fieldOf(page).inputValue(), ''));
  await kit('clarify/defaults', { sessionId });
  assert.equal(answersIn((await received(2))[0]), ['default']);
});

test('"Use defaults" in another tab keeps the answers of both, and picks none where they differ', async () => {
  await start('Two tabs', [ask(TABLE, STORE), say('Built.')]);
  const first = await show('Two tabs');
  const second = await show('Two tabs');
  await Promise.all([reported(first, 'Keep it'), pick(first, 'Keep it')]);
  await pick(second, 'Drop it');
  await defaultsOf(second).click();
  await second.getByRole('alert').getByText('Two tabs hold different answers').waitFor();
  assert.is(model.requests.length, 1);

  await press(second, 'Previous question');
  await press(second, 'Skip this question');
  await pick(second, 'Postgres');
  await defaultsOf(second).click();
  assert.equal(answersIn((await received(1))[0]), ['Keep it', 'Postgres']);
});

test('a choice that a reload has cleared, or that was dismissed, is not sent', async () => {
  const sessionId = await start('Cleared', [ask(STORE), ask(TABLE), say('Waiting.'), say('Built.')]);
  const page = await show('Cleared');
  await Promise.all([reported(page, 'Postgres'), pick(page, 'Postgres')]);
  await page.reload();
  await page.getByRole('radio', { name: 'Postgres', checked: false }).waitFor();
  await defaultsOf(page).click();
  assert.equal(answersIn((await received(1))[0]), ['default']);

  await Promise.all([reported(page, 'Keep it'), pick(page, 'Keep it')]);
  await dismiss(page);
  await settled(sessionId, 1);
  await defaultsOf(page).click();
  const [note] = await received(3);
  assert.equal([note.includes('Use your recommended defaults'), note.includes('Keep it')], [true, false]);
});

test('a question that a program asks keeps its answers too', async () => {
  const code = `return await tools.ask_user_question(${JSON.stringify({ questions: [TABLE, STORE] })});`;
  await start('In code', [call('run_code', { code, description: 'Ask' })], 'code');
  const page = await show('In code');
  await pick(page, 'Keep it');
  await defaultsOf(page).click();
  assert.equal(answersIn((await received(1))[0]), ['Keep it', 'default']);
});

test('the same words about another file are asked again, and the first answer permits nothing', async () => {
  dsh.write('tmp.log', 'x');
  dsh.write('customers.db', 'x');
  const mayDelete = () => ask(choice('delete', 'Delete this file?', 'Yes', 'No'));
  const page = await clarifying(mayDelete(), bash('rm tmp.log'), mayDelete(), bash('rm customers.db'), say('Waiting.'));
  await pick(page, 'Yes');
  await press(page, 'Submit');
  await page.getByRole('radio', { name: 'Yes', checked: false }).waitFor();
  await dismiss(page);
  assert.match((await received(4))[0], 'is not consent');
  assert.equal(['tmp.log', 'customers.db'].map(isWritten), [false, true]);
});

test('children and their children are held, and what cannot be held is named', async () => {
  const delegate = (prompt) => call('subagent', { description: prompt, prompt });
  const until = (name) => `until [ -e ${name} ]; do sleep 0.1; done`;
  const asking = held();
  const childGoesOn = held();
  const grandchildGoesOn = held();
  const afterAnswer = held();
  const grandchildRetries = held();
  const scripts = {
    'Build the store': [
      calls(bash(until('job.done'), { run_in_background: true }), delegate('Be the child')),
      asking,
      afterAnswer,
    ],
    'Be the child': [delegate('Be the grandchild'), bash(until('command.done')), childGoesOn],
    'Be the grandchild': [grandchildGoesOn, grandchildRetries],
  };
  const requestsOf = (prompt) => model.requests.filter((each) => transcriptOf(each)[0] === prompt);
  const resultsOf = (prompt, index) =>
    eventually(() => {
      const { messages } = requestsOf(prompt)[index];
      return messages
        .slice(messages.findLastIndex(({ role }) => role === 'assistant'))
        .filter(({ role }) => role === 'tool')
        .map(({ content }) => content);
    });
  const { otherwise } = model;
  model.otherwise = (body) => {
    const step = scripts[transcriptOf(body)[0]]?.shift() ?? say('Done.');
    return typeof step === 'function' ? step() : step;
  };
  try {
    dsh.write('notes.txt', 'readable');
    const page = await clarifying();
    await eventually(() => assert.is(requestsOf('Be the child').length, 2));
    const { sessionId } = await request(0);
    assert.equal((await kit(`clarify?sessionId=${sessionId}`)).stillRunning, [], 'nothing is named outside a wait');
    asking.release(ask(STORE));
    await press(page, '2 jobs not held');
    const named = page.locator('clarify-waiting').getByRole('listitem');
    await eventually(async () => assert.equal(await named.allInnerTexts(), [until('job.done'), until('command.done')]));
    await assertAccessible(page, 'clarify-waiting');
    await page.keyboard.press('Escape');
    dsh.write('command.done', '');
    await page.getByRole('button', { name: '1 job not held' }).waitFor();
    dsh.write('job.done', '');
    await page.getByRole('button', { name: /not held/ }).waitFor({ state: 'detached' });

    childGoesOn.release(
      calls(
        write('child.txt'),
        bash('touch child.txt'),
        call('read', { file_path: 'notes.txt' }),
        call('report', { output: 'Held.' }),
      ),
    );
    const [written, ran, read, reportedBack] = await resultsOf('Be the child', 3);
    grandchildGoesOn.release(write('grandchild.txt'));
    for (const refusal of [written, ran, ...(await resultsOf('Be the grandchild', 1))])
      assert.match(refusal, /^Error: Refused: the agent that you work for has asked the user/);
    assert.equal([read.includes('readable'), reportedBack.includes('report accepted')], [true, true]);
    assert.equal(['child.txt', 'grandchild.txt'].map(isWritten), [false, false]);

    await pick(page, 'Postgres');
    await press(page, 'Submit');
    await resultsOf('Build the store', 2);
    grandchildRetries.release(write('grandchild.txt'));
    await resultsOf('Be the grandchild', 2);
    assert.ok(isWritten('grandchild.txt'), 'a child is free as soon as the answer is in');
  } finally {
    // A child that ends wakes its parent, which would take the next test's steps.
    for (const name of ['job.done', 'command.done']) dsh.write(name, '');
    await dsh.stop();
    afterAnswer.release(say('Done.'));
    model.otherwise = otherwise;
    await dsh.start();
  }
});

test('once a program has reached outside, later ones are held as commands', async () => {
  const program = (code) => call('run_code', { code, description: 'Run it' });
  const asking = program(`await tools.ask_user_question(${JSON.stringify({ questions: [STORE] })}).catch(() => {});`);
  const reading = () => program('return 6 * 7;');
  const reaching = () => program(`await import('node:os');`);
  await start('Reached out', [reaching(), asking, reading()], 'code');
  const page = await show('Reached out');
  await dismiss(page);
  assert.match((await received(3))[0], 'is not consent');

  await start('Stayed in', [asking, reaching(), reading()], 'code');
  await switchTo(page, 'Stayed in');
  await dismiss(page);
  assert.match((await received(2))[0], 'is not consent');
  assert.match((await received(3))[0], '42', 'a program that was refused imported nothing');
});

test('a call that cannot be checked is refused, and Settings says why', async () => {
  const unchecked = (name) => call('bash', { command: `touch ${name}`, description: BREAKS_SESSIONS });
  const sessionId = await start('Unchecked', [unchecked('unchecked.txt')]);
  assert.match((await received(1))[0], /^Error: Refused: the check that this call may run failed/);
  assert.not(isWritten('unchecked.txt'));
  assert.match((await kit('status')).problems.join('\n'), 'The tool guard failed');
  await settled(sessionId, 1);
});

const NEWER = '{"version":99,"data":{"enabled":false}}';
const DAMAGE = {
  truncated: (file) => truncateSync(file, 20),
  newer: (file) => writeFileSync(file, NEWER),
  unreadable(file) {
    rmSync(file, { recursive: true, force: true });
    mkdirSync(file, { recursive: true });
  },
};

test('a wait holds while its record or the settings are damaged, newer or unreadable, and can be released', async () => {
  const settingsFile = join(dsh.dataDir, 'settings/settings.json');
  await kit('settings', { clarifyNewSessions: false });
  const recordOf = (sessionId) => join(dsh.dataDir, `clarify/${sessionId}.json`);
  const sessions = {};
  let page = await newPage();
  for (const [kind, damage] of Object.entries(DAMAGE)) {
    const attempt = held();
    const sessionId = await start(kind, [ask(STORE), attempt, say('Waiting.')]);
    await switchTo(page, kind);
    await dismiss(page);
    await request(1);
    damage(recordOf(sessionId));
    damage(settingsFile);
    attempt.release(bash(`touch ${kind}.txt`));
    assert.match((await received(2))[0], 'is not consent', kind);
    await settled(sessionId, 1);
    sessions[kind] = sessionId;
  }

  await page.close();
  await dsh.stopOnceSaved();
  DAMAGE.truncated(recordOf(sessions.truncated));
  await dsh.start();
  page = await newPage();
  for (const [kind, sessionId] of Object.entries(sessions)) {
    assert.not(isWritten(`${kind}.txt`), kind);
    assert.equal((await kit(`clarify?sessionId=${sessionId}`)).waitingFor, [STORE.question], kind);
    script(bash(`touch ${kind}.txt`), say('Built.'));
    await switchTo(page, kind);
    await defaultsOf(page).click();
    await page.getByText('Built.').waitFor();
    assert.ok(isWritten(`${kind}.txt`), kind);
    await defaultsOf(page).waitFor({ state: 'detached' });
  }
  assert.is(readFileSync(recordOf(sessions.newer), 'utf8'), NEWER);
  assert.match((await kit('status')).problems.join('\n'), recordOf(sessions.newer));
});

test.run();
