import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as wait } from 'node:timers/promises';
import * as assert from 'uvu/assert';
import { FedSessions } from '../../adapters/standalone/observer/fed-sessions.ts';
import { recordsIn, sampleComment, testHost } from '../support/host.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('what the agent wrote with a plan');
const PLAN = '# Release\n\nBack up the database, then deploy on Friday afternoon.\n';
const OTHER = '# Onboarding\n\nSend every newcomer a welcome letter with three tips.\n';
const plan = { sessionId: 'session' };

/** A host over a session whose log the test writes. */
function talkingHost(options) {
  const log = { isChildAgent: false, project: '', entries: [] };
  let notify;
  let turns = 0;
  let isDeleted = false;
  const port = {
    ...new FedSessions().port,
    loaded: () => (isDeleted ? undefined : log),
    deleted: async (ids) => (isDeleted ? ids : []),
    onEntry: (listener) => void (notify = listener),
  };
  const api = testHost({ ...options, ports: { sessions: port } });
  function happen(happening) {
    log.entries.push({ ...happening, seq: log.entries.length, time: Date.now() });
    notify('session', log.entries.at(-1));
  }
  const type = (text) =>
    happen({ type: 'message', message: { id: text, author: 'person', text, images: [], attachments: [] } });
  return {
    ...api,
    type,
    deleteSession: () => (isDeleted = true),
    startTurn(text) {
      happen({ type: 'turn-start', turn: ++turns });
      type(text);
    },
    endTurn: () => happen({ type: 'turn-end', isComplete: true }),
    say: (...texts) => texts.forEach((text) => happen({ type: 'reply', messageId: crypto.randomUUID(), text })),
    show: async (markdown = PLAN, more = {}) => (await api.post('plans/shown', { plan, markdown, ...more })).rounds,
    async revise(rounds, comments = [sampleComment('Why?')], delayMs = 0) {
      // Rounds are told apart by the clock.
      await wait(2);
      const { revision, shownAt } = rounds.at(-1);
      const feedback = { comments, note: '' };
      await api.post('plans/record', { plan, id: crypto.randomUUID(), revision, shownAt, verdict: 'revise', feedback });
      if (delayMs > 0) await wait(delayMs);
      happen({ type: 'plan-feedback' });
    },
  };
}

const wordsOf = (rounds) => rounds.map(({ said = '', answer = '' }) => [said, answer]);

async function afterFeedback() {
  const host = talkingHost();
  host.startTurn('Plan it');
  host.say('Reading the code.', 'Here is a first draft.');
  await host.revise(await host.show());
  return host;
}

test('a first version keeps the words of its own step, and feedback those of every step since, without reasoning', async () => {
  const host = await afterFeedback();
  host.say('<think>Secret.</think>1. It is quiet then.', '', 'Nothing changed.');
  const expected = [
    ['Here is a first draft.', '1. It is quiet then.\n\nNothing changed.'],
    ['', ''],
  ];
  assert.equal(wordsOf(await host.show()), expected);
  assert.equal(wordsOf(await host.show()), expected);
  await host.host.close();
  assert.equal(
    wordsOf((await testHost({ dataDir: host.dataDir }).post('plans/shown', { plan, markdown: PLAN })).rounds),
    expected,
  );
});

test('an answer that ends the turn is stored at once, and later turns add only the one that asks again', async () => {
  const host = await afterFeedback();
  host.say('It is quiet then.');
  host.endTurn();
  await eventually(() => assert.is(recordsIn(host.dataDir, 'plans')[0].rounds[0].answer, 'It is quiet then.'));
  host.startTurn('What time is it?');
  host.say('Noon.');
  host.endTurn();
  host.startTurn('Show the plan again');
  host.say('Here it is.');
  assert.equal(wordsOf(await host.show()), [
    ['Here is a first draft.', 'It is quiet then.'],
    ['Here it is.', ''],
  ]);
});

test('words after a steered message, or after the review was closed, are no answer to the feedback', async () => {
  const host = await afterFeedback();
  host.type('Also, list the owners');
  host.say('1. Dana');
  assert.equal(
    wordsOf(await host.show())
      .flat()
      .slice(1),
    ['', '1. Dana', ''],
  );
  host.say('Waiting for you.');
  host.endTurn();
  host.startTurn('Ask again');
  host.say('Once more.');
  assert.equal(
    wordsOf(await host.show())
      .flat()
      .slice(1),
    ['', '1. Dana\n\nOnce more.', ''],
  );
});

test('the words follow the person in calling a version a new plan, and a revision again', async () => {
  const host = await afterFeedback();
  host.say('I started over.');
  await host.show(OTHER);
  assert.equal(wordsOf(await host.show(OTHER, { relation: 'new' })), [['I started over.', '']]);
  assert.equal(
    wordsOf(await host.show(OTHER, { relation: 'same' }))
      .flat()
      .slice(1),
    ['I started over.', '', ''],
  );
});

test('a message that the page gives beats the log', async () => {
  const host = await afterFeedback();
  host.say('From the log.');
  assert.is((await host.show(PLAN, { message: 'From the page.' }))[0].answer, 'From the page.');
});

test('feedback that is slow to reach the agent is not taken for the round before', async () => {
  const host = await afterFeedback();
  host.say('First answer.');
  await host.revise(await host.show(), undefined, 500);
  host.say('Second answer.');
  assert.equal(
    (await host.show()).map(({ answer }) => answer),
    ['First answer.', 'Second answer.', undefined],
  );
});

test('after many long rounds the record stays small, nothing is lost, and all goes with the session', async () => {
  const host = talkingHost();
  const textOf = (number) => `Comment ${number}. ${'More words. '.repeat(5000)}`;
  host.startTurn('Plan it');
  for (let number = 0; number < 14; number++) {
    await host.revise(await host.show(), [sampleComment(textOf(number))]);
    host.say(`Answer ${number}.`);
  }
  const isWhole = (first) => (round, index) =>
    round.feedback.comments[0].text === textOf(first + index) && round.answer === `Answer ${first + index}.`;
  const shown = await host.show();
  assert.equal([shown.length, shown.slice(5, 14).every(isWhole(5))], [15, true]);
  const folder = join(host.dataDir, 'plans');
  assert.ok(statSync(join(folder, readdirSync(folder)[0])).size < 300_000);
  const { plans } = await host.get('plans/history', plan);
  assert.ok(plans[0].rounds.slice(0, 14).every(isWhole(0)));
  assert.equal(
    (await host.get('plans', plan)).rounds.map(({ comments }) => comments),
    [...Array(14).fill(1), 0],
  );

  host.deleteSession();
  await host.post('gone-sessions/delete', { sessionIds: [plan.sessionId] });
  assert.equal(recordsIn(host.dataDir, 'revisions'), []);
});

test.run();
