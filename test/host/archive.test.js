import { appendFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import * as assert from 'uvu/assert';
import { Archive } from '../../host/reviews/archive.ts';
import { testHost } from '../support/host.js';
import { scratch } from '../support/paths.js';
import { sampleReview, storeReviews } from '../support/reviews.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('the archive', { timeout: 120_000 });

async function start(reviews) {
  const host = testHost({ print: { browser: false } });
  await storeReviews(host.dataDir, reviews);
  return host;
}

const many = (count, more = () => ({})) =>
  Array.from({ length: count }, (_, number) => sampleReview(number, more(number)));

async function everyId(get, query = {}) {
  const ids = [];
  for (let after; ;) {
    const page = await get('reviews', { ...query, ...(after && { after }) });
    ids.push(...page.rows.map(({ id }) => id));
    if (!(after = page.next)) return ids;
  }
}

test('pages run newest first through every review, past 500, and by project', async () => {
  const reviews = many(520, (number) => ({
    project: number % 10 ? '/work/shop' : '/work/blog',
    createdAt: Math.floor(number / 3),
  }));
  const { host, get } = await start(reviews);
  const ids = (list) => list.map(({ id }) => id).reverse();
  assert.equal(await everyId(get), ids(reviews));
  assert.equal(
    await everyId(get, { project: '/work/blog' }),
    ids(reviews.filter(({ project }) => project === '/work/blog')),
  );
  const { total, projects, rows } = await get('reviews');
  assert.equal([total, projects, rows.length, rows[0].text], [520, ['/work/blog', '/work/shop'], 20, undefined]);
  assert.is((await get('reviews', { after: 'nonsense' })).error.code, 'INVALID_INPUT');
  await host.close();
});

test('search finds English, Chinese and phrases, and marks them in a snippet', async () => {
  const { host, get } = await start([
    sampleReview(1, {
      text: `${'Filler. '.repeat(40)}The **Rate** limiter uses Redis. 数据库迁移用了ＳＱＬ脚本。${'Filler. '.repeat(40)}`,
    }),
    sampleReview(2, { title: 'Limiter', text: 'The rate is fine.' }),
  ]);
  const marks = async (search) =>
    (await get('reviews', { search })).rows.map(({ snippet }) =>
      snippet.filter(({ isMatch }) => isMatch).map((part) => part.text),
    );
  assert.equal(await marks('rate LIMIT'), [['rate'], ['Rate', 'limit']]);
  assert.equal(
    [
      await marks('"rate limiter"'),
      await marks('迁移 sql'),
      await marks('库'),
      await marks('redis missing'),
      await marks('.*'),
    ],
    [[['Rate limiter']], [['迁移', 'ＳＱＬ']], [['库']], [], []],
  );
  const [{ snippet }] = (await get('reviews', { search: 'redis' })).rows;
  assert.match(snippet.map((part) => part.text).join(''), /^….{40,60}Redis.{100,}…$/);
  assert.match((await get('reviews', { search: 'x'.repeat(201) })).error.message, 'search is over 200 characters');
  await host.close();
});

test('a warm search finds exactly what reading every review would', async () => {
  const words = fc.constantFrom('cache', 'caching', 'redis', 'index', 'db', '数据库', '迁移', '缓存', '😀');
  const texts = fc.sample(
    fc.array(words, { minLength: 1, maxLength: 12 }).map((list) => list.join(' ')),
    { seed: 1, numRuns: 60 },
  );
  const reviews = many(60, (number) => ({ title: '', text: texts[number] }));
  const dataDir = scratch();
  await storeReviews(dataDir, reviews);
  const archive = new Archive({ dataDir, report: assert.unreachable });
  const term = fc.tuple(words, fc.nat(2)).map(([word, start]) => Array.from(word).slice(start).join('') || word);
  const property = fc.asyncProperty(fc.array(term, { minLength: 1, maxLength: 3 }), async (terms) => {
    const { found } = await archive.search({ search: terms.join(' '), limit: Infinity });
    assert.equal(
      found.map(({ review }) => review.id).reverse(),
      reviews.filter((review) => terms.every((each) => review.text.includes(each))).map(({ id }) => id),
    );
  });
  await fc.assert(property, { seed: 2, numRuns: Number(process.env.RUNS ?? 100) });
});

test('an index that is lost, torn or behind is mended, and a damaged review hides no other', async () => {
  const { host, dataDir } = await start(many(5));
  await host.close();
  const index = join(dataDir, 'reviews.index');
  const damages = [
    () => rmSync(index),
    () => appendFileSync(index, '{"id":"revi'),
    () => writeFileSync(index, '{"id":"ghost-1","createdAt":1}\n\0\0\n'),
  ];
  for (const damage of damages) {
    damage();
    const again = testHost({ dataDir, print: { browser: false } });
    assert.equal([(await everyId(again.get)).length, (await again.get('reviews')).total], [5, 5]);
    await again.host.close();
  }
  writeFileSync(join(dataDir, 'reviews', `${sampleReview(1).id}.json`), '{ broken');
  writeFileSync(join(dataDir, 'reviews', `${sampleReview(2).id}.json`), '{"version":2,"data":{}}');
  const last = testHost({ dataDir, print: { browser: false } });
  assert.is((await everyId(last.get)).length, 3);
  assert.match((await last.get('status')).problems.join(), /set aside[^]*newer dsh-review-kit/);
  await last.host.close();
});

test('deleting takes the record and its file, leaves none of its words, and is seen by a second host', async () => {
  const { host, dataDir, get, post } = await start([
    sampleReview(1, { text: 'secret words', summary: 'secret words' }),
    sampleReview(2),
  ]);
  const other = testHost({ dataDir, print: { browser: false } });
  await eventually(async () =>
    assert.equal(
      (await get('reviews')).rows.map(({ file }) => file),
      ['md', 'md'],
    ),
  );
  assert.is((await other.get('reviews')).total, 2);
  await post('reviews/delete', { id: sampleReview(1).id });
  await storeReviews(dataDir, [sampleReview(3)]);
  assert.equal(
    await everyId(other.get),
    [3, 2].map((number) => sampleReview(number).id),
  );
  await Promise.all([host.close(), other.host.close()]);
  const files = readdirSync(dataDir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  assert.equal(
    files.filter((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8').includes('secret')),
    [],
  );
  for (const id of [sampleReview(1).id, '../settings/settings'])
    assert.is((await post('reviews/delete', { id })).status, 404);
});

test("the original's archive routes keep their shapes", async () => {
  const review = sampleReview(1);
  const { host, dataDir, get, post } = await start([review]);
  const route = (path) => `/dsh-thinking-review/${path}`;
  const file = (query) => host.fetch(new Request(`http://127.0.0.1${route('reviews/file')}?${query}`));
  const row = {
    id: review.id,
    sessionId: review.sessionId,
    title: 'Session 1',
    createdAt: '2023-11-14T22:13:21.000Z',
    summary: 'Summary 1',
    chars: review.text.length,
  };
  assert.equal(await get(route('reviews')), {
    ok: true,
    reviews: [{ ...row, file: '', kind: '' }],
    pending: [],
    file: join(dataDir, 'reviews'),
    status: 200,
  });
  assert.equal(
    [(await file(`id=${review.id}`)).status, (await file('id=none')).status, (await file('')).status],
    [409, 404, 404],
  );

  await eventually(async () => assert.is((await file(`id=${review.id}`)).status, 200));
  for (const [query, how] of [
    ['', 'inline'],
    ['&download=1', 'attachment'],
  ]) {
    const reply = await file(`id=${review.id}${query}`);
    assert.equal(
      [reply.headers.get('content-type'), reply.headers.get('content-disposition'), await reply.text()],
      ['text/markdown; charset=utf-8', `${how}; filename="review-${review.id}.md"`, review.text],
    );
  }
  assert.equal((await get(route('reviews/item'), { id: ` ${review.id} ` })).review, {
    ...row,
    file: join(dataDir, 'review-files', `${review.id}.md`),
    kind: 'md',
    text: review.text,
  });
  assert.equal(await post(route('reviews/request'), { session: 's' }), {
    ok: true,
    session: 's',
    pending: ['s'],
    status: 200,
  });
  assert.equal(Object.keys(await get(route('mounted'))), [
    'ok',
    'enabled',
    'mounted',
    'stateFile',
    'reviewsFile',
    'reviewsDir',
    'reviews',
    'pending',
    'status',
  ]);
  const refusals = await Promise.all([
    get(route('reviews/item')),
    get(route('reviews/request')),
    post(route('reviews/request'), {}),
    get(route('reviews/delete')),
    post(route('reviews/delete'), {}),
    post(route('reviews/delete'), { id: 'no-such' }),
  ]);
  assert.equal(
    refusals.map(({ status, error }) => [status, typeof error]),
    [404, 405, 400, 405, 400, 404].map((status) => [status, 'string']),
  );
  assert.equal(await post(route('reviews/delete'), { id: review.id }), {
    ok: true,
    deleted: review.id,
    count: 0,
    status: 200,
  });
  await host.close();
});

test.run();
