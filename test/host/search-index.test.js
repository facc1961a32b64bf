import {
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import * as assert from 'uvu/assert';
import { matches, parseQuery } from '../../host/contract/search/index.ts';
import { Archive } from '../../host/reviews/archive.ts';
import { ReviewPaths } from '../../host/reviews/review-paths.ts';
import { searchDirectly } from '../../host/reviews/search/direct-search.ts';
import { Searcher } from '../../host/reviews/search/searcher.ts';
import { shownText } from '../../host/reviews/search/shown-text.ts';
import { stampsIn } from '../../host/reviews/search/stamps.ts';
import { testHost } from '../support/host.js';
import { scratch } from '../support/paths.js';
import { sampleReview, storeReviews } from '../support/reviews.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('the search index', { timeout: 120_000 });

const fileOf = (dataDir, { id }) => join(dataDir, 'reviews', `${id}.json`);
const start = (dataDir, ports) => testHost({ dataDir, ports, print: { browser: false } });
const numbered = (count, more) => Array.from({ length: count }, (_, number) => sampleReview(number, more(number)));

function writeReviews(dataDir, reviews) {
  mkdirSync(join(dataDir, 'reviews'), { recursive: true });
  for (const data of reviews) writeFileSync(fileOf(dataDir, data), JSON.stringify({ version: 1, data }));
  return dataDir;
}

function filesIn(folder) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
  return entries.filter((entry) => entry.isFile()).map(({ parentPath, name }) => join(parentPath, name));
}

const filesHolding = (folder, ...words) =>
  filesIn(folder).filter((file) => words.some((word) => readFileSync(file).includes(word) || file.includes(word)));

const foldersOf = (dataDir) => ({ dataDir, indexFolder: join(dataDir, 'search-index') });

async function findDirectly(dataDir, search) {
  const reviews = await stampsIn(new ReviewPaths(dataDir));
  return searchDirectly(foldersOf(dataDir), { reviews }, { search, limit: Infinity });
}

/** The search thread's work, in this thread. Each one stands for a host that has just started. */
function searcherOf(dataDir) {
  const searcher = new Searcher(foldersOf(dataDir));
  let version = 0;
  let hasSearched = false;
  return {
    purge: searcher.purge,
    hearOfChange: () => version++,
    async find(search) {
      const direct = await findDirectly(dataDir, search);
      const reviews = hasSearched ? undefined : await stampsIn(new ReviewPaths(dataDir));
      hasSearched = true;
      const found = await searcher.search({ reviewsVersion: String(version), reviews }, { search, limit: Infinity });
      assert.is(found.counts.reviews, found.hits.length);
      // Whenever the host's own thread answers, it answers the same.
      if (direct) assert.equal(direct, found);
      return found.hits.map(({ id }) => id);
    },
  };
}

function scan(reviews, search) {
  const query = parseQuery(search);
  const found = reviews.filter(({ title, text }) => matches(query, `${title}\n${shownText(text)}`));
  return found.sort((a, b) => b.createdAt - a.createdAt).map(({ id }) => id);
}

const bits = fc.constantFrom(
  ...['cache', 'caching', 'ache', 'a', 'e', 'the', 'of', 'C++', '__init__.py', '8081', 'cache-of', 'Ünï', '😀', '𠮷'],
  ...['数据', '库', '迁移', '的', '缓存', '，', '。', '.', '-', ' ', ' ', ' ', ' ', '\n', '\n\n', '**'],
);
const textsOf = (maxLength) => fc.array(bits, { minLength: 1, maxLength, size: 'max' }).map((list) => list.join(''));
const stretches = fc.tuple(textsOf(4), fc.nat(3), fc.nat(3)).map(([text, head, tail]) => {
  const characters = [...text];
  return characters.slice(head, characters.length - tail).join('') || text;
});
const searches = fc
  .array(
    fc.oneof(
      stretches,
      stretches.map((text) => `"${text}"`),
    ),
    { minLength: 1, maxLength: 2 },
  )
  .map((terms) => terms.join(' '));

