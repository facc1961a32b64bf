// Adds to the doubles of DSH 0.2 what the observer needs, from deepseek-ai/deepseek-harness:
//   packages/llm/llm/src/types.ts@00deef7   requests, chunks, efforts and token counts
//   packages/llm/llm-deepseek/src/adapter.ts@11c0285                 DeepSeek's requests take extensions
//   packages/session/session-log-deepseek/src/index.ts@f9c5dd2       one of which uploads the named session's log
import { AsyncLocalStorage } from 'node:async_hooks';
import * as assert from 'uvu/assert';
import { useBrowser } from '../support/browser.js';
import { SESSION_ID } from '../support/doubles/host.js';
import { startDouble } from '../support/doubles/index.js';
import { textOf } from '../support/doubles/sessions.js';
import { markedIn } from '../support/notes.js';
import { reviewText } from '../support/reviews.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('the observer in doubles of DSH 0.2');
const newContext = useBrowser(test);
const text = (words) => [{ type: 'text', text: words }];
const SYSTEM = { id: 'system', role: 'system', content: text('Follow the house rules.'), source: { kind: 'system' } };

function assertWellFormed({ role, content, source, toolCallId }) {
  assert.is.not(source.kind, 'plugin');
  assert.not.ok(content.some(({ type }) => type === 'tool-result'));
  assert.is(role === 'tool', toolCallId !== undefined);
}

async function start(generation, { uploadsLogs, checkAtTurnEnd = false, ...options } = {}) {
  const initiator = new AsyncLocalStorage();
  const model = { requests: [], replies: [], uploadedLogs: [] };
  const extensions = {
    prepare({ sessionId }) {
      if (sessionId === double.host.agent.id) model.uploadedLogs.push(sessionId);
    },
  };
  async function* reply(request) {
    request.messages.forEach(assertWellFormed);
    model.requests.push({ ...request, initiator: initiator.getStore() });
    if (uploadsLogs && request.provider === 'deepseek') extensions.prepare(request);
    const block = model.replies.shift() ?? text('learn: none')[0];
    if (block.text) yield { type: 'text-delta', index: 0, text: block.text };
    yield { type: 'block-end', index: 0, block };
    yield { type: 'usage', usage: { inputTokens: 10, cacheReadTokens: 80, cacheWriteTokens: 10, outputTokens: 5 } };
    yield { type: 'finish', reason: { kind: block.text ? 'stop' : 'tool-calls' }, replayState: { response: 'signed' } };
  }
  const services = ({ agents, llm }) => ({
    ...(uploadsLogs && { deepseekLlmApiExtensions: extensions }),
    agents: {
      ...agents,
      currentInitiator: () => initiator.getStore(),
      withoutInitiator: (work) => initiator.run(undefined, work),
    },
    llm: {
      ...llm,
      resolveModelInfo: async () => ({
        defaultMaxTokens: 4096,
        reasoning: { efforts: [{ id: 'low' }, { id: 'max' }] },
      }),
      stream: (request) => double.host.ctx.waterfall('llm/stream', request, () => reply(request)),
    },
  });
  const double = await startDouble(generation, await newContext(), { services, ...options });
  const { ctx, runtime, agent } = double.host;
  const sent = [];

  /** A step of the script that first sends its request as 0.2's loop does. */
  const step = (answer, more) => () => {
    const request = Object.freeze({
      ...runtime.modelOf(agent),
      reasoningEffort: 'max',
      temperature: 0.2,
      messages: [SYSTEM, ...agent.session.deriveMessages()],
      tools: [{ name: 'bash' }],
      toolHistory: { tools: [], updates: [] },
      sessionId: agent.id,
      ...more,
    });
    sent.push(request);
    assert.is(
      initiator.run(agent, () => ctx.waterfall('llm/stream', request, () => 'the stream')),
      'the stream',
    );
    return answer;
  };
  const play = (script, more) => {
    runtime.script = script.map((it) => step(it, more));
    return runtime.prompt(agent, 'Migrate');
  };
  const turn = (more) => play([...Array(6).fill([['bash', { command: 'rm "old table"' }]]), 'Done.'], more);
  await double.host.kit('observer/settings', { checkAtTurnEnd });
  return {
    ...double,
    model,
    sent,
    play,
    turn,
    button: (name) => double.page.getByRole('button', { name, exact: true }),
  };
}

