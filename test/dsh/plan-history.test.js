import { rmSync } from 'node:fs';
import * as assert from 'uvu/assert';
import { assertAccessible } from '../support/browser.js';
import { openSession } from '../support/dsh-page.js';
import { recordsIn } from '../support/host.js';
import { cardTexts, Panel } from '../support/panel.js';
import { send, useDsh } from '../support/real-dsh.js';
import { recordRequirements } from '../support/requirement-steps.js';
import { askPlanReview, call, say } from '../support/scripted-model.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('earlier plans, their rows and the header in real DSH', { timeout: 180_000 });
const { model, dsh, kit, script, request, newContext, newSession, settled } = await useDsh(test);
const TITLE = 'Add rate limits to the public orders API';
const PLAN = '# Release\n\nBack up the database.\n\nDeploy on Friday afternoon.\n';
const DOCS = '# Docs\n\nWrite the manual.\n';
const FIRST_TURN = [
  'Requirements: read',
  'Requirements: revision 1 recorded Release safely',
  /^Plan: failed Error: exit_plan_mode requires/,
  'Plan, round 1: revise, 2 comments Release',
  'Plan, round 2: accepted with notes, 1 comment Release',
  'Notes on the accepted plan call it v2',
];
const LATER_TURNS = [
  'Plan, round 1: revise, a note docs.md',
  /^Plan feedback, continued o+…$/,
  'Plan, round 2: “Abandon” docs.md',
  'Plan, round 3: stopped docs.md',
  'Plan, round 1: closed without an answer Search',
  'Held back for your answer write b.txt',
];

// The tests go on with one session, in order.
let page;
let sessionId;

const button = (name) => page.getByRole('button', { name, exact: true });
const row = (words) => page.locator('[data-review-kit-row]').getByRole('button', { name: words });
const stored = () => new Panel(page, 'dialog plan-review-panel');

function assertRows(expected) {
  return eventually(async () => {
    const rows = await page.locator('[data-review-kit-row] > button').allTextContents();
    assert.equal(
      rows.map((words, index) => (expected[index]?.test?.(words) ? expected[index] : words)),
      expected,
    );
  });
}

async function nextReview(step, round = 1) {
  await request(step);
  // The page may still show the round that was just answered.
  if (round > 1) await new Panel(page).root.locator('.header').getByText(`Round ${round}`).waitFor();
  await row('waiting for your review').waitFor();
  return new Panel(page).ready();
}

async function close() {
  await page.keyboard.press('Escape');
  await page.locator('dialog').waitFor({ state: 'detached' });
}

test('each round of a /plan has a row that opens it, and Plans opens the accepted version at once', async () => {
  model.title = TITLE;
  page = await newSession({ outlivesTest: true });
  const revised = { ...call('exit_plan_mode', { plan: PLAN.replace('Friday', 'Monday') }), content: 'Moved it.' };
  script(
    ...recordRequirements({ goal: 'Release safely' }),
    call('exit_plan_mode', { plan: 'No heading' }),
    call('exit_plan_mode', { plan: PLAN }),
    revised,
    call('write', { file_path: 'a.txt', content: 'a\n' }),
    say('Released.'),
  );
  assert.is(await button('Plans').count(), 0);
  await send(page, '/plan the release');
  const panel = await nextReview(3);
  await panel.comment('Back up', 'How long?');
  await panel.comment('Friday', 'Not before a weekend');
  await panel.button('Keep planning').click();
  await (await nextReview(4, 2)).comment('Release', 'call it v2');

  await button('Plans').click();
  await stored().root.locator('.header').getByText('Waiting for your review').waitFor();
  await close();
  await eventually(async () => assert.equal(await panel.highlighted(), ['Release']));
  await panel.button('Accept with notes').click();
  ({ sessionId } = await request(6));
  await settled(sessionId, 1);
  await assertRows(FIRST_TURN);
  assert.equal(await page.locator('[data-review-kit-row="error"]').count(), 1);

  await button('Plans').click();
  await stored().document.getByText('Monday').waitFor();
  await stored().root.locator('.header').getByText('Accepted with notes').waitFor();
  await stored().root.getByText('Moved it.').waitFor();
  await eventually(async () =>
    assert.match((await cardTexts(stored().earlierCards))[1], /Changed[^]*Not before a weekend/),
  );
  await assertAccessible(page, 'dialog');
  await close();
  await button('Plans').and(page.locator(':focus')).waitFor();

  await row('Plan, round 1').press('Enter');
  await stored().document.getByText('Friday').waitFor();
  assert.is((await cardTexts(stored().cards)).length, 2);
  await close();
  await row('Notes on the accepted plan').click();
  await page.getByRole('group', { name: 'Notes on the accepted plan' }).getByText('call it v2').waitFor();
  assert.is(model.requests.length, 7);
});

test('long feedback, an own label, Stop, Close and a held write each read as what they are', async () => {
  const ask = (text, more) => () => askPlanReview(`path: ${dsh.write('docs.md', text)}`, more);
  const options = [{ label: 'Abandon' }, { label: 'Build it' }];
  await page.getByRole('switch', { name: 'Follow-up clarification' }).click();
  script(ask(DOCS), ask(`${DOCS}\nSoon.`, { options }), ask(`${DOCS}\nSoon. Today.`));
  await send(page, 'Now the docs');
  const panel = await nextReview(0);
  await panel.field('Overall note').fill('o'.repeat(9000));
  await panel.button('Revise plan').click();
  await (await nextReview(1, 2)).button('Abandon').click();
  await nextReview(2, 3);
  await dsh.api('session.cancel', { sessionId });
  await settled(sessionId, 2);

  const question = call('ask_user_question', { questions: [{ id: 'a', question: 'Which index?' }] });
  script(
    askPlanReview('# Search\n\nIndex the orders.'),
    call('write', { file_path: 'b.txt', content: 'b\n' }),
    question,
  );
  await send(page, 'And search');
  await (await nextReview(0)).button('Close').click();
  await page
    .locator('[data-question-key]')
    .getByRole('button', { name: /dismiss|cancel|close/i })
    .click();
  await settled(sessionId, 3);
  await assertRows([...FIRST_TURN, ...LATER_TURNS]);
  await eventually(async () => assert.is(await page.getByText('Ask question', { exact: true }).count(), 1));
});

