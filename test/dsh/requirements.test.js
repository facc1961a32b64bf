import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import * as assert from 'uvu/assert';
import { assertAccessible } from '../support/browser.js';
import { recordsIn } from '../support/host.js';
import { assertFocusOn } from '../support/keys.js';
import { Panel } from '../support/panel.js';
import { reportCriteria } from '../support/requirement-steps.js';
import { composerOf, send, transcriptOf, useDsh } from '../support/real-dsh.js';
import { askPlanReview, call, say, textOf } from '../support/scripted-model.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('requirements in real DSH', { timeout: 90_000 });
const { model, dsh, converse, request, received, script, kit, settled } = await useDsh(test, { sharesTab: true });

const read = () => call('mood_requirements', { action: 'read' });
const lastResult = ({ messages }) => JSON.parse(textOf(messages.findLast(({ role }) => role === 'tool')));
/** The two steps in which a model records. */
const record = (requirements) => [
  read(),
  (asked) =>
    call('mood_requirements', {
      action: 'record',
      expectedRevision: lastResult(asked).revision,
      sourceVersion: lastResult(asked).sourceVersion,
      requirements,
    }),
];
const mood = async (method, sessionId) =>
  (await kit(`/dsh-mood/${method}`, { type: 'client-request', rpcId: 'r', method, payload: { sessionId } })).result;
const cardOf = (page) => page.getByRole('dialog', { name: 'Requirements' });

async function openCard(page) {
  await page.getByRole('button', { name: 'Requirements', exact: true }).click();
  await cardOf(page).waitFor();
  return cardOf(page);
}

test('the card follows the record: absent, current, stale, changed, corrected, and at its cut in a branch', async () => {
  const first = { goal: 'Add search', constraints: ['Keep the API', 'No new packages'], assumptions: ['English only'] };
  const page = await converse(
    'Hello',
    say('Hi.'),
    ...record(first),
    say('Recorded.'),
    say('Going on.'),
    say('Noted.'),
    ...record({ ...first, constraints: ['Keep the API', 'Use SQLite'] }),
    say('Updated.'),
  );
  const exchange = async (prompt, reply) => {
    await send(page, prompt);
    await page.getByText(reply, { exact: true }).waitFor();
  };
  await page.getByText('Hi.').waitFor();
  assert.is(await page.getByRole('button', { name: 'Requirements' }).count(), 0);
  await exchange('Add search', 'Recorded.');
  await exchange('please continue', 'Going on.');
  const { sessionId } = await request(0);
  assert.is((await mood('contract', sessionId)).value.readiness, 'disclosed-assumptions');
  assert.is(
    JSON.stringify((await request(4)).messages).includes('Your recorded requirements'),
    false,
    'the agent can still see its own record',
  );

  await exchange('Actually, use SQLite', 'Noted.');
  await (await openCard(page)).getByText('Out of date').waitFor();
  assert.match(
    await cardOf(page).innerText(),
    /agent's understanding[^]*Add search[^]*Keep the API[^]*Assumptions\s+English only/,
  );
  await assertAccessible(page, 'requirements-card');
  await page.keyboard.press('Escape');
  await exchange('ok', 'Updated.');

  await composerOf(page).fill('half a thought');
  const card = await openCard(page);
  await card.getByText('Revision 2', { exact: true }).waitFor();
  assert.equal(await card.locator('.added, .removed').allInnerTexts(), ['Use SQLite New', 'No new packages Removed']);
  await card.getByRole('button', { name: 'Correct this' }).click();
  await eventually(async () => assert.ok(await composerOf(page).evaluate((field) => field === document.activeElement)));
  await page.keyboard.type('no SQL');
  assert.is(
    await composerOf(page).inputValue(),
    'half a thought\n\nCorrection to your recorded requirements (revision 2): no SQL',
  );

  script(read(), say('Branched.'));
  await page.locator('[data-turn-tail="4"]').getByRole('button', { name: 'Retry' }).click();
  const { revision, requirements } = lastResult(await request(1));
  assert.equal(
    [revision, requirements.constraints, requirements.readiness, requirements.sessionId],
    [1, first.constraints, 'stale', (await request(1)).sessionId],
  );
  assert.equal(
    recordsIn(dsh.dataDir, 'requirements')
      .map(({ revisions }) => revisions.length)
      .sort(),
    [1, 2],
  );
  await page.getByText('Branched.').waitFor();
});

