import { cpSync, readdirSync, readFileSync, renameSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { Memories } from '../../host/memory/memories.ts';
import { recordsIn } from '../support/host.js';
import { useMemoryHosts } from '../support/memory-host.js';
import { storedMemories } from '../support/memory-offers.js';
import { root, scratch } from '../support/paths.js';
import { folderAt, git, repositoryAt, worktreeOf } from '../support/repositories.js';
import { sampleReview, storeReviews } from '../support/reviews.js';
import { suite } from '../support/suite.js';

const test = suite('memories and their folders');
const start = useMemoryHosts(test);
const remove = (...parts) => rmSync(join(...parts), { recursive: true });

/** A data folder with each `[text, folder]` under that very folder, as release 0.1.0 kept them. */
async function storedUnder(...entries) {
  const dataDir = scratch();
  const stored = entries.map(([text, project], at) => ({ id: `m${at}`, text, project, createdAt: at, updatedAt: at }));
  await new Memories({ dataDir, report: assert.unreachable }).write(stored);
  return dataDir;
}

test('subfolders, worktrees and links share memories, and a nested repository has its own', async () => {
  const top = scratch();
  const shop = repositoryAt(top, 'shop');
  const fix = worktreeOf(shop, join(top, 'fix'));
  const nested = repositoryAt(shop, 'vendor');
  symlinkSync(shop, join(top, 'link'));
  const { sessionIn, givenIn, warnings } = start();
  await sessionIn(folderAt(fix, 'api')).remember('From the worktree');
  await sessionIn(nested).remember('From the nested one');
  for (const folder of [shop, folderAt(shop, 'web'), fix, join(top, 'link')])
    assert.equal(await givenIn(folder), ['From the worktree'], folder);
  assert.equal([await givenIn(nested), await givenIn(top)], [['From the nested one'], []]);

  git(shop, 'worktree', 'remove', '--force', fix);
  assert.equal([await givenIn(shop), await givenIn(fix)], [['From the worktree'], ['From the worktree']]);
  assert.equal(await warnings(), []);
  remove(nested);
  assert.equal(await givenIn(shop), ['From the worktree']);
  assert.equal(await warnings(), [{ kind: 'missing', project: nested, count: 1 }]);
});

test("the released fixture's memories move to their repository whole, and outlast their worktree", async () => {
  const top = scratch();
  const shop = repositoryAt(top, 'shop');
  const fix = worktreeOf(shop, join(top, 'fix'));
  const { files } = JSON.parse(readFileSync(join(root, 'test/fixtures/released-home.json'), 'utf8'));
  const released = Object.entries(files)
    .filter(([name]) => name.startsWith('memories/'))
    .flatMap(([, content]) => JSON.parse(content.replaceAll('/srv/sample/workspace', fix)).data.memories);
  const dataDir = scratch();
  await new Memories({ dataDir, report: assert.unreachable }).write(released);

  const { givenIn, host } = start({ dataDir });
  const all = ['Holidays come from holidays.json.', 'Tables are plural.', 'Answer in English.'];
  assert.equal(await givenIn(shop), all);
  const byId = (memories) => memories.toSorted((a, b) => a.id.localeCompare(b.id));
  assert.equal(
    byId(recordsIn(dataDir, 'memories').flatMap(({ memories }) => memories)),
    byId(released.map((memory) => ({ ...memory, project: memory.project && shop }))),
  );
  remove(fix);
  assert.equal([await start({ dataDir }).givenIn(folderAt(shop, 'api')), host.status().problems], [all, []]);
});

test('memories apply also where their move cannot be saved', async () => {
  const shop = repositoryAt(scratch(), 'shop');
  const dataDir = await storedUnder(['Use pnpm', folderAt(shop, 'web')]);
  const [file] = readdirSync(join(await storedUnder(['Another', shop]), 'memories'));
  writeFileSync(join(dataDir, 'memories', file), '{"version":99,"data":{}}');
  const { givenIn } = start({ dataDir });
  assert.equal([await givenIn(join(shop, 'web')), await givenIn(shop)], [['Use pnpm'], ['Use pnpm']]);
  assert.is(readFileSync(join(dataDir, 'memories', file), 'utf8'), '{"version":99,"data":{}}');
});

test('git init above two projects joins them, and removing .git gives each its own again', async () => {
  const top = scratch();
  const [blog, shop] = [folderAt(top, 'blog'), folderAt(top, 'shop')];
  const { sessionIn, givenIn, warnings } = start();
  await sessionIn(blog).remember('Of the blog');
  await sessionIn(shop).remember('Of the shop');
  git(top, 'init');
  assert.equal(await givenIn(blog), ['Of the blog', 'Of the shop']);
  remove(top, '.git');
  assert.equal([await givenIn(blog), await givenIn(shop), await givenIn(top)], [['Of the blog'], ['Of the shop'], []]);
  git(shop, 'init');
  assert.equal([await givenIn(folderAt(shop, 'api')), await warnings()], [['Of the shop'], []]);
});

for (const [how, part] of [
  ['the repository loses its .git', (shop) => remove(shop, '.git')],
  ['it becomes a repository', (shop) => git(join(shop, 'api'), 'init')],
]) {
  test(`a subfolder is warned when ${how}, until the person has seen it`, async () => {
    const shop = repositoryAt(scratch(), 'shop');
    const api = folderAt(shop, 'api');
    const { sessionIn, givenIn, warnings, post } = start();
    await sessionIn(api).remember('Port 8081');
    part(shop);
    const warning = { kind: 'parted', project: shop, folder: api };
    assert.equal([await givenIn(shop), await givenIn(api)], [['Port 8081'], []]);
    assert.equal(await warnings(), [{ ...warning, count: 1 }]);
    assert.equal((await sessionIn(api).state()).warning, { ...warning, count: 1 });
    assert.is((await sessionIn(shop).state()).warning, undefined);
    await post('memories/acknowledge', warning);
    assert.equal([await warnings(), (await sessionIn(api).state()).warning], [[], undefined]);
  });
}

test('a renamed folder keeps its memories, and a new folder never inherits those of a deleted one', async () => {
  const top = scratch();
  const { sessionIn, givenIn, warnings } = start();
  await sessionIn(folderAt(top, 'shop')).remember('Of the shop');
  await sessionIn(folderAt(top, 'blog')).remember('Of the blog');
  remove(top, 'blog');
  assert.equal(await givenIn(folderAt(top, 'fresh')), []);
  renameSync(join(top, 'shop'), join(top, 'store'));
  const hasBirthTime = statSync(top).birthtimeMs > 0;
  assert.equal(await givenIn(join(top, 'store')), hasBirthTime ? ['Of the shop'] : []);
  const missing = (await warnings()).map(({ project }) => project).sort();
  assert.equal(missing, [join(top, 'blog'), ...(hasBirthTime ? [] : [join(top, 'shop')])]);
});

test('a folder that another has taken the name of is warned, and the memories stay with the name', async () => {
  const top = scratch();
  const shop = folderAt(top, 'shop');
  const { sessionIn, givenIn } = start();
  await sessionIn(shop).remember('Of the shop');
  renameSync(shop, `${shop}-old`);
  assert.equal(await givenIn(folderAt(shop)), ['Of the shop']);
  const expected = { kind: 'parted', project: shop, folder: `${shop}-old`, count: 1 };
  assert.equal((await sessionIn(`${shop}-old`).state()).warning, statSync(top).birthtimeMs > 0 ? expected : undefined);
});

test('a copied and deleted folder is reported in every session, and its memories are moved, one or all', async () => {
  const top = scratch();
  const [shop, copy] = [repositoryAt(top, 'shop'), join(top, 'copy')];
  const { sessionIn, givenIn, warnings, get, post } = start();
  for (const text of ['First', 'Second', 'Third']) await sessionIn(shop).remember(text);
  cpSync(shop, copy, { recursive: true });
  remove(shop);
  const session = sessionIn(copy);
  assert.equal((await session.state()).warning, { kind: 'missing', project: shop, count: 3 });
  await post('memories/acknowledge', { kind: 'missing', project: shop });
  assert.equal([(await session.state()).warning, (await warnings()).length], [undefined, 1]);

  const ids = (await get('memories')).memories.map(({ id }) => id);
  await post('memories/move', { ids: [ids[1]], project: folderAt(copy, 'api') });
  assert.equal([await givenIn(copy), (await warnings())[0].count], [['Second'], 2]);
  await post('memories/move', { ids, project: copy });
  assert.equal([await givenIn(copy), await warnings()], [['First', 'Second', 'Third'], []]);
  assert.is((await post('memories/move', { ids: ['gone'], project: copy })).error.code, 'NOT_FOUND');
});

test("a project at a removed worktree's path never hands its memories to that repository", async () => {
  const top = scratch();
  const shop = repositoryAt(top, 'shop');
  const path = worktreeOf(shop, join(top, 'work'));
  const { sessionIn, givenIn } = start();
  await sessionIn(path).remember('Of the shop');
  remove(path);
  await sessionIn(repositoryAt(path)).remember('Of another');
  assert.equal(await givenIn(path), ['Of another']);
  remove(path);
  assert.equal(await givenIn(shop), ['Of the shop']);
});

const hasBirthTimes = statSync(scratch()).birthtimeMs > 0;
const titlesFound = async ({ tool }) =>
  (await tool({ action: 'search', query: 'sqlite' })).reviews.map(({ title }) => title);

test("a worktree at a deleted project's path takes neither its memories nor its reviews", async () => {
  if (!hasBirthTimes) return;
  const top = scratch();
  const [shop, path] = [repositoryAt(top, 'shop'), repositoryAt(top, 'work')];
  const { sessionIn, givenIn, warnings, dataDir } = start();
  await sessionIn(path).remember('Of another');
  await storeReviews(dataDir, [sampleReview(1, { project: path })]);
  remove(path);
  await sessionIn(worktreeOf(shop, path)).remember('Of the shop');
  for (const folder of [shop, path])
    assert.equal([await givenIn(folder), await titlesFound(sessionIn(folder))], [['Of the shop'], []]);
  assert.equal((await warnings())[0], { kind: 'missing', project: path, count: 1 });
});

test('memories follow a folder that is copied elsewhere and leaves a link behind', async () => {
  const top = scratch();
  const [shop, copy] = [repositoryAt(top, 'shop'), join(top, 'copy')];
  const { sessionIn, givenIn, warnings } = start();
  await sessionIn(shop).remember('Of the shop');
  cpSync(shop, copy, { recursive: true });
  remove(shop);
  symlinkSync(copy, shop);
  assert.equal([await givenIn(copy), await warnings()], [['Of the shop'], []]);
});

test("a renamed project's reviews and cards follow it, and never reach the next folder of its old name", async () => {
  if (!hasBirthTimes) return;
  const top = scratch();
  const [shop, store, market] = [repositoryAt(top, 'shop'), join(top, 'store'), join(top, 'market')];
  const { sessionIn, givenIn, dataDir } = start();
  const session = sessionIn(shop);
  await session.remember('Of the first');
  await session.tool({ action: 'propose', items: ['Proposed in the first'] });
  await storeReviews(dataDir, [sampleReview(1, { project: shop })]);
  renameSync(shop, store);
  assert.equal(await titlesFound(sessionIn(store)), ['Session 1']);
  renameSync(store, market);
  await givenIn(market);

  repositoryAt(shop);
  await storeReviews(dataDir, [sampleReview(2, { project: shop, createdAt: Date.now() + 1 })]);
  assert.equal(
    [await titlesFound(sessionIn(market)), await titlesFound(sessionIn(shop))],
    [['Session 1'], ['Session 2']],
  );
  await session.writeAll();
  assert.equal([await givenIn(market), await givenIn(shop)], [['Of the first', 'Proposed in the first'], []]);
});

test('Undo after a rename puts a replaced memory back in its own project', async () => {
  if (!hasBirthTimes) return;
  const top = scratch();
  const [shop, store] = [repositoryAt(top, 'shop'), join(top, 'store')];
  const { sessionIn, givenIn } = start();
  const session = sessionIn(shop);
  await session.remember('Port 8080');
  await session.tool({ action: 'propose', items: ['Port 8081'] });
  await session.writeAll({ 0: { replaces: (await session.state()).offer.existing[0].id } });
  renameSync(shop, store);
  assert.equal(await givenIn(store), ['Port 8081']);
  repositoryAt(shop);
  await session.undo();
  assert.equal([await givenIn(store), await givenIn(shop)], [['Port 8080'], []]);
});

test('folders that come to share more than fits are warned, and the same words are given once', async () => {
  const shop = repositoryAt(scratch(), 'shop');
  const [api, web] = [folderAt(shop, 'api'), folderAt(shop, 'web')];
  const dataDir = await storedUnder(['Older one', api], ['Same', api], ['Same', web], ['Newer one', web]);
  const { sessionIn, givenIn } = start({ dataDir, memoryBudget: 20 });
  assert.equal(await givenIn(api), ['Same', 'Newer one']);
  assert.equal((await sessionIn(api).state()).warning, { kind: 'crowded', project: shop, count: 1 });
  assert.is(storedMemories(dataDir).length, 4);
});

test.run();
