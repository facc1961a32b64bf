import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { openSession } from '../support/dsh-page.js';
import { Panel } from '../support/panel.js';
import { composerOf, send, transcriptOf, useDsh } from '../support/real-dsh.js';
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

const REPLY = 'There are two ways.\n\n1. **A fixed window** is simplest.\n2. A token bucket is smoother.';
const ON_REPLY = '# Feedback on your reply\n\n## Line 3\n\n> fixed window\n\nIt allows bursts';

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
  assert.equal([await button(page, 'Changes').count(), await composerOf(page).inputValue()], [0, 'Half a thought']);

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
  assert.is(await panel.earlierCards.count(), 0);
  await panel.button('Send feedback').click();
  await panel.earlierCards.waitFor();
  running.release(say('Thought.'));
  assert.equal(await received(1), [ON_REPLY]);
  await panel.earlierCards.getByText('agreed, I will use the bucket').waitFor();
  await panel.button('Close').click();
  await settled(sessionId, 3);

  const card = page.getByRole('group', { name: 'Feedback on a reply' });
  const raw = page.locator('[data-chat-flow-key]').getByText('# Feedback on your reply').filter({ visible: true });
  await card.getByText('It allows bursts').waitFor();
  assert.is(await raw.count(), 0);
  await send(page, ON_REPLY);
  await settled(sessionId, 4);
  await page.reload();
  await card.waitFor();
  assert.equal([await card.count(), await raw.allInnerTexts()], [1, [ON_REPLY]]);

  const row = page.locator('[data-chat-flow-key]').filter({ has: card });
  await button(row, 'Edit message').click();
  assert.is(await page.locator('message-edit-dialog').getByRole('textbox').inputValue(), ON_REPLY);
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
