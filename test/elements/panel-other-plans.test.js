import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { assertAccessible, readClipboard } from '../support/browser.js';
import { mountPanel, usePages } from '../support/page.js';
import { cardTexts } from '../support/panel.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('panel: one plan after another');
const pages = usePages(test);
const RELEASE = '# Release\n\nBack up the database.\n\nDeploy on Friday afternoon.';
const THEME = '# Dark mode\n\nAdd a theme toggle to the settings page.';
const SEARCH = '# Search\n\nIndex the database.\n\nOffer a search box.';

async function stateOf(panel) {
  const hasCards = (await panel.cards.count()) > 0;
  return {
    title: (await panel.root.locator('.title').innerText()).replace(/\s+/g, ' ').trim(),
    comments: hasCards ? (await cardTexts(panel.cards.locator('.words'))).sort() : [],
    note: await panel.field('Overall note').inputValue(),
  };
}

const shows = (panel, title, comments = [], note = '') =>
  eventually(async () => assert.equal(await stateOf(panel), { title, comments, note }));

async function write(panel) {
  await panel.comment('Friday', 'Not Friday');
  await panel.field('Overall note').fill('Too risky');
}

for (const [name, sessionId] of [
  ['host', 'unrelated'],
  ['no host', ''],
]) {
  test(`an unrelated plan starts afresh, and the earlier one comes back with its draft (${name})`, async () => {
    const panel = await pages.panel({ markdown: RELEASE, sessionId });
    await write(panel);
    await panel.show(THEME);
    await shows(panel, 'Plan review');
    await panel.root.getByText('on an earlier plan is kept: 1 comment and a note').waitFor();
    await assertAccessible(panel.page);
    await panel.button('Copy it').click();
    await eventually(async () => assert.match(await readClipboard(panel.page), /Not Friday[^]*Too risky/));
    assert.equal(await panel.decide('Accept plan'), { decision: 'Accept plan', comments: [], note: '' });

    await panel.show(RELEASE.replace('Release', 'Shipping').replace('afternoon', 'afternoon, slowly'));
    await shows(panel, 'Plan review Round 2', ['Not Friday'], 'Too risky');
  });

  test(`in doubt the person chooses, may think again, and loses no words (${name})`, async () => {
    const panel = await pages.panel({ markdown: RELEASE, sessionId: sessionId && 'doubt' });
    await write(panel);
    await panel.show(SEARCH);
    await panel.root.getByText('For now it is shown as a new plan').waitFor();
    await assertAccessible(panel.page);
    await panel.comment('search box', 'Where?');
    await panel.button('Same plan').click();
    await shows(panel, 'Plan review Round 2', ['Not Friday', 'Where?'], 'Too risky');
    assert.is(await panel.button('Same plan').count(), 0);

    await panel.button('Treat as a new plan').click();
    await shows(panel, 'Plan review', ['Where?']);
    await panel.button('Use it here').click();
    await shows(panel, 'Plan review', ['Not Friday', 'Where?'], 'Too risky');
  });
}

test('a file that is used for another plan keeps a draft for each, in any browser', async () => {
  const path = join(pages.site.workspace, 'plan.md');
  const open = (text) => {
    writeFileSync(path, text);
    return pages.panel({ path: 'plan.md', sessionId: 'file' });
  };
  const saved = (panel, words) =>
    panel.page.waitForResponse((response) => response.request().postData()?.includes(words) ?? false);
  const first = await open(RELEASE);
  await Promise.all([saved(first, 'Too risky'), write(first)]);
  const second = await open(THEME);
  await shows(second, 'Plan review');
  await Promise.all([saved(second, 'Which page?'), second.comment('settings page', 'Which page?')]);
  await shows(await open(THEME), 'Plan review', ['Which page?']);
  await shows(await open(RELEASE), 'Plan review', ['Not Friday'], 'Too risky');
});

test('with a session and no host, a stored draft goes only to the plan that it fits', async () => {
  const page = await pages.open();
  const open = async (markdown) => {
    await page.reload();
    return mountPanel(page, { markdown, sessionId: 'local' });
  };
  await write(await open(RELEASE));
  await shows(await open(THEME), 'Plan review');
  await shows(await open(RELEASE.replace('Back up', 'Copy')), 'Plan review', ['Not Friday'], 'Too risky');
});

test.run();
