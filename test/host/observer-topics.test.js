import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { adoptInto } from '../../host/originals/you-should-know/adopt.ts';
import { Records } from '../../host/observer/records.ts';
import { observedHost, OTHER_MODEL, SESSION } from '../support/observer-host.js';
import { root, scratch } from '../support/paths.js';
import { suite } from '../support/suite.js';

const test = suite("the observer's topics");
const [SHOP, BLOG] = ['/work/shop', '/work/blog'];
const LINE = 'The copy left out 312 rows.';
/** As release 0.1.0 wrote them. */
const RELEASED = join(root, 'test/fixtures/released-observer');
const RELEASED_TOPICS = JSON.parse(readFileSync(join(RELEASED, 'observer/topics.json'), 'utf8')).data;

function releasedData() {
  const dataDir = scratch();
  cpSync(RELEASED, dataDir, { recursive: true });
  return dataDir;
}

/** Checks a session and acts on its note. Resolves to the prompt, and to whether the sentence was shown. */
async function check(rig, { sessionId = crypto.randomUUID(), project, line = 'none', actions = [] }) {
  rig.sessions.enter(sessionId, 9, project);
  rig.sessions.addMessage(sessionId, 'Go on');
  rig.replies.push(`learn: ${line}`);
  await rig.check(sessionId);
  const { view, outcome } = await rig.idle(sessionId);
  assert.is.not(outcome, 'failed');
  for (const action of actions) await rig.post('observer/act', { sessionId, noteId: view.note.id, action });
  return { prompt: rig.calls.at(-1).prompt, isShown: outcome === 'note' };
}

const projectsIn = async (rig, list) =>
  (await rig.get('observer/overview')).topicsByProject[list].map(({ project }) => project);

test('no list sends a sentence to another project, or to a session with none', async () => {
  const rig = await observedHost();
  const feedback = [[], ['known'], ['chat'], ['dismiss', 'helpful'], ['dismiss', 'irrelevant'], ['dismiss', 'unclear']];
  for (const [index, actions] of feedback.entries())
    await check(rig, { project: SHOP, line: `Shop secret ${index}.`, actions });
  await rig.host.close();

  const again = await observedHost({ dataDir: rig.dataDir });
  for (const project of [BLOG, `${SHOP}/admin`, '/work', undefined])
    assert.not.match((await check(again, { project })).prompt, 'Shop secret');
  const { prompt } = await check(again, { project: SHOP });
  assert.is([...prompt.matchAll(/Shop secret (\d)/g)].map(([, index]) => index).join(''), '01234512345');
});

test("one project's topic hides no note in another, and each is undone and removed by itself", async () => {
  const rig = await observedHost();
  await check(rig, { project: SHOP, line: LINE, actions: ['known'] });
  assert.is((await check(rig, { project: SHOP, line: LINE })).isShown, false);
  assert.is((await check(rig, { project: BLOG, line: LINE, actions: ['known', 'undo'] })).isShown, true);
  await check(rig, { project: '/work/wiki', line: LINE });
  assert.equal([(await rig.topics()).seen, await projectsIn(rig, 'known')], [[LINE], [SHOP]]);

  await rig.post('observer/topics/remove', { list: 'seen', topic: LINE, project: BLOG });
  assert.equal(await projectsIn(rig, 'seen'), [SHOP, '/work/wiki']);
  await rig.post('observer/topics/remove', { list: 'seen', topic: LINE });
  assert.equal(await projectsIn(rig, 'seen'), []);
});

test('a session with no project is told its own topics, and no other session is', async () => {
  const rig = await observedHost();
  await check(rig, { sessionId: SESSION, line: LINE, actions: ['known'] });
  assert.match((await check(rig, { sessionId: SESSION })).prompt, LINE);
  for (const project of [undefined, '', SHOP]) {
    const { prompt, isShown } = await check(rig, { project, line: LINE });
    assert.equal([prompt.includes(LINE), isShown], [false, false]);
  }
});

test('an imported topic is listed and hides its note, but is sent nowhere', async () => {
  const rig = await observedHost();
  await adoptInto(new Records({ dataDir: rig.dataDir, report: assert.unreachable }), { topics: { known: [LINE] } });
  for (const project of [undefined, SHOP]) {
    const { prompt, isShown } = await check(rig, { project, line: LINE });
    assert.equal([prompt.includes(LINE), isShown], [false, false]);
  }
  assert.equal(await projectsIn(rig, 'known'), ['']);
});

test('what release 0.1.0 stored opens whole, and its topics are of unknown project', async () => {
  const rig = await observedHost({ dataDir: releasedData() });
  const { topics, settings, pause } = await rig.get('observer/overview');
  assert.equal([topics, await projectsIn(rig, 'seen'), pause], [RELEASED_TOPICS, ['', '', ''], undefined]);
  assert.equal([settings.model, settings.interval, settings.dailyCalls], [OTHER_MODEL, 3, 5]);
  const { notes } = await rig.get('observer/notes', { sessionId: SESSION });
  assert.equal([notes.length, (await rig.state()).usage.calls], [3, 3]);

  const repeat = await check(rig, { sessionId: SESSION, line: RELEASED_TOPICS.known[0] });
  const fresh = await check(rig, { project: SHOP, line: LINE });
  assert.equal([repeat.isShown, fresh.isShown], [false, true]);
  for (const line of RELEASED_TOPICS.seen) assert.not.match(repeat.prompt + fresh.prompt, line);
  assert.equal(await rig.topics(), { ...RELEASED_TOPICS, seen: [...RELEASED_TOPICS.seen, LINE] });
  const versionOf = (id) => JSON.parse(readFileSync(join(rig.dataDir, `observer/${id}.json`), 'utf8')).version;
  assert.equal([['topics', 'settings', 'usage'].map(versionOf), rig.host.status().problems], [[2, 1, 1], []]);
});

test('a damaged topic costs no other, and one whose project is damaged is sent nowhere', async () => {
  const dataDir = releasedData();
  const file = join(dataDir, 'observer/topics.json');
  writeFileSync(file, readFileSync(file, 'utf8').replace('"seen":[', '"seen":[null,'));
  const rig = await observedHost({ dataDir });
  assert.equal(await rig.topics(), RELEASED_TOPICS);

  await check(rig, { project: SHOP, line: LINE });
  writeFileSync(file, readFileSync(file, 'utf8').replace(JSON.stringify(SHOP), 'null'));
  assert.not.match((await check(rig, {})).prompt, LINE);
  assert.equal(await rig.topics(), RELEASED_TOPICS);
});

test.run();