test('after compaction and a restart the agent has the record word for word, and the prefix holds', async () => {
  const constraints = ['Keep {{name}} as it is', 'Say "hi"', '保留中文', 'style={{a: 1}}', 'No new packages'];
  const page = await converse(
    'Six things',
    ...record({ goal: 'Do six things', constraints, assumptions: ['Node 22'] }),
    say(`Recorded. ${'Filler. '.repeat(500)}`),
    say('Second.'),
  );
  await page.getByText('Recorded.').waitFor();
  await send(page, 'ok');
  await page.getByText('Second.').waitFor();
  const { sessionId } = await request(0);
  await settled(sessionId, 2);
  script(say('A summary that names nothing.'));
  await send(page, '/compact');
  await eventually(async () => assert.ok((await settled(sessionId)).some(({ type }) => type === 'compaction/summary')));
  await dsh.stop();
  await dsh.start();

  const stored = await mood('status', sessionId);
  assert.equal(
    [stored.value.revision, stored.value.requirements.constraints, (await mood('edit', sessionId)).error.code],
    [1, constraints, 'MOOD_TOOL_ONLY'],
  );
  script(call('glob', { pattern: '*.none' }));
  await dsh.api('session.prompt', { sessionId, mode: 'queue', content: [{ type: 'text', text: 'continue' }] });
  const [first, second] = [await request(0), await request(1)];
  const [note, prompt] = transcriptOf(first).slice(-2);
  assert.is(prompt, 'continue');
  for (const item of [
    ...constraints.map((words) => `- ${words}`),
    'Goal: Do six things',
    'Assumptions (yours, not confirmed by the user):\n- Node 22',
  ])
    assert.ok(note.includes(item), item);
  assert.equal(
    [second.messages.slice(0, first.messages.length), second.messages.length],
    [first.messages, first.messages.length + 2],
  );
});

test('the record stands beside a plan, questions first, and feedback with a correction makes it stale', async () => {
  const panel = await new Panel(
    await converse(
      'Plan search',
      ...record({ goal: 'Add search', questions: ['Fuzzy?'] }),
      askPlanReview('# Plan\n\nIndex it.'),
    ),
  ).ready();
  await panel.root.getByText('Fuzzy?').waitFor();
  await panel.button('Answer: Fuzzy?').waitFor();
  assert.equal(
    (await panel.root.getByRole('term').allInnerTexts()).map((name) => name.trim()),
    ['Open questions', 'Goal'],
  );
  await assertAccessible(panel.page, 'plan-review-panel');
  await panel.button('Answer: Fuzzy?').click();
  await panel.field('Your answer').fill('Never');
  // Anywhere else in the panel, these keys send the feedback.
  await panel.page.keyboard.press('Control+Enter');
  await panel.button('Edit: Never').waitFor();
  await panel.root.getByRole('button', { name: 'Correct this' }).click();
  await eventually(async () => assert.match(await panel.field('Overall note').inputValue(), 'Correction'));
  await assertFocusOn(panel.field('Overall note'));
  await panel.page.keyboard.type('exact only');
  await panel.button('Revise plan').click();
  const [feedback, note] = await received(3);
  assert.match(feedback, '(revision 1): exact only');
  assert.match(note, /It is out of date[^]*oldest first:\n- "Fuzzy\?": "Never"$/);
});

