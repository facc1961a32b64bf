// The doubles' sessions lack `snapshotEvents()` here, as those of a release after its deprecation would.
import * as assert from 'uvu/assert';
import { useBrowser } from '../support/browser.js';
import { startHostDouble } from '../support/doubles/host.js';
import { startDouble } from '../support/doubles/index.js';
import { FEATURE_NAMES, shownSettings } from '../support/settings-page.js';
import { planQuestion } from '../support/scripted-model.js';
import { startProbe } from '../support/sessions-probe.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('sessions that do not hold their logs, on doubles');
const newContext = useBrowser(test);
const hosts = [];
test.afterEach(() => Promise.all(hosts.splice(0).map((host) => host.close())));

const ASK = ['ask_user_question', { questions: [{ id: 'q', question: 'Which database?' }] }];
const READ_AND_WRITE = [
  ['read', {}],
  ['write', {}],
];
const ALL_BUT_PLANS = Object.keys(FEATURE_NAMES).filter((feature) => feature !== 'planReview');

/** `query.before` is awaited ahead of each read of a log. */
async function start(generation = 'late') {
  const query = { before: async () => {} };
  function services({ sessionQuery }) {
    const method = generation === 'late' ? 'observeSession' : 'readSession';
    async function read(id) {
      const log = await sessionQuery[method](id);
      await query.before();
      return log;
    }
    return { sessionQuery: { ...sessionQuery, [method]: read } };
  }
  const host = await startHostDouble(generation, { holdsLogs: false, services });
  hosts.push(host);
  const { runtime, agent, kit } = host;
  await kit('clarify/switch', { sessionId: agent.id, enabled: true });
  runtime.script = [[ASK]];
  await runtime.prompt(agent, 'Build it');
  return {
    ...host,
    query,
    /** Loads the session anew, as after a restart, and at once has something other than the person wake it. */
    async resume(...steps) {
      runtime.unload(runtime.agents.get(agent.id));
      const { header, events } = runtime.stored.get(agent.id);
      const resumed = runtime.start(header, events, 0);
      runtime.script = steps;
      await runtime.prompt(resumed, 'A job has ended', { kind: 'job' });
      return resumed;
    },
  };
}

const slowly = () => new Promise((resolve) => setTimeout(resolve, 20));

for (const generation of ['early', 'late']) {
  test(`${generation}: a wait holds in a session that is loaded again, however slowly its log comes`, async () => {
    const { runtime, agent, kit, query, resume } = await start(generation);
    query.before = slowly;
    await resume(READ_AND_WRITE);
    assert.equal(runtime.ran, ['read']);
    assert.equal((await kit(`clarify?sessionId=${agent.id}`)).waitingFor, ['Which database?']);
    const { off, problems } = await kit('status');
    assert.equal([off, problems, runtime.reads.out], [{}, [], 0]);
  });

  test(`${generation}: a turn of a stored session can be retried`, async () => {
    const { runtime, agent, kit } = await start(generation);
    await runtime.prompt(agent, 'Use Postgres');
    runtime.unload(agent);
    const { messageId, text } = await kit('branches/preview', { sessionId: agent.id, turn: 2 });
    const made = await kit('branches/create', { intent: 'one', sessionId: agent.id, messageId, text, images: [] });
    assert.ok(made.sessionId, made.error?.message);
    const request = await eventually(() => runtime.agents.get(made.sessionId).sent[0] ?? assert.unreachable());
    assert.equal([request.messages[0], request.messages.at(-1)], ['Build it', 'Use Postgres']);
    assert.match(request.system, '# Clarify before acting');
  });
}

test('a log is fetched once and then followed, also through events that are appended together', async () => {
  const { runtime, agent } = await start();
  const { lent } = runtime.reads;
  agent.inject({ id: 'note', role: 'user', content: [], source: { kind: 'job' } });
  runtime.script = [READ_AND_WRITE];
  await runtime.prompt(agent, 'Use Postgres');
  assert.equal([runtime.ran, runtime.reads.lent], [['read', 'write'], lent]);
});

test('a kit that starts after a session has begun reads what came before', async () => {
  const { ctx, agent } = await start();
  assert.equal(await startProbe(ctx).messages(agent.id), [['typed: Build it']]);
});

test('while a log cannot be read, changes are refused, routes fail and Settings says so, until it can', async () => {
  const { runtime, agent, kit, query, resume } = await start();
  query.before = () => Promise.reject(new Error('the disk is gone'));
  const resumed = await resume(READ_AND_WRITE);
  assert.equal(runtime.ran, ['read']);
  assert.match(resumed.sent.at(-1).messages.at(-1), "Refused: this session's log could not be read");
  assert.is((await kit(`review?sessionId=${agent.id}`)).ok, false);
  assert.match((await kit('status')).problems.join(), `The session ${agent.id} could not be read: the disk is gone`);

  query.before = slowly;
  runtime.script = [[['write', {}]]];
  await runtime.prompt(resumed, 'Use Postgres');
  assert.equal(runtime.ran, ['read', 'write']);
});

test('a new session that cannot be read is held if new ones start with clarification, and not otherwise', async () => {
  const { runtime, kit, query } = await start();
  query.before = () => Promise.reject(new Error('the disk is gone'));
  const unannounced = { type: 'session/title', seq: 0, time: 0, data: { title: 'New' } };
  for (const [clarifyNewSessions, ran] of [
    [true, []],
    [false, ['write']],
  ]) {
    await kit('settings', { clarifyNewSessions });
    runtime.script = [[['write', {}]]];
    await runtime.prompt(runtime.start({ isSeeded: false }, [unannounced]), 'Build it');
    assert.equal(runtime.ran, ran);
  }
});

const notFound = () => Promise.reject(Object.assign(new Error(), { code: 'SESSION_QUERY_SESSION_NOT_FOUND' }));
const NO_WAYS = {
  'no sessionQuery': { without: ['sessionQuery'] },
  'a sessionQuery that knows no loaded session': {
    services: ({ sessionQuery }) => ({ sessionQuery: { ...sessionQuery, observeSession: notFound } }),
  },
};

for (const [name, options] of Object.entries(NO_WAYS)) {
  test(`with ${name}, the features that read conversations are off and say why, and plans are reviewed`, async () => {
    const { host, page, review } = await startDouble('late', await newContext(), { holdsLogs: false, ...options });
    const { off, missing, problems } = await shownSettings(page);
    assert.equal([Object.keys(off).sort(), problems], [ALL_BUT_PLANS.toSorted(), []]);
    assert.is(off.clarify, 'Off, because this runtime lacks session events.');
    assert.ok(missing.includes('session events'));

    await host.runtime.prompt(host.agent, 'Move the store');
    await (await review(planQuestion('# Plan'))).button('Accept plan').click();
    await eventually(() => assert.match(host.agent.requests[0][0], 'Accept plan'));
    await page.close();
  });
}

for (const [service, method, feature] of [
  ['tools', 'guard', 'clarify'],
  ['systemPrompt', 'section', 'clarify'],
  ['sessions', 'list', 'checkpoints'],
]) {
  test(`a service ${service} that lacks ${method} counts as missing`, async () => {
    const services = (usual) => ({ [service]: { ...usual[service], [method]: undefined } });
    const host = await startHostDouble('late', { services });
    hosts.push(host);
    assert.equal((await host.kit('status')).off[feature], { kind: 'seam-missing', seam: service });
  });
}

test.run();
