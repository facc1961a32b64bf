import { Archive, newReviewId } from '../../host/reviews/archive.ts';
import { launchBrowser } from '../support/browser.js';
import { Dsh } from '../support/dsh.js';
import { testHost } from '../support/host.js';
import { scratch } from '../support/paths.js';
import { startScriptedModel } from '../support/scripted-model.js';
import { reviewOf, writeArchive } from './support/archives.js';
import { growthRow, interleave } from './support/rows.js';

const USABLE_COMPOSER = '[data-composer-card] textarea:not([readonly])';

async function fill(dataDir, count) {
  writeArchive(dataDir, count, (number) => reviewOf(number % 2 ? 'English' : 'Chinese', number));
  await new Archive({ dataDir, report: console.error }).overview();
  return dataDir;
}

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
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

  await Promise.all([large.host.close(), small.host.close()]);

  const saving = folders
    .map((dataDir) => new Archive({ dataDir, report: console.error }))
    .map(
      (archive) => () =>
        timed(() => archive.save({ ...reviewOf('English', 1), id: newReviewId(), createdAt: Date.now() })),
    );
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
