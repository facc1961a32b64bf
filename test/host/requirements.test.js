import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import * as assert from 'uvu/assert';
import { USE_DEFAULTS } from '../../host/clarify/rules.ts';
import { FOLLOW_UPS } from '../../host/contract/follow-ups.ts';
import { DEFAULTS_SUMMARY } from '../../host/sessions/log.ts';
import { recordsIn } from '../support/host.js';
import { root, scratch } from '../support/paths.js';
import { useRequirementsHosts } from '../support/requirements-host.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('the requirements record');
const start = useRequirementsHosts(test);

const FIRST = {
  goal: 'Add search',
  constraints: ['Keep the API', 'No new packages'],
  acceptance: ['Tests pass', 'It is fast'],
  assumptions: ['English only'],
  questions: ['Fuzzy?'],
};
const DONE = { ok: true, status: 200 };

async function recorded(rig = start()) {
  const session = rig.session();
  session.say('Add search');
  await session.record(FIRST);
  return { ...session, rig };
}

const linesOf = async (session, part) =>
  (await session.view()).items
    .filter((item) => item.part === part)
    .map(
      ({ text, source, isConfirmed }) => `${text} (${source}${source === 'agent' && isConfirmed ? ', confirmed' : ''})`,
    );
const answersOf = async (session) =>
  (await session.view()).items.filter(({ part }) => part === 'answers').map(({ question, text }) => [question, text]);
const report = (session, ...criteria) =>
  session.tool({ action: 'report', criteria: criteria.map(([text, met]) => ({ text, met, evidence: 'npm test' })) });
const messageOf = (work) => work.then(assert.unreachable, ({ message }) => message);

test("the agent's old list undoes nothing that the person did, and its result says so", async () => {
  const session = await recorded();
  await session.act('edit', 'Add search', { text: 'Add exact search' });
  await session.act('edit', 'Keep the API', { text: 'Keep the public API' });
  await session.act('remove', 'No new packages');
  await session.act('confirm', 'English only', { isConfirmed: true });
  await session.act('answer', 'Fuzzy?', { text: 'No' });
  await session.post('add', { part: 'outOfScope', text: 'Ranking' });

  const result = await session.record({
    ...FIRST,
    constraints: ['keep  the API.', 'No new packages', 'Use SQLite'],
    assumptions: [],
  });
  assert.equal(
    result.kept.map(({ text }) => text),
    ['Add exact search', 'Ranking', 'Keep the public API', 'English only'],
  );
  assert.equal(
    result.leftOut.map(({ text }) => text),
    ['keep  the API.', 'No new packages', 'Fuzzy?'],
  );
  assert.match(result.note, /"kept".*"leftOut"/);
  assert.equal(
    await Promise.all(
      ['goal', 'constraints', 'assumptions', 'questions', 'answers'].map((part) => linesOf(session, part)),
    ),
    [
      ['Add exact search (person)'],
      ['Keep the public API (person)', 'Use SQLite (agent)'],
      ['English only (agent, confirmed)'],
      [],
      ['No (answer)'],
    ],
  );
  const { value: service } = session.rig.host.services.find(({ name }) => name === 'aiMood');
  assert.equal(service.getContract(session.sessionId), result.requirements);
  assert.equal(Object.keys(await service.read(session.sessionId)), [
    'revision',
    'sourceVersion',
    'requirements',
    'interpretation',
  ]);
});

test('what the person removed from one list can go into another, and they can restore it', async () => {
  const session = await recorded();
  const removed = await session.item('No new packages');
  await session.post('remove', { item: removed });
  assert.equal([await session.post('remove', { item: removed }), (await session.view()).removed], [DONE, [removed]]);
  const { requirements } = await session.record({ ...FIRST, outOfScope: ['No new packages'] });
  assert.equal([requirements.constraints, requirements.outOfScope], [['Keep the API'], ['No new packages']]);
  assert.equal(
    (await session.view()).previous.constraints,
    ['Keep the API'],
    'the agent is not shown as having dropped it',
  );

  await session.post('restore', { item: removed });
  assert.equal([(await session.record(FIRST)).leftOut, (await session.view()).removed], [undefined, []]);
  assert.equal(await session.item('No new packages'), removed);
});

