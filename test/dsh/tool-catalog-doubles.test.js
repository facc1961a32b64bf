import * as assert from 'uvu/assert';
import { effectOf } from '../../adapters/dsh/host/seams/tool-effects.ts';
import { startHostDouble } from '../support/doubles/host.js';
import { CATALOG } from '../support/doubles/tool-catalog.js';
import { startProbe } from '../support/sessions-probe.js';
import { suite } from '../support/suite.js';

const test = suite("the tools of DSH's catalogue, on a double");
const hosts = [];
test.afterEach(() => Promise.all(hosts.splice(0).map((host) => host.close())));

const MAIN_AGENT = { isChildAgent: false, hasReachedOut: false };
const ASK = ['ask_user_question', { questions: [{ id: 'q', question: 'Which database?' }] }];
const CALLS = CATALOG.filter(([name]) => name !== 'ask_user_question');
const READS = CALLS.filter(([, , effect]) => effect === 'none');
const namesOf = (calls) => calls.map(([name]) => name);

async function start() {
  const host = await startHostDouble('late');
  hosts.push(host);
  return host;
}

test('each has its effect', () => {
  const judged = CATALOG.map(([name, input]) => [name, input, effectOf(name, input, MAIN_AGENT).kind]);
  assert.equal(judged, CATALOG);
});

test('a tool or an operation that is not in it may change anything', () => {
  const calls = [
    ...['read_file', 'session_delete', 'mcp__github__list_issues', 'Read', 'constructor', ''].map((name) => [name, {}]),
    ['lsp', { operation: 'rename' }],
    ['plugin_market', { action: 'add_index' }],
    ['working_directory', { cd: '' }],
    ['plugin_manager', { action: ['list_plugins'] }],
    ...[{}, null, undefined, 'list'].flatMap((input) =>
      ['plugin_manager', 'stagehand_tabs'].map((name) => [name, input]),
    ),
  ];
  for (const [name, input] of calls) assert.is(effectOf(name, input, MAIN_AGENT).kind, 'unknown', name);
});

test("during a wait, those that only read run and no others, a child's too", async () => {
  const { runtime, agent, kit } = await start();
  await kit('clarify/switch', { sessionId: agent.id, enabled: true });
  runtime.script = [[ASK]];
  await runtime.prompt(agent, 'Build it');
  for (const caller of [agent, runtime.start({ origin: 'subagent', parentSession: agent.id })]) {
    runtime.ran = [];
    runtime.script = [CALLS];
    await runtime.prompt(caller, 'A job has ended', { kind: 'job' });
    assert.equal(runtime.ran, namesOf(READS));
  }
});

test('those that only read wait for no checkpoint, and a retry does not warn of them', async () => {
  const { ctx, runtime, agent, kit } = await start();
  // A program always waits, since its text proves nothing.
  const reads = READS.filter(([name]) => name !== 'run_code');
  startProbe(ctx).stand({ wait: async () => 'it waited.' });
  runtime.script = [reads];
  await runtime.prompt(agent, 'Look around');
  assert.equal(runtime.ran, namesOf(reads));
  const { effects } = await kit('branches/preview', { sessionId: agent.id, turn: 1 });
  assert.equal(effects, { files: [], commands: 0, tools: [] });
});

test.run();
