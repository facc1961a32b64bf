import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { assertAccessible } from '../support/browser.js';
import { startScreenOf } from '../support/dsh-page.js';
import { storedMemories } from '../support/memory-offers.js';
import { pluginFolder } from '../support/plugin-folder.js';
import { composerOf, send, transcriptOf, useDsh } from '../support/real-dsh.js';
import { folderAt, repositoryAt, worktreeOf } from '../support/repositories.js';
import { reviewText } from '../support/reviews.js';
import { call, held, say } from '../support/scripted-model.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('remembering in real DSH', { timeout: 180_000 });
const rig = await useDsh(test, { sharesTab: true });
const { model, dsh, converse, request, received, script, newSession, kit, settled } = rig;
writeFileSync(
  join(dsh.home, 'cordis.patch.yml'),
  JSON.stringify([{ id: 'review-kit', config: { pdfBrowser: false } }]),
);
repositoryAt(dsh.workspace);
test.afterEach(async () => {
  for (const { id } of (await kit('memories')).memories) await kit('memories/delete', { id });
});

const button = (scope, name) => scope.getByRole('button', { name, exact: true });
const memories = () => storedMemories(dsh.dataDir);
const itemsIn = (asked) =>
  transcriptOf(asked)
    .join('\n')
    .match(/(?<=^- ).*/gm) ?? [];
const hasTool = ({ tools }) => tools.some((tool) => tool.function.name === 'session_memory');

test('/remember stores from the start screen and during a turn, and its receipt undoes and leads there', async () => {
  const working = held();
  script(working, say('Worked.'));
  const page = await newSession();
  const card = page.locator('memory-candidates');
  const tooLong = `/remember ${'x'.repeat(1001)}`;
  await send(page, tooLong);
  await page.getByText('a memory has at most 1000').first().waitFor();
  await eventually(async () => assert.is(await composerOf(page).inputValue(), tooLong));

  await send(page, '/remember A mistake');
  await card.getByText('Remembered for workspace: A mistake').waitFor();
  await button(card, 'Undo').click();
  await eventually(() => assert.equal(memories(), []));
  await send(page, '/remember Run `pnpm test`\nbefore {{commit}}');
  await card.locator('code').getByText('pnpm test').waitFor();
  await assertAccessible(page, 'memory-candidates');
  assert.equal([await startScreenOf(page).isVisible(), model.requests], [true, []]);

  await send(page, 'Work');
  assert.equal(itemsIn(await request(0)), ['Run `pnpm test`']);
  await send(page, '/remember 端口是 8081');
  await card.getByText('端口是 8081').waitFor();
  working.release(dsh.readingSteps(1)[0]);
  assert.match((await received(1)).at(-1), /\n- Run `pnpm test`\n {2}before {{commit}}\n- 端口是 8081$/);
  await page.getByText('Worked.').waitFor();

  await button(card, 'Show memory').click();
  await page.locator('memory-list li:focus').getByText('端口是 8081').waitFor();
  await page.getByText('Given to the open session (2)').click();
  await page.getByRole('group').getByText('before {{commit}}').waitFor();
  await assertAccessible(page, 'reviews-page');
  await kit('settings', { memory: false });
  await page.getByText('Memory is off').waitFor();
  await eventually(async () =>
    assert.is(await page.getByText(/What a session is given|Given to the open session/).count(), 0),
  );
  await kit('settings', { memory: true });
  await page.getByText('What a session is given').waitFor();
});