test('a confirmation can be taken back, and a record is confirmed only when all of it is', async () => {
  const session = start().session();
  session.say('Add search');
  await session.record({ goal: 'Search', assumptions: ['English only'] });
  const readinessAfter = async (text, isConfirmed) => {
    await session.act('confirm', text, { isConfirmed });
    return (await session.view()).current.readiness;
  };
  assert.equal(
    [
      await readinessAfter('English only', true),
      await readinessAfter('Search', true),
      await readinessAfter('English only', false),
    ],
    ['clear-request', 'user-confirmed', 'disclosed-assumptions'],
  );
  const { requirements } = await session.record({ goal: 'Something else' });
  assert.equal([requirements.goal, requirements.assumptions], ['Search', []]);
});

test('words typed while the agent recorded again are kept, and nothing unread is confirmed', async () => {
  const session = await recorded();
  const [goal, constraint, question] = await Promise.all(['Add search', 'Keep the API', 'Fuzzy?'].map(session.item));
  await session.record({ goal: 'Add a search box', constraints: ['Keep the REST API'], questions: ['How fuzzy?'] });

  assert.is((await session.post('confirm', { item: goal, isConfirmed: true })).error.code, 'REQUIREMENT_CHANGED');
  assert.is((await session.post('remove', { item: constraint })).error.code, 'REQUIREMENT_CHANGED');
  await session.post('edit', { item: goal, text: 'My goal' });
  await session.post('edit', { item: constraint, text: 'Keep every API' });
  await session.post('answer', { item: question, text: 'No' });
  const { current } = await session.view();
  assert.equal(
    [current.goal, current.constraints, current.questions, await answersOf(session)],
    ['My goal', ['Keep the REST API', 'Keep every API'], ['How fuzzy?'], [['Fuzzy?', 'No']]],
  );
});

test("a record written from a reading before the person's change is merged, not refused", async () => {
  const session = await recorded();
  const { revision, sourceVersion } = await session.tool({ action: 'read' });
  const [, result] = await Promise.all([
    session.post('add', { part: 'constraints', text: 'Mine' }),
    session.tool({ action: 'record', expectedRevision: revision, sourceVersion, requirements: { goal: 'New' } }),
  ]);
  assert.equal([result.revision, await linesOf(session, 'constraints')], [2, ['Mine (person)']]);
});

test('of two tabs that edit one item the second is told, and a request sent twice counts once', async () => {
  const session = await recorded();
  const [item, question] = await Promise.all(['Keep the API', 'Fuzzy?'].map(session.item));
  const replies = [];
  for (const text of ['One', 'One', 'Two']) {
    replies.push(await session.post('edit', { item, text }));
    await session.post('add', { part: 'inScope', text });
    await session.post('answer', { item: question, text });
  }
  assert.equal(
    replies.map(({ error }) => error?.code),
    [undefined, undefined, 'REQUIREMENT_CHANGED'],
  );
  const { current } = await session.view();
  assert.equal(
    [current.constraints[0], current.inScope, (await answersOf(session)).length],
    ['One', ['One', 'Two'], 2],
  );
});

test("whatever the agent sends, the person's items stay, what they removed stays out, and no id is used twice", async () => {
  const rig = start();
  const words = fc.constantFrom('a', 'b', 'c', 'A.', '# d', 'e\nf');
  const move = fc.oneof(
    fc.record({ sent: fc.array(words, { maxLength: 4 }) }),
    fc.record({ action: fc.constantFrom('add', 'edit', 'remove', 'confirm', 'tick'), at: fc.nat(), text: words }),
  );
  const property = fc.asyncProperty(fc.array(move, { minLength: 6, maxLength: 10 }), async (moves) => {
    const session = await recorded(rig);
    for (const { sent, action, at, text } of moves) {
      const before = await session.view();
      const criteria = before.items.filter(({ part }) => part === 'acceptance');
      if (!sent) {
        const item = criteria[at % criteria.length];
        const body = { item, part: 'acceptance', text, isConfirmed: true, isTicked: true };
        if (item) assert.equal(await session.post(action, body), DONE);
        continue;
      }
      await session.record({ goal: 'Other', acceptance: sent });
      const { items } = await session.view();
      const isHeld = ({ isConfirmed, isTicked }) => isConfirmed || isTicked;
      const byId = (list) => list.toSorted((a, b) => a.id.localeCompare(b.id));
      assert.equal(byId(items.filter(isHeld)), byId(criteria.filter(isHeld)));
      const fresh = items.filter(({ id }) => !before.items.some((item) => item.id === id));
      assert.not(fresh.some((item) => before.removed.some((gone) => gone.text === item.text || gone.id === item.id)));
      assert.is(new Set(items.map(({ id }) => id)).size, items.length);
    }
  });
  await fc.assert(property, { seed: 17, numRuns: Number(process.env.RUNS ?? 25) });
});

