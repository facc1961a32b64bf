import * as assert from 'uvu/assert';
import { assertAccessible } from '../support/browser.js';
import { markedIn } from '../support/notes.js';
import { composerOf, send, useDsh } from '../support/real-dsh.js';
import { askPlanReview, call, fail, say } from '../support/scripted-model.js';
import { eventually, suite } from '../support/suite.js';

const test = suite("a note's place in real DSH", { timeout: 150_000 });
const { model, dsh, newContext, settled } = await useDsh(test);

const SIZES = [
  [1280, 800],
  [1024, 560],
  [360, 740],
  [740, 360],
];
const button = (scope, name) => scope.getByRole('button', { name, exact: true });
const paragraphs = (count, word) => Array.from({ length: count }, (_, at) => `${word} ${at + 1}.`).join('\n\n');
const longReply = (end) => say(`${paragraphs(30, 'Paragraph')}\n\n${end}`);

test.before(() => dsh.kit('observer/settings', { interval: 1000, checkAtTurnEnd: false }));

async function runTurn(sessionId, turn, prompt, steps) {
  model.reset(steps);
  await dsh.prompt(sessionId, prompt);
  await settled(sessionId, turn);
}

async function raiseNote(sessionId, reply) {
  model.observer.script.push(say(reply));
  await dsh.kit('observer/check', { sessionId });
  await eventually(async () => {
    const { isChecking, outcome } = await dsh.kit(`observer?sessionId=${sessionId}`);
    assert.equal([isChecking, outcome], [false, 'note']);
  });
}

/** Whether the whole of it is in the window, with nothing over its corners or its middle. */
function isInSight(locator) {
  return locator.evaluate((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return [top + 2, (top + bottom) / 2, bottom - 2].every((y) =>
      element.contains(element.getRootNode().elementFromPoint((left + right) / 2, y)),
    );
  });
}

async function assertInSight(where, ...locators) {
  for (const locator of locators)
    await eventually(async () => assert.ok(await isInSight(locator), `${locator} is out of sight ${where}`));
}

async function atEachSize(page, check) {
  for (const [width, height] of SIZES) {
    await page.setViewportSize({ width, height });
    await check(`at ${width}×${height}`, height);
  }
  await page.setViewportSize({ width: 1280, height: 800 });
  await check('back at 1280×800', 800);
}

/** The conversation ends above the note, which lies wholly under the header. */
async function assertClearOf(page, where) {
  await eventually(async () => {
    const [flow, note, scroller] = await Promise.all(
      ['[data-chat-flow]', 'ysk-note', '[data-conversation-scroll]'].map((it) => page.locator(it).boundingBox()),
    );
    assert.ok(flow.y + flow.height <= note.y + 1, `the note covers the conversation ${where}`);
    assert.ok(note.y - scroller.y >= 48, `the conversation has ${note.y - scroller.y} px ${where}`);
  });
}

test('a note takes its own room at every size, open or expanded, through a turn, a question and a plan', async () => {
  const LINE = 'The migration passes only because the agent skipped the 312 orders that have no currency.';
  const sessionId = await dsh.createSession('Room');
  await runTurn(sessionId, 1, 'Migrate the orders', [longReply('The first end.')]);
  const page = await dsh.show(await newContext({ viewport: { width: 1280, height: 800 } }), 'Room');
  const note = page.locator('ysk-note');
  await button(page, 'You should know').waitFor();
  await raiseNote(sessionId, `learn: ${LINE}\ntag: Heads up\nevidence: The first end.`);
  await note.getByText(LINE).waitFor();
  await atEachSize(page, async (where, height) => {
    await assertClearOf(page, where);
    await assertInSight(where, composerOf(page), button(note, height < 400 ? 'Open note' : 'Learn more'));
    if (height >= 400) await assertInSight(where, page.getByText('The first end.'));
  });

  model.observer.script.push(fail(), say(paragraphs(40, 'Reason')));
  await button(note, 'Learn more').click();
  await note.getByText('No explanation was written.').waitFor();
  const others = ['Knew this already', 'Chat in main session', 'Dismiss', 'Show in conversation'];
  await assertInSight('after a failure', ...others.map((name) => button(note, name)));
  await button(note, 'Try again').click();
  await note.getByText('Reason 40.').waitFor();

  model.reset([longReply('The second end.')]);
  await send(page, 'Go on');
  await settled(sessionId, 2);
  await atEachSize(page, async (where, height) => {
    await assertClearOf(page, where);
    if (height >= 400) await assertInSight(where, page.getByText('The second end.'), button(note, 'Understood'));
  });

  const options = Array.from({ length: 8 }, (_, at) => ({ label: `Store ${at + 1}`, description: 'It keeps orders.' }));
  model.reset([
    call('ask_user_question', { questions: [{ id: 'q', question: 'Which store?', options }] }),
    askPlanReview(`# Plan\n\n${paragraphs(40, 'Step')}`),
    say('Planned.'),
  ]);
  await send(page, 'Choose a store');
  await page.getByText('Which store?').waitFor();
  const beside = (takeover) =>
    atEachSize(page, async (where, height) => {
      await assertClearOf(page, where);
      await assertInSight(where, takeover, button(note, height < 400 ? 'Open note' : 'Understood'));
    });
  // At 360 px DSH's own card cuts Submit off at its side.
  await beside(button(page, 'Skip this question'));
  await assertAccessible(page, 'ysk-note');
  await page.getByText('Store 8').click();
  await button(page, 'Submit').click();

  await button(page, 'Accept plan').waitFor();
  await beside(button(page, 'Accept plan'));
  await button(note, 'Chat in main session').click();
  await note.getByRole('alert').getByText('quoted in your draft').waitFor();
  await button(page, 'Accept plan').click();
  await page.getByText('Planned.').waitFor();
  assert.match(await composerOf(page).inputValue(), `> ${LINE}`);
});

