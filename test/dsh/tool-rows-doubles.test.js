import * as assert from 'uvu/assert';
import { assertAccessible, useBrowser } from '../support/browser.js';
import { SESSION_ID } from '../support/doubles/host.js';
import { startDouble } from '../support/doubles/index.js';
import { Panel } from '../support/panel.js';
import { planQuestion } from '../support/scripted-model.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('rows of tool calls in a double of DSH 0.2');
const newContext = useBrowser(test);
const PLAN = '# Release\n\nDeploy on Friday.';
const OTHER = { questions: [{ id: 'a', question: 'Which database?' }] };

const head = (name, time = 1) => ({ callId: crypto.randomUUID(), name, time });
const preparing = (name) => ({ ...head(name), phase: 'preparing' });
const started = (name, input) => ({
  ...head(name, Date.now() + 60_000),
  phase: 'start',
  argsRaw: JSON.stringify(input),
});
const settled = (name, input, text, more) => ({
  ...head(name, 2),
  kind: 'tool-result',
  callTime: 1,
  call: { name, argsRaw: JSON.stringify(input) },
  content: [{ type: 'text', text }],
  isError: text.startsWith('Error: '),
  ...more,
});

let double;
test.before(
  async () => (double = await startDouble('late', await newContext({ outlivesTest: true }), { showsSettings: false })),
);
test.after(() => double?.page.close());

async function assertRows(rows) {
  const { page, errors } = double;
  await page.evaluate(
    (blocks) => window.double.showToolCalls(blocks),
    rows.map(([block]) => block),
  );
  await eventually(async () =>
    assert.equal(
      await page.locator('[data-chat-call-id]').allTextContents(),
      rows.map(([, words]) => words),
    ),
  );
  assert.equal(errors, []);
}

test("every phase is drawn, and DSH's own rows keep what they inject", async () => {
  const held = 'Error: Refused: this call was issued together with a question to the user, before any answer.';
  const requirements = { goal: 'Ship it', constraints: ['No "downtime"'] };
  await assertRows([
    [preparing('exit_plan_mode'), 'Plan: being written'],
    [started('exit_plan_mode', { plan: PLAN }), 'Plan: waiting for your review Release'],
    [
      settled('exit_plan_mode', { plan: PLAN }, 'The user dismissed the plan review'),
      'Plan: closed without an answer Release',
    ],
    [preparing('ask_user_question'), `Stock question preparing in ${SESSION_ID}`],
    [started('ask_user_question', OTHER), `Stock question start in ${SESSION_ID}`],
    [
      settled('ask_user_question', OTHER, 'Error: Not asked again: you already put it'),
      'Question not asked again Which database?',
    ],
    [preparing('write'), 'Stock write preparing /file'],
    [settled('write', { file_path: 'a.txt' }, 'Error: the disk is full'), 'Stock write result /file'],
    [settled('write', { file_path: 'a.txt' }, held), 'Held back for your answer write a.txt'],
    [settled('bash', { command: 'ls' }, 'a.txt'), 'Generic bash'],
    [preparing('mood_requirements'), 'Requirements: …'],
    [settled('mood_requirements', { action: 'read' }, '{"revision":0,"requirements":null}'), 'Requirements: read'],
    [
      settled('mood_requirements', { action: 'record', expectedRevision: 1, requirements }, '{"revision":2,"requ'),
      'Requirements: revision 2 recorded Ship it',
    ],
    [
      settled(
        'mood_requirements',
        { action: 'report', criteria: [{ text: 'Fast', met: false, evidence: '3 s' }] },
        '{}',
      ),
      'Requirements: 0 of 1 criteria claimed as met',
    ],
    [settled('mood_requirements', { action: 'x' }, 'Error: MOOD_INVALID'), 'Requirements: failed Error: MOOD_INVALID'],
  ]);
  await double.page.getByRole('button', { name: /revision 2/ }).click();
  await double.page.getByText('Constraints • No "downtime"').waitFor();
  await assertAccessible(double.page, '[data-review-kit-row]');
});

test('a plan that the kit did not record unfolds to its text and feedback, in either language', async () => {
  const { page } = double;
  const comments = [{ quote: 'Friday', note: 'Say "Monday"', kind: 'comment', lines: [3, 3] }];
  const custom = JSON.stringify({ decision: 'Revise plan', comments, note: 'Soon' });
  const result = JSON.stringify({ answers: [{ id: 'plan-review', selected: [], custom }] });
  const block = settled('ask_user_question', { questions: [planQuestion(PLAN)] }, result);
  await assertRows([[block, 'Plan: revise, 1 comment, a note Release']]);
  await page.evaluate(() => (document.documentElement.lang = 'zh-CN'));
  await page.getByRole('button', { name: '计划：要求修改，1 条批注，附总体意见' }).click();
  await page.getByText('Say "Monday"').waitFor();
  await page.getByText('Deploy on Friday.').waitFor();
  await page.evaluate(() => (document.documentElement.lang = 'en'));
});

test('a question that was answered after its time ran out goes by its round', async () => {
  const { page, review } = double;
  const callTime = Date.now();
  const panel = await review(planQuestion(PLAN));
  const timedOut = settled('ask_user_question', { questions: [planQuestion(PLAN)] }, '{"pending":true}', {
    callTime,
    time: Date.now(),
  });
  await panel.comment('Friday', 'Monday');
  await panel.button('Revise plan').click();
  await assertRows([[timedOut, 'Plan, round 1: revise, 1 comment Release']]);
  await page.getByRole('button', { name: 'Plan, round 1' }).click();
  await new Panel(page).cards.getByText('Monday').waitFor();
});

test.run();
