import fc from 'fast-check';
import * as assert from 'uvu/assert';
import { FedSessions } from '../../adapters/standalone/observer/fed-sessions.ts';
import { createObserverRuntime, feedRoute } from '../../adapters/standalone/index.ts';
import { NO_PORT } from '../../host/checkpoints/no-port.ts';
import { ask, calling, chatRig } from '../support/chat-rig.js';
import { recordsIn, sampleComment, testHost } from '../support/host.js';
import { mutationsOf, seeded } from '../support/random-input.js';
import { sampleReview, storeReviews } from '../support/reviews.js';
import { suite } from '../support/suite.js';

const test = suite('random input to every route', { timeout: 180_000 });

const MODEL = { provider: 'main', model: 'large' };
const sessionId = 'session-one';
const [inSession, plan] = [{ sessionId }, { sessionId, path: 'plan.md' }];
const { id } = sampleReview(1);
const criterion = { id: 'acceptance-1', part: 'acceptance', text: 'Tests pass' };

/** Good input for each route. */
const samplesFor = ({ messageId, revision, memory, ticket }) => ({
  ...Object.fromEntries(
    ['status', 'imports', 'memories', 'branches/models', 'reviews/refresh'].map((name) => [name, {}]),
  ),
  ...Object.fromEntries(['observer/overview', 'observer/models', '/plan-review/ping'].map((name) => [name, {}])),
  ...Object.fromEntries(['text', 'mounted', 'reviews'].map((name) => [`/dsh-thinking-review/${name}`, {}])),
  ...Object.fromEntries(
    ['drafts', 'branches', 'clarify', 'clarify/defaults', 'requirements', 'review', 'review/dismiss']
      .concat('memory-candidates', 'observer/notes')
      .map((name) => [name, inSession]),
  ),
  ...Object.fromEntries(['item', 'file', 'print', 'delete'].map((name) => [`reviews/${name}`, { id }])),
  ...Object.fromEntries(['item', 'file', 'delete'].map((name) => [`/dsh-thinking-review/reviews/${name}`, { id }])),
  changes: { after: 'launch:1' },
  settings: { nativePlanReview: true, clarifyNewSessions: false },
  'gone-sessions': {},
  'gone-sessions/delete': { sessionIds: ['session-gone'] },
  'kept-files/dismiss': { file: 'memories/all.json.damaged-0' },
  plans: { sessionId: plan.sessionId },
  'plans/history': { sessionId: plan.sessionId },
  'plans/file': plan,
  'plans/linked-file': { address: `${plan.path}#L1`, sessionId: plan.sessionId, from: plan.path },
  '/plan-review/file': plan,
  'plans/shown': { plan, markdown: '# Plan' },
  'plans/revision': { revision },
  'plans/decision': {
    ...{ plan, revision, verdict: 'revise', label: 'Revise', question: { id: 'q', labels: ['Accept', 'Revise'] } },
    feedback: { comments: [sampleComment('Why?')], note: 'No' },
  },
  'plans/record': { plan, id: 'd1', revision, verdict: 'accept', feedback: { comments: [], note: 'Ok' } },
  'plans/outcome': { ticket, sent: true },
  'drafts/save': {
    sessionId,
    entries: [{ plan: 'plan.md', id: 'c1', at: 1, value: { ...sampleComment('x'), saved: true } }],
  },
  'feedback/rounds': { sessionId, kind: 'reply', id: messageId },
  'feedback/messages': { sessionId },
  'feedback/reply': { sessionId, messageId },
  'feedback/snapshot': { revision },
  'feedback/send': {
    subject: { sessionId, kind: 'changes', id: 'turn-1' },
    id: 'f1',
    snapshot: '[]',
    feedback: { comments: [sampleComment('Why?')], note: 'No' },
    timeZone: 'Asia/Shanghai',
  },
  'change-review': inSession,
  'change-review/changes': { sessionId, scope: 1 },
  'change-review/revert': {
    sessionId,
    scope: 'session',
    path: 'a.txt',
    version: 'v',
    hunks: [{ before: { start: 0, end: 1 }, after: { start: 0, end: 2 } }],
  },
  'change-review/pin': { sessionId, scope: 'session' },
  checkpoints: inSession,
  'checkpoints/content': { sessionId, hash: 'a'.repeat(64) },
  'checkpoints/preview': { kind: 'before', sessionId, turn: 1, seq: 2 },
  'checkpoints/busy': inSession,
  'checkpoints/restore': { previewId: 'p', paths: ['a.txt'] },
  'checkpoints/undo': { restoreId: 'r' },
  'checkpoints/restores': inSession,
  'checkpoints/interrupted': {},
  'checkpoints/recover': { restoreId: 'r', how: 'undo' },
  'checkpoints/usage': {},
  'checkpoints/clear': { root: '/work/shop' },
  'branches/image': { sessionId, messageId, index: '0' },
  'branches/preview': { sessionId, messageId, turn: 1 },
  'branches/restored': { sessionId, messageId, intent: 'i' },
  'branches/create': { intent: 'i', sessionId, messageId, text: 'Again', images: [], model: MODEL },
  'clarify/card': { sessionId, card: { pageId: 'p', answers: [{ question: 'Which?', selected: ['A'], custom: '' }] } },
  'observer/resume': { kind: 'usage-damaged' },
  'requirements/add': { sessionId, part: 'constraints', text: 'Keep the API' },
  'requirements/edit': { sessionId, item: criterion, text: 'All tests pass' },
  'requirements/answer': { sessionId, item: { id: 'questions-2', part: 'questions', text: 'Where?' }, text: 'Here' },
  'requirements/remove': { sessionId, item: criterion },
  'requirements/restore': { sessionId, item: criterion },
  'requirements/confirm': { sessionId, item: criterion, isConfirmed: true },
  'requirements/tick': { sessionId, item: criterion, isTicked: true },
  'requirements/task': { sessionId, item: { id: 'goal', part: 'goal', text: 'x', proposal: 'y' }, isNew: true },
  'clarify/switch': { sessionId, enabled: true },
  'review/decide': { sessionId, reviewId: id, isReview: true },
  'review/request': { sessionId, language: 'en' },
  reviews: { search: '"the store" 迁移', project: '/work/shop', after: `9999999999999:${id}` },
  'memory-candidates/answer': {
    sessionId,
    reviewId: id,
    chosen: [{ index: 0, text: 'x', isEverywhere: true, replaces: 'm' }],
  },
  'memory-candidates/restore': { sessionId, reviewId: id },
  'memory-candidates/discard': { sessionId, reviewId: id },
  'memory-candidates/undo': { sessionId, reviewId: id },
  'memory-candidates/dismiss': { sessionId, reviewId: id },
  'memories/given': { sessionId },
  'memories/move': { ids: [memory.id], project: '/work/shop' },
  'memories/acknowledge': { kind: 'parted', project: '/work/shop', folder: '/work/shop/api' },
  'commands/language': { language: 'zh' },
  'memories/save': { id: memory.id, text: 'Use pnpm', project: '' },
  'memories/delete': { id: 'none' },
  'memories/restore': { ...memory, source: { reviewId: id, title: 'x' } },
  observer: { sessionId, language: 'zh' },
  'observer/act': { sessionId, language: 'en', noteId: 'n', action: 'expand' },
  'observer/evidence': { sessionId, noteId: 'n' },
  'observer/check': { sessionId, language: 'en' },
  'observer/settings': {
    language: 'auto',
    model: MODEL,
    interval: 6,
    checksPerTurn: 0,
    dailyCalls: 9,
    checkAtTurnEnd: false,
    timeoutSeconds: 9,
  },
  'observer/topics/remove': { list: 'seen', topic: 'x' },
  'observer/topics/clear': { list: 'seen' },
  'observer/feed': {
    sessionId,
    type: 'request',
    turn: 1,
    step: 2,
    messages: [{ role: 'user', content: 'x' }],
    tools: [{}],
  },
  '/dsh-thinking-review/state': { session: sessionId, enabled: true },
  '/dsh-thinking-review/reviews/request': { session: sessionId },
  '/dsh-mood': { type: 'client-request', rpcId: 'r', method: 'status', payload: inSession },
});

