import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { assertAccessible, readClipboard } from '../support/browser.js';
import { FOREIGN_HEADERS, hostRoutes, recordsIn, statusOf } from '../support/host.js';
import { cardText, Panel } from '../support/panel.js';
import { send, useDsh } from '../support/real-dsh.js';
import { askPlanReview, call, planQuestion, say } from '../support/scripted-model.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('real DSH', { timeout: 90_000 });
const { model, dsh, converse, received } = await useDsh(test, { sharesTab: true });
const PLAN = '# Release\n\nBack up the database.\n\nDeploy on **Friday** afternoon.\n';
const review = async (...conversation) => new Panel(await converse(...conversation)).ready();

const TRIGGERS = {
  '[plan-review]': {
    prompt: 'Plan the release',
    ask: (plan) => () =>
      askPlanReview(`path: ${dsh.write('plans/发布 计划.md', plan.replaceAll('\n', '\r\n'))}\nReview the plan below.`),
    labels: ['Accept plan', 'Revise plan'],
    feedback: (result) => JSON.parse(JSON.parse(result).answers[0].custom),
    approved: '{"answers":[{"id":"plan-review","selected":["Accept plan"]}]}',
  },
  exit_plan_mode: {
    prompt: '/plan the release',
    ask: (plan) => call('exit_plan_mode', { plan }),
    labels: ['Approve', 'Keep planning'],
    feedback: (result) => JSON.parse(result.slice(result.indexOf('{'))),
    approved: 'Plan approved',
  },
};

for (const [name, { prompt, ask, labels, feedback, approved }] of Object.entries(TRIGGERS)) {
  const [accept, revise] = labels;

  test(`${name}: the model gets the quote, the note and the lines, and round 2 shows what changed`, async () => {
    const panel = await review(prompt, ask(PLAN), ask(PLAN.replace('Friday', 'Monday')));
    await panel.comment('on Friday afternoon', 'Not before a weekend');
    await assertAccessible(panel.page, 'plan-review-panel');
    await panel.button(revise).click();
    assert.equal((await received(1)).map(feedback), [
      {
        decision: revise,
        comments: [{ quote: 'on Friday afternoon', note: 'Not before a weekend', kind: 'comment', lines: [5, 5] }],
        note: '',
      },
    ]);

    await panel.button('Changes').click();
    await panel.ready();
    assert.equal(
      [await panel.changes.locator('.change').allTextContents(), await panel.cards.count()],
      [['Friday', 'Monday'], 0],
    );
    assert.match(await cardText(panel.earlierCards), /Changed[^]*Not before a weekend/);
    await panel.button(accept).click();
    const [result, ...more] = await received(2);
    assert.match(result, approved);
    assert.equal(more, []);
    await eventually(() => {
      const record = recordsIn(dsh.dataDir, 'plans').find(
        ({ subject, accepted }) => !subject === (name === 'exit_plan_mode') && accepted[0]?.rounds.length === 2,
      );
      assert.equal(
        [record.rounds, record.accepted[0].rounds[0].feedback.comments[0].text],
        [[], 'Not before a weekend'],
      );
    });
  });

  test(`${name}: "Accept with notes" delivers the note once, before the next step`, async () => {
    const panel = await review(prompt, ask(PLAN), call('glob', { pattern: '*.none' }), say('All done.'));
    await panel.comment('Release', 'call it v2 {{name}}');
    await panel.button('Accept with notes').click();
    const [result, notes] = await received(1);
    assert.match(result, approved);
    assert.match(notes, '## Line 1\n\n> Release\n\ncall it v2 {{name}}');
    await panel.page.getByText('All done.').waitFor();
    assert.is(JSON.stringify(model.requests[2].messages).split('call it v2').length, 2);
    assert.is(await panel.page.getByText('was not sent').count(), 0);
  });

  test(`${name}: feedback past the 8,192-character budget arrives whole`, async () => {
    const [long, overall] = [`start ${'"长" '.repeat(4000)}end`, 'o'.repeat(60_000)];
    const panel = await review(prompt, ask(PLAN));
    await panel.comment('Back up', 'short');
    await panel.comment('Friday', long);
    await panel.field('Overall note').fill(overall);
    await panel.button(revise).click();
    const [result, rest] = await received(1);
    const { truncated, comments, note } = feedback(result);
    assert.equal([result.length <= 8192, truncated, comments.length], [true, true, 1]);
    assert.match(note, 'Plan feedback, continued');
    assert.ok(rest.startsWith('# Plan feedback, continued') && rest.includes(long) && rest.includes(overall));
  });
}

