import * as assert from 'uvu/assert';
import { safeJson } from '../../host/contract/quote.ts';
import { recordsIn } from '../support/host.js';
import { useMemoryHosts } from '../support/memory-host.js';
import { storedMemories } from '../support/memory-offers.js';
import { scratch } from '../support/paths.js';
import { folderAt, repositoryAt } from '../support/repositories.js';
import { reviewText, sampleReview, storeReviews } from '../support/reviews.js';
import { suite } from '../support/suite.js';

const test = suite('remembering at any time');
const startHost = useMemoryHosts(test);

function start(options) {
  const rig = startHost(options);
  const session = rig.sessionIn(rig.workspace);
  return {
    ...rig,
    ...session,
    given: () => rig.givenIn(rig.workspace),
    propose: (...items) => session.tool({ action: 'propose', items }),
    search: (query) => session.tool({ action: 'search', query }),
    stored: () => recordsIn(rig.dataDir, 'memories').flatMap(({ memories }) => memories),
  };
}

const refusalOf = (promise) =>
  promise.then(
    () => assert.unreachable('It was accepted.'),
    ({ message }) => message,
  );
const textsOf = (found) => found.map(({ text }) => text);

test('/remember stores at once, and its receipt undoes one after another, also after a restart', async () => {
  const { remember, sessionId, workspace, dataDir, host } = start();
  assert.is(await remember('Use pnpm'), 'Remembered: Use pnpm');
  await remember('部署前：\r\n- 先备份\r\n');
  assert.equal(storedMemories(dataDir), [
    ['Use pnpm', workspace],
    ['部署前：\n- 先备份', workspace],
  ]);
  await host.close();

  const { get, post, stored } = start({ dataDir });
  for (const text of ['部署前：\n- 先备份', 'Use pnpm']) {
    const { receipt } = await get('memory-candidates', { sessionId });
    assert.equal(receipt.remembered, { text, project: workspace, wasKnown: false });
    assert.equal(receipt.memoryIds, [stored().find((each) => each.text === text).id]);
    await post('memory-candidates/undo', { sessionId, reviewId: receipt.reviewId });
  }
  assert.equal([stored(), (await get('memory-candidates', { sessionId })).receipt], [[], undefined]);
});

test('/remember refuses what it cannot store, in the language of the page', async () => {
  const { remember, sessionIn, post, stored } = start();
  for (const blank of ['', '\n \u3000', '\u200B'])
    assert.match(await refusalOf(remember(blank)), 'Type what to remember');
  assert.match(await refusalOf(remember('x'.repeat(1001))), /1001 characters.*at most 1000/);
  assert.match(await refusalOf(sessionIn('').remember('Anything')), 'has no folder');
  await post('commands/language', { language: 'zh' });
  await post('settings', { memory: false });
  assert.match(await refusalOf(remember('Anything')), '已在设置中关闭');
  assert.equal(stored(), []);
});

test('the same words are stored once, and undoing the repeat keeps the first', async () => {
  const { remember, undo, post, stored } = start();
  await Promise.all([remember('Use pnpm'), remember('Use pnpm ')]);
  await post('memories/save', { text: 'Be brief', project: '' });
  const before = stored();
  assert.is(before.length, 2);
  for (const text of ['Use pnpm', 'Be brief']) {
    assert.is(await remember(text), `Already remembered: ${text}`);
    await undo();
    assert.equal(stored(), before);
  }
});

test('Undo brings back what was replaced and the card, and spares what was edited since', async () => {
  const { propose, writeAll, undo, state, post, stored, given } = start();
  await post('memories/save', { text: 'Node 20', project: '' });
  const [replaced] = stored();
  await propose('Node 22', 'Port 8081');
  await writeAll({ 0: { replaces: replaced.id } });
  assert.equal(await given(), ['Node 22', 'Port 8081']);
  await undo();
  assert.equal([stored(), textsOf((await state()).offer.candidates)], [[replaced], ['Node 22', 'Port 8081']]);

  await writeAll();
  const { id, project } = stored().find(({ text }) => text === 'Port 8081');
  await given();
  await post('memories/save', { id, project, text: 'Port 9000' });
  await undo();
  assert.equal(await given(), ['Node 20', 'Port 9000']);
});

test('a dismissed receipt cannot be undone, and keeps none of the words', async () => {
  const { propose, remember, state, act, post, sessionId, dataDir, given } = start();
  await remember('Earlier');
  await propose('Kept', 'Not chosen');
  const { reviewId } = (await state()).offer;
  await post('memory-candidates/answer', {
    sessionId,
    reviewId,
    chosen: [{ index: 0, text: 'Kept', isEverywhere: false }],
  });
  await act('dismiss', reviewId);
  assert.equal([(await state()).receipt, (await act('undo', reviewId)).error.code], [undefined, 'NOT_FOUND']);
  assert.not.match(JSON.stringify(recordsIn(dataDir, 'memory-candidates')), 'Not chosen');
  assert.equal(await given(), ['Earlier', 'Kept']);
});

test('memories that are written together are given in their order, whatever their scopes', async () => {
  const { propose, writeAll, given, get, post } = start();
  const steps = Array.from({ length: 12 }, (_, index) => `Step ${(index * 7) % 12}`);
  await propose(...steps);
  await writeAll({ 3: { isEverywhere: true }, 8: { isEverywhere: true } });
  const { memories } = await get('memories');
  await post('memories/delete', { id: memories[1].id });
  await post('memories/restore', memories[1]);
  assert.equal([await given(), textsOf(memories)], [steps, steps]);
});

