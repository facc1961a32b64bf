import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { assertAccessible } from '../support/browser.js';
import { Panel } from '../support/panel.js';
import { send, useDsh } from '../support/real-dsh.js';
import { reviewText } from '../support/reviews.js';
import { call, say } from '../support/scripted-model.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('searching the archive in real DSH', { timeout: 120_000 });
const { model, dsh, script, request, newSession, settled } = await useDsh(test);

const PLAN = '# 上线计划\n\n先备份**数据库**，再执行[迁移脚本](https://example.com)。\n';
const REVIEW = reviewText(['The zanzibar port is 8081.']).replace('We moved', '加上 Redis 缓存。We moved');

function filesHolding(word) {
  const entries = readdirSync(dsh.dataDir, { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile()).map(({ parentPath, name }) => join(parentPath, name));
  return files.filter((file) => readFileSync(file).includes(word));
}

test('a search finds a review and an accepted plan, opens the plan, and a deleted review leaves no word', async () => {
  model.title = 'Move the store';
  const page = await newSession();
  const button = (name) => page.getByRole('button', { name, exact: true });
  script(call('exit_plan_mode', { plan: PLAN }), say('Moved.'), say(REVIEW));
  await send(page, '/plan the release');
  await (await new Panel(page).ready()).button('Approve').click();
  await settled((await request(1)).sessionId, 1);
  await button('Review session').click();
  await page.locator('memory-candidates').getByRole('checkbox').first().waitFor();

  await button('Reviews').click();
  const list = page.locator('review-archive-list');
  const search = (words) => list.getByRole('searchbox', { name: 'Search reviews' }).fill(words);
  await search('数据库迁移');
  await list.getByRole('status').getByText('1 review and 1 plan match').waitFor();
  assert.equal(await list.locator('.row > h2').allTextContents(), ['Move the store', '上线计划']);
  await list.getByText('先备份数据库，再执行迁移脚本。').waitFor();
  await assertAccessible(page, 'reviews-page');
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, 'archive-search.png') });
  await button('Open plan').click();
  await new Panel(page, 'dialog plan-review-panel').document.getByText('迁移脚本').waitFor();
  await page.keyboard.press('Escape');

  await search('Redis缓存');
  await list.getByText('1 review matches').waitFor();
  await eventually(() => assert.ok(filesHolding('zanzibar').length >= 3));
  await button('Delete').click();
  await button('Delete permanently').click();
  await list.getByText('No review matches.').waitFor();
  await eventually(() => assert.equal(filesHolding('zanzibar'), []));
});

test.run();
