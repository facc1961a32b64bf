import fc from 'fast-check';
import * as assert from 'uvu/assert';
import { FedSessions } from '../../adapters/standalone/observer/fed-sessions.ts';
import { answerIn } from '../../host/contract/reading/answer.ts';
import { readTurn } from '../../host/reviews/reading/read-turn.ts';
import { withoutCandidates } from '../../host/reviews/reading/without-candidates.ts';
import { recordsIn, testHost } from '../support/host.js';
import { scratch } from '../support/paths.js';
import { bullets, english, ITEMS } from '../support/review-shapes/parts.js';
import { suite } from '../support/suite.js';

const test = suite("the turn of a review, and the person's choice");
const REVIEW = english();
const [FIRST_HALF, SECOND_HALF] = REVIEW.split(/\n\n(?=## Successful)/);
const ANSWER = 'As for the port:\n- It is 9090.';
const PROSE = 'The queue now runs on Redis, and the dashboard is still to do.';
const sessionId = 'session-one';
const hosts = [];
test.afterEach(() => Promise.all(hosts.splice(0).map(({ host }) => host.close())));

/** A host whose one session has done a turn. `review` plays the next, from the request on. */
function start(dataDir = scratch(), entries = []) {
  const add = (entry) => entries.push({ ...entry, seq: entries.length, time: 1000 + entries.length });
  const say = (author, text, id = crypto.randomUUID()) =>
    add({ type: 'message', message: { id, author, text, images: [], attachments: [] } });
  const log = { isChildAgent: false, project: '', entries };
  let steps = [];
  function play(author, { text, id }) {
    add({ type: 'turn-start', turn: entries.length + 1 });
    say(author, text, id);
    for (const step of steps) {
      if (typeof step === 'string') add({ type: 'reply', messageId: crypto.randomUUID(), text: step });
      else if (step.from) say(step.from, 'Which port?');
    }
    add({ type: 'turn-end', isComplete: !steps.at(-1)?.stops });
  }
  if (entries.length === 0) play('person', { text: '迁移队列' });
  const guidance = {
    prompt: async (_sessionId, note) => play('kit', note),
    ...Object.fromEntries(['guard', 'instruct', 'keepInformed'].map((name) => [name, () => () => {}])),
  };
  const sessions = { ...new FedSessions().port, loaded: () => log, isRunning: () => false };
  const agent = { canTell: () => true, tell() {}, onQuestionEnded: () => () => {} };
  const rig = testHost({ dataDir, print: { browser: false }, ports: { sessions, guidance, agent } });
  hosts.push(rig);
  return {
    ...rig,
    entries,
    async review(...played) {
      steps = played;
      return (await rig.post('review/request', { sessionId, language: 'en' })).outcome;
    },
    outcome: async () => (await rig.get('review', { sessionId })).outcome,
    decide: (reviewId, isReview) => rig.post('review/decide', { sessionId, reviewId, isReview }),
    archived: () => recordsIn(rig.dataDir, 'reviews').map(({ text }) => text),
  };
}

test('the answer to a steered message is no part of the review, wherever the message lands', () => {
  for (const replies of [
    { own: [REVIEW], steered: [ANSWER] },
    { own: [REVIEW], steered: [english('- It is 9090.')] },
    { own: [], steered: [`It is 9090.\n\n${REVIEW}`] },
    { own: ['Let me look.'], steered: [`${REVIEW}\n\n${ANSWER}`] },
    { own: [], steered: ['## Summary\nIt is 9090.', `<think>Now the review.</think>${REVIEW}`] },
    { own: [FIRST_HALF], steered: [ANSWER, SECOND_HALF] },
    { own: [FIRST_HALF, `Hmm.</think>${SECOND_HALF}`], steered: [] },
  ]) {
    const { verdict, text, candidates } = readTurn(replies);
    assert.equal([verdict, text, candidates], ['review', REVIEW, ITEMS], JSON.stringify(replies));
  }
  assert.is(readTurn({ own: [], steered: [ANSWER] }).verdict, 'too-short');
});

test('a finished review is archived though the answer after it is stopped, and context before it changes nothing', async () => {
  const { review, archived } = start();
  await review(REVIEW, { from: 'person' }, ANSWER, { stops: true });
  await review({ from: 'runtime' }, `Here it is.\n\n${REVIEW}`, { from: 'runtime' }, 'The job has ended.');
  assert.equal(archived().sort(), [REVIEW, `Here it is.\n\n${REVIEW}`]);
  assert.equal([(await review(FIRST_HALF, { stops: true })).kind, archived().length], ['stopped', 2]);
});

test('an unclear reply waits through a restart, and is archived once or not at all', async () => {
  const first = start();
  const { kind, text, reviewId } = await first.review(`<think>Hmm.</think>${PROSE}`);
  assert.equal([kind, text, first.archived()], ['unclear', PROSE, []]);
  await first.post('review/dismiss', { sessionId });

  const { outcome, decide, review, archived, dataDir } = start(first.dataDir, first.entries);
  await decide('another-review', false);
  assert.equal(await outcome(), { kind, reviewId, text });
  await Promise.all([decide(reviewId, true), decide(reviewId, true)]);
  assert.equal([(await outcome()).kind, archived()], ['archived', [PROSE]]);

  await decide((await review('These words are not to be kept anywhere.')).reviewId, false);
  assert.equal([await outcome(), archived(), recordsIn(dataDir, 'review-requests')], [undefined, [PROSE], []]);
});

test("the agent's search sees a review without its candidates, what was left out, or reasoning", () => {
  const text = `<think>Blame the intern.</think>${english(`${bullets(ITEMS)}\n\n## Left out\n- hunter2`, 'See [the `queue`](a.md).')}`;
  assert.equal(withoutCandidates(text).split('\n'), [
    ...['Session summary', 'See the queue.', 'Conclusions and decisions', 'Redis, because it already runs.'],
    ...['Successful practices', 'Drain the old queue first.'],
  ]);
});

test('a reply with no marking of reasoning and no fence is left as it is', () => {
  const pieces = fc.constantFrom(
    '\n',
    '\n\n',
    '## ',
    '- ',
    '`<think>`',
    ' a <think> b',
    'think ',
    '[x]',
    '<b>',
    '好。',
  );
  const property = fc.property(fc.array(pieces, { maxLength: 40 }), (parts) => {
    const reply = `Words ${parts.join('')}`.trim();
    assert.is(answerIn(reply), reply);
  });
  fc.assert(property, { seed: 16, numRuns: Number(process.env.RUNS ?? 500) });
});

test.run();