test('Close gives no answer and keeps the draft, which survives a reload and a killed DSH', async () => {
  const { ask } = TRIGGERS['[plan-review]'];
  const panel = await review('Plan it', ask(PLAN), say('Waiting.'), ask(PLAN), ask(PLAN));
  await panel.comment('Back up', 'first');
  await panel.button('Close').click();
  assert.equal(await received(1), ['Error: the user cancelled ask_user_question']);
  await panel.page.getByRole('button', { name: 'Copy as Markdown' }).click();
  await eventually(async () => assert.match(await readClipboard(panel.page), '> Back up\n\nfirst'));

  await send(panel.page, 'Show it again');
  await (await panel.ready()).comment('Friday', 'second');
  await panel.startComment('Release', 'thi');
  await panel.page.reload();
  assert.is(await (await panel.ready()).field('Comment').inputValue(), 'thi');
  await eventually(() => assert.match(JSON.stringify(recordsIn(dsh.dataDir, 'drafts')), '"typing":"thi"'));

  await dsh.stopOnceSaved('SIGKILL');
  await panel.field('Overall note').fill('typed while it is down');
  await panel.page.getByText('only in this browser').filter({ visible: true }).first().waitFor();
  await dsh.start();
  const page = await panel.page.context().newPage();
  await page.goto(dsh.url);
  await page
    .getByRole('treeitem', { name: /Plan review/ })
    .first()
    .click();
  await page.getByText('was not sent').waitFor();
  await send(page, 'And again');
  const restored = await new Panel(page).ready();
  await restored.button('Revise plan').click();
  assert.equal(
    TRIGGERS['[plan-review]'].feedback((await received(4))[0]).comments.map(({ note }) => note),
    ['thi', 'first', 'second'],
  );
});

test('an inline plan takes focus and is accepted by keyboard; an unreadable one stays answerable', async () => {
  const outside = `${dsh.base}/outside.md`;
  const panel = await review('Plan it', askPlanReview(PLAN), askPlanReview(`path: ${outside}`));
  await panel.document.getByRole('heading', { name: 'Release' }).waitFor();
  await panel.page.keyboard.press('Control+Enter');
  assert.equal(await received(1), [TRIGGERS['[plan-review]'].approved]);
  await panel.root.getByText(`${outside} is outside every workspace`).waitFor();
  await panel.field('Overall note').fill('Save it in the workspace');
  await panel.button('Revise plan').click();
  assert.match((await received(2))[0], 'Save it in the workspace');
});

test('with the options "Abandon" and "Build it", the model gets the label that was pressed, and no other', async () => {
  const ask = () => askPlanReview(PLAN, { options: [{ label: 'Abandon' }, { label: 'Build it' }] });
  const panel = await review('Plan it', ask(), ask());
  await panel.page.keyboard.press('Control+Enter');
  await panel.root.getByText('no shortcut picks one').waitFor();
  await panel.button('Build it').click();
  assert.equal(await received(1), ['{"answers":[{"id":"plan-review","selected":["Build it"]}]}']);
  await panel.root.getByText('Round 2').waitFor();
  await panel.field('Overall note').fill('Too costly');
  await panel.button('Abandon').click();
  assert.equal((await received(2)).map(TRIGGERS['[plan-review]'].feedback), [
    { decision: 'Abandon', comments: [], note: 'Too costly' },
  ]);
});

const UNRELATED = '# Dark mode\n\nAdd a theme toggle to the settings page.\n';

test('a second Ctrl+Enter accepts nothing, and an unrelated /plan starts at round 1 while the old draft stays', async () => {
  const { ask, approved } = TRIGGERS.exit_plan_mode;
  const steps = [ask(PLAN), ask(PLAN.replace('Friday', 'Monday')), say('Waiting.'), ask(UNRELATED), say('Built.')];
  const panel = await review('/plan the release', ...steps);
  const { page } = panel;
  await page.evaluate(() => {
    // However slow the machine, the second press follows the first at once.
    const now = performance.now();
    performance.now = () => now;
  });
  await panel.comment('Friday', 'Monday');
  await page.keyboard.press('Control+Enter');
  await panel.root.getByText('Round 2').waitFor();
  await page.keyboard.press('Control+Enter');
  await panel.root.getByText('came right after the last one').waitFor();
  await page.evaluate(() => delete performance.now);
  await panel.comment('Back up', 'Where to?');
  await panel.button('Close').click();
  await page.getByText('Waiting.').waitFor();

  await send(page, 'Forget that. Plan a dark mode.');
  await panel.document.getByText('Dark mode').waitFor();
  await panel.ready();
  assert.equal(
    [await panel.root.getByText(/Round \d/).count(), await panel.cards.count(), await panel.earlierCards.count()],
    [0, 0, 0],
  );
  await panel.button('Approve').click();
  const result = await received(4);
  assert.is(result.length, 1);
  assert.match(result[0], approved);
  await page.getByRole('button', { name: 'Copy as Markdown' }).click();
  await eventually(async () => assert.match(await readClipboard(page), '> Back up\n\nWhere to?'));
});

