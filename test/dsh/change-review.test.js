import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { ChangePanel, linesOf } from '../support/change-panel.js';
import { openSession, startNewSession } from '../support/dsh-page.js';
import { Panel } from '../support/panel.js';
import { composerOf, send, useDsh } from '../support/real-dsh.js';
import { call, calls, fail, held, say, textOf } from '../support/scripted-model.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('real DSH: review of changes and replies', { timeout: 180_000 });
const { model, dsh, kit, script, converse, request, received, settled } = await useDsh(test, { sharesTab: true });

const button = (within, name) => within.getByRole('button', { name, exact: true });
const rowOf = (page, turn) => page.locator('turn-changes').and(page.locator(`[data-turn-tail="${turn}"] *`));
const onDisk = (name) => readFileSync(join(dsh.workspace, name), 'utf8');
const write = (name, content) => call('write', { file_path: join(dsh.workspace, name), content });
const bash = (command) => call('bash', { command, description: 'Run a command' });
const lastRequest = () => model.requests.at(-1);

const isChild = ({ messages }) => messages.some((message) => textOf(message) === 'Write the notes');
const delegate = call('subagent', { description: 'Notes', prompt: 'Write the notes' });
const countsOf = async (page, turn) => (await rowOf(page, turn).locator('[part="summary"]').innerText()).split('\n');

/** The parent and its child ask in any order, so each has a script of its own. */
function scriptBoth(ofParent, ofChild) {
  const next = (body) => {
    const step = (isChild(body) ? ofChild : ofParent).shift() ?? say('Done.');
    return typeof step === 'function' ? step() : step;
  };
  return Array(12).fill(next);
}

const FILLER = Array.from({ length: 12 }, (_, index) => `// ${index}`);
const limits = (limit, refusal) => linesOf(`const LIMIT = ${limit};`, ...FILLER, 'if (count > LIMIT)', `\t${refusal};`);

