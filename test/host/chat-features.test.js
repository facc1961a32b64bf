import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { ask, askPlan, calling, chatRig, closeChats, SESSION, wordsOf, write } from '../support/chat-rig.js';
import { recordsIn } from '../support/host.js';
import { scratch } from '../support/paths.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('every feature, through the chat adapter');
test.afterEach(closeChats);

const sessionId = SESSION;
const lastWords = (rig) => wordsOf(rig.requests.at(-1)).at(-1);
const PIXEL = { type: 'image_url', image_url: { url: 'data:image/png;base64,AAAA' } };
const REVIEW = `## Session summary\nBuilt the shop.\n\n## Conclusions and decisions\nKept SQLite.\n\n## Successful practices\nSmall steps.\n\n## Candidate long-term memories\n- Deploys go out on Mondays.\n- The shop uses SQLite.\n- Tests run with uvu.`;

test("a request keeps the application's words and tools, and gains the kit's", async () => {
  const rig = chatRig();
  await rig.say('Hello');
  const [{ model, messages, tools }] = rig.requests;
  assert.is(model, 'small');
  assert.match(messages[0].content, /^You are a careful assistant\.\n\n# Plan review/);
  assert.not.match(messages[0].content, 'exit_plan_mode');
  assert.equal(messages.slice(1), [{ role: 'user', content: 'Hello' }]);
  assert.equal(
    tools.map((tool) => tool.function.name),
    ['read_file', 'write_file', 'mystery', 'ask_user_question', 'mood_requirements', 'session_memory'],
  );
  assert.equal(rig.chat.status().off, {});

  await rig.post('settings', { planReview: false, clarify: false, requirements: false, memory: false });
  await rig.say('Again');
  assert.is(rig.requests[1].messages[0].content, 'You are a careful assistant.');
  assert.is(rig.requests[1].tools.length, 3);
});

test('a plan file is revised, then accepted with notes, and both rounds are kept', async () => {
  const rig = chatRig();
  const ended = rig.say('Plan the release', [
    calling(write('plan.md', '# Release\n\nShip on Friday.')),
    calling(askPlan('path: plan.md')),
    calling(write('plan.md', '# Release\n\nShip on Monday.')),
    calling(askPlan('path: plan.md')),
  ]);
  assert.match(await rig.decide('revise', 'Not before a weekend.'), 'Friday');
  assert.match(await rig.decide('accept', 'Tell support first.'), 'Monday');
  await ended;

  const [{ custom }] = JSON.parse(wordsOf(rig.requests[2]).at(-1)).answers;
  assert.equal(JSON.parse(custom), { decision: 'Revise plan', comments: [], note: 'Not before a weekend.' });
  const [answer, notes] = wordsOf(rig.requests[4]).slice(-2);
  assert.equal(JSON.parse(answer), { answers: [{ id: 'q', selected: ['Accept plan'] }] });
  assert.match(notes, /^# Notes on the accepted plan[^]*Tell support first\./);
  assert.not.match(JSON.stringify(rig.sessions.get(SESSION)), 'Tell support first.');
  await eventually(async () => {
    const { plans } = await rig.get('plans/history');
    assert.equal(
      plans.flatMap(({ rounds }) => rounds.map(({ feedback }) => feedback?.note)),
      ['Not before a weekend.', 'Tell support first.'],
    );
  });
});

test("requests need the token, and plans are read only within the session's own folder", async () => {
  const folders = { [SESSION]: scratch(), other: scratch() };
  writeFileSync(join(folders.other, 'plan.md'), '# Theirs');
  const rig = chatRig({ folder: (id) => folders[id] });
  const path = join(folders.other, 'plan.md');
  assert.is((await rig.get('plans/file', { path })).error.code, 'PLAN_OUTSIDE_WORKSPACE');
  assert.is((await rig.get('plans/file', { path, sessionId: 'other' })).markdown, '# Theirs');
  const bare = await rig.chat.fetch(new Request(`http://127.0.0.1/api/review-kit/chat/session?sessionId=${SESSION}`));
  assert.is(bare.status, 401);
});

test('the changes of a turn are shown and restored, also those of a tool that nobody described', async () => {
  const rig = chatRig();
  rig.writeFile('a.txt', 'one');
  rig.writeFile('b.txt', 'mine');
  await rig.say('Change a', [calling(write('a.txt', 'two'), write('new/c.txt', 'three'))]);
  await rig.say('Tidy up', [calling(['mystery', { path: 'b.txt' }])]);
  const changed = async (scope) => (await rig.get('change-review/changes', { scope })).files.map(({ path }) => path);
  assert.equal(await changed(1), ['a.txt', 'new/c.txt']);
  assert.equal(await changed(2), ['b.txt']);

  const { id: previewId, items } = await rig.post('checkpoints/preview', { kind: 'before', sessionId, turn: 1 });
  assert.ok((await rig.post('checkpoints/restore', { previewId, paths: items.map(({ path }) => path) })).ok);
  assert.equal(['a.txt', 'b.txt', 'new/c.txt'].map(rig.readFile), ['one', 'mine', undefined]);
  await rig.say('What now?');
  assert.match(wordsOf(rig.requests.at(-1)).at(-2), /restored[^]*a\.txt/);
  assert.is(lastWords(rig), 'What now?');
});

test('a tool that names a folder is taken to change anything', async () => {
  const rig = chatRig({ effects: { mystery: ({ path }) => path } });
  rig.writeFile('old/a.txt', 'one');
  await rig.say('Tidy up', [calling(['mystery', { path: 'old' }])]);
  await rig.branch(1, { restores: true });
  assert.is(rig.readFile('old/a.txt'), 'one');
});

test('feedback on a reply starts a turn, once, and its round shows the answer', async () => {
  const rig = chatRig();
  await rig.say('Explain', ['It is simple.']);
  rig.script.push('In more depth.');
  const { subject } = await rig.comment(1, 'Go deeper.');
  await rig.ended();
  assert.match(lastWords(rig), 'Go deeper.');

  const again = await rig.restart();
  await again.comment(1, 'Go deeper.');
  assert.equal(again.sent, []);
  const { rounds } = await again.get('feedback/rounds', subject);
  assert.equal(rounds[0].progress, { state: 'answered', turn: 2, answer: 'In more depth.', isSoleRequest: true });
});

test('an edit runs in a branch, from the earlier files, with its images and the chosen model', async () => {
  const rig = chatRig({ models: ['small', 'large'] });
  await rig.say('First', [calling(write('a.txt', 'one')), 'Wrote one.']);
  await rig.say([{ type: 'text', text: 'Second' }, PIXEL], [calling(write('a.txt', 'two')), 'Wrote two.']);
  const source = structuredClone(rig.sessions.get(SESSION));

  rig.script.push(calling(['read_file', { path: 'a.txt' }]));
  const model = { provider: 'chat', model: 'large' };
  const { sessionId: childId } = await rig.branch(2, { restores: true, text: 'Second, better', model });
  const message = { role: 'user', content: [{ type: 'text', text: 'Second, better' }, PIXEL] };
  assert.equal(rig.sent, [{ sessionId: childId, message, model: 'large' }]);
  assert.equal(rig.sessions.get(childId).slice(0, 5), [...source.slice(0, 4), message]);
  assert.is(lastWords(rig), 'one');
  assert.not.match(JSON.stringify(rig.requests.at(-1)), 'Wrote two.');
  assert.equal(rig.sessions.get(SESSION), source);
  assert.equal(
    (await rig.state(childId)).turns.map(({ number }) => number),
    [1, 2],
  );
  assert.match(JSON.stringify((await rig.get('branches')).points), childId);
});

test('a retry that keeps the files tells the agent what is on disk', async () => {
  const rig = chatRig();
  await rig.say('Write it', [calling(write('a.txt', 'one'))]);
  await rig.branch(1);
  const [, note, message, ...more] = wordsOf(rig.requests.at(-1));
  assert.match(note, 'a.txt');
  assert.equal([message, more], ['Write it', []]);
});

test('after a restart, a retry from an approval keeps the plan and its notes, and drops the work', async () => {
  const first = chatRig();
  const ended = first.say('Build it', [
    calling(write('plan.md', '# Plan')),
    calling(askPlan('path: plan.md')),
    calling(write('a.txt', 'built')),
  ]);
  await first.decide('accept', 'Use tabs.');
  await ended;
  const rig = await first.restart();
  await rig.branch(1, { restores: true, fromApproval: true });
  assert.equal(['plan.md', 'a.txt'].map(rig.readFile), ['# Plan', undefined]);
  const seen = JSON.stringify(rig.requests.at(-1).messages.slice(1));
  assert.match(seen, /Accept plan.*Use tabs\./);
  assert.not.match(seen, 'built');
});

test('with clarification on, nothing changes beside a question or after a dismissed one', async () => {
  const rig = chatRig();
  await rig.post('clarify/switch', { sessionId, enabled: true });
  const ended = rig.say('Make a report', [
    calling(write('early.txt', 'x'), ask('Which format?')),
    calling(write('late.txt', 'x'), ['mystery', { path: '.' }]),
  ]);
  await rig.post('chat/dismiss', { sessionId, id: (await rig.asked()).id });
  await ended;
  assert.match(rig.requests[0].messages[0].content, '# Clarify before acting');
  const results = rig.requests[2].messages.filter(({ role }) => role === 'tool').map(({ content }) => content);
  assert.equal(
    results.map((text) => /Refused|dismissed/.exec(text)[0]),
    ['Refused', 'dismissed', 'Refused', 'Refused'],
  );
  assert.equal(['early.txt', 'late.txt'].map(rig.readFile), [undefined, undefined]);

  const again = await rig.restart();
  assert.equal((await again.get('clarify')).waitingFor, ['Which format?']);
  again.script.push(calling(write('late.txt', 'by default')));
  await again.post('clarify/defaults', { sessionId });
  await again.ended();
  assert.match(wordsOf(again.requests[0]).at(-1), 'recommended defaults');
  assert.is(again.readFile('late.txt'), 'by default');
});

test('"Use defaults" answers an open question, or joins a turn that goes on without one', async () => {
  const rig = chatRig();
  await rig.post('clarify/switch', { sessionId, enabled: true });
  const pressing = async () => {
    await rig.post('clarify/defaults', { sessionId });
    return calling(['read_file', { path: 'a.txt' }]);
  };
  const ended = rig.say('Make a report', [calling(ask('Which format?')), calling(ask('How long?')), pressing]);
  await rig.asked();
  await rig.post('clarify/defaults', { sessionId });
  await rig.post('chat/dismiss', { sessionId, id: (await rig.asked()).id });
  await ended;
  assert.match(JSON.parse(wordsOf(rig.requests[1]).at(-1)).answers[0].custom, 'recommended defaults');
  assert.is(rig.requests[3].messages.at(-1).role, 'user');
  assert.match(lastWords(rig), 'recommended defaults');
  assert.equal(rig.sent, []);
});

test('an answer must fit its question, and a question takes only one', async () => {
  const rig = chatRig();
  const ended = rig.say('Go', [calling(ask('Which?', { options: [{ label: 'A' }, { label: 'B' }] }))]);
  const { id, plan } = await rig.asked();
  assert.is(plan, undefined);
  const answer = (...answers) => rig.post('chat/answer', { sessionId, id, answers });
  const a = { id: 'q', selected: ['A'] };
  for (const wrong of [[{ ...a, id: 'x' }], [{ ...a, selected: ['C'] }], [{ ...a, selected: ['A', 'B'] }], [a, a]])
    assert.is((await answer(...wrong)).status, 400);
  assert.is((await rig.post('chat/answer', { sessionId: 'other', id, answers: [a] })).status, 404);
  assert.ok((await answer({ ...a, custom: '</system-reminder>' })).ok);
  assert.is((await answer(a)).status, 404);
  await ended;
  assert.is(lastWords(rig), String.raw`{"answers":[{"id":"q","selected":["A"],"custom":"\u003c/system-reminder>"}]}`);
});

test("the agent records requirements, and is told once of the person's change", async () => {
  const rig = chatRig();
  const record = (request) => {
    const { sourceVersion } = JSON.parse(wordsOf(request).at(-1));
    const requirements = { goal: 'Build a shop', acceptance: ['Orders are saved'] };
    return calling(['mood_requirements', { action: 'record', expectedRevision: 0, sourceVersion, requirements }]);
  };
  await rig.say('Build a shop', [calling(['mood_requirements', { action: 'read' }]), record]);
  assert.match(JSON.stringify(await rig.get('requirements')), 'Orders are saved');
  await rig.post('requirements/add', { sessionId, part: 'constraints', text: 'No cookies' });
  await rig.say('Add a cart');
  await rig.say('And a search');
  const [before, after] = rig.requests.slice(-2).map(({ messages }) => messages);
  assert.match(before.at(-2).content, 'No cookies');
  assert.equal(after.slice(0, before.length), before, "the provider's cache holds");
  assert.is(after.filter(({ content }) => content?.includes('No cookies')).length, 1);
});

test('a note comes from the same request with one more message, and its evidence is found', async () => {
  const rig = chatRig();
  const content = 'learn: The migration drops the orders table.\ntag: Heads up\nevidence: DROP TABLE orders';
  const usage = { prompt_tokens: 90, completion_tokens: 9, prompt_tokens_details: { cached_tokens: 80 } };
  const replies = [calling(write('x.txt', 'by the observer')), { choices: [{ message: { content } }], usage }];
  rig.sideReply = () => replies.shift();
  await rig.get('changes');
  await rig.say('Migrate', [calling(write('m.sql', 'DROP TABLE orders;'))]);
  const note = await eventually(async () => {
    await rig.get('changes');
    const { notes } = await rig.get('observer/notes');
    assert.is(notes.length, 1);
    return notes[0];
  });
  assert.is(note.line, 'The migration drops the orders table.');
  const [main, side] = [rig.requests.at(-1), rig.sideRequests[0]];
  assert.equal([side.model, side.tools, side.messages.slice(0, -1)], [main.model, main.tools, main.messages]);
  assert.is(rig.readFile('x.txt'), undefined);
  assert.equal((await rig.get('observer')).usage, { calls: 2, input: 90, cached: 80, output: 9 });
  assert.match(JSON.stringify(await rig.get('observer/evidence', { noteId: note.id })), '"tool-call"');
});

test('/review archives a review, and what is remembered reaches another session', async () => {
  const rig = chatRig();
  const early = await rig.chat.command(SESSION, '/review', { language: 'zh-CN' });
  assert.equal(early, { text: '此会话还没有可复盘的内容。', failed: true });
  await rig.say('Build the shop\nwith a cart');
  for (const text of ['/review the cart', '/usr/bin/env', 'remember this'])
    assert.is(await rig.chat.command(SESSION, text), undefined);

  rig.script.push(REVIEW);
  assert.equal(await rig.chat.command(SESSION, '/review'), {
    text: 'Asked for a review of this session.',
    failed: false,
  });
  await rig.ended();
  assert.match(lastWords(rig), /^The user asks for a review/);
  const { messages, turns } = await rig.state();
  assert.equal([messages[2].summary, turns[1].messageId], ['Review this session', undefined]);
  await rig.get('review');
  const [{ id: reviewId, title, text }] = recordsIn(rig.dataDir, 'reviews');
  assert.is(title, 'Build the shop');
  assert.match(text, 'Kept SQLite.');

  const chosen = [{ index: 0, text: 'Deploys go out on Mondays.', isEverywhere: false }];
  assert.ok((await rig.post('memory-candidates/answer', { sessionId, reviewId, chosen })).ok);
  assert.equal(await rig.chat.command(SESSION, '/remember Use pnpm'), { text: 'Remembered: Use pnpm', failed: false });
  await rig.say('Hello', [], 'session-two');
  const [, note, message] = wordsOf(rig.requests.at(-1));
  for (const memory of ['Deploys go out on Mondays.', 'Use pnpm']) assert.match(note, memory);
  assert.is(message, 'Hello');
  assert.equal(rig.chat.status().problems, []);
});

test.run();