for (const generation of ['early', 'late']) {
  test(`${generation}: a check repeats the whole request, refuses tools in 0.2's form, and its note works`, async () => {
    const { host, page, model, sent, turn, button, errors } = await start(generation);
    await button('You should know').waitFor();
    model.replies.push({ type: 'tool-call', id: 'c', name: 'bash', arguments: '{}' });
    model.replies.push(...text('learn: The old table is gone.\nevidence: rm "old table"\nexplain: It was removed.'));
    await turn();
    await button('Learn more').click();
    await page.locator('ysk-note').getByText('rm "old table"').waitFor();

    const [{ messages, signal, maxTokens, initiator, ...rest }, second] = model.requests;
    assert.equal({ ...rest, messages: messages.slice(0, -1) }, { ...sent[6] });
    assert.equal([maxTokens, initiator, signal.aborted, host.runtime.ran.length], [4096, undefined, false, 6]);
    const [asked, { role, toolCallId, isError }] = second.messages.slice(-2);
    assert.equal([asked.source.replayState, role, toolCallId, isError], [{ response: 'signed' }, 'tool', 'c', true]);
    const { usage } = await host.kit(`observer?sessionId=${SESSION_ID}`);
    assert.equal(usage, { calls: 2, input: 200, cached: 160, output: 10 });

    const composer = page.getByRole('textbox', { name: 'Composer' });
    await page.evaluate(() => (window.double.attachmentIds = ['file']));
    await composer.fill(' ');
    await button('Chat in main session').click();
    await page.getByText('Send or clear your draft').waitFor();
    await page.evaluate(() => (window.double.attachmentIds = []));
    await composer.fill('');
    await button('Chat in main session').click();
    await eventually(async () => assert.match(await composer.inputValue(), '> The old table is gone.'));
    assert.not.match(host.agent.session.deriveMessages().map(textOf).join(), /Observer|is gone/);
    assert.equal(errors, []);
  });

  test(`${generation}: a turn that wrote a file is checked on its last request and its answer`, async () => {
    const { page, model, sent, play, button } = await start(generation, { checkAtTurnEnd: true });
    await button('You should know').waitFor();
    model.replies.push(...text('learn: The test is empty now.'));
    await play([[['read', { file_path: 'a.test.js' }]], 'It fails.']);
    await play([[['write', { file_path: '../a.test.js', content: '' }]], 'It passes.']);
    await page.locator('ysk-note').getByText('The test is empty now.').first().waitFor();
    const [{ messages }, ...others] = model.requests;
    assert.equal([messages.slice(0, -1), others], [sent[3].messages, []]);
    assert.match(textOf(messages.at(-1)), 'Agent: It passes.');
  });
}

test("a call with a purpose is no step, and another model gets none of the main one's options", async () => {
  const { host, model, turn, button } = await start('late');
  await button('You should know').waitFor();
  host.runtime.defaultModel = { provider: 'local', model: 'private' };
  await host.kit('observer/settings', { model: { provider: 'deepseek', model: 'pro' } });
  await turn({ purpose: 'compaction' });
  model.replies.push(...text('learn: There are rules.\nevidence: the house rules'));
  await turn();
  const { note } = await eventually(
    async () => (await host.kit(`observer?sessionId=${SESSION_ID}`)).view ?? assert.unreachable(),
  );
  assert.equal([note.turn, note.evidence], [2, undefined]);
  assert.equal(
    model.requests.map((request) => [
      request.model,
      request.reasoningEffort,
      'temperature' in request,
      request.sessionId,
    ]),
    [['pro', 'low', false, undefined]],
  );
});

