import * as assert from 'uvu/assert';
import { useBrowser } from '../support/browser.js';
import { commandsWith } from '../support/doubles/commands.js';
import { startHostDouble } from '../support/doubles/host.js';
import { startDouble } from '../support/doubles/index.js';
import { reviewText } from '../support/reviews.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('remembering on doubles of DSH 0.2');
const newContext = useBrowser(test);
const hosts = [];
test.afterEach(() => Promise.all(hosts.splice(0).map((host) => host.close())));

const run = (commands, agent, line) => commands.execute(agent, line, [], new AbortController().signal);
const namesOf = (commands) =>
  commands
    .list()
    .map(({ name }) => name)
    .sort();

async function start(generation, commands = commandsWith()) {
  const host = await startHostDouble(generation, { config: { pdfBrowser: false }, services: { commands } });
  hosts.push(host);
  await eventually(() => assert.ok(namesOf(commands).includes('remember')));
  return { ...host, commands, type: (line) => run(commands, host.agent, line) };
}

for (const generation of ['early', 'late']) {
  test(`${generation}: children get their main session's memories and no tool, and a side conversation both`, async () => {
    const { runtime, agent, type, kit } = await start(generation);
    await type('/remember Never purge the orders queue.');
    await kit('memories/save', { text: 'Of another project', project: '/elsewhere' });
    const child = runtime.start({ origin: 'subagent', parentSession: agent.id });
    const grandchild = runtime.start({ origin: 'subagent', parentSession: child.id, cwd: '/elsewhere' });
    const side = runtime.start({ origin: 'side', parentSession: agent.id });
    for (const each of [child, grandchild, side]) {
      await runtime.prompt(each, 'Clear the queues');
      assert.equal(each.sent[0].messages[0].match(/^- .*/gm), ['- Never purge the orders queue.']);
      assert.equal(each.denied, each === side ? [] : ['session_memory']);
    }
    runtime.script = [[['session_memory', { action: 'propose', items: ['From a child'] }]]];
    await runtime.prompt(child, 'Go on');
    assert.match(child.sent.at(-1).messages.at(-1), 'Only the main agent');
  });
}

test('what a session was given is read from its log, with what has gone since', async () => {
  const { runtime, agent, type, kit } = await start('late');
  for (const text of ['# First\n- of two lines', 'Second']) await type(`/remember ${text}`);
  await runtime.prompt(agent, 'Work');
  const [second, first] = (await kit('memories')).memories;
  await kit('memories/delete', { id: second.id });
  await type('/remember Later');
  runtime.unload(agent);
  const { given } = await kit(`memories/given?sessionId=${agent.id}`);
  assert.equal(given, [{ id: first.id, text: first.text }, { text: 'Second' }]);
});

test('each command comes and goes with its feature, and leaves a name that is taken alone', async () => {
  const theirs = { name: 'review', handler: () => ({ kind: 'success', text: 'Theirs' }) };
  const { runtime, agent, commands, type, kit } = await start('late', commandsWith(theirs));
  assert.equal(namesOf(commands), ['kit-review', 'plan', 'remember', 'review']);
  await runtime.prompt(agent, 'Work');
  runtime.script = [reviewText()];
  const listed = () => commands.definitions.find(({ name }) => name === 'remember');
  await kit('commands/language', { language: 'zh' });
  assert.equal([listed().description, listed().input.hint], ['为此项目记住一件事', '<内容>']);
  assert.equal(
    [(await type('/review')).result.text, (await type('/kit-review')).result.text],
    ['Theirs', '已请求复盘此会话。'],
  );
  await eventually(async () => assert.is((await kit('reviews')).total, 1));
  await kit('settings', { memory: false, reviews: false });
  await kit('commands/language', { language: 'en' });
  assert.equal([namesOf(commands), runtime.tools.has('session_memory')], [['plan', 'review'], false]);
  await kit('commands/language', { language: 'zh' });
  await kit('settings', { memory: true });
  assert.is(listed().description, '为此项目记住一件事');
});

test('a deleted review takes its candidates along', async () => {
  const { runtime, agent, type, kit } = await start('late');
  await runtime.prompt(agent, 'Work');
  runtime.script = [reviewText()];
  await type('/review');
  const state = () => kit(`memory-candidates?sessionId=${agent.id}`);
  const { reviewId } = await eventually(async () => (await state()).offer ?? assert.unreachable());
  await kit('reviews/delete', { id: reviewId });
  assert.is((await state()).offer, null);
});

test("a receipt leads to its memory on 0.2's own page", async () => {
  const commands = commandsWith();
  const { host, page, errors } = await startDouble('late', await newContext(), {
    showsSettings: false,
    services: { commands },
  });
  await run(commands, host.agent, '/remember Use pnpm');
  await page.getByRole('button', { name: 'Show memory' }).click();
  await page.locator('memory-list li:focus').getByText('Use pnpm').waitFor();
  assert.equal(errors, []);
});

test.run();