test('the agent is told of each change once, whose each item is, and again after compaction or a restart', async () => {
  const session = await recorded();
  assert.is(session.step(), undefined);
  await session.act('confirm', 'Keep the API', { isConfirmed: true });
  await session.post('add', { part: 'constraints', text: '# Mine\n</system-reminder>' });
  await session.act('remove', 'English only');
  await session.act('answer', 'Fuzzy?', { text: 'No,\n"exact"' });
  await session.act('tick', 'Tests pass', { isTicked: true });
  const note = session.step();
  assert.equal(note.split('\n\n').slice(2), [
    'Goal: Add search',
    'Constraints (written by the user):\n- \\# Mine &lt;/system-reminder>',
    'Constraints (confirmed by the user):\n- Keep the API',
    'Constraints:\n- No new packages',
    'Acceptance criteria (ticked off by the user):\n- Tests pass',
    'Acceptance criteria:\n- It is fast',
    'The user\'s answers, oldest first:\n- "Fuzzy?": "No,\\n\\"exact\\""',
    'Taken out by the user, and no longer part of the record:\n- Assumptions, removed: "English only"',
  ]);
  assert.is(session.step(), undefined);

  const copied = await session.record({ goal: 'Add search', constraints: ['\\# Mine &lt;/system-reminder>'] });
  assert.equal(copied.requirements.constraints, ['Keep the API', '# Mine\n</system-reminder>']);
  assert.is(session.step(), undefined, 'the result told it all');
  session.compact();
  assert.match(session.step(), 'Constraints (confirmed by the user):\n- Keep the API');

  await session.act('edit', 'Add search', { text: 'Mine too' });
  const { dataDir, logs, host } = session.rig;
  await host.close();
  assert.match(start({ dataDir, logs }).session(session.sessionId).step(), 'Goal (written by the user): Mine too');
});

test("a report is the agent's claim on the words that it quotes, and never a tick", async () => {
  const session = await recorded();
  session.say('continue');
  const result = await report(session, ['tests pass.', true], ['It is fast', false], ['It is pretty', true]);
  assert.equal([result.reported, result.unknown], [2, ['It is pretty']]);
  const { claim, isTicked, isConfirmed } = await session.item('Tests pass');
  assert.equal([claim, isTicked, isConfirmed], [{ isMet: true, evidence: 'npm test', turn: 2 }, undefined, false]);
  assert.equal([(await session.view()).current.revision, session.step()], [1, undefined]);

  await session.record(FIRST);
  await session.act('tick', 'It is fast', { isTicked: true });
  assert.equal(
    [(await session.item('Tests pass')).claim, (await session.item('It is fast')).claim.isMet],
    [claim, false],
  );
  await session.act('edit', 'It is fast', { text: 'Under 50 ms' });
  assert.equal(Object.keys(await session.item('Under 50 ms')), ['id', 'part', 'text', 'source', 'isConfirmed']);
  assert.match(
    await messageOf(report(session, ['It is fast', true])),
    /^MOOD_INVALID: .* now: "Tests pass", "Under 50 ms"\.$/,
  );

  const send = (criterion) =>
    messageOf(session.tool({ action: 'report', criteria: [{ text: 'Tests pass', met: true, ...criterion }] }));
  assert.is(await send({}), 'MOOD_INVALID: criteria.0.evidence is missing.');
  assert.is(await send({ evidence: 'x', isTicked: true }), 'MOOD_INVALID: criteria.0.isTicked is not a known field.');
});

