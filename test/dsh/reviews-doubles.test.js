import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { useBrowser } from '../support/browser.js';
import { startHostDouble } from '../support/doubles/host.js';
import { startDouble } from '../support/doubles/index.js';
import { fillDisk } from '../support/file-calls.js';
import { recordsIn } from '../support/host.js';
import { reviewText } from '../support/reviews.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('reviews and memory on doubles of DSH 0.2');
const newContext = useBrowser(test);
const hosts = [];
test.afterEach(() => Promise.all(hosts.splice(0).map((host) => host.close())));

async function start(config) {
  const host = await startHostDouble('late', { config: { pdfBrowser: false, ...config } });
  hosts.push(host);
  const { agent, runtime, kit } = host;
  await runtime.prompt(agent, 'Move the store');
  const sessionId = agent.id;
  const state = async () => (await agent.whenIdle(), kit(`review?sessionId=${sessionId}`));
  const request = (language = 'en') => kit('review/request', { sessionId, language });
  const offer = async () => (await kit(`memory-candidates?sessionId=${sessionId}`)).offer;
  return {
    ...{ ...host, sessionId, state, request, offer },
    review: async (...steps) => ((runtime.script = steps), await request(), state()),
    answer: async (chosen, reviewId) =>
      kit('memory-candidates/answer', { sessionId, reviewId: reviewId ?? (await offer()).reviewId, chosen }),
    archived: () => recordsIn(host.dataDir, 'reviews').map(({ text }) => text),
    /** The memory notes in the first request of a new session. */
    async given(header) {
      const fresh = runtime.start(header);
      await runtime.prompt(fresh, 'Hello');
      return fresh.sent[0].messages.slice(0, -1).join().match(/^- .*/gm) ?? [];
    },
  };
}

for (const generation of ['early', 'late']) {
  test(`${generation}: from the button to the page in the navigation, and back to the session`, async () => {
    const { host, page, errors } = await startDouble(generation, await newContext(), { config: { pdfBrowser: false } });
    await host.runtime.prompt(host.agent, 'Move the store');
    host.runtime.script = [reviewText()];
    await page.getByRole('button', { name: 'Review session' }).click();
    await page.getByRole('button', { name: 'Write all' }).click();
    await page.getByText('1 memory written.').waitFor();
    await page.getByRole('button', { name: 'Reviews', exact: true }).click();
    await page.getByRole('heading', { name: 'double' }).waitFor();
    await page.evaluate((id) => window.double.archived.push(id), host.agent.id);
    await page.getByRole('button', { name: 'Go to session' }).click();
    await page.getByRole('alert').getByText('This session is archived').waitFor();
    await page.evaluate(() => window.double.archived.pop());
    await page.getByRole('button', { name: 'Go to session' }).click();
    await page.getByText('Stock composer').waitFor();
    assert.equal(errors, []);
  });
}

test('a click during a running turn waits for it, and a second click asks no second time', async () => {
  const { agent, runtime, request, state, archived } = await start();
  let release;
  runtime.script = [() => new Promise((resolve) => (release = resolve)), [['read', {}]], reviewText()];
  void runtime.prompt(agent, 'More work');
  assert.equal([(await request()).stage, (await request()).stage], ['queued', 'queued']);
  release('An ordinary answer. '.repeat(20));
  await state();
  assert.equal([archived(), agent.sent.length], [[reviewText()], 4]);
  assert.match(
    agent.sent[2].messages.at(-1),
    /## Session summary[^]*## Conclusions and decisions[^]*## Successful practices[^]*## Candidate long-term memories[^]*card below/,
  );
});

test('a review is never cut, and is asked for in Chinese when the page is', async () => {
  const { agent, runtime, request, state, archived, offer } = await start();
  const long = `${'长'.repeat(300_000)}\n\n${reviewText()}`;
  runtime.script = [long];
  await request('zh');
  await state();
  assert.equal([archived()[0] === long, (await offer()).candidates.length], [true, 1]);
  assert.match(agent.sent[1].messages.at(-1), '## 候选长期记忆');
});

test('a short, failed, withdrawn or unsendable review is not archived, says so, and arms nothing', async () => {
  const { agent, runtime, review, request, state, archived, kit, sessionId } = await start();
  assert.is((await review('x'.repeat(159))).outcome.kind, 'too-short');
  assert.is((await review([['read', {}]], new Error('failed'))).outcome.kind, 'stopped');

  runtime.script = [async () => (await request(), agent.inbox.remove(agent.inbox.nextTurn[0].id), reviewText())];
  await runtime.prompt(agent, 'More work');
  assert.is((await state()).outcome.kind, 'withdrawn');
  await kit('review/dismiss', { sessionId });

  const { followup } = agent;
  agent.followup = () => assert.unreachable('it is shutting down');
  assert.is((await request()).error.code, 'AGENT_UNREACHABLE');
  agent.followup = followup;
  runtime.script = [reviewText()];
  await runtime.prompt(agent, 'An ordinary prompt');
  assert.equal([(await state()).outcome, archived()], [undefined, []]);
  assert.is(
    (await kit('review/request', { sessionId: runtime.start().id, language: 'en' })).error.code,
    'REVIEW_NOTHING_YET',
  );
});

