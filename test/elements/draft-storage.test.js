import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as assert from 'uvu/assert';
import { mountPanel, startSite, usePages } from '../support/page.js';
import { cardText } from '../support/panel.js';
import { root, scratch } from '../support/paths.js';
import { suite } from '../support/suite.js';

const test = suite('drafts in the browser: formats and damage');
const pages = usePages(test);

/** The IndexedDB rows, `localStorage` and host files that the first release left after a review in Chromium. */
const released = JSON.parse(readFileSync(join(root, 'test/fixtures/released-plan-review.json'), 'utf8'));
const WORDS = ['saved', 'Replace this passage with:\nBravo', 'emptied later'];
const STASHED = 'Answer this question about the passage: half-typ';
const written = released.rows.filter(({ row }) => row.value !== null);

async function pageWith({ rows = written, stash = {}, version = 1, site } = {}) {
  const page = await pages.open({ site });
  await page.evaluate(
    async (stored) => {
      const opening = indexedDB.open('dsh-review-kit', stored.version);
      opening.onupgradeneeded = () => {
        const store = opening.result.createObjectStore('drafts-v1');
        for (const { key, row } of stored.rows) store.put(row, key);
      };
      await new Promise((resolve) => (opening.onsuccess = resolve));
      opening.result.close();
      Object.assign(localStorage, stored.stash);
    },
    { rows, stash, version },
  );
  return page;
}

const storedRows = (page) =>
  page.evaluate(async () => {
    const opening = indexedDB.open('dsh-review-kit');
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const reading = opening.result.transaction('drafts-v1').objectStore('drafts-v1').getAll();
    await new Promise((resolve) => (reading.onsuccess = resolve));
    opening.result.close();
    return reading.result;
  });

const mount = (page, token) => mountPanel(page, { markdown: released.markdown, sessionId: 'released' }, token);

async function sentWords(panel) {
  const { comments, note } = await panel.decide('Revise plan');
  return [...comments.map((comment) => comment.note), note];
}

test("the first release's rows open whole, and are stored again in the present format", async () => {
  const page = await pageWith();
  const panel = await mount(page);
  assert.equal(
    (await storedRows(page)).map(({ format }) => format),
    [2, 2, 2, 2],
  );
  assert.is(await panel.field('Comment').inputValue(), 'emptied later');
  assert.equal(await sentWords(panel), [...WORDS, '总体意见']);
});

test("the first release's stash, rounds and backup open whole beside its rows", async () => {
  const dataDir = scratch();
  for (const [name, record] of Object.entries(released.files)) {
    mkdirSync(dirname(join(dataDir, name)), { recursive: true });
    writeFileSync(join(dataDir, name), JSON.stringify(record));
  }
  const site = await startSite({ dataDir });
  try {
    const elsewhere = await mount(await pages.open({ site }), site.token);
    assert.equal([await elsewhere.cards.count(), await elsewhere.field('Overall note').inputValue()], [2, '总体意见']);

    const page = await pageWith({ rows: released.rows, stash: released.stash, site });
    const panel = await mount(page, site.token);
    await panel.root.getByText('Round 2').waitFor();
    assert.match(await cardText(panel.earlierCards), 'What follows?');
    assert.is(await page.evaluate(() => localStorage.length), 0);
    assert.equal(await sentWords(panel), [...WORDS, STASHED, '总体意见']);
  } finally {
    await site.close();
  }
});

test('a migration that cannot be stored leaves the old rows and the stash, and they still open', async () => {
  const page = await pageWith({ stash: released.stash });
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    let count = 0;
    IDBObjectStore.prototype.put = function (...row) {
      const request = put.apply(this, row);
      if (++count >= 3) this.transaction.abort();
      return request;
    };
  });
  const panel = await mount(page);
  assert.equal(
    await storedRows(page),
    written.map(({ row }) => row),
  );
  assert.equal(await page.evaluate(() => ({ ...localStorage })), released.stash);
  assert.equal(await sentWords(panel), [...WORDS, STASHED, '总体意见']);
});

test('damaged and newer rows are left as they are, are reported, and hide no other', async () => {
  const { row: comment } = written[0];
  const strangers = [
    null,
    'text',
    { ...comment, id: 'a', at: null },
    { ...comment, id: 'b', value: { ...comment.value, anchor: undefined } },
    { ...comment, id: 'c', format: 0 },
    { ...comment, id: 'd', format: 3 },
  ];
  const newerStash = JSON.stringify([{ scope: 'released', entries: [{ ...comment, id: 'e', format: 3 }] }]);
  const leftAlone = { 'dsh-review-kit/drafts-v1/0': '[{"scope":"rel', 'dsh-review-kit/drafts-v1/1': newerStash };
  const page = await pageWith({
    rows: [...strangers.map((row, index) => ({ key: ['released', '', `!${index}`], row })), ...written],
    stash: { ...leftAlone, ...released.stash },
  });
  const panel = await mount(page);
  await panel.root.getByText('damaged, or from a newer version').waitFor();
  assert.equal(await sentWords(panel), [...WORDS, STASHED, '总体意见']);
  assert.equal((await storedRows(page)).slice(0, strangers.length), strangers);
  assert.equal(await page.evaluate(() => ({ ...localStorage })), leftAlone);
});

test('a newer database is not written to, and the panel says that it cannot store', async () => {
  const page = await pageWith({ version: 2 });
  const panel = await mount(page);
  await panel.comment('Delta', 'new words');
  await panel.root.getByText('could not be stored').waitFor();
  assert.equal(
    await storedRows(page),
    written.map(({ row }) => row),
  );
});

test.run();
