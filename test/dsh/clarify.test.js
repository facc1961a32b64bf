import * as assert from 'uvu/assert';
import { assertAccessible } from '../support/browser.js';
import { clarifyingIn, defaultsOf, dismiss, toggleOf, write } from '../support/clarifying.js';
import { startNewSession } from '../support/dsh-page.js';
import { send, useDsh } from '../support/real-dsh.js';
import { askPlanReview, call, calls, held, say, textOf } from '../support/scripted-model.js';
import { eventually, suite } from '../support/suite.js';
import { Panel } from '../support/panel.js';

const test = suite('clarification in real DSH', { timeout: 90_000 });
const { model, dsh, request, received, script, newPage, newSession, kit, settled } = await useDsh(test, {
  sharesTab: true,
});
const { clarifying, isWritten } = clarifyingIn({ dsh, newSession, script });

const hasRules = async (index) => textOf((await request(index)).messages[0]).includes('# Clarify before acting');
const QUESTION = {
  id: 'db',
  question: 'Which database?',
  options: [{ label: 'SQLite (Recommended)' }, { label: 'Postgres' }],
};
const ask = (question = QUESTION.question) => call('ask_user_question', { questions: [{ ...QUESTION, question }] });

async function answer(page) {
  await page.getByText('Postgres').click();
  await page.getByRole('button', { name: 'Submit' }).click();
}

test('the rules are sent only while the switch is on: from the first prompt, after a restart and in a branch', async () => {
  model.title = 'Switched on';
  const page = await clarifying(
    call('subagent', { description: 'Look', prompt: 'Look around', run_in_background: false }),
    say('Seen.'),
    say('First.'),
  );
  await page.getByText('First.').waitFor();
  model.title = 'Other';
  const { sessionId, messages } = await request(0);
  assert.equal(
    [await hasRules(0), await hasRules(1), await hasRules(2)],
    [true, false, true],
    'the second request is the child agent',
  );
  assert.ok(textOf(messages[0]).endsWith((await kit('/dsh-thinking-review/text')).text), 'the section comes last');
  await assertAccessible(page, 'clarify-toggle');

  await dsh.stopOnceSaved();
  await dsh.start();
  script(say('Second.'), say('Branched.'), say('Off.'));
  await dsh.api('session.prompt', { sessionId, mode: 'queue', content: [{ type: 'text', text: 'More' }] });
  assert.ok(await hasRules(0));
  const resumed = await newPage();
  await resumed.getByRole('treeitem').getByText('Switched on').click();
  await resumed.locator('[data-turn-tail="2"]').getByRole('button', { name: 'Retry' }).click();
  await resumed.getByText('Branched.').waitFor();
  assert.ok(await hasRules(1));

  await toggleOf(resumed, true).click();
  await toggleOf(resumed, false).waitFor();
  await send(resumed, 'Again');
  assert.not(await hasRules(2));
  assert.equal(await kit(`/dsh-thinking-review/state?session=${sessionId}`), {
    ok: true,
    session: sessionId,
    enabled: true,
  });
});

test('a write waits for the answer, also in the step of the question, in either order', async () => {
  const page = await clarifying(
    calls(write('before.txt'), ask(), write('after.txt')),
    write('answered.txt'),
    say('Built.'),
  );
  await defaultsOf(page).waitFor();
  await assertAccessible(page, 'clarify-waiting');
  assert.not(isWritten('before.txt'));
  await answer(page);
  await page.getByText('Built.').waitFor();
  const [before, given, after] = await received(1);
  for (const refusal of [before, after])
    assert.match(refusal, /^Error: Refused: this call was issued together with a question/);
  assert.match(given, 'Postgres');
  assert.equal(['before.txt', 'after.txt', 'answered.txt'].map(isWritten), [false, false, true]);
  await defaultsOf(page).waitFor({ state: 'detached' });
});

for (const [how, leave] of Object.entries({
  dismissed: dismiss,
  skipped: (page) => page.getByRole('button', { name: /^Skip/ }).click(),
})) {
  test(`a ${how} question is not consent: reads work, it is not put again, and a message releases the agent`, async () => {
    dsh.write('notes.txt', 'readable');
    const attempt = calls(
      write(`${how}.txt`),
      call('bash', { command: `touch ${how}.txt`, description: 'Touch' }),
      call('read', { file_path: 'notes.txt' }),
    );
    const page = await clarifying(
      ask(),
      attempt,
      ask('1. which  database'),
      write(`${how}.txt`),
      say('Waiting.'),
      write(`${how}.txt`),
      say('Built.'),
    );
    await leave(page);
    await page.getByText('Waiting.', { exact: true }).waitFor();
    const [written, ran, read] = await received(2);
    for (const refusal of [written, ran, ...(await received(4))])
      assert.match(refusal, /is not consent\. Wait for the user/);
    assert.match(read, 'readable');
    assert.match((await received(3))[0], 'Not asked again');
    assert.not(isWritten(`${how}.txt`));
    await defaultsOf(page).waitFor();

    await send(page, 'Use Postgres');
    await page.getByText('Built.').waitFor();
    assert.ok(isWritten(`${how}.txt`));
    await defaultsOf(page).waitFor({ state: 'detached' });
  });
}

test('"Use defaults" answers a question that is on screen', async () => {
  const page = await clarifying(ask(), write('open.txt'), say('Built.'));
  await page.getByText('Postgres').waitFor();
  await defaultsOf(page).click();
  await page.getByText('Built.').waitFor();
  assert.match(JSON.parse((await received(1))[0]).answers[0].custom, 'Use your recommended defaults');
  assert.equal([isWritten('open.txt'), await page.getByRole('button', { name: 'Submit' }).count()], [true, 0]);
});