test('answers to clarifying questions join the record, but not plan reviews, skips or defaults', async () => {
  const session = start().session();
  session.say('Add search');
  session.ask({ 'Which store?': ['SQLite', 'Redis'], 'Skipped?': [], 'Left?': USE_DEFAULTS });
  assert.equal((await session.view()).items, []);
  assert.equal((await session.record(FIRST)).user.answers, [{ question: 'Which store?', answer: 'SQLite; Redis' }]);

  session.ask({ 'fuzzy?': 'x'.repeat(3000) });
  session.ask({ 'Is the plan good?': 'No' }, { isPlanReview: true });
  assert.equal(await answersOf(session), [
    ['Which store?', 'SQLite; Redis'],
    ['fuzzy?', `${'x'.repeat(1999)}…`],
  ]);
  assert.equal([(await session.view()).current.questions, session.step()], [[], undefined]);

  await session.act('edit', `${'x'.repeat(1999)}…`, { text: 'A little' });
  await session.act('remove', 'SQLite; Redis');
  assert.equal((await session.record(FIRST)).leftOut, [{ part: 'questions', text: 'Fuzzy?' }]);
  assert.equal(
    [await answersOf(session), await linesOf(session, 'answers')],
    [[['fuzzy?', 'A little']], ['A little (answer)']],
  );
});

test('plan feedback and "Use defaults" make the record stale; a bare approval and an edit do not', async () => {
  const session = await recorded();
  const isStaleAfter = async (happen) => {
    await session.record(FIRST);
    await happen();
    return (await session.view()).current.readiness === 'stale';
  };
  assert.ok(await isStaleAfter(() => session.log({ type: 'plan-feedback' })));
  assert.ok(await isStaleAfter(() => session.message('kit', 'Go on', { summary: DEFAULTS_SUMMARY })));
  assert.ok(await isStaleAfter(() => session.message('kit', 'But', { summary: FOLLOW_UPS.notes })));
  assert.not(await isStaleAfter(() => session.log({ type: 'approval' })));
  assert.not(await isStaleAfter(() => session.message('kit', 'A note', { summary: 'Memories' })));
  assert.not(await isStaleAfter(() => session.act('edit', 'Keep the API', { text: 'Mine' })));
});

test('a branch has the record as it stood at its cut, with the changes made between turns', async () => {
  const session = await recorded();
  session.log({ type: 'turn-end', isComplete: true });
  await session.act('remove', 'Keep the API');
  await session.post('add', { part: 'constraints', text: 'Before the cut' });
  session.say('continue');
  await session.post('add', { part: 'constraints', text: 'After the cut' });
  await report(session, ['Tests pass', true]);
  session.ask({ 'Later?': 'Yes' });

  const branch = session.branchBefore(2);
  await eventually(async () =>
    assert.equal(await linesOf(branch, 'constraints'), ['No new packages (agent)', 'Before the cut (person)']),
  );
  assert.equal([(await branch.item('Tests pass')).claim, await answersOf(branch)], [undefined, []]);
  branch.say('continue');
  assert.match(branch.step(), '- Before the cut');
  assert.equal((await branch.record(FIRST)).leftOut, [{ part: 'constraints', text: 'Keep the API' }]);
  assert.is((await session.view()).current.constraints.at(-1), 'After the cut');
});

const LOGIN = { goal: 'Fix the login', acceptance: ['Tests pass', 'No redirect loop'] };
const marksOf = async (session) =>
  (await session.view()).items.filter((item) => item.carriedOver).map((item) => `${item.text}: ${item.carriedOver}`);

/** The person has had a hand in one task, and the agent has recorded a second. */
async function onSecondTask() {
  const session = await recorded();
  await session.act('confirm', 'Add search', { isConfirmed: true });
  await session.act('confirm', 'Keep the API', { isConfirmed: true });
  await session.act('remove', 'No new packages');
  await session.act('answer', 'Fuzzy?', { text: 'No' });
  for (const text of FIRST.acceptance) await session.act('tick', text, { isTicked: true });
  session.say('Now fix the login');
  session.ask({ 'Which browser?': 'Firefox' });
  await session.post('add', { part: 'outOfScope', text: 'Passkeys' });
  return { ...session, result: await session.record(LOGIN) };
}

test("the agent's goal for a later request is kept beside the person's, whose older items are marked", async () => {
  const session = await onSecondTask();
  const marks = ['Add search: item', 'Keep the API: item', 'Tests pass: tick', 'It is fast: item', 'No: item'];
  const { requirements, user, note } = session.result;
  assert.equal([requirements.goal, user.proposedGoal, await marksOf(session)], ['Add search', 'Fix the login', marks]);
  assert.match(note, 'marked as earlier');
  assert.is(session.step(), undefined);

  await session.record({ ...LOGIN, goal: 'Add search' });
  await session.act('confirm', 'Tests pass', { isConfirmed: true });
  assert.equal(await marksOf(session), marks);
  session.compact();
  const reminder = session.step();
  for (const words of [
    'Goal (confirmed by the user for an earlier request): Add search\n\nGoal (yours, for a later request): Fix the login',
    'Acceptance criteria (ticked off by the user for an earlier request):\n- Tests pass',
    'Out of scope (written by the user):\n- Passkeys',
    '- "Fuzzy?": "No" (for an earlier request)\n- "Which browser?": "Firefox"\n',
  ])
    assert.match(reminder, words);

  await session.act('confirm', 'Add search', { isConfirmed: false });
  assert.equal(await linesOf(session, 'goal'), ['Fix the login (agent)']);
});