test("no call of the observer's uploads the session's log, and only the session's own provider is told its id", async () => {
  const LOCAL = { provider: 'local', model: 'private' };
  const DEEPSEEK = { provider: 'deepseek', model: 'pro' };
  const { host, model, turn, button } = await start('late', { uploadsLogs: true });
  await button('You should know').waitFor();
  const checked = (count) =>
    eventually(async () => {
      const { usage, isChecking } = await host.kit(`observer?sessionId=${SESSION_ID}`);
      assert.equal([usage.calls, isChecking], [count, false]);
    });

  host.runtime.defaultModel = LOCAL;
  await turn();
  await checked(1);
  await host.kit('observer/settings', { model: DEEPSEEK });
  model.replies.push({ type: 'tool-call', id: 'c', name: 'bash', arguments: '{}' });
  await turn();
  await checked(3);
  await host.kit('observer/check', { sessionId: SESSION_ID });
  await checked(4);
  await host.kit('observer/settings', { model: null });
  await turn(DEEPSEEK);
  await checked(5);

  assert.equal(model.uploadedLogs, []);
  assert.equal(
    model.requests.map((request) => [request.provider, 'sessionId' in request]),
    [['local', true], ...Array(4).fill(['deepseek', false])],
  );
});

test('a note waits as a mark behind memory candidates, and shows after them or beside a question', async () => {
  const { host, page, model, turn, button, ask, open } = await start('late', { config: { pdfBrowser: false } });
  await button('You should know').waitFor();
  model.replies.push(...text('learn: The old table is gone.'));
  await turn();
  await button('Learn more').waitFor();
  host.runtime.script = [reviewText()];
  await button('Review session').click();
  await button('Write all').waitFor();
  await page.locator('ysk-note').getByText('The old table is gone.').waitFor({ state: 'hidden' });
  await page.getByText('A note is waiting.').waitFor();
  await ask({ id: 'q', question: 'Which store?' });
  await page.getByText('Stock question card').waitFor();
  await button('Learn more').waitFor();
  await open();
  await button('Open note').waitFor();
  await button("Don't write").click();
  await button('Learn more').waitFor();
});

test('evidence opens the folds round a call, and finds a message and a reply, in a turn that is not loaded', async () => {
  const { host, page, model, turn, button, errors } = await start('late', { showsSettings: false });
  await button('You should know').waitFor();
  await host.kit('observer/settings', { interval: 1000, checkAtTurnEnd: false });
  await turn();
  host.runtime.script = ['The copy was **never** verified.'];
  await host.runtime.prompt(host.agent, 'Leave the index alone');
  const quotes = {
    'rm "old table"': 'rm \\"old table',
    'was **never** verified': 'was **never** verified',
    'the index alone': 'the index alone',
  };
  for (const [at, quote] of Object.keys(quotes).entries()) {
    model.replies.push(...text(`learn: Finding ${at} deserves a look.\nevidence: ${quote}`));
    await host.kit('observer/check', { sessionId: SESSION_ID });
    await page.getByText(`Finding ${at} deserves a look.`).waitFor();
  }
  host.runtime.script = ['Later.'];
  await host.runtime.prompt(host.agent, 'Go on');
  await page.getByText('Later.').waitFor();

  for (const [at, words] of Object.values(quotes).entries()) {
    await page.evaluate(() => window.double.showLastTurnWithSteps());
    await page.getByText('Leave the index alone').waitFor({ state: 'detached' });
    await button('You should know').click();
    await page.locator('ysk-history').getByText(`Finding ${at}`).click();
    await button('Show in conversation').click();
    await eventually(async () => assert.equal(await markedIn(page), { words, isInSight: true, hasFocus: true }));
  }
  assert.equal(errors, []);
});

test('it gives way to the plugin that it replaces', async () => {
  const { host, model, turn, page } = await start('late', { rows: [{ options: { name: 'dsh-you-should-know' } }] });
  await page.getByText('Off while dsh-you-should-know is installed.').waitFor();
  await turn();
  const { isChecking } = await host.kit(`observer?sessionId=${SESSION_ID}`);
  assert.equal([isChecking, model.requests, await page.locator('ysk-note, ysk-history').count()], [false, [], 0]);
});

test.run();