test("a turn's changes are reviewed, the agent gets the comments once, and a hunk is reverted and brought back", async () => {
  dsh.write('src/limits.js', limits(10, 'return'));
  const childStep = held();
  const page = await converse(
    'Raise the limit',
    ...scriptBoth(
      [
        call('read', { file_path: join(dsh.workspace, 'src/limits.js') }),
        calls(write('src/limits.js', limits(100, 'drop(`all`)')), bash('echo built > build.txt')),
        delegate,
        say('Raised.'),
      ],
      [childStep],
    ),
  );
  const { sessionId } = await request(0);
  await eventually(async () => assert.equal(await countsOf(page, 1), ['2 files changed', '+3', '−2']));
  const tail = page.locator('[data-turn-tail="1"]');
  await tail.getByText('Produced').waitFor();
  await eventually(async () => assert.ok(await tail.getByRole('button', { name: /^Branch/ }).isEnabled()));
  childStep.release(write('notes.md', 'Notes\n'));
  await settled(sessionId, 2);
  await eventually(async () => assert.equal(await countsOf(page, 1), ['3 files changed', '+4', '−2']));
  assert.is(await rowOf(page, 2).count(), 0);

  await composerOf(page).fill('Half a thought');
  await button(tail, 'Review changes').click();
  const panel = await new ChangePanel(page).ready();
  await panel.file('build.txt').getByText('built').waitFor();
  await panel.file('notes.md').getByText('Notes', { exact: true }).waitFor();
  await panel.commentOn('src/limits.js', 1, 'Make it 50');
  await panel.commentOn('src/limits.js', 15, 'Why all?');

  const running = held();
  script(
    running,
    bash(`sed -i 's/= 100/= 50/' src/limits.js`),
    say('- limits.js:1 is now 50.\n- Line 15: it is safest.'),
  );
  await dsh.prompt(sessionId, 'Think it over');
  await request(0);
  const sendButton = panel.root.getByRole('button', { name: /^Send feedback/ });
  await page.route('**/feedback/send', (route) => route.abort(), { times: 1 });
  await sendButton.click();
  await panel.root.getByText('Your feedback is kept.').waitFor();
  await sendButton.dblclick();
  await panel.root.getByText('Your feedback was sent.').waitFor();
  assert.is(model.requests.length, 1);
  running.release(say('Thought.'));
  assert.equal(await received(1), [
    [
      '# Feedback on your changes',
      '## `src/limits.js`, line 1\n\n> const LIMIT = 100;\n\nMake it 50',
      '## `src/limits.js`, line 15\n\n```\n\tdrop(`all`);\n```\n\nWhy all?',
    ].join('\n\n'),
  ]);
  await settled(sessionId, 4);
  await page.keyboard.press('Escape');
  await panel.root.waitFor({ state: 'detached' });
  await page.getByRole('group', { name: 'Feedback on the changes' }).getByText('Why all?').waitFor();
  assert.equal([await composerOf(page).inputValue(), model.requests.length], ['Half a thought', 3]);

  await button(page, 'Changes').click();
  await panel.ready();
  await eventually(async () =>
    assert.equal(await panel.outcomes(), { 'Make it 50': 'Changed', 'Why all?': 'Unchanged' }),
  );
  await panel.card('Make it 50').getByText('is now 50').waitFor();
  await panel.card('Why all?').getByText('it is safest').waitFor();

  async function toldNext(turn) {
    script();
    await dsh.prompt(sessionId, 'Go on');
    await settled(sessionId, turn);
    return (await received(0)).join('\n');
  }
  await panel
    .file('src/limits.js')
    .getByRole('button', { name: /^Revert hunk/ })
    .last()
    .click();
  await eventually(() => assert.is(onDisk('src/limits.js'), limits(50, 'return')));
  await panel.root.getByText('Reverted in src/limits.js.').waitFor();
  assert.match(await toldNext(5), /revert[^]*src\/limits\.js/i);
  await panel.button('Undo revert').first().click();
  await eventually(() => assert.is(onDisk('src/limits.js'), limits(50, 'drop(`all`)')));
  await panel.root.getByText('was undone').waitFor();
  assert.match(await toldNext(6), /undid[^]*src\/limits\.js/i);

  await panel.commentOn('build.txt', 1, 'Do not commit this');
  await kit('settings', { changeReview: false });
  await panel.root.waitFor({ state: 'detached' });
  await page.getByText('Your feedback on the changes was not sent.').waitFor();
  const controls = page.getByRole('button', { name: /^(?:Changes|Review changes|Comment on this reply|Open)$/ });
  await eventually(async () => assert.is(await controls.count(), 0));
  await kit('settings', { changeReview: true });
  await button(page, 'Open').click();
  await panel.card('Do not commit this').waitFor();
  await panel.button('Close').click();
  await composerOf(page).fill('');
});

test('a turn that fails or is stopped has its row beside Retry, and one request brings all of a session’s rows', async () => {
  const page = await converse('Start', write('failed.txt', 'a\n'), fail(), bash('echo b > stopped.txt'), held());
  const { sessionId } = await request(0);
  await settled(sessionId, 1);
  await send(page, 'Again');
  await request(3);
  await dsh.api('session.cancel', { sessionId });
  const summaries = page.locator('turn-changes').getByText('1 file changed');
  await eventually(async () => assert.equal([await summaries.count(), await button(page, 'Retry').count()], [2, 2]));

  await dsh.api('session.rename', { sessionId, title: 'Cut short' });
  await startNewSession(page);
  const reads = [];
  const record = (sent) => sent.url().includes(`/change-review?sessionId=${sessionId}`) && reads.push(sent);
  page.on('request', record);
  await openSession(page, 'Cut short');
  await summaries.nth(1).waitFor();
  page.off('request', record);
  assert.is(reads.length, 1);
  await button(page, 'Review changes').last().click();
  const panel = await new ChangePanel(page).ready();
  await panel.file('stopped.txt').waitFor();
  assert.is(await panel.file('failed.txt').count(), 0);
  await panel.button('Close').click();

  const running = held();
  script(running);
  await send(page, 'Go on');
  await request(0);
  await page.locator('[data-chat-flow-key]').getByText('Go on').waitFor();
  assert.is(await summaries.count(), 2);
  running.release(say('Went on.'));
  await page.getByText('Went on.').waitFor();
  assert.is(await summaries.count(), 2);
});