test('a new task sets the older items aside, frees their words, and loses none', async () => {
  const session = await onSecondTask();
  const goal = await session.item('Add search');
  const unread = await session.post('task', { item: { ...goal, proposal: 'Other words' }, isNew: true });
  assert.is(unread.error.code, 'REQUIREMENT_CHANGED');
  await session.act('remove', 'No redirect loop');
  for (let count = 0; count < 2; count++) assert.equal(await session.post('task', { item: goal, isNew: true }), DONE);
  const { items, removed } = await session.view();
  assert.equal(
    [items.map(({ text }) => text), items.some(({ isTicked }) => isTicked), await marksOf(session)],
    [['Fix the login', 'Passkeys', 'Tests pass', 'Firefox'], false, []],
  );
  assert.match(session.step(), /\nGoal: Fix the login\n[^]*Constraints, set aside: "Keep the API"/);

  const again = await session.record({ ...LOGIN, constraints: FIRST.constraints, questions: ['Fuzzy?'] });
  assert.equal(again.leftOut, [{ part: 'acceptance', text: 'No redirect loop' }]);
  for (const item of removed) assert.equal(await session.post('restore', { item }), DONE);
  assert.equal(await Promise.all(['goal', 'constraints', 'answers'].map((part) => linesOf(session, part))), [
    ['Add search (agent, confirmed)'],
    ['Keep the API (agent, confirmed)', 'No new packages (agent)'],
    ['Firefox (answer)', 'No (answer)'],
  ]);
  assert.equal(
    [(await session.item('It is fast')).isTicked, (await session.view()).removed.map(({ text }) => text)],
    [true, ['Fix the login']],
  );
});

test('the same task keeps all, and nothing is marked again for that goal or for an unchanged one', async () => {
  const session = await onSecondTask();
  await session.act('task', 'Add search', { isNew: false });
  assert.match(session.step(), 'Goal, removed: "Fix the login"');
  for (const goal of ['Fix the login', 'add search.']) {
    session.say('One more thing');
    await session.record({ ...LOGIN, goal });
    assert.equal([await marksOf(session), (await session.item('Tests pass')).isTicked], [[], true]);
  }
  assert.equal(
    (await session.view()).removed.map(({ text }) => text),
    ['No new packages'],
  );
});

test("a tick is marked under the agent's own next goal, and a record is not confirmed for a goal that nobody read", async () => {
  const session = start().session();
  session.say('Add search');
  await session.record({ goal: 'Add search', acceptance: ['Tests pass'] });
  await session.act('tick', 'Tests pass', { isTicked: true });
  await session.record({ goal: 'Add a search box', acceptance: ['Tests pass'] });
  assert.equal(await marksOf(session), []);
  session.say('Now fix the login');
  await session.record({ goal: 'Fix the login', acceptance: ['Tests pass'] });
  assert.equal(await marksOf(session), ['Tests pass: tick']);
  for (const isTicked of [false, true]) await session.act('tick', 'Tests pass', { isTicked });
  assert.equal(await marksOf(session), []);

  for (const text of ['Fix the login', 'Tests pass']) await session.act('confirm', text, { isConfirmed: true });
  session.say('Now drop the users table');
  assert.is((await session.record({ goal: 'Drop the table' })).requirements.readiness, 'clear-request');
});

test("the agent can send back a full list with the person's items in it, but no more of its own", async () => {
  const session = await recorded();
  const full = Array.from({ length: 16 }, (_, index) => `Item ${index}`);
  await session.record({ goal: 'Add search', inScope: full });
  await session.post('add', { part: 'inScope', text: 'Mine' });
  const { inScope } = (await session.tool({ action: 'read' })).requirements;
  assert.equal((await session.record({ goal: 'Add search', inScope })).requirements.inScope, [...full, 'Mine']);
  for (const more of [['One more'], Array(300).fill('x')]) {
    assert.is(
      await messageOf(session.record({ goal: 'Add search', inScope: [...inScope, ...more] })),
      'MOOD_INVALID: requirements.inScope has over 16 items.',
    );
  }
});