test('it finds exactly what a plain scan finds', async () => {
  const texts = fc.sample(textsOf(80), { seed: 1, numRuns: 80 });
  // One has more tokens than 16 bits can number.
  const long = sampleReview(80, { text: `${'a-'.repeat(40_000)}${texts[0]}` });
  for (const reviews of [numbered(80, (number) => ({ text: texts[number] })), [long]]) {
    const searcher = searcherOf(writeReviews(scratch(), reviews));
    const property = fc.asyncProperty(searches, async (search) =>
      assert.equal(await searcher.find(search), scan(reviews, search)),
    );
    await fc.assert(property, { seed: 2, numRuns: Number(process.env.RUNS ?? (reviews.length > 1 ? 400 : 15)) });
  }
});

test('a phrase whose ends fit many words is found through rare ones too', async () => {
  const word = fc.oneof(fc.constantFrom('the', 'so', 'one'), fc.stringMatching(/^[sx][a-d]{1,4}[ey]$/));
  const texts = fc.sample(fc.array(word, { minLength: 2, maxLength: 6 }), { seed: 3, numRuns: 400 });
  const reviews = numbered(texts.length, (number) => ({ title: 'x', text: texts[number].join(' ') }));
  const searcher = searcherOf(writeReviews(scratch(), reviews));
  for (const search of ['"e s"', '"y x"', '"e x"', '"y s"']) {
    const expected = scan(reviews, search);
    assert.ok(expected.length > 20 && expected.length < 300, `${expected.length} match ${search}`);
    assert.equal(await searcher.find(search), expected);
  }
});

test('a phrase that most reviews hold many times is not found in the rest, nor from one into the next', async () => {
  const texts = ['the sea '.repeat(40), 'sea one', 'sun and ice', 'one, so', 'a blue sky', 'sea the one stone'];
  const reviews = numbered(24, (number) => ({ title: 'so', text: texts[number % texts.length] }));
  const searcher = searcherOf(writeReviews(scratch(), reviews));
  assert.is((await searcher.find('"e s"')).length, 12);
  for (const search of ['"e s"', '"e sea t"', '"the sea"', '"a t"', '"s e"'])
    assert.equal(await searcher.find(search), scan(reviews, search));
});

test('a phrase of common words with short lists is found in order, and not from one review into the next', async () => {
  const rest = Array.from({ length: 60 }, (_, number) => `w${number}`).join(' ');
  const endings = ['this apple', 'a is', 'is an axe', 'is w1 a this', 'analysis an apple', 'an is'];
  const reviews = numbered(24, (number) => ({ title: 'an', text: `${rest} ${endings[number % endings.length]}` }));
  const searcher = searcherOf(writeReviews(scratch(), reviews));
  assert.is((await searcher.find('"is a"')).length, 12);
  for (const search of ['"is a"', '"is an a"', '"is an ap"', '"n i"', '"is a" axe'])
    assert.equal(await searcher.find(search), scan(reviews, search));
});

test('a phrase is found among more different words than 16 bits can number', async () => {
  const words = Array.from({ length: 70_000 }, (_, number) => `w${number}`);
  const parts = [words.slice(0, 35_000), words.slice(35_000)];
  const reviews = numbered(2, (number) => ({ text: parts[number].join(' ') }));
  const searcher = searcherOf(writeReviews(scratch(), reviews));
  assert.equal(await searcher.find('"9998 w9999 w1"'), [reviews[0].id]);
  assert.equal(await searcher.find('"9998 w69999"'), [reviews[1].id]);
  assert.equal(await searcher.find('"9998 w9997"'), []);
});