test('the wait outlives a restart, and "Use defaults" then wakes the agent in a turn that has Retry', async () => {
  model.title = 'Left waiting';
  await dismiss(await clarifying(ask(), say('Waiting.')));
  await settled((await request(1)).sessionId);
  await dsh.stopOnceSaved();
  await dsh.start();
  const page = await newPage();
  await page.getByRole('treeitem').getByText('Left waiting').click();
  model.title = 'Other';
  script(write('woken.txt'), say('Built.'));
  await defaultsOf(page).dblclick();
  await page.getByText('Built.').waitFor();
  assert.equal(
    (await received(0)).map((text) => text.includes('Use your recommended defaults')),
    [true],
  );
  assert.ok(isWritten('woken.txt'));
  await page.locator('[data-turn-tail="2"]').getByRole('button').first().waitFor();
  await eventually(async () => assert.is(await page.getByRole('button', { name: 'Retry' }).count(), 2));
});

test('switching off releases the agent, and switching on again does not bring the old question back', async () => {
  const release = async () => {
    const { sessionId: session } = await request(0);
    for (const enabled of [false, true])
      assert.equal(await kit('/dsh-thinking-review/state', { session, enabled }), { ok: true, session, enabled });
    return write('released.txt');
  };
  const page = await clarifying(ask(), release, say('Built.'));
  await dismiss(page);
  await page.getByText('Built.').waitFor();
  assert.ok(isWritten('released.txt'));
});

test('a plan review may repeat its question, and offers no defaults', async () => {
  const plan = askPlanReview('# Plan\n\nShip it.');
  const page = await clarifying(plan, askPlanReview('# Plan\n\nShip it.'), write('approved.txt'), say('Built.'));
  const panel = await new Panel(page).ready();
  assert.is(await defaultsOf(page).count(), 0);
  await panel.field('Overall note').fill('Again');
  await panel.button('Revise plan').click();
  await panel.root.getByText('Round 2').waitFor();
  await (await panel.ready()).button('Accept plan').click();
  await page.getByText('Built.').waitFor();
  assert.ok(isWritten('approved.txt'));
});

test('a closed plan review holds the agent back, and has no default', async () => {
  const page = await clarifying(askPlanReview('# Plan\n\nShip it.'), say('Waiting.'));
  await (await new Panel(page).ready()).button('Close').click();
  await page.getByRole('status').getByText('Waiting for your word on the plan').waitFor({ state: 'attached' });
  const { sessionId } = await request(1);
  assert.equal(
    [await defaultsOf(page).count(), (await kit('clarify/defaults', { sessionId })).isWaitingOnPlan],
    [0, true],
  );
});

test('a goal starts no more rounds while the agent waits, and goes on from a narrow page', async () => {
  const page = await newSession();
  await toggleOf(page, false).click();
  await toggleOf(page, true).waitFor();
  script(ask(), say('Waiting.'), write('goal.txt'), say('Built.'), held());
  await send(page, '/goal Build the store');
  await dismiss(page);
  await page.getByText('Waiting.', { exact: true }).waitFor();
  const { sessionId } = await request(0);
  await settled(sessionId, 1);
  await page.setViewportSize({ width: 360, height: 720 });
  await page.getByRole('button', { name: 'Waiting for your answer' }).click();
  await eventually(async () =>
    assert.equal([model.requests.length, await page.getByRole('button', { name: 'Retry' }).count()], [2, 1]),
  );
  await defaultsOf(page).click();
  assert.match((await received(4)).join(), 'Build the store');
  assert.ok(isWritten('goal.txt'));
  await dsh.api('session.cancel', { sessionId });
});

test('in the code preset, a write after a question runs once it is answered, and not once it is dismissed', async () => {
  const page = await newPage();
  for (const [name, leave, expected] of [
    ['code-answered', answer, true],
    ['code-dismissed', dismiss, false],
  ]) {
    const { sessionId } = await dsh.api('session.create', { workspaceId: dsh.workspaceId, agentPreset: 'code' });
    await dsh.api('session.rename', { sessionId, title: name });
    await kit('clarify/switch', { sessionId, enabled: true });
    const code = `await tools.ask_user_question(${JSON.stringify({ questions: [QUESTION] })}).catch(() => {}); await tools.write({ file_path: '${name}.txt', content: 'x' });`;
    script(call('run_code', { code, description: 'Ask, then write' }));
    await dsh.api('session.prompt', { sessionId, mode: 'queue', content: [{ type: 'text', text: 'Build it' }] });
    await startNewSession(page);
    await page.getByRole('treeitem').getByText(name).click();
    await leave(page);
    await settled(sessionId, 1);
    assert.is(isWritten(`${name}.txt`), expected, name);
  }
});

test('the default covers new sessions only', async () => {
  const start = async () => {
    const { sessionId } = await dsh.api('session.create', { workspaceId: dsh.workspaceId });
    return async () => {
      script();
      await dsh.api('session.prompt', { sessionId, mode: 'queue', content: [{ type: 'text', text: 'Go' }] });
      const sent = await hasRules(0);
      await settled(sessionId);
      return sent;
    };
  };
  const [older, newer] = [await start(), await start()];
  await older();
  await kit('settings', { clarifyNewSessions: true });
  assert.equal([await older(), await newer()], [false, true]);
  await kit('settings', { clarifyNewSessions: false });
  assert.ok(await newer());
  await eventually(async () => {
    const { enabled, mounted } = await kit('/dsh-thinking-review/mounted');
    for (const list of [enabled, mounted]) assert.ok(list.includes((await request(0)).sessionId));
  });
});

test.run();
