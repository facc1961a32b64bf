import * as assert from 'uvu/assert';
import { FedSessions } from '../../adapters/standalone/observer/fed-sessions.ts';
import { concerns } from '../../host/contract/changes.ts';
import { testHost } from '../support/host.js';
import { storeReleasedOffers } from '../support/memory-offers.js';
import { observedHost } from '../support/observer-host.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('an update notice names its session');
const ONE = 'session-one';
const TWO = 'session-two';
const SESSION_TOPICS = ['branches', 'clarify', 'requirements', 'review', 'memory-candidates', 'observer'];

/** Returns a function that gives all that the host has announced since this call. */
async function listen({ get }) {
  const { cursor } = await get('changes');
  return () => get('changes', { after: cursor });
}

function outdatedIn(notice, sessionId) {
  return SESSION_TOPICS.filter((topic) => concerns(notice, topic, sessionId));
}

/** A host with two sessions, whose runtime accepts whatever it is told. */
function guidedHost() {
  const sessions = new FedSessions();
  const guidance = new Proxy({}, { get: () => () => () => {} });
  let fork;
  const onFork = (listener) => {
    fork = listener;
    return () => {};
  };
  const rig = testHost({ ports: { guidance, sessions: { ...sessions.port, onFork } } });
  const say = (sessionId, turn = 1) => {
    sessions.enter(sessionId, turn);
    sessions.addMessage(sessionId, 'Move the store');
  };
  say(ONE);
  say(TWO);
  return { ...rig, say, fork };
}

test('the reply keeps its cursor and topics, and a change for all outweighs one for a session', async () => {
  const rig = guidedHost();
  const first = await rig.get('changes');
  assert.equal([first.topics, first.sessions], [null, {}]);

  const heard = await listen(rig);
  await rig.post('clarify/switch', { sessionId: ONE, enabled: true });
  await rig.post('clarify/switch', { sessionId: TWO, enabled: true });
  assert.equal((await heard()).sessions.clarify, [ONE, TWO]);

  await rig.post('settings', { clarifyNewSessions: true });
  const { cursor, topics, sessions } = await heard();
  assert.type(cursor, 'string');
  assert.ok(topics.includes('clarify') && topics.includes('settings'));
  assert.is(sessions.clarify, undefined);
});

test('a switch, a review and a refusal of memories in one session outdate nothing of another', async () => {
  const rig = guidedHost();
  storeReleasedOffers(rig.dataDir);
  const heard = await listen(rig);
  const offer = { sessionId: ONE, reviewId: 'review-1' };
  for (const [route, body] of [
    ['clarify/switch', { sessionId: ONE, enabled: true }],
    ['review/request', { sessionId: ONE, language: 'en' }],
    ['review/dismiss', { sessionId: ONE }],
    ['memory-candidates/answer', { ...offer, chosen: [] }],
    ['memory-candidates/restore', offer],
  ])
    assert.is((await rig.post(route, body)).status, 200, route);
  rig.say(ONE, 2);

  const notice = await heard();
  assert.equal(outdatedIn(notice, ONE), ['clarify', 'review', 'memory-candidates']);
  assert.equal(outdatedIn(notice, TWO), []);
});

test('a branch outdates the pagers of its family, and of no other session', async () => {
  const rig = guidedHost();
  rig.say('session-branch');
  const heard = await listen(rig);
  rig.fork(ONE, 'session-branch');
  await eventually(async () => {
    const { sessions } = await heard();
    assert.equal(sessions.branches, [ONE, 'session-branch']);
    assert.equal(sessions.requirements, ['session-branch']);
  });
  assert.equal(outdatedIn(await heard(), TWO), []);
});

test("a new memory outdates every session's candidates, which may now repeat it", async () => {
  const rig = guidedHost();
  storeReleasedOffers(rig.dataDir);
  const heard = await listen(rig);
  const chosen = [{ index: 0, text: 'Use pnpm.', isEverywhere: false }];
  await rig.post('memory-candidates/answer', { sessionId: ONE, reviewId: 'review-1', chosen });
  assert.ok(outdatedIn(await heard(), TWO).includes('memory-candidates'));
});

test("a check outdates only its own session, until it uses up the day's calls", async () => {
  const rig = await observedHost({ settings: { dailyCalls: 2 } });
  rig.say(1, 'Move the store', ONE);
  const heard = await listen(rig);
  await rig.check(ONE);
  await rig.idle(ONE);
  assert.equal((await heard()).sessions.observer, [ONE]);
  assert.ok(concerns(await heard(), 'observer', undefined), "Settings shows the day's calls");

  await rig.check(ONE);
  await rig.idle(ONE);
  assert.ok(outdatedIn(await heard(), TWO).includes('observer'));
});

test.run();