const REPLY = 'There are two ways.\n\n1. **A fixed window** is simplest.\n2. A token bucket is smoother.';
const ON_REPLY = '# Feedback on your reply\n\n## Line 3\n\n> fixed window\n\nIt allows bursts';
const ON_EARLIER_REPLY = ON_REPLY.replace(
  '\n\n',
  `\n\nThis is about an earlier reply, which begins ${JSON.stringify(REPLY)}.\n\n`,
);

async function openReply(page, index = 0) {
  await button(page, 'Comment on this reply').nth(index).click();
  return new Panel(page, 'reply-review-panel').ready();
}

test('with checkpoints off a reply takes comments, which come back if withdrawn, and show as a card', async () => {
  await kit('settings', { checkpoints: false });
  const page = await converse('How do we limit requests?', say(REPLY));
  const { sessionId } = await request(0);
  await settled(sessionId, 1);
  await composerOf(page).fill('Half a thought');
  const first = await openReply(page);
  await first.comment('fixed window', 'It allows bursts');
  await page.keyboard.press('Escape');
  await first.root.waitFor({ state: 'detached' });
  await page.getByTitle('Unsent feedback').and(page.locator(':focus')).waitFor();
  await eventually(async () =>
    assert.equal([await button(page, 'Changes').count(), await composerOf(page).inputValue()], [0, 'Half a thought']),
  );

  const running = held();
  script(running, say('Line 3: agreed, I will use the bucket.'));
  await dsh.prompt(sessionId, 'Think it over');
  await request(0);
  await button(page.locator('feedback-draft-notice'), 'Open').click();
  const panel = await new Panel(page, 'reply-review-panel').ready();
  await panel.button('Send feedback').click();
  await panel.earlierCards.waitFor();
  await panel.button('Close').click();
  await page.getByRole('button', { name: /Remove queued|Delete queued/i }).click();
  await button(page.locator('feedback-draft-notice'), 'Open').click();
  await panel.cards.waitFor();
  await eventually(async () => assert.is(await panel.earlierCards.count(), 0));
  await panel.button('Send feedback').click();
  await panel.earlierCards.waitFor();
  running.release(say('Thought.'));
  assert.equal(await received(1), [ON_EARLIER_REPLY]);
  await panel.earlierCards.getByText('agreed, I will use the bucket').waitFor();
  await panel.button('Close').click();
  await settled(sessionId, 3);

  const card = page.getByRole('group', { name: 'Feedback on a reply' });
  const raw = page.locator('[data-chat-flow-key]').getByText('# Feedback on your reply').filter({ visible: true });
  await card.getByText('It allows bursts').waitFor();
  assert.is(await raw.count(), 0);
  await send(page, ON_EARLIER_REPLY);
  await settled(sessionId, 4);
  await eventually(async () => assert.is(await composerOf(page).inputValue(), ''));
  await page.reload();
  await card.waitFor();
  await eventually(async () => assert.equal([await card.count(), await raw.allInnerTexts()], [1, [ON_EARLIER_REPLY]]));

  const row = page.locator('[data-chat-flow-key]').filter({ has: card });
  await button(row, 'Edit message').click();
  assert.is(await page.locator('message-edit-dialog').getByRole('textbox').inputValue(), ON_EARLIER_REPLY);
  await page.keyboard.press('Escape');
  await kit('settings', { checkpoints: true });
});

test('Retry on feedback sends it again in a branch, which shows the card and its own answer', async () => {
  const page = await converse('How do we limit requests?', say(REPLY), say('Line 3: no.'), say('Line 3: yes.'));
  const { sessionId } = await request(0);
  const panel = await openReply(page);
  await panel.comment('fixed window', 'It allows bursts');
  await panel.button('Send feedback').click();
  await settled(sessionId, 2);
  await panel.button('Close').click();
  await button(page.locator('[data-turn-tail="2"]'), 'Retry').click();
  assert.equal(await received(2), [ON_REPLY]);
  assert.is.not(lastRequest().sessionId, sessionId);
  await page.getByText('Line 3: yes.').waitFor();
  await page.getByRole('group', { name: 'Feedback on a reply' }).waitFor();
  await (await openReply(page)).earlierCards.getByText('Line 3: yes.').waitFor();
  await page.keyboard.press('Escape');
});

test.run();
