import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Memories } from '../../host/memory/memories.ts';
import { Offers } from '../../host/memory/offers.ts';
import { sessionRecords } from '../../host/memory/session-record.ts';
import { sampleComment } from '../support/host.js';
import { scratch } from '../support/paths.js';
import { sampleReview, storeReviews } from '../support/reviews.js';
import { passageOf, reviewOf, writeArchive } from './support/archives.js';
import { startTimedHost } from './support/timed-host.js';

const NO_PRINTING = { browser: false };

const languageOf = (number) => (number % 2 ? 'English' : 'Chinese');
const listOf = (length, itemAt) => Array.from({ length }, (_, number) => itemAt(number));

/** A row for each piece of work, which is given `get` and `post`. They share one host. */
async function* rowsOn(options, works) {
  const host = await startTimedHost(options);
  let longest = 0;
  const watched =
    (call) =>
    async (...request) => {
      const { stall, body } = await call(...request);
      longest = Math.max(longest, stall);
      return body;
    };
  try {
    for (const [name, work] of Object.entries(works)) {
      longest = 0;
      await work({ get: watched(host.get), post: watched(host.post) });
      yield {
        work: `The host's longest stall: ${name}`,
        kit: `${longest.toFixed(0)} ms`,
        budget: 'under 50 ms',
        isMet: longest < 50,
      };
    }
  } finally {
    await host.stop();
  }
}

async function* manyReviews() {
  const dataDir = writeArchive(scratch(), 100_000, (number) => reviewOf(languageOf(number), number, 400));
  const search = async ({ get }) => {
    for (const words of ['qz', 'e', '的', '"the the"', '工具调用的结果']) await get('reviews', { search: words });
  };
  yield* rowsOn(
    { dataDir, print: NO_PRINTING },
    {
      'building both indexes of 100,000 reviews': async (host) => {
        await host.get('reviews');
        await search(host);
      },
    },
  );
  yield* rowsOn(
    { dataDir, print: NO_PRINTING },
    {
      'searching 100,000 reviews, from a start': search,
      'listing and refreshing them': async ({ get, post }) => {
        await get('reviews', { after: (await get('reviews')).next });
        await post('reviews/refresh');
        await get('reviews', { project: '/none' });
      },
      'taking in a saved review, and deleting one': async ({ get, post }) => {
        await storeReviews(dataDir, [sampleReview(100_000)]);
        await get('reviews');
        await post('reviews/delete', { id: sampleReview(7).id });
        await get('reviews');
        await get('reviews', { search: 'sqlite' });
      },
      "the original's list of them all": ({ get }) => get('/dsh-thinking-review/reviews'),
    },
  );
  rmSync(dataDir, { recursive: true });
}

async function* manyMemories() {
  const [dataDir, project] = [scratch(), scratch()];
  const storage = { dataDir, report: console.error };
  const textOf = (number) => passageOf('Chinese', number, 1000);
  const memoryAt = (number) => ({
    id: `memory-${number}`,
    text: textOf(number),
    project,
    createdAt: number,
    updatedAt: number,
  });
  await new Memories(storage).write(listOf(2000, memoryAt));
  const offer = { sessionId: 'session', reviewId: 'review' };
  const texts = listOf(8, (number) => textOf(1996 + number).trim());
  await new Offers(sessionRecords(storage)).add(offer.sessionId, {
    reviewId: offer.reviewId,
    title: '',
    project,
    texts,
  });
  yield* rowsOn(
    { dataDir },
    {
      'the duplicate check against 2,000 long Chinese memories': ({ get }) =>
        get('memory-candidates', { sessionId: offer.sessionId }),
      'listing, writing and deleting among them': async ({ get, post }) => {
        await get('memories');
        await post('memory-candidates/answer', {
          ...offer,
          chosen: [{ index: 7, text: texts[7], isEverywhere: false }],
        });
        await post('memories/save', { text: 'One more', project });
        await post('memories/delete', { id: 'memory-7' });
      },
    },
  );
}

async function printLongReview({ get, post }, id) {
  await post('reviews/print', { id });
  for (let row; row?.file !== 'pdf'; [row] = (await get('reviews')).rows) {
    if (row && row.file !== 'generating') throw new Error(`No PDF: ${JSON.stringify(row.fallback)}`);
    await sleep(250);
  }
}

async function revisePlan({ post }, sessionId, rounds, textAt, comments) {
  const plan = { sessionId };
  for (let round = 0; round < rounds; round++) {
    const shown = await post('plans/shown', { plan, markdown: textAt(round) });
    if (comments === 0) continue;
    const { revision, shownAt } = shown.rounds.at(-1);
    const commentAt = (number) => sampleComment(passageOf('English', number, 200), { id: `${round}-${number}` });
    const feedback = { note: '', comments: listOf(comments, commentAt) };
    await post('plans/record', { plan, id: `decision-${round}`, revision, shownAt, verdict: 'revise', feedback });
  }
}

function writeTopics(dataDir) {
  const topicsFrom = (first) =>
    listOf(1000, (number) => ({ line: passageOf(languageOf(number), first + number, 200), project: '/work/shop' }));
  const data = {
    seen: topicsFrom(0),
    known: topicsFrom(1000),
    irrelevant: topicsFrom(2000),
    unclear: topicsFrom(3000),
  };
  mkdirSync(join(dataDir, 'observer'));
  writeFileSync(join(dataDir, 'observer', 'topics.json'), JSON.stringify({ version: 2, data }));
  return data;
}

async function* theRest() {
  const dataDir = scratch();
  const long = sampleReview(1, { text: passageOf('English', 0, 400_000).replace(/[^\n -~]/g, ' ') });
  await storeReviews(dataDir, [long]);
  const topics = writeTopics(dataDir);
  const [short, large] = [passageOf('English', 1, 20_000), passageOf('English', 1, 1_700_000)];
  yield* rowsOn(
    { dataDir },
    {
      'printing a review of 400 KB': (host) => printLongReview(host, long.id),
      '150 rounds of a plan, with 30 comments each': (host) =>
        revisePlan(host, 'many', 150, (round) => `# Plan\n\nRound ${round}\n\n${short}`, 30),
      '8 rounds of a 1.7 MB plan, and 8 Chinese plans of 1 MB': async (host) => {
        await revisePlan(host, 'large', 8, (round) => `# Plan\n\nRound ${round}\n\n${large}`, 5);
        await revisePlan(host, 'unanswered', 8, (round) => passageOf('Chinese', round, 550_000), 0);
      },
      "listing and changing 4,000 of the observer's topics": async ({ get, post }) => {
        await get('observer/overview');
        await post('observer/topics/remove', { list: 'known', topic: topics.known[7].line });
        await get('observer/overview');
      },
    },
  );
}

export default async function* () {
  yield* manyMemories();
  yield* theRest();
  yield* manyReviews();
}