test('a proposal waits on the card, and once written reaches children of every kind, in a worktree too', async () => {
  const rules = ['Never purge the orders queue.', 'Ask before a restart.'];
  const page = await converse(
    'Remember this',
    call('session_memory', { action: 'propose', items: rules }),
    call('session_memory', { action: 'search', query: 'purge' }),
    say('Proposed.'),
  );
  await page.getByText('Proposed.').waitFor();
  assert.equal([JSON.parse((await received(2))[0]).memories, memories()], [[], []]);
  await page.getByRole('button', { name: /^Proposed to remember +Never purge/ }).waitFor();
  await page.getByText(/^Proposed by the agent/).waitFor();
  await button(page, 'Write all').click();
  await page.getByText('2 memories written.').waitFor();

  const delegate = (tool) =>
    call(tool, { description: 'Clear', prompt: 'Clear the stuck queues', run_in_background: false });
  const search = call('session_memory', { action: 'search', query: 'purge' });
  script(
    delegate('subagent'),
    delegate('subagent'),
    search,
    say('Deep.'),
    say('Child.'),
    delegate('subagent_fork'),
    say('Fork.'),
    search,
  );
  const cwd = folderAt(worktreeOf(dsh.workspace, join(dsh.base, 'fix')), 'api');
  const { sessionId } = await dsh.api('session.create', { cwd });
  await dsh.prompt(sessionId, 'Clear the queues');
  await settled(sessionId, 1);
  const [main, child, grandchild, , , , fork] = model.requests;
  for (const asked of [main, child, grandchild, fork]) assert.equal(itemsIn(asked), rules);
  assert.equal([main, child, grandchild, fork].map(hasTool), [true, false, false, false]);
  assert.match((await received(3))[0], /^Error/);
  assert.equal(JSON.parse((await received(8))[0]).memories, [{ text: rules[0], scope: 'project' }]);
  assert.equal((await kit('status')).problems, []);
});

test("/review asks in the page's language, and says when there is nothing to review", async () => {
  script(say('Worked.'), say(reviewText()));
  const page = await newSession({ locale: 'zh-CN' });
  await eventually(async () => {
    await composerOf(page).fill('');
    await composerOf(page).fill('/re');
    await page.getByRole('listbox').getByText('复盘此会话，并建议值得记住的内容').waitFor({ timeout: 2000 });
  });
  await send(page, '/review');
  await page.getByText('此会话还没有可复盘的内容').first().waitFor();
  await send(page, 'Work in English');
  await page.getByText('Worked.').waitFor();
  await send(page, '/review');
  assert.match((await received(1))[0], '## 会话摘要');
  await button(page, '全部写入').waitFor();
});

test('the tool works in the headless profile', async () => {
  await kit('memories/save', { text: 'Deploy on Mondays', project: dsh.workspace });
  script(
    call('session_memory', { action: 'search', query: 'deploy' }),
    call('session_memory', { action: 'propose', items: ['From a script'] }),
  );
  const child = dsh
    .addPlugin(undefined, 'headless')
    .spawn(['--profile', 'headless', 'Go'], folderAt(dsh.workspace, 'api'));
  assert.equal(await once(child, 'exit'), [0, null]);
  assert.equal(itemsIn(await request(0)), ['Deploy on Mondays']);
  assert.match((await received(1))[0], 'Deploy on Mondays');
  const { offer } = await kit(`memory-candidates?sessionId=${model.requests[0].sessionId}`);
  assert.equal([offer.project, offer.candidates], [dsh.workspace, [{ text: 'From a script' }]]);
});

test('a plugin that starts later keeps its /remember, and the kit takes another name', async () => {
  const folder = pluginFolder('other-memory');
  const source = `export const inject = ['commands'];
    export async function apply(ctx) {
      await new Promise((resolve) => setTimeout(resolve, 300));
      ctx.commands.register({ name: 'remember', description: 'Theirs', handler: () => ({ kind: 'success' }) });
    }`;
  writeFileSync(join(folder, 'host.js'), source);
  await dsh.stop();
  await dsh.addPlugin(folder).start();
  await send(await newSession(), '/kit-remember Ours');
  await eventually(() => assert.equal(memories(), [['Ours', dsh.workspace]]));
  assert.equal((await kit('status')).problems, [
    "Another plugin has the command /remember, so the kit's is /kit-remember.",
  ]);
});

test.run();
