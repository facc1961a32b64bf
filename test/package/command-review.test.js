import { mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { assertAccessible, readClipboard, useBrowser } from '../support/browser.js';
import { Command, stopCommands } from '../support/command.js';
import { scratch } from '../support/paths.js';
import { cardTexts } from '../support/panel.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('the review command', { timeout: 90_000 });
const newContext = useBrowser(test);
test.afterEach(stopCommands);

const PLAN = '# Release\n\nBack up the database.\n\nDeploy on **Friday** afternoon.\n';
const COMMENT = { quote: 'on Friday afternoon', note: 'Not before a weekend', kind: 'comment', lines: [5, 5] };
const ACCEPTED = [0, { decision: 'Accept plan', comments: [], note: '' }];
const revised = (note, comments = []) => [2, { decision: 'Revise plan', comments, note }];
const shows = ({ page }, name) => page.getByRole('heading', { name, exact: true }).waitFor();

/** A folder with `plan.md`, and one browser profile for all its reviews. */
async function project(browserOptions) {
  const cwd = scratch();
  const context = await newContext(browserOptions);
  const write = (content, name = 'plan.md') => writeFileSync(join(cwd, name), content);
  write(PLAN);
  async function review(name = 'plan.md', ...options) {
    const run = new Command(['review', name, '--no-open', ...options], { cwd });
    return [run, await run.open(context)];
  }
  return { cwd, context, write, review };
}

test('revise, see the changes in the next run, accept, and start a new series', async () => {
  const { write, review } = await project();
  let [run, panel] = await review();
  await panel.comment(COMMENT.quote, COMMENT.note);
  await panel.field('Overall note').fill('Add a rollback');
  await panel.button('Revise plan').click();
  assert.equal(await run.result(), revised('Add a rollback', [COMMENT]));
  await shows(panel, 'Revision requested');

  write(PLAN.replace('Friday', 'Monday'));
  [run, panel] = await review();
  await panel.root.getByText('Round 2', { exact: true }).waitFor();
  await panel.button('Changes').click();
  await panel.ready();
  assert.equal(await panel.changes.locator('.change').allTextContents(), ['Friday', 'Monday']);
  assert.match((await cardTexts(panel.earlierCards)).join(), /Changed[^]*Not before a weekend[^]*Add a rollback/);
  await panel.button('Accept plan').click();
  assert.equal(await run.result(), ACCEPTED);
  await shows(panel, 'Plan accepted');

  write(PLAN);
  [run, panel] = await review();
  assert.equal([await panel.button('Changes').count(), await panel.earlierCards.count()], [0, 0]);
  await panel.comment(COMMENT.quote, COMMENT.note);
  await panel.button('Accept with notes').click();
  assert.equal(await run.result(), [0, { decision: 'Accept plan', comments: [COMMENT], note: '' }]);
});

const INTERRUPTIONS = {
  Close: { code: 3, notice: 'Review closed', act: (_run, panel) => panel.button('Close').click() },
  'closing the tab': { code: 3, act: (_run, { page }) => page.close({ runBeforeUnload: true }) },
  'Ctrl+C': { code: 130, notice: 'The command was stopped', act: ({ child }) => child.kill('SIGINT') },
  SIGTERM: { code: 143, notice: 'The command was stopped', act: ({ child }) => child.kill('SIGTERM') },
};
for (const [name, { code, notice, act }] of Object.entries(INTERRUPTIONS)) {
  test(`${name} prints nothing, exits with ${code}, and keeps a half-typed comment for another browser`, async () => {
    const { cwd, review } = await project();
    const [run, panel] = await review();
    await panel.startComment(COMMENT.quote, COMMENT.note);
    await act(run, panel);
    assert.equal(await run.result(), [code, undefined]);
    if (notice) await shows(panel, notice);
    const next = await new Command(['review', 'plan.md', '--no-open'], { cwd }).open(await newContext());
    assert.is(await next.field('Comment').inputValue(), COMMENT.note);
  });
}

test('a reload, a visit to another page, and closing one of two tabs leave the review open', async () => {
  const { context, review } = await project();
  const [run, panel] = await review();
  await panel.field('Overall note').fill('Still here');
  await panel.page.reload();
  await panel.ready();
  await panel.page.goto('about:blank');
  await panel.page.goBack();
  await panel.ready();
  await (await run.open(context)).page.close();
  // An abandoned review is the clock: once it has ended, this one would have too.
  const [abandoned, { page }] = await (await project()).review();
  await page.close();
  assert.is(await abandoned.exited, 3);
  await panel.button('Revise plan').click();
  assert.equal(await run.result(), revised('Still here'));
});

test('a decision in one tab finishes the others', async () => {
  const { context, review } = await project();
  const [run, first] = await review();
  const second = await run.open(context);
  await second.button('Accept plan').click();
  assert.equal(await run.result(), ACCEPTED);
  await shows(first, 'Plan accepted');
});

test('a draft that was sent from another port does not come back on the first', async () => {
  const { review } = await project();
  let [run, panel] = await review();
  const { port } = await run.url();
  await panel.field('Overall note').fill('Said once');
  await panel.button('Close').click();
  await run.exited;
  [run, panel] = await review();
  await panel.button('Revise plan').click();
  assert.equal(await run.result(), revised('Said once'));
  [, panel] = await review('plan.md', '--port', port);
  assert.is(await panel.field('Overall note').inputValue(), '');
});

test('reviews that run at once each get their own answer', async () => {
  const { write, review } = await project();
  write('# Other\n', 'other.md');
  const reviews = await Promise.all([review(), review('other.md'), review()]);
  const [[one, onePanel], [other, otherPanel], [twin, twinPanel]] = reviews;
  await onePanel.field('Overall note').fill('About the first');
  await otherPanel.button('Accept plan').click();
  assert.equal(await other.result(), ACCEPTED);
  await onePanel.button('Revise plan').click();
  assert.equal(await one.result(), revised('About the first'));
  await twinPanel.button('Accept plan').click();
  assert.equal(await twin.result(), ACCEPTED);
});

test('a path with spaces and Chinese works, and a link to it shares its rounds', async () => {
  const { cwd, write, review } = await project();
  mkdirSync(join(cwd, '计划 #1'));
  const name = '计划 #1/发布 100%.md';
  write(PLAN, name);
  const [run, panel] = await review(name);
  assert.is(await panel.page.title(), 'Plan review · 发布 100%.md');
  await panel.field('Overall note').fill('请加上回滚步骤');
  await panel.button('Revise plan').click();
  assert.equal(await run.result(), revised('请加上回滚步骤'));

  const link = join(scratch(), 'link.md');
  symlinkSync(join(cwd, name), link);
  const [, linked] = await review(link);
  await linked.root.getByText('Round 2', { exact: true }).waitFor();
});

test('a file that changed during the review is not accepted unseen', async () => {
  const { write, review } = await project();
  const [run, panel] = await review();
  write(`${PLAN}\nDrop the old tables.\n`);
  await panel.button('Accept plan').click();
  await panel.button('Show the new version').click();
  await panel.document.getByText('Drop the old tables.').waitFor();
  await panel.ready();
  assert.is(run.stdout, '');
  await panel.button('Accept plan').click();
  assert.equal(await run.result(), ACCEPTED);
});

test('long feedback arrives whole, and is not offered again', async () => {
  const { review } = await project();
  const [run, panel] = await review();
  const [long, longer] = ['Why "this"? '.repeat(2000).trim(), `${'回滚 and retry. '.repeat(5000)}End`];
  await panel.comment(COMMENT.quote, long);
  await panel.field('Overall note').fill(longer);
  await panel.button('Revise plan').click();
  assert.equal(await run.result(), revised(longer, [{ ...COMMENT, note: long }]));
  const [, next] = await review();
  assert.equal([await next.field('Overall note').inputValue(), await next.cards.count()], ['', 0]);
});

test('if nobody reads standard output, the command fails and the draft stays', async () => {
  const { review } = await project();
  const [run, panel] = await review();
  run.child.stdout.destroy();
  await panel.field('Overall note').fill('Keep this');
  await panel.button('Revise plan').click();
  assert.is(await run.exited, 1);
  assert.match(run.stderr, 'could not be written to standard output');
  await shows(panel, 'The command was stopped');
  const [, next] = await review();
  assert.is(await next.field('Overall note').inputValue(), 'Keep this');
});

test('a killed command is noticed, and words that it could not store can be copied', async () => {
  const { cwd, review } = await project();
  const [run, panel] = await review();
  const drafts = join(cwd, 'data/command/drafts');
  rmSync(drafts, { recursive: true, force: true });
  writeFileSync(drafts, 'A file in place of the folder');
  await panel.field('Overall note').fill('Only in the browser');
  run.child.kill('SIGKILL');
  await shows(panel, 'The connection dropped, or the command is no longer running');
  await panel.page.clock.setFixedTime(Date.now() + 10 * 60_000);
  await shows(panel, 'The command is no longer running');
  await panel.page.getByRole('button', { name: 'Copy' }).click();
  await eventually(async () => assert.match(await readClipboard(panel.page), 'Only in the browser'));
});

test('without the token nothing is shown or decided, and with it no other file is read', async () => {
  const { cwd, context, write, review } = await project();
  write('# Private\n', 'private.md');
  const [run, panel] = await review();
  const { origin, searchParams } = await run.url();
  const page = await context.newPage();
  await page.goto(origin);
  await shows({ page }, 'This address is incomplete or out of date');

  const api = `${origin}/api/review-kit`;
  const headers = { authorization: `Bearer ${searchParams.get('token')}`, 'content-type': 'application/json' };
  const replies = await Promise.all([
    fetch(`${api}/command/close`, { method: 'POST' }),
    fetch(`${api}/command/decide`, { method: 'POST', headers, body: '{"verdict":"accept"}' }),
    fetch(`${api}/plans/file?${new URLSearchParams({ path: join(cwd, 'private.md') })}`, { headers }),
  ]);
  assert.equal(
    replies.map(({ status }) => status),
    [401, 400, 403],
  );
  await panel.button('Accept plan').click();
  assert.equal(await run.result(), ACCEPTED);
});

test('the panel fills the window, takes keys at once, and draws diagrams and formulas', async () => {
  const { write, review } = await project();
  write(`${PLAN}\n\`\`\`mermaid\nflowchart LR\n  Start --> Finish\n\`\`\`\n\nWait $2^n$ seconds.\n`);
  const [run, panel] = await review();
  await panel.root.locator('svg').getByText('Finish').waitFor();
  await panel.root.locator('math msup').waitFor();
  assert.equal(await panel.root.boundingBox(), { x: 0, y: 0, width: 1280, height: 860 });
  await panel.page.keyboard.press('f');
  assert.equal(
    [await panel.button('Expand to full window').count(), await panel.root.getByRole('dialog').count()],
    [0, 0],
  );
  await assertAccessible(panel.page);
  await panel.page.keyboard.press('Control+Enter');
  assert.equal(await run.result(), ACCEPTED);
  await shows(panel, 'Plan accepted');
  await assertAccessible(panel.page);
});

test("it follows the browser's language and theme, fits 360 px, and prints the same labels", async () => {
  const { review } = await project({ locale: 'zh-CN', colorScheme: 'dark', viewport: { width: 360, height: 740 } });
  const [run, panel] = await review();
  const look = () =>
    panel.page.evaluate(() => {
      const { lang, scrollWidth, scrollHeight } = document.documentElement;
      return [lang, scrollWidth, scrollHeight, getComputedStyle(document.body).backgroundColor];
    });
  const expected = ['zh-CN', 360, 740, 'rgb(35, 35, 37)'];
  assert.equal(await look(), expected);
  await assertAccessible(panel.page);
  await panel.button('接受计划').click();
  assert.equal(await run.result(), ACCEPTED);
  await shows(panel, '已接受计划');
  assert.equal(await look(), expected);
  await assertAccessible(panel.page);
});

test.run();