test('a proposal reaches no session and no search until it is written', async () => {
  const { propose, search, writeAll, given, state, stored } = start();
  assert.is((await propose('Deploy on Mondays')).stored, false);
  await propose('Deploy on Mondays');
  const { offer, waiting } = await state();
  assert.equal(
    [offer.isProposed, waiting, stored(), await given(), (await search('deploy')).memories],
    [true, 1, [], [], []],
  );
  await writeAll();
  assert.equal((await search('deploy')).memories, [{ text: 'Deploy on Mondays', scope: 'project' }]);
});

test('the tool takes what can mean only one thing', async () => {
  const { tool } = start();
  const proposals = [
    [{ action: 'propose', items: 'One' }, ['One']],
    [{ action: ' Propose', items: '["One", "Two"]', query: null }, ['One', 'Two']],
    [{ action: 'remember', text: '- One\n- Two' }, ['One', 'Two']],
    [{ items: [{ text: 'One' }, { content: '1. Two' }, '', null, 'One'], query: '' }, ['One', 'Two']],
    ['{"action":"propose","items":["[ci] skips a build","-1 means none"]}', ['[ci] skips a build', '-1 means none']],
    [{ action: 'propose', items: ['Steps:\n- a\n- b'], scope: 'everywhere' }, ['Steps:\n- a\n- b']],
  ];
  for (const [input, proposed] of proposals) assert.equal((await tool(input)).proposed, proposed);
  const searches = [
    [{ action: 'search', query: ['api', 8081], items: [] }, 'api 8081'],
    [{ query: ' 端口 ' }, '端口'],
    [{ action: 'search' }, ''],
  ];
  for (const [input, query] of searches) assert.is((await tool(input)).query, query);
});

test('the tool refuses the rest whole, and says how to call it', async () => {
  const { tool, propose, state, post } = start();
  const refused = [
    [null, 'not an object'],
    [{ action: 'delete', items: ['One'] }, 'Only the user can change or delete'],
    [{ action: 'propose', items: [' '] }, 'no item'],
    [{ action: 'propose', items: ['One', 7] }, 'Item 2 is not a string'],
    [{ action: 'propose', items: ['One', 'x'.repeat(1001)] }, 'Item 2 has 1001 characters'],
    [{ action: 'propose', items: Array(21).fill('One') }, 'the limit is 20'],
    [{ action: 'search', query: {} }, 'not a string'],
    [{ action: 'search', query: 'x'.repeat(201) }, 'the limit is 200'],
  ];
  for (const [input, cause] of refused) assert.match(await refusalOf(tool(input)), new RegExp(`${cause}.* Send {`));
  assert.is((await state()).waiting, 0);
  for (let call = 0; call < 5; call++) await propose(...Array.from({ length: 20 }, (_, item) => `${call} ${item}`));
  assert.match(await refusalOf(propose('One more')), 'at most 100 items');
  await post('settings', { memory: false });
  assert.match(await refusalOf(tool({ action: 'search', query: 'a' })), 'switched off');
});

test("search finds this project's memories and reviews and those for everywhere, and no candidate", async () => {
  const top = scratch();
  const [shop, other] = [repositoryAt(top, 'shop'), folderAt(top, 'shop-2')];
  const { sessionIn, post, dataDir } = start();
  const memories = { [shop]: '数据库的端口是 `5433`', [other]: '另一个数据库端口', '': 'Never log a database port' };
  for (const [project, text] of Object.entries(memories)) await post('memories/save', { text, project });
  const text = reviewText(['The password is hunter2.']);
  const projects = [folderAt(shop, 'api'), other, '', repositoryAt(shop, 'vendor')];
  await storeReviews(
    dataDir,
    projects.map((project, number) => sampleReview(number, { project, text })),
  );

  const search = (query, folder = shop) => sessionIn(folder).tool({ action: 'search', query });
  for (const query of ['数据库端口', '端口5433', '数据库用哪个端口？'])
    assert.equal(textsOf((await search(query)).memories), [memories[shop]], query);
  assert.equal((await search('which DATABASE port')).memories, [{ text: memories[''], scope: 'everywhere' }]);
  for (const query of ['sqlite postgres', '数据库迁移', '']) {
    const { reviews } = await search(query);
    assert.equal(
      reviews.map(({ title, date }) => [title, date]),
      [['Session 0', '2023-11-14']],
      query,
    );
    assert.not.match(JSON.stringify(reviews), /hunter2|##/);
  }
  assert.match((await search('postgres')).reviews[0].excerpt, 'SQLite was chosen over Postgres');
  assert.equal(await search('hunter2'), { query: 'hunter2', memories: [], moreMemories: 0, reviews: [] });
  assert.equal((await search('sqlite', '')).reviews, []);
  await post('settings', { reviews: false });
  assert.equal((await search('sqlite')).reviews, []);
});

test('a search result stays within its size, and counts the memories that it leaves out', async () => {
  const { search, remember, workspace, dataDir } = start();
  for (let number = 0; number < 12; number++) await remember(`SQLite ${number} ${'"<user>'.repeat(100)}`);
  const reviews = Array.from({ length: 9 }, (_, number) =>
    sampleReview(number, { project: workspace, title: '题'.repeat(9000) }),
  );
  await storeReviews(dataDir, reviews);
  const result = await search('sqlite');
  assert.ok(safeJson(result).length <= 8000);
  assert.equal([result.memories.length + result.moreMemories, result.memories[0].text.slice(0, 9)], [12, 'SQLite 11']);
  assert.ok(result.reviews.length > 1);
});

test.run();
