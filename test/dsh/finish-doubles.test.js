// How DSH 0.2 reports a finish reason that it does not know, from deepseek-ai/deepseek-harness:
//   packages/llm/llm-deepseek/src/protocols/messages/translate.ts@fac0bd0   throws after the blocks, before the usage
//   packages/llm/llm-pi-ai/src/stream.ts@1fdd612                            passes on pi-ai's words, after the usage
import * as assert from 'uvu/assert';
import { SESSION_ID, startHostDouble } from '../support/doubles/host.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('unknown finish reasons in a double of DSH 0.2');
const NOTE = 'The old table is gone.';
const USAGE = { type: 'usage', usage: { inputTokens: 10, outputTokens: 5 } };
const hosts = [];
test.afterEach(() => Promise.all(hosts.splice(0).map((host) => host.close())));

const failure = (code, message) => ({ type: 'finish', reason: { kind: 'error', failure: { code, message } } });
const malformed = (detail) => [failure('MALFORMED_RESPONSE', `DeepSeek Messages stream: ${detail}`)];
const ENDINGS = {
  "DeepSeek's provider": (reason) => malformed(`unsupported stop reason ${reason}`),
  'pi-ai with chat completions': (reason) => [USAGE, failure('PI_AI_ERROR', `Provider finish_reason: ${reason}`)],
  'pi-ai with messages': (reason) => [USAGE, failure('PI_AI_ERROR', `Unhandled stop reason: ${reason}`)],
};

/** The note that a check leaves, or else the detail of its failure. */
async function outcomeOf(ending) {
  const text = `learn: ${NOTE}`;
  async function* stream() {
    yield { type: 'text-delta', index: 0, text };
    yield { type: 'block-end', index: 0, block: { type: 'text', text } };
    yield* ending;
  }
  const host = await startHostDouble('late', { services: ({ llm }) => ({ llm: { ...llm, stream } }) });
  hosts.push(host);
  await host.kit('observer/settings', { checkAtTurnEnd: false });
  await host.runtime.prompt(host.agent, 'Migrate');
  await host.kit('observer/check', { sessionId: SESSION_ID });
  return eventually(async () => {
    const state = await host.kit(`observer?sessionId=${SESSION_ID}`);
    return state.view?.note.line ?? state.failure?.detail ?? assert.unreachable(JSON.stringify(state));
  });
}

for (const [provider, endingWith] of Object.entries(ENDINGS)) {
  test(`${provider}: a whole reply counts, and a refused one does not`, async () => {
    assert.is(await outcomeOf(endingWith('eos')), NOTE);
    assert.match(await outcomeOf(endingWith('refusal')), 'refusal');
  });
}

test('a stream that is malformed in another way stays a failure', async () => {
  assert.match(await outcomeOf(malformed('invalid block index')), 'invalid block index');
});

test.run();
