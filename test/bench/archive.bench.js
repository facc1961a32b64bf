import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { Archive, newReviewId } from '../../host/reviews/archive.ts';
import { launchBrowser } from '../support/browser.js';
import { Dsh } from '../support/dsh.js';
import { testHost } from '../support/host.js';
import { generatePlan } from '../support/markdown.js';
import { scratch } from '../support/paths.js';
import { sampleReview } from '../support/reviews.js';
import { startScriptedModel } from '../support/scripted-model.js';
import { gainRow, growthRow, interleave } from './support/rows.js';

const CORPUS = generatePlan(400_000);
const REVIEW_LENGTH = 4000;
const USABLE_COMPOSER = '[data-composer-card] textarea:not([readonly])';
/** One review in 10,000, one in 500 in English and in Chinese, nearly all, and none. */
const QUERIES = ['ticket-7777x', 'flamingo', '火烈鸟', 'the', 'xylophone'];

function reviewOf(number) {
  const start = (number * 7919) % (CORPUS.length - REVIEW_LENGTH);
  const marks = `ticket-${number}x ${number % 500 === 0 ? 'flamingo 火烈鸟' : ''}`;
  return sampleReview(number, { text: `${CORPUS.slice(start, start + REVIEW_LENGTH)} ${marks}` });
}

/** Writes the files directly, since 10,000 synced saves take minutes, and lets the archive index them. */
async function fill(dataDir, count) {
  for (const folder of ['reviews', 'review-files']) mkdirSync(join(dataDir, folder), { recursive: true });
  for (let number = 0; number < count; number++) {
    const data = reviewOf(number);
    writeFileSync(join(dataDir, 'reviews', `${data.id}.json`), JSON.stringify({ version: 1, data }));
    writeFileSync(join(dataDir, 'review-files', `${data.id}.md`), '');
  }
  await new Archive({ dataDir, report: console.error }).overview();
  return dataDir;
}

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

function memoryInUse() {
  setFlagsFromString('--expose-gc');
  runInNewContext('gc')();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

function scanFiles(dataDir, query) {
  const folder = join(dataDir, 'reviews');
  return readdirSync(folder).filter((name) =>
    JSON.parse(readFileSync(join(folder, name), 'utf8'))
      .data.text.toLowerCase()
      .includes(query),
  );
}

async function startUp(dsh, browser) {
  const page = await browser.newPage();
  const time = await timed(async () => {
    await page.goto((await dsh.start()).url);
    // A locator looks again only every 500 ms, which is more than the whole budget.
    await page.waitForFunction((selector) => document.querySelector(selector), USABLE_COMPOSER, { polling: 20 });
    await page.locator(USABLE_COMPOSER).fill('Hello');
  });
  await page.close();
  await dsh.stop();
  return time;
}

export default async function* () {
  const folders = [await fill(scratch(), 10_000), await fill(scratch(), 1000)];
  const against = '1,000 stored';
  const before = memoryInUse();
  const [large, small] = folders.map((dataDir) => testHost({ dataDir, print: { browser: false } }));
  await Promise.all([large, small].map(({ get }) => get('reviews')));
  const listing = await interleave(
    101,
    ...[large, small].map(
      ({ get }) =>
        () =>
          timed(() => get('reviews')),
    ),
  );
  yield growthRow('List a page, with 10,000 reviews stored', listing, { against, times: 1.5 });

  const searchAll = () =>
    timed(async () => {
      for (const search of QUERIES) await large.get('reviews', { search });
    });
  const cold = await timed(() => large.get('reviews', { search: 'unheard' }));
  const times = await interleave(5, searchAll, () =>
    timed(() => QUERIES.forEach((query) => scanFiles(folders[0], query))),
  );
  yield gainRow(
    'Search 10,000 reviews, warm',
    times.map((time) => time / QUERIES.length),
    { against: 'reading and scanning the files', times: 20, word: 'faster' },
  );
  yield {
    work: 'The first search of 10,000 reviews after a start',
    kit: `${Math.round(cold).toLocaleString('en-US')} ms`,
  };
  const megabytes = (memoryInUse() - before) / 1e6;
  yield {
    work: 'Memory for searching 10,000 reviews',
    kit: `${megabytes.toFixed(0)} MB`,
    budget: 'under 200 MB',
    isMet: megabytes < 200,
  };
  await Promise.all([large.host.close(), small.host.close()]);

  const saving = folders
    .map((dataDir) => new Archive({ dataDir, report: console.error }))
    .map((archive) => () => timed(() => archive.save({ ...reviewOf(1), id: newReviewId(), createdAt: Date.now() })));
  yield growthRow('Save a review, with 10,000 stored', await interleave(101, ...saving), { against, times: 1.5 });

  const [model, browser] = [await startScriptedModel(), await launchBrowser()];
  const [withKit, without] = [new Dsh(model.url).addPlugin(), new Dsh(model.url)];
  await fill(withKit.dataDir, 10_000);
  // The first start of each makes its profile.
  for (const dsh of [withKit, without]) await startUp(dsh, browser);
  const starts = await interleave(21, ...[withKit, without].map((dsh) => () => startUp(dsh, browser)));
  await browser.close();
  model.close();
  yield growthRow('DSH start to a usable composer, with 10,000 reviews stored', starts, {
    against: 'without the kit',
    times: 1.05,
  });
}
