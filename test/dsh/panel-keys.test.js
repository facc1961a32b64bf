import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { ChangePanel } from '../support/change-panel.js';
import { assertFocusOn, assertScrollsBy } from '../support/keys.js';
import { Panel } from '../support/panel.js';
import { composerOf, useDsh } from '../support/real-dsh.js';
import { call, held, say } from '../support/scripted-model.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('real DSH: the panels by keyboard', { timeout: 120_000 });
const { dsh, converse, request, received } = await useDsh(test, { sharesTab: true });

const STEPS = Array.from({ length: 80 }, (_, index) => `Step ${index} moves table ${index}.`).join('\n\n');
const PLAN = `# Release\n\n${STEPS}\n`;
const propose = (plan) => call('exit_plan_mode', { plan });

test('a plan scrolls, takes a note, resumes a comment, and hands focus back to the composer', async () => {
  const secondRound = held();
  const page = await converse('/plan the release', propose(PLAN), secondRound, say('Starting.'));
  const { keyboard } = page;
  const panel = await new Panel(page).ready();
  await assertScrollsBy(panel, ['PageDown', 'Space']);

  await keyboard.type('gNot yet');
  await keyboard.press('Escape');
  await keyboard.type('jc');
  await assertFocusOn(panel.field('Comment'));
  await keyboard.type('half of a ');
  await eventually(async () => {
    const { sessionId } = await request(0);
    assert.match(JSON.stringify(await dsh.kit(`drafts?sessionId=${sessionId}`)), 'half of a ');
  });
  await page.reload();
  await assertFocusOn(panel.field('Comment'));
  await keyboard.type('quick fix');
  await keyboard.press('Escape');
  await keyboard.press('Control+Enter');
  const [result] = await received(1);
  const { comments, note } = JSON.parse(result.slice(result.indexOf('{')));
  assert.equal([comments.map((comment) => comment.note), note], [['half of a quick fix'], 'Not yet']);

  await assertFocusOn(composerOf(page));
  await keyboard.type('One more');
  secondRound.release(propose(PLAN.replace('table 3.', 'index 3.')));
  await assertFocusOn(panel.root.locator('.scroller'));
  await keyboard.type(' jd fv thing');
  await keyboard.press('Control+Enter');
  assert.equal(
    [
      await panel.cards.count(),
      await panel.changes.count(),
      await panel.root.getAttribute('expanded'),
      await panel.field('Overall note').inputValue(),
    ],
    [0, 0, null, ''],
  );

  await assertScrollsBy(await panel.ready(), ['PageDown']);
  await keyboard.press('n');
  await panel.root.getByText('1 of 1').waitFor();
  // A new round's buttons take no press for a moment, and only a click waits for that.
  await panel.root.getByRole('button', { name: 'Approve', exact: true, disabled: false }).press('Enter');
  assert.match((await received(2))[0], 'Plan approved');
  await assertFocusOn(composerOf(page));
  assert.is(await composerOf(page).inputValue(), 'One more');
});

test('a reply and a change scroll at once, leave the note on Escape, and resume a comment', async () => {
  const write = call('write', { file_path: join(dsh.workspace, 'steps.txt'), content: STEPS });
  const page = await converse('Write the steps', write, say(PLAN));
  const { keyboard } = page;
  const panels = [
    ['Review changes', new ChangePanel(page)],
    ['Comment on this reply', new Panel(page, 'reply-review-panel')],
  ];
  for (const [name, panel] of panels) {
    const opener = page.locator('[data-turn-tail="1"]').getByRole('button', { name, exact: true });
    const field = (label) => panel.root.getByRole('textbox', { name: label, exact: true });
    await opener.press('Enter');
    await panel.ready();
    await assertScrollsBy(panel, ['PageDown', 'Space']);

    await keyboard.type('gFine');
    await keyboard.press('Escape');
    await assertFocusOn(panel.root.locator('.scroller'));
    await keyboard.type('jc');
    await assertFocusOn(field('Comment'));
    await keyboard.type('half of a ');
    await panel.root.getByRole('button', { name: 'Close', exact: true }).press('Enter');
    await assertFocusOn(opener);

    await keyboard.press('Enter');
    await assertFocusOn(field('Comment'));
    await keyboard.type('quick fix');
    assert.equal(
      [await field('Comment').inputValue(), await field('Overall note').inputValue()],
      ['half of a quick fix', 'Fine'],
    );
    await keyboard.press('Escape');
    await panel.root.getByRole('button', { name: 'Close', exact: true }).press('Enter');
    await panel.root.waitFor({ state: 'detached' });
  }
});

test.run();
