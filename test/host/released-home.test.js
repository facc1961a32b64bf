// The fixture is a data folder that release 0.1.0 wrote in real DSH, and what that release's host answered over it,
// less what depends on the day or the machine.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { root } from '../support/paths.js';
import { hostOver } from '../support/released-home.js';
import { suite } from '../support/suite.js';

const test = suite('a home that the first release wrote');
const { files, sessionIds, replies } = JSON.parse(readFileSync(join(root, 'test/fixtures/released-home.json'), 'utf8'));
const storedIn = (folder) =>
  Object.entries(files).flatMap(([name, content]) => (name.startsWith(`${folder}/`) ? JSON.parse(content).data : []));

/** A value without the fields that later releases added. */
function limitedTo(model, value) {
  if (Array.isArray(value)) return value.map((item, index) => limitedTo(model?.[index], item));
  if (!value || !model || typeof value !== 'object') return value;
  return Object.fromEntries(Object.keys(model).map((key) => [key, limitedTo(model[key], value[key])]));
}

test('every route answers as it did, and reading changes no file', async () => {
  const { send, host, dataDir } = hostOver(files, sessionIds);
  for (const [route, reply] of Object.entries(replies)) assert.equal(limitedTo(reply, await send(route)), reply, route);
  const { settings, problems } = await send('status');
  assert.equal([settings.nativePlanReview, settings.clarifyNewSessions, problems], [false, true, []]);
  await host.close();
  for (const [name, content] of Object.entries(files))
    assert.is(readFileSync(join(dataDir, name), 'utf8'), content, name);
});

test('a plan under review goes on with its rounds and comments', async () => {
  const { get, post, host } = hostOver(files, sessionIds);
  const { sessionId, rounds } = storedIn('plans').find((plan) => plan.rounds.length === 2);
  const { markdown } = await get('plans/revision', { revision: rounds[1].revision });
  const shown = await post('plans/shown', { plan: { sessionId }, markdown });
  assert.equal(limitedTo(rounds, shown.rounds), rounds);
  assert.is(rounds[0].feedback.comments[0].text, 'Too short');
  assert.is((await get('reviews')).total, storedIn('reviews').length);
  await host.close();
  assert.equal(host.status().problems, []);
});

test('topics keep their lists through their migration and a save', async () => {
  const { get, post, host, dataDir } = hostOver(files, sessionIds);
  const { topics } = replies['observer/overview'];
  await post('observer/topics/remove', { list: 'seen', topic: topics.seen[0] });
  assert.is(JSON.parse(readFileSync(join(dataDir, 'observer/topics.json'), 'utf8')).version, 2);
  assert.equal((await get('observer/overview')).topics, { ...topics, seen: topics.seen.slice(1) });
  await host.close();
});

test.run();