/** Runs in the page. */
function measure() {
  const box = (element) => element.getBoundingClientRect();
  const controlsIn = (scope) =>
    [...scope.querySelectorAll('*')]
      .flatMap((element) => (element.shadowRoot ? [...element.shadowRoot.querySelectorAll('button, .pill')] : element))
      .filter(
        (element) => element.matches('button, .pill') && element.checkVisibility() && !element.matches('.pill *'),
      );
  const header = document.querySelector('header');
  const boxes = controlsIn(header).map(box);
  const overlaps = (a, b) =>
    a !== b && a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  const middles = controlsIn(document.querySelector('[data-composer-card]'))
    .map(box)
    .map(({ top, height }) => top + height / 2);
  return {
    title: box(header.querySelector('nav')).width,
    isClear: boxes.every((one) => one.right <= innerWidth && !boxes.some((other) => overlaps(one, other))),
    isOneRow: Math.max(...middles) - Math.min(...middles) < 10,
  };
}

async function assertRoomy(names) {
  for (const width of [1920, 1440, 1366, 1280, 1152, 1024, 900, 768]) {
    await page.setViewportSize({ width, height: 800 });
    await eventually(async () => {
      for (const name of names)
        assert.ok(await page.getByRole('button', { name }).first().isVisible(), `${name} at ${width}`);
      const { title, ...layout } = await page.evaluate(measure);
      assert.equal(
        { width, isReadable: title >= 200, ...layout },
        { width, isReadable: true, isClear: true, isOneRow: true },
      );
    });
  }
  await page.setViewportSize({ width: 1280, height: 860 });
}

test('with every button showing, the title stays readable and the tools keep to one row', async () => {
  await kit('settings', { observer: true });
  await page.locator('ysk-history button').first().waitFor();
  const names = [/^Plans$/, /^Requirements$/, /^Changes$/, /^You should know$/i, /^Review session$/];
  await assertRoomy([...names, /^(?:Use defaults|Waiting for your answer)$/]);
  script(call('ask_user_question', { questions: [{ id: 'b', question: 'Which order?' }] }));
  await send(page, '/plan some more');
  await page
    .locator('[data-question-key]')
    .getByRole('button', { name: /dismiss|cancel|close/i })
    .click();
  await settled(sessionId, 4);
  await page.getByRole('button', { name: /^Plan mode on/ }).waitFor();
  await assertRoomy(names);
});

test('after a restart, in Chinese, the rows come first and cheaply, and every plan opens, in a branch too', async () => {
  await page.context().close();
  await dsh.stopOnceSaved();
  rmSync(dsh.write('docs.md', ''));
  await dsh.start();
  const records = recordsIn(dsh.dataDir, 'plans');
  page = await (await newContext({ locale: 'zh-CN' })).newPage();
  const requests = [];
  page.on('request', (made) => requests.push(made.url()));
  await page.addInitScript(() => {
    const note = () =>
      (window.sawRawRow ||=
        document.querySelector('[data-tool="exit_plan_mode"], [data-tool="mood_requirements"]') !== null);
    new MutationObserver(note).observe(document, { childList: true, subtree: true });
  });
  await page.goto(dsh.url);
  await openSession(page, TITLE);
  await row('计划，第 1 轮：要求修改，2 条批注').waitFor();
  let answerStatus;
  const rowsShown = new Promise((resolve) => (answerStatus = resolve));
  // The page may have given up on a request that was held for long.
  await page.route('**/review-kit/status*', (route) => rowsShown.then(() => route.continue()).catch(() => {}));
  await page.reload();
  await row('计划，第 1 轮：要求修改，2 条批注').waitFor();
  answerStatus();
  assert.is(await page.evaluate(() => window.sawRawRow), false);
  assert.equal(
    requests.filter((url) => /client-views|plans\//.test(url)),
    [],
  );
  await assertRoomy([/^计划$/, /^需求$/]);

  await button('计划').click();
  const plans = page.locator('plan-list').getByRole('listitem');
  await plans.first().waitFor();
  assert.match(
    (await plans.allInnerTexts()).join('|'),
    /^Search\s+未答复即关闭[^|]+\|Docs[^|]+3 轮[^|]+\|Release\s+已接受并附意见/,
  );
  await assertAccessible(page, 'dialog');
  await plans.nth(1).click();
  await stored().document.getByText('Soon. Today.').waitFor();
  await stored().root.getByText('文件已不存在').waitFor();
  await stored().root.getByText('已答复“Abandon”').waitFor();
  await stored().button('全部计划').click();
  await plans.first().getByRole('button').and(page.locator(':focus')).waitFor();
  await close();
  assert.equal(recordsIn(dsh.dataDir, 'plans'), records);

  const { seq } = (await settled(sessionId, 4)).find(({ type }) => type === 'turn/end');
  const branch = await dsh.api('session.fork', { sessionId, atSeq: seq });
  await dsh.api('session.rename', { sessionId: branch.sessionId, title: 'A branch' });
  await openSession(page, 'A branch');
  await row('Search').waitFor({ state: 'detached' });
  await row('计划，第 2 轮：已接受并附意见').waitFor();
  await button('计划').click();
  await stored().document.getByText('Monday').waitFor();
});

test.run();
