import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { mock } from 'node:test';
import * as assert from 'uvu/assert';
import { OpenPages } from '../../adapters/standalone/command/open-pages.ts';
import { assertAccessible, useBrowser } from '../support/browser.js';
import { Command, stopCommands } from '../support/command.js';
import { forward } from '../support/forwarder.js';
import { Panel } from '../support/panel.js';
import { scratch } from '../support/paths.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('a review through a forwarded port', { timeout: 120_000 });
const newContext = useBrowser(test);
test.afterEach(stopCommands);

const PLAN = '# Release\n\nBack up the database.\n\nDeploy on Friday afternoon.\n';
const revised = (note) => [2, { decision: 'Revise plan', comments: [], note }];
const dropNotice = ({ page }) => page.getByRole('heading', { name: /^The connection dropped|^连接已中断/ });
const shows = ({ page }, name) => page.getByRole('heading', { name, exact: true }).waitFor();

async function review({ cwd = scratch(), plan = PLAN, ...browserOptions } = {}) {
  writeFileSync(join(cwd, 'plan.md'), plan);
  const run = new Command(['review', 'plan.md', '--no-open'], { cwd });
  const line = await forward(await run.url());
  const page = await (await newContext(browserOptions)).newPage();
  await page.goto(line.url.href);
  return { cwd, run, line, panel: await new Panel(page).ready() };
}

/** A closed tab is the clock: once its review has ended, any that took a drop for a closed tab has too. */
async function outlastClosedTab() {
  const { run, panel } = await review();
  await panel.page.close();
  assert.equal(await run.result(), [3, undefined]);
}

async function assertSecondRound(cwd) {
  const { panel } = await review({ cwd, plan: PLAN.replace('Friday', 'Monday') });
  await panel.root.getByText('Round 2', { exact: true }).waitFor();
  assert.is(await panel.field('Overall note').inputValue(), '');
}

test('a drop ends nothing, and a decision that is sent during it, or whose reply it swallows, arrives once', async () => {
  const [idle, revising, accepting, unheard] = await Promise.all([
    review(),
    review(),
    review({ locale: 'zh-CN', colorScheme: 'dark', viewport: { width: 360, height: 740 } }),
    review(),
  ]);
  for (const { line } of [idle, revising, accepting]) line.cut();
  await revising.panel.field('Overall note').fill('Typed in the dark');
  await revising.panel.button('Revise plan').click();
  await accepting.panel.page.getByText('连接恢复后会自动发送答复').waitFor();
  await assertAccessible(accepting.panel.page);
  assert.is(await accepting.panel.page.evaluate(() => document.documentElement.scrollHeight), 740);
  await accepting.panel.button('接受计划').click();
  await dropNotice(idle.panel).waitFor();
  await unheard.panel.field('Overall note').fill('Said once');
  unheard.line.cutAfter = 'command/decide';
  await unheard.panel.button('Revise plan').click();
  await eventually(() => assert.ok(unheard.line.isCut));

  await outlastClosedTab();
  for (const { line } of [idle, revising, accepting, unheard]) line.mend();
  assert.equal(await revising.run.result(), revised('Typed in the dark'));
  assert.equal(await unheard.run.result(), revised('Said once'));
  assert.equal(await accepting.run.result(), [0, { decision: 'Accept plan', comments: [], note: '' }]);
  await shows(accepting.panel, '已接受计划');
  for (const { cwd, panel } of [revising, unheard]) {
    await shows(panel, 'Revision requested');
    await assertSecondRound(cwd);
  }

  await dropNotice(idle.panel).waitFor({ state: 'detached' });
  await idle.panel.page.reload();
  await idle.panel.ready();
  await idle.panel.button('Close').click();
  assert.equal(await idle.run.result(), [3, undefined]);
  await shows(idle.panel, 'Review closed');
});

test('a page that never gets through again does not claim that its answer was sent, or that it was not', async () => {
  const { line, panel } = await review();
  line.cutAfter = 'command/decide';
  // Otherwise the page could hear of the ending before the cut.
  await panel.page.route('**/command/ending*', (route) => route.abort());
  await panel.page.reload();
  await (await panel.ready()).button('Accept plan').click();
  await dropNotice(panel).waitFor();
  await panel.page.clock.setFixedTime(Date.now() + 10 * 60_000);
  await shows(panel, 'Your answer may not have arrived');
});

test('a page counts while it is connected, for two minutes after a drop, and for five seconds after it unloads', () => {
  mock.timers.enable({ apis: ['setTimeout'] });
  try {
    const pages = new OpenPages(() => undefined);
    const ids = ['held', 'dropped', 'closed', 'back'];
    const openAfter = (milliseconds) => {
      mock.timers.tick(milliseconds);
      return ids.filter((id) => pages.has(id));
    };
    const line = new AbortController();
    for (const id of ids) pages.hold(id, id === 'held' ? new AbortController().signal : line.signal);
    for (const id of ['closed', 'back']) pages.unloaded(id);
    pages.heardFrom('closed');
    pages.hold('back', new AbortController().signal);
    line.abort();
    assert.equal(openAfter(4999), ids);
    assert.equal(openAfter(115_000), ['held', 'dropped', 'back']);
    assert.equal(openAfter(1), ['held', 'back']);
    assert.equal(openAfter(86_400_000), ['held', 'back']);
  } finally {
    mock.timers.reset();
  }
});

test.run();