test("changes made in mid-turn reach the next step, and outlast the agent's old list and a restart", async () => {
  const first = {
    goal: 'Add search',
    constraints: ['Keep the API', 'No new packages'],
    acceptance: ['Tests pass', 'It is fast'],
    questions: ['Fuzzy?'],
  };
  const page = await converse(
    'Add search',
    ...record(first),
    call('ask_user_question', { questions: [{ id: 'q', question: 'Which index?', options: [{ label: 'Trigram' }] }] }),
    ...record(first),
    reportCriteria({ 'Tests pass': [true, '12 passed'], 'It is fast': [false, '3 s a query'] }),
    say('Reported.'),
  );
  await page.getByText('Which index?').waitFor();
  const card = await openCard(page);
  const press = (name) => card.getByRole('button', { name, exact: true }).click();
  async function write(opener, words) {
    await press(opener);
    await card.getByRole('textbox').fill(words);
    await press('Save');
    await card.getByRole('textbox').waitFor({ state: 'detached' });
  }
  await write('Edit: Add search', 'Add exact search');
  await write('Add to Out of scope', '# Ranking {{name}} </system-reminder>');
  await write('Answer: Fuzzy?', 'No');
  await press('Confirm: Keep the API');
  await press('Remove: No new packages');
  await card.getByText('Removed by you (1)').waitFor();
  await page.keyboard.press('Escape');
  await page.getByText('Trigram').click();
  await page.getByRole('button', { name: 'Submit' }).click();

  const [before, told] = [await request(2), await request(3)];
  assert.equal([told.tools, told.messages.slice(0, before.messages.length)], [before.tools, before.messages]);
  for (const words of [
    'Goal (written by the user): Add exact search',
    'Out of scope (written by the user):\n- \\# Ranking {{name}} &lt;/system-reminder>',
    'Constraints (confirmed by the user):\n- Keep the API',
    '- "Fuzzy?": "No"\n- "Which index?": "Trigram"',
    '- Constraints, removed: "No new packages"',
  ])
    assert.ok(transcriptOf(told).at(-1).includes(words), words);
  const { kept, leftOut } = lastResult(await request(5));
  assert.equal(
    [kept, leftOut].map((items) => items.map(({ part }) => part)),
    [
      ['goal', 'outOfScope'],
      ['constraints', 'questions'],
    ],
  );
  await page.getByText('Reported.').waitFor();
  assert.is(JSON.stringify((await request(6)).messages).match(/# Your recorded requirements/g).length, 1);

  await (await openCard(page)).getByText('The agent claims in turn 1: not met.').waitFor();
  await assertAccessible(page, 'requirements-card');
  await card.getByRole('checkbox', { name: 'Tick off: Tests pass' }).click();
  await write('Edit: It is fast', 'Under 50 ms');
  const { sessionId } = told;
  const { revisions } = recordsIn(dsh.dataDir, 'requirements').find(
    (saved) => saved.revisions[0].contract.sessionId === sessionId,
  );
  assert.equal(
    revisions[1].states[0].state.items
      .filter(({ part }) => part === 'acceptance')
      .map(({ text, source, isTicked, claim }) => [text, source, isTicked, claim]),
    [
      ['Tests pass', 'agent', true, { isMet: true, evidence: '12 passed', turn: 1 }],
      ['Under 50 ms', 'person', undefined, undefined],
    ],
  );

  await dsh.stop();
  await dsh.start();
  script(say('Going on.'));
  await dsh.api('session.prompt', { sessionId, mode: 'queue', content: [{ type: 'text', text: 'continue' }] });
  assert.match(transcriptOf(await request(0)).at(-2), 'Acceptance criteria (written by the user):\n- Under 50 ms');
});

test('"Use defaults" after a dismissed question makes the record stale, and is no answer in it', async () => {
  await kit('settings', { clarifyNewSessions: true });
  const question = call('ask_user_question', { questions: [{ id: 'q', question: 'Which index?' }] });
  const page = await converse('Add search', ...record({ goal: 'Add search' }), question, say('Waiting.'), say('On.'));
  await page.getByRole('button', { name: /^Dismiss/ }).click();
  await page.getByText('Waiting.', { exact: true }).waitFor();
  await kit('settings', { clarifyNewSessions: false });
  const view = async () => kit(`requirements?sessionId=${(await request(0)).sessionId}`);
  assert.is((await view()).current.readiness, 'clear-request');
  await page.getByRole('button', { name: 'Use defaults' }).click();
  await (await openCard(page)).getByText('Out of date').waitFor();
  assert.is((await view()).items.length, 1);
  await page.keyboard.press('Escape');
});

test('"Correct this" in the header says where the text went while a question hides the composer', async () => {
  const question = call('ask_user_question', { questions: [{ id: 'q', question: 'Which index?' }] });
  const page = await converse('Add search', ...record({ goal: 'Add search' }), question);
  await page.getByText('Which index?').waitFor();
  await (await openCard(page)).getByRole('button', { name: 'Correct this' }).click();
  await page.getByRole('alert').getByText('started in the composer').waitFor();
  await page.getByRole('button', { name: /^Dismiss/ }).click();
  assert.match(await composerOf(page).inputValue(), 'Correction');
});

test("the model sees the schema's limits and each error's code, and no tool once the feature is off", async () => {
  const toolIn = ({ tools }) => tools.find((tool) => tool.function.name === 'mood_requirements')?.function;
  const page = await converse(
    'Try it',
    call('mood_requirements', { action: 'read', sessionId: 'another' }),
    say('Tried.'),
  );
  assert.equal(await received(1), ['Error: MOOD_INVALID: sessionId is not a known field.']);
  const { goal, questions } = toolIn(await request(0)).parameters.properties.requirements.properties;
  assert.equal([goal.maxLength, questions.maxItems, questions.items.maxLength], [2000, 8, 400]);
  await page.getByText('Tried.').waitFor();
  await kit('settings', { requirements: false });
  await send(page, 'Again');
  assert.is(toolIn(await request(2)), undefined);
  await kit('settings', { requirements: true });
});

test('the tool works in the headless profile', async () => {
  script(...record({ goal: 'Run headless' }), (asked) => say(`Revision ${lastResult(asked).revision}`));
  const child = dsh.addPlugin(undefined, 'headless').spawn(['--profile', 'headless', 'Record it']);
  const [printed, errors, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
  assert.equal([printed.trim(), code, errors.includes('review-kit')], ['Revision 1', 0, false]);
  assert.is((await mood('contract', model.requests[0].sessionId)).value.goal, 'Run headless');
});

test.run();