/** A runtime that agrees to everything, so that input reaches the far end of each route. */
function willingPorts(sessions) {
  const [nothing, listen] = [async () => {}, () => () => {}];
  const allDo = (action, names) => Object.fromEntries(names.map((name) => [name, action]));
  const models = async () => [MODEL];
  return {
    sessions: sessions.port,
    checkpoints: NO_PORT,
    messages: allDo(nothing, ['hasReceived', 'send']),
    agent: { canTell: () => true, tell() {}, onQuestionEnded: listen },
    guidance: {
      ...allDo(listen, ['instruct', 'keepInformed', 'guard']),
      holdGoal() {},
      answerOpenQuestions: () => true,
      prompt: nothing,
    },
    branches: {
      ...allDo(nothing, ['prepare', 'rename', 'checkModel', 'selectModel', 'hasReceived', 'send']),
      ...{
        models,
        fork: async () => crypto.randomUUID(),
        acceptsImages: async () => true,
        currentModel: async () => MODEL,
      },
    },
    observer: {
      ...{ onRequest: listen, onClosed: listen, models, hasModel: async () => true },
      generate: async () => ({ text: 'learn: none', finish: 'stop', tokens: { input: 1, cached: 0, output: 1 } }),
    },
  };
}

function requestFor({ method, path, isPrefix }, input) {
  const url = new URL(isPrefix ? `${path}/status` : path, 'http://127.0.0.1');
  const fields = Object.entries(input ?? {}).filter(([, value]) => value !== undefined);
  if (method !== 'POST')
    for (const [name, value] of fields)
      url.searchParams.set(name, typeof value === 'string' ? value : JSON.stringify(value));
  if (method === 'GET') return new Request(url);
  const body = input instanceof Uint8Array ? input : JSON.stringify(input);
  return new Request(url, { method: 'POST', headers: { 'content-type': 'application/json' }, body });
}