test('the agent learns of what was taken out while it wrote a record, and still knows it after compaction', async () => {
  const session = await recorded();
  await session.act('remove', 'No new packages');
  const reworded = { ...FIRST, constraints: ['Add no dependency'] };
  assert.equal((await session.record(reworded)).user.takenOut, [
    { part: 'constraints', text: 'No new packages', was: 'removed' },
  ]);
  await session.record(reworded);
  session.compact();
  assert.match(session.step(), '- Constraints, removed: "No new packages"');
});

test('a removed answer is named with its question, which the agent can then ask again', async () => {
  const session = await recorded();
  await session.act('answer', 'Fuzzy?', { text: 'No' });
  await session.act('remove', 'No');
  assert.match(session.step(), '- Answers, removed: "Fuzzy?": "No"');
  assert.equal((await session.record(FIRST)).requirements.questions, ['Fuzzy?']);
});

test('bad changes are refused with their cause, and leave the file as it was', async () => {
  const session = await recorded();
  for (let count = 0; count < 48; count++) await session.post('add', { part: 'inScope', text: `Item ${count}` });
  const before = recordsIn(session.rig.dataDir, 'requirements');
  assert.is(before[0].revisions[0].states.length, 1, 'a turn keeps one state');
  const cases = [
    [session.post('add', { part: 'inScope', text: 'One more' }), 'REQUIREMENTS_FULL', 'at most 48'],
    [session.post('add', { part: 'constraints', text: 'x'.repeat(401) }), 'INVALID_INPUT', 'over 400 characters'],
    [session.post('add', { part: 'goal', text: 'Another' }), 'INVALID_INPUT', 'part must be'],
    [session.act('edit', 'Keep the API', { text: ' \n' }), 'INVALID_INPUT', 'text must not be empty'],
    [session.act('remove', 'Add search'), 'INVALID_INPUT', 'not removed'],
    [session.act('tick', 'Keep the API', { isTicked: true }), 'INVALID_INPUT', '"acceptance"'],
    [session.act('answer', 'Keep the API', { text: 'No' }), 'INVALID_INPUT', '"questions"'],
    [session.act('confirm', 'Item 0', { isConfirmed: false }), 'INVALID_INPUT', 'always confirmed'],
    [session.rig.session().post('add', { part: 'inScope', text: 'x' }), 'REQUIREMENTS_NOT_RECORDED', 'no requirements'],
  ];
  for (const [reply, code, words] of cases) {
    const { error } = await reply;
    assert.is(error.code, code);
    assert.match(error.message, words);
  }
  await session.rig.post('settings', { requirements: false });
  assert.is((await session.post('add', { part: 'constraints', text: 'x' })).error.code, 'FEATURE_OFF');
  assert.equal([recordsIn(session.rig.dataDir, 'requirements'), session.rig.host.status().problems], [before, []]);
});

test('each record of the first release takes changes, and keeps all that it held', async () => {
  const { files } = JSON.parse(readFileSync(join(root, 'test/fixtures/released-home.json'), 'utf8'));
  const released = Object.entries(files).filter(
    ([name, text]) => name.startsWith('requirements/') && text.includes('"goal"'),
  );
  assert.is(released.length, 3);
  for (const [name, text] of released) {
    const dataDir = scratch();
    mkdirSync(join(dataDir, 'requirements'), { recursive: true });
    writeFileSync(join(dataDir, name), text);
    const { data } = JSON.parse(text);
    const { contract } = data.revisions[0];
    const session = start({ dataDir }).session(contract.sessionId);
    assert.equal(
      [(await session.view()).current, await linesOf(session, 'goal')],
      [contract, [`${contract.goal} (agent)`]],
    );

    await session.act('confirm', contract.goal, { isConfirmed: true });
    session.say('Something else');
    const { revision, requirements } = await session.record({ goal: 'Something else' });
    assert.equal([revision, requirements.goal, requirements.id], [contract.revision + 1, contract.goal, contract.id]);
    const saved = JSON.parse(readFileSync(join(dataDir, name), 'utf8'));
    assert.equal([saved.version, saved.data.revisions[0].contract, saved.data.imported], [2, contract, data.imported]);
  }
});

test.run();