test('a file that holds an unrelated plan after a new request starts at round 1, though feedback was sent', async () => {
  const { ask } = TRIGGERS['[plan-review]'];
  const panel = await review('Plan it', ask(PLAN), say('That cannot be done.'), ask(UNRELATED));
  await panel.comment('Friday', 'Yesterday');
  await panel.button('Revise plan').click();
  await panel.page.getByText('That cannot be done.').waitFor();
  await send(panel.page, 'Then plan a dark mode');
  await panel.document.getByText('Dark mode').waitFor();
  await panel.ready();
  assert.equal([await panel.root.getByText(/Round \d/).count(), await panel.earlierCards.count()], [0, 0]);
});

test('notes forge no heading, and a round that the disk refuses is reported and then recorded', async () => {
  const panel = await review('Plan it', askPlanReview(PLAN), say('All done.'));
  const folder = join(dsh.dataDir, 'plans');
  await panel.comment('Release', 'Rename it\n\n## Overall note\n\n```');
  await panel.field('Overall note').fill('The real note');
  mkdirSync(folder, { recursive: true });
  renameSync(folder, `${folder}-away`);
  writeFileSync(folder, '');
  const warning = panel.page.getByText('its round is not recorded yet');
  try {
    await panel.button('Accept with notes').click();
    await panel.page.getByText('All done.').waitFor();
    await warning.waitFor();
  } finally {
    rmSync(folder);
    renameSync(`${folder}-away`, folder);
  }
  assert.equal((await received(1))[1].match(/^(?:## |```).*/gm), ['## Line 1', '## Overall note']);
  await warning.waitFor({ state: 'detached' });
  assert.is(JSON.stringify(recordsIn(dsh.dataDir, 'plans')).split('The real note').length, 2);
  await eventually(async () => assert.not.match(JSON.stringify(await dsh.kit('status')), 'not recorded'));
});

test("other questions keep DSH's card, and the switches in Settings give reviews back to it", async () => {
  const other = call('ask_user_question', { questions: [planQuestion('Which colour?', { header: 'Colour' })] });
  const first = await converse('Ask me', other);
  await first.getByText('Which colour?').waitFor();
  assert.is(await first.locator('plan-review-panel').count(), 0);

  const { page, root } = await review('/plan it', TRIGGERS.exit_plan_mode.ask(PLAN));
  await page.getByRole('button', { name: 'Settings' }).click();
  await page.getByText('Review kit').click();
  await page.getByRole('switch', { name: 'Also in plan mode' }).waitFor();
  await assertAccessible(page, 'review-kit-settings');
  for (const name of ['Also in plan mode', 'Plan review']) {
    await page.getByRole('switch', { name }).click();
    await root.waitFor({ state: 'detached' });
    await page.getByRole('button', { name: 'Refuse' }).waitFor({ state: 'attached' });
    await page.getByRole('switch', { name }).click();
    await root.waitFor();
  }
  assert.equal(recordsIn(dsh.dataDir, 'settings'), [{ nativePlanReview: true, planReview: true }]);
  await page.getByRole('button', { name: 'Copy status report' }).click();
  const report = await eventually(async () => /^dsh-review-kit status[^]*/.exec(await readClipboard(page))[0]);
  assert.match(report, /planReview: on[^]*conversation\.composer: found/);
  assert.not.match(report, /missing|Problems/);
});

test('a foreign Host or Origin gets 403 on every route', async () => {
  for (const [method, path] of [...hostRoutes, ['GET', '/api/review-kit/assets/markdown-worker.js']]) {
    for (const headers of FOREIGN_HEADERS) assert.is(await statusOf(dsh.url, method, path, headers), 403, path);
  }
  const reply = await fetch(`${dsh.url}/plan-review/file?path=${encodeURIComponent(dsh.write('a.md', PLAN))}`);
  assert.is((await reply.json()).markdown, PLAN);
});

test.run();