test('a review that was edited in place, swapped or replaced between two starts is found by its new words', async () => {
  const reviews = numbered(3, (number) => ({ text: `Word ${'abc'[number]}x` }));
  const dataDir = writeReviews(scratch(), reviews);
  const setTimes = (...times) => reviews.forEach((review, at) => utimesSync(fileOf(dataDir, review), 1, times[at]));
  const find = (search) => searcherOf(dataDir).find(search);
  setTimes(10, 20, 30);
  assert.equal(await find('ax'), [reviews[0].id]);

  [reviews[0].text, reviews[1].text] = [reviews[1].text, reviews[0].text];
  writeReviews(dataDir, reviews);
  setTimes(20, 10, 30);
  assert.equal(await find('ax'), [reviews[1].id]);

  rmSync(fileOf(dataDir, reviews.pop()));
  reviews.push(sampleReview(3, { text: 'Word dx' }));
  writeReviews(dataDir, reviews);
  setTimes(20, 10, 30);
  assert.equal([await find('cx'), await find('dx')], [[], [reviews[2].id]]);
});

test('two hosts agree with a plain scan through saves, deletions, restarts and damage', async () => {
  const step = fc.record({
    action: fc.constantFrom('save', 'save', 'save', 'delete', 'restart', 'damage'),
    host: fc.nat(1),
    pick: fc.nat(100_000),
    text: textsOf(30),
    search: searches,
  });
  const property = fc.asyncProperty(fc.array(step, { maxLength: 30, size: 'max' }), async (steps) => {
    const reviews = [sampleReview(0)];
    const dataDir = writeReviews(scratch(), reviews);
    const hosts = [searcherOf(dataDir), searcherOf(dataDir)];
    for (const [number, { action, host, pick, text, search }] of steps.entries()) {
      const segments = filesIn(dataDir).filter((file) => file.endsWith('.segment'));
      if (action === 'save') {
        reviews.push(sampleReview(number + 1, { text }));
        writeReviews(dataDir, reviews.slice(-1));
      } else if (action === 'delete' && reviews.length > 0) {
        const [deleted] = reviews.splice(pick % reviews.length, 1);
        rmSync(fileOf(dataDir, deleted));
        hosts[host].purge(deleted.id);
        assert.equal(filesHolding(dataDir, deleted.id), []);
      } else if (action === 'restart') {
        hosts[host] = searcherOf(dataDir);
      } else if (segments.length > 0) {
        const file = segments[pick % segments.length];
        const bytes = readFileSync(file);
        bytes[pick % bytes.length] ^= 0x10;
        writeFileSync(file, bytes);
      }
      if (action === 'save' || action === 'delete') for (const each of hosts) each.hearOfChange();
      assert.equal(await hosts[pick % 2].find(search), scan(reviews, search));
    }
  });
  await fc.assert(property, { seed: 3, numRuns: Number(process.env.RUNS ?? 40) });
});

test('an index that is missing, cut short, zeroed, out of date or unwritable gives the right answer', async () => {
  const reviews = numbered(4100, (number) => ({ text: number % 1000 ? 'Plain' : 'A flamingo' }));
  const dataDir = writeReviews(scratch(), reviews);
  const index = join(dataDir, 'search-index');
  const expectFound = async () => assert.equal(await searcherOf(dataDir).find('flamingo'), scan(reviews, 'flamingo'));
  await expectFound();
  const backup = scratch();
  cpSync(index, backup, { recursive: true });
  const damages = [
    () => truncateSync(filesIn(index)[0], 100),
    () => writeFileSync(filesIn(index)[1], Buffer.alloc(statSync(filesIn(index)[1]).size)),
    () => rmSync(index, { recursive: true }),
    () => {
      reviews[1].text = 'Edited to a flamingo';
      reviews.push(sampleReview(5000, { text: 'flamingo' }));
      writeReviews(dataDir, [reviews[1], reviews.at(-1)]);
      rmSync(fileOf(dataDir, reviews.shift()));
    },
    () => cpSync(backup, index, { recursive: true }),
  ];
  for (const damage of damages) {
    damage();
    await expectFound();
  }
  assert.equal(filesHolding(index, sampleReview(0).id), []);
  rmSync(index, { recursive: true });
  writeFileSync(index, 'A file is in the way');
  await expectFound();
});