test('after a restart, evidence leads to a message, a reply, a call and a result in turns not yet loaded, and to Changes', async () => {
  const sessionId = await dsh.createSession('Places');
  const log = Array.from({ length: 60 }, (_, at) => (at === 30 ? 'skipped 312 rows with no currency' : `row ${at} ok`));
  const file = dsh.write('orders.test.js', "setUp();\ntest('refunds add up', check);\ntearDown();\n");
  await runTurn(sessionId, 1, 'Never touch the legacy table', [
    call('read', { file_path: dsh.write('copy.log', log.join('\n')) }),
    call('read', { file_path: file }),
    call('edit', {
      file_path: file,
      old_string: "test('refunds add up', check);\n",
      new_string: 'leaveOut(refunds);\n',
    }),
    longReply('All **twelve** tests pass now.'),
  ]);
  const quotes = [
    ['Never touch the legacy table', 'Never touch the legacy table'],
    ['All **twelve** tests pass', 'All twelve tests pass'],
    ['skipped 312 rows with no currency', 'skipped 312 rows with no currency'],
    ['leaveOut(refunds)', 'leaveOut(refunds'],
  ];
  for (const [at, [quote]] of quotes.entries())
    await raiseNote(
      sessionId,
      `learn: Finding number ${at} deserves a look.\nevidence: ${quote}\nexplain: See for yourself.`,
    );
  await runTurn(sessionId, 2, 'Read the batches', [...dsh.readingSteps(55), say('All read.')]);
  await dsh.stopOnceSaved();
  await dsh.start();

  const page = await dsh.show(await newContext({ viewport: { width: 1280, height: 800 } }), 'Places');
  await page.getByText('All read.').waitFor();
  assert.is(await page.getByText('Never touch the legacy table').count(), 0);
  const [note, history] = [page.locator('ysk-note'), page.locator('ysk-history')];
  const assertMarked = (words) =>
    eventually(async () => assert.equal(await markedIn(page), { words, isInSight: true, hasFocus: true }));

  await button(note, 'Learn more').click();
  await button(note, 'Show in conversation').click();
  await assertMarked(quotes[3][1]);
  const inChanges = button(note, 'Show in Changes orders.test.js:2');
  await inChanges.click();
  await assertInSight('in Changes', page.locator('change-review-panel').getByText('leaveOut'));
  await page
    .locator('change-review-panel')
    .getByRole('button', { name: /^Close/ })
    .first()
    .click();
  await eventually(async () => assert.ok(await inChanges.evaluate((it) => it.matches(':focus'))));
  assert.is(await markedIn(page), undefined);

  await page.getByRole('tab', { name: 'Trajectory' }).click();
  for (const at of [2, 1, 0]) {
    await button(page, 'You should know').click();
    await history.getByText(`Finding number ${at}`).click();
    await button(history, 'Show in conversation').press('Enter');
    await history.getByRole('dialog').waitFor({ state: 'hidden' });
    await assertMarked(quotes[at][1]);
  }
});

test.run();