test("a script's request takes the turn of its own message, and not an ordinary one", async () => {
  const { agent, runtime, kit, state, archived, sessionId } = await start();
  const ordinary = 'An ordinary answer. '.repeat(20);
  for (const [prompt, reply, count] of [
    ['Fix the tests', ordinary, 0],
    ['[复盘] 请总结', ordinary, 1],
    ['Sum it up', reviewText(), 2],
  ]) {
    await kit('/dsh-thinking-review/reviews/request', { session: sessionId });
    runtime.script = [reply];
    await runtime.prompt(agent, prompt);
    await state();
    assert.equal([archived().length, (await kit('/dsh-thinking-review/reviews')).pending], [count, []]);
  }
});

test("a script's request is not used up by a message that was queued before its own", async () => {
  const { agent, runtime, kit, state, archived, sessionId } = await start();
  await kit('/dsh-thinking-review/reviews/request', { session: sessionId });
  runtime.script = ['An ordinary answer.', reviewText()];
  await Promise.all(['Fix the tests', '[复盘] 请总结'].map((prompt) => runtime.prompt(agent, prompt)));
  await state();
  assert.equal(archived(), [reviewText()]);
});

test('a review whose candidates could not be saved stays deleted', async () => {
  const { review, state, archived, kit, dataDir } = await start();
  mkdirSync(dataDir, { recursive: true });
  writeFileSync(join(dataDir, 'memory-candidates'), 'a file where the folder should be');
  assert.is((await review(reviewText())).outcome.kind, 'not-saved');
  await kit('reviews/delete', { id: recordsIn(dataDir, 'reviews')[0].id });
  assert.equal([(await state()).outcome, archived()], [undefined, []]);
});

test('a full disk gives an error, loses nothing, and the review is archived once there is room', async () => {
  const { review, state, archived, answer, offer, kit, dataDir } = await start();
  let makeRoom;
  const fill = () => (makeRoom = fillDisk(dataDir));
  try {
    const { outcome } = await review(() => (fill(), reviewText()));
    assert.equal([outcome.kind, /no space left/.test(outcome.detail), archived()], ['not-saved', true, []]);
    makeRoom();
    await state();
    assert.equal(archived(), [reviewText()]);
    fill();
    for (const reply of [
      await answer([{ index: 0, text: 'x', isEverywhere: true }]),
      await kit('memories/save', { text: 'x', project: '' }),
    ])
      assert.equal([reply.status, reply.error.code], [507, 'STORAGE_FAILED']);
    assert.is((await offer()).candidates.length, 1);
  } finally {
    makeRoom?.();
  }
});

test('a refused offer takes no other answer, and nothing is stored or given before consent', async () => {
  const { review, offer, answer, given, dataDir } = await start();
  await review(reviewText());
  const { reviewId } = await offer();
  assert.equal([await given(), recordsIn(dataDir, 'memories')], [[], []]);
  assert.match(
    (await answer([{ index: 0, text: 'x'.repeat(1001), isEverywhere: true }])).error.message,
    'chosen.0.text is over 1000 characters',
  );
  await answer([]);
  assert.is(
    (await answer([{ index: 0, text: 'Too late', isEverywhere: true }], reviewId)).error.code,
    'MEMORY_ALREADY_ANSWERED',
  );
  assert.equal([await offer(), await given(), recordsIn(dataDir, 'memories')], [null, [], []]);
});

test('a correction replaces what it corrects in a full memory, and what does not fit is named', async () => {
  const { review, offer, answer, given, kit, workspace } = await start({ memoryBudget: 30 });
  for (const text of ['Deploy from main only', 'Node 20']) await kit('memories/save', { text, project: '' });
  writeFileSync(join(workspace, 'AGENTS.md'), '\uFEFF# Rules\r\n\r\nBe brief. Run the linter\r\nbefore a commit.\r\n');
  await review(reviewText(['Node 22', 'Keep {{name}}', 'Run the linter before a commit']));
  const [{ match }, , known] = (await offer()).candidates;
  assert.equal(
    [match.kind, match.text, known.match],
    ['similar', 'Node 20', { kind: 'instructions', file: 'AGENTS.md', text: 'Run the linter before a commit.' }],
  );
  const result = await answer([
    { index: 0, text: 'Node 22', isEverywhere: true, replaces: match.id },
    { index: 1, text: 'Keep {{name}}', isEverywhere: false },
  ]);
  assert.equal([result.written, result.leftOut], [2, ['Deploy from main only']]);
  assert.equal((await given()).sort(), ['- Keep {{name}}', '- Node 22']);
  assert.equal(await given({ cwd: '/elsewhere' }), ['- Deploy from main only', '- Node 22']);
  assert.equal(await given({ origin: 'subagent' }), ['- Node 22', '- Keep {{name}}']);
  assert.equal(
    (await kit('memories')).usage.map(({ used, leftOut }) => [used, leftOut.length]),
    [
      [20, 1],
      [28, 0],
    ],
  );
});

test('memories are appended once, again when they change or are compacted away, and withdrawn when none is left', async () => {
  const { agent, runtime, kit } = await start();
  const notes = async () => (
    await runtime.prompt(agent, 'Go on'),
    agent.sent.at(-1).messages.filter((text) => text.startsWith('# Long-term memories'))
  );
  await kit('memories/save', { text: 'First', project: '' });
  assert.equal([(await notes()).length, (await notes()).length], [1, 1]);
  const [{ id }] = (await kit('memories')).memories;
  await kit('memories/save', { id, text: 'Second', project: '' });
  assert.match((await notes())[1], /replaces any earlier one[^]*- Second$/);
  agent.session.forget();
  assert.is((await notes()).length, 1);
  await kit('memories/delete', { id });
  await eventually(async () => assert.match((await notes()).at(-1), 'None apply any longer'));
});

test.run();