test('a current index is left as it is, and is current again after a review was only saved again', async () => {
  const reviews = numbered(3, () => ({}));
  const dataDir = writeReviews(scratch(), reviews);
  await searcherOf(dataDir).find('sqlite');
  const segments = () => filesIn(join(dataDir, 'search-index')).map((file) => [file, statSync(file).mode & 0o777]);
  const before = segments();
  assert.is((await searcherOf(dataDir).find('sqlite')).length, 3);
  assert.equal([segments(), before[0][1]], [before, 0o600]);

  utimesSync(fileOf(dataDir, reviews[0]), 1, 1);
  assert.is((await searcherOf(dataDir).find('sqlite')).length, 3);
  assert.is((await findDirectly(dataDir, 'sqlite')).counts.reviews, 3);
});

test("the host's own thread searches a current index, and leaves upkeep and long work to the search thread", async () => {
  const texts = ['A flamingo', '的'.repeat(30_000), `An okapi ${'grazes here '.repeat(20_000)}`];
  const reviews = numbered(3, (number) => ({ text: texts[number] }));
  const dataDir = writeReviews(scratch(), reviews);
  const countOf = async (search) => (await findDirectly(dataDir, search))?.counts.reviews;
  assert.is(await countOf('flamingo'), undefined);
  assert.equal(readdirSync(dataDir), ['reviews']);

  const searcher = searcherOf(dataDir);
  const longWork = [`"${'的'.repeat(100)}"`, 'okapi'];
  for (const search of longWork) assert.is((await searcher.find(search)).length, 1);
  assert.equal(await Promise.all(['flamingo', '的的', 'zebra', ...longWork].map(countOf)), [
    1,
    1,
    0,
    undefined,
    undefined,
  ]);

  writeReviews(dataDir, [{ ...reviews[0], text: 'A zebra' }]);
  assert.is(await countOf('zebra'), undefined);
});

test('a search counts its matches on every page, and can be limited to some projects', async () => {
  const reviews = numbered(90, (number) => ({ project: `/p${number % 3}`, text: number % 2 ? 'A **cache**' : 'None' }));
  const { host, get, post, dataDir } = start(writeReviews(scratch(), reviews));
  const ids = [];
  for (let page = {}; page.next !== undefined || ids.length === 0; ids.push(...page.rows.map(({ id }) => id))) {
    page = await get('reviews', { search: 'cache', ...(page.next && { after: page.next }) });
    assert.equal([page.matches, page.total], [45, 90]);
  }
  assert.equal(ids, scan(reviews, 'cache'));
  assert.is((await get('reviews', { search: 'cache', project: '/p1' })).matches, 15);
  assert.is((await get('reviews', { search: ' ' })).matches, undefined);

  const archive = new Archive({ dataDir, report: assert.unreachable });
  const { count, found } = await archive.search({ search: 'cache', projects: ['/p0', '/p1'], limit: 2 });
  assert.equal([count, found.map(({ review }) => review.project)], [30, ['/p0', '/p1']]);
  assert.is((await archive.search({ search: 'cache', projects: [], limit: 2 })).count, 0);
  await archive.close();

  rmSync(fileOf(dataDir, reviews[89]));
  assert.is((await get('reviews', { search: 'cache' })).matches, 44);
  writeReviews(dataDir, [{ ...reviews[0], text: 'An edited cache' }]);
  await post('reviews/refresh', {});
  assert.is((await get('reviews', { search: 'cache' })).matches, 45);
  await host.close();
});