/** `current` may bring an input up to date. */
async function tryMutations(route, sample, current = () => undefined) {
  assert.ok(sample, `${route.path} needs a sample`);
  const send = async (input) => route.handle(requestFor(route, (await current(input)) ?? input));
  assert.is.not((await send(sample)).status, 400, `the sample of ${route.path}`);
  const inputs = fc.oneof({ weight: 9, arbitrary: mutationsOf(sample) }, fc.uint8Array());
  const property = fc.asyncProperty(inputs, async (input) => {
    const response = await send(input);
    const text = await response.text();
    assert.ok(response.status < 500, `${route.path}: ${text}`);
    if (!response.ok) assert.match(text, /\p{L}+ \p{L}+/u, 'an error says why');
  });
  await fc.assert(property, { ...seeded(8, 60), includeErrorInReport: true });
}

test('nothing fails with a 5xx, whatever is accepted reads back, and what was stored before is whole', async () => {
  const sessions = new FedSessions();
  const rig = testHost({ ports: willingPorts(sessions), print: { browser: false } });
  sessions.enter(sessionId, 1);
  sessions.addMessage(sessionId, 'Build it');
  sessions.addReply(sessionId, 'Built.');
  rig.write('plan.md', '# Plan');
  const bystander = { review: sampleReview(2), draft: { plan: 'other.md', id: 'note', at: 1, value: 'My own words' } };
  await storeReviews(rig.dataDir, [sampleReview(1), bystander.review]);
  await rig.post('drafts/save', { sessionId: 'session-two', entries: [bystander.draft] });
  await rig.post('memories/save', { text: 'To be changed', project: '' });
  const [memory] = (await rig.get('memories')).memories;
  await rig.post('memories/save', { text: 'To be left alone', project: '' });
  const [{ revision }] = (await rig.post('plans/shown', { plan, markdown: '# Plan' })).rounds;
  const known = { messageId: sessions.port.loaded(sessionId).entries[1].message.id, revision, memory };
  const requirements = { goal: 'Build it', acceptance: [criterion.text], questions: ['Where?'] };
  await rig.host.tools
    .find(({ name }) => name === 'mood_requirements')
    .run({ action: 'record', expectedRevision: 0, sourceVersion: known.messageId, requirements }, sessionId);
  const { ticket } = await rig.post('plans/decision', samplesFor(known)['plans/decision']);
  const samples = samplesFor({ ...known, ticket });

  // Only fed here, and never asked to call its endpoint.
  const fed = createObserverRuntime({ baseUrl: 'http://127.0.0.1', model: 'unused' });
  const isDeleting = ({ path }) => Number(path.endsWith('delete'));
  for (const route of [...rig.host.routes, feedRoute(fed)].sort((a, b) => isDeleting(a) - isDeleting(b))) {
    const sample = samples[route.path.replace('/api/review-kit/', '')];
    await tryMutations(route, sample);
  }
  await Promise.all([rig.host.close(), fed.close()]);
  assert.equal(rig.host.status().problems, []);

  const again = testHost({ dataDir: rig.dataDir, ports: willingPorts(sessions), print: { browser: false } });
  for (const route of again.host.routes.filter(({ method }) => method === 'GET')) {
    const { status } = await route.handle(requestFor(route, samples[route.path.replace('/api/review-kit/', '')]));
    assert.ok(status < 500, route.path);
  }
  assert.equal(again.host.status().problems, []);
  assert.equal((await again.get('drafts', { sessionId: 'session-two' })).entries, [bystander.draft]);
  assert.ok((await again.get('memories')).memories.some(({ text }) => text === 'To be left alone'));
  await again.host.close();
  assert.equal(
    recordsIn(rig.dataDir, 'reviews').map(({ text }) => text),
    [bystander.review.text],
  );
});

test("the chat adapter's routes fail with no 5xx, and the turn that waits on them goes on", async () => {
  const rig = chatRig({ folder: undefined, complete: undefined });
  const asking = () => {
    rig.script.push(asking);
    return calling(ask('Which?', { options: [{ label: 'A' }] }));
  };
  const ended = rig.say('Go', [asking]);
  const open = { sessionId, id: 'open' };
  const samples = {
    session: inSession,
    asks: inSession,
    answer: { ...open, answers: [{ id: 'q', selected: ['A'], custom: 'Or none' }] },
    dismiss: open,
  };
  const withOpenId = async (input) => (input?.id === open.id ? { ...input, id: (await rig.asked()).id } : input);
  for (const route of rig.chat.routes.filter(({ path }) => path.includes('/chat/')))
    await tryMutations(route, samples[route.path.split('/').at(-1)], withOpenId);
  await rig.asked();
  assert.equal([rig.failures, rig.chat.status().problems], [[], []]);
  await Promise.all([rig.close(), ended]);
});

test.run();