test('a deleted review leaves no word, id or project anywhere in the data folder, and no host finds it', async () => {
  const text = 'A zanzibar secret: 机密口令';
  const secret = sampleReview(1, { title: 'Quokka', summary: text, text, project: '/work/xanadu' });
  const traces = ['zanzibar', 'Quokka', 'quokka', '机密口令', 'xanadu', secret.id];
  const dataDir = scratch();
  await storeReviews(dataDir, [secret, sampleReview(2)]);
  const [first, second] = [start(dataDir), start(dataDir)];
  for (const { get } of [first, second]) {
    await eventually(async () => assert.is((await get('reviews', { search: 'zanzibar' })).rows[0].file, 'md'));
  }
  for (const leftover of [
    `${fileOf(dataDir, secret)}.damaged-0a.dismissed`,
    join(dataDir, 'search-index/reviews/a.staged'),
  ])
    writeFileSync(leftover, text);
  // What a host that was killed while it wrote the review's file has left.
  const staging = join(dataDir, 'review-files', `${secret.id}.pdf.lock`, 'holder');
  mkdirSync(staging, { recursive: true });
  writeFileSync(join(staging, 'staged'), text);

  assert.ok((await first.post('reviews/delete', { id: secret.id })).ok);
  assert.equal(filesHolding(dataDir, ...traces), []);
  for (const { get, host } of [second, first]) {
    const { matches: count, total, projects } = await get('reviews', { search: 'zanzibar' });
    assert.equal([count, total, projects], [0, 1, ['/work/shop']]);
    assert.is((await get('reviews', { search: 'sqlite' })).matches, 1);
    await host.close();
  }
  assert.equal(filesHolding(dataDir, ...traces), []);
});

test('accepted plans are found among the reviews, until their session is forgotten', async () => {
  const dataDir = scratch();
  await storeReviews(dataDir, [sampleReview(1, { text: 'The okapi moved' })]);
  const log = { isChildAgent: false, project: '/work/zoo', entries: [] };
  const unheard = () => () => {};
  const sessions = {
    loaded: () => log,
    deleted: async (ids) => ids,
    onEntry: unheard,
    onIdle: unheard,
    onFork: unheard,
  };
  const { host, get, post } = start(dataDir, { sessions });
  async function decide(sessionId, markdown, verdict) {
    const plan = { sessionId };
    const { rounds } = await post('plans/shown', { plan, markdown });
    const feedback = { comments: [], note: '' };
    const { revision, shownAt } = rounds.at(-1);
    assert.ok((await post('plans/record', { plan, id: crypto.randomUUID(), revision, shownAt, verdict, feedback })).ok);
  }
  assert.equal((await get('reviews', { search: 'okapi' })).plans, []);
  await decide('session-a', '# Move the **zoo**\n\nFeed the okapi at dawn.', 'revise');
  await decide('session-a', '# Move the **zoo**\n\nFeed the [okapi](x) at dusk.', 'accept');
  await decide('session-b', '# Another\n\nThe okapi stays.', 'revise');

  const { rows, plans, matches: count, planMatches } = await get('reviews', { search: 'okapi' });
  const [{ id: planId }] = (await get('plans/history', { sessionId: 'session-a' })).plans;
  assert.equal([rows.length, count, planMatches], [1, 1, 1]);
  assert.equal(
    plans.map((plan) => [plan.sessionId, plan.planId, plan.title, plan.project, plan.snippet.map(({ text }) => text)]),
    [['session-a', planId, 'Move the zoo', '/work/zoo', ['Feed the ', 'okapi', ' at dusk.']]],
  );
  const plansFound = async (query) => (await get('reviews', query)).planMatches;
  assert.is(await plansFound({ search: 'dawn' }), 0);
  assert.is(await plansFound({ search: 'okapi', project: '/work/zoo' }), 1);
  assert.is(await plansFound({ search: 'okapi', project: '/work/shop' }), 0);

  const restarted = start(dataDir, { sessions });
  assert.equal((await restarted.get('reviews', { search: 'okapi' })).plans, plans);
  await restarted.host.close();

  assert.ok((await post('gone-sessions/delete', { sessionIds: ['session-a'] })).ok);
  assert.equal(filesHolding(dataDir, 'dusk'), []);
  assert.is(await plansFound({ search: 'okapi' }), 0);
  await host.close();
});

test.run();
