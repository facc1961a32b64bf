import * as assert from 'uvu/assert';
import { assertAccessible } from '../support/browser.js';
import { usePages } from '../support/page.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('panel: only what the person meant');
const pages = usePages(test);
const markdown = '# Plan\n\nWait 5 seconds.\n\nDeploy on Friday.';

const buttonsOf = async (panel) =>
  (await panel.root.locator('.decisions button').allInnerTexts()).map((text) => text.trim());
const labelsSent = async (panel) => (await panel.decisions()).map(({ decision }) => decision);

/** Answers each decision with the next round at once. The page's clock stands still from here on. */
async function answerAtOnce(panel) {
  await panel.root.evaluate((element) => {
    const now = performance.now();
    performance.now = () => now;
    element.addEventListener('plan-decision', (event) => {
      event.waitUntil(Promise.resolve());
      element.markdown += '\n\nAnother step.';
    });
  });
  return async () => {
    await panel.document.getByText('Another step.').waitFor();
    await panel.ready();
  };
}

test('labels of unknown meaning are the buttons, as equals, and no shortcut picks one', async () => {
  const panel = await pages.panel({ markdown, question: { id: 'q', labels: ['Abandon', 'Build it'] } });
  assert.equal(await buttonsOf(panel), ['Abandon', 'Build it']);
  await panel.document.click();
  await panel.page.keyboard.press('Control+Enter');
  await panel.root.getByText('no shortcut picks one').waitFor();
  await panel.field('Overall note').fill('Mind the date');
  await panel.page.keyboard.press('Control+Enter');
  assert.equal(await buttonsOf(panel), ['Send feedback only', 'Abandon', 'Build it']);
  assert.is(await panel.root.locator('.decisions .primary').count(), 0);
  await assertAccessible(panel.page);
  await panel.decide('Build it');
  assert.equal(await panel.decisions(), [{ decision: 'Build it', comments: [], note: 'Mind the date' }]);
});

test('Ctrl+Enter in an empty or blank note box sends nothing', async () => {
  const panel = await pages.panel({ markdown });
  for (const note of ['', ' \n']) {
    await panel.field('Overall note').fill(note);
    await panel.page.keyboard.press('Control+Enter');
    await panel.root.getByText('Add a comment or an overall note first').waitFor();
  }
  await panel.field('Overall note').fill('Now words');
  await panel.page.keyboard.press('Control+Enter');
  await eventually(async () => assert.equal(await labelsSent(panel), ['Revise plan']));
});

test('a second Ctrl+Enter does not accept the next round', async () => {
  const panel = await pages.panel({ markdown });
  const nextRound = await answerAtOnce(panel);
  await panel.comment('Friday', 'Monday');
  await panel.page.keyboard.press('Control+Enter');
  await nextRound();
  await panel.page.keyboard.press('Control+Enter');
  await panel.root.getByText('came right after the last one').waitFor();
  assert.equal(await labelsSent(panel), ['Revise plan']);
});

test('once the person has turned to the next round, Ctrl+Enter accepts it', async () => {
  const panel = await pages.panel({ markdown });
  await panel.comment('Friday', 'Monday');
  await panel.page.keyboard.press('Control+Enter');
  await eventually(async () => assert.equal(await labelsSent(panel), ['Revise plan']));
  await panel.show(markdown.replace('Friday', 'Monday'));
  await panel.button('Accept plan').click({ trial: true });
  await panel.document.click();
  await panel.page.keyboard.press('Control+Enter');
  await eventually(async () => assert.equal(await labelsSent(panel), ['Revise plan', 'Accept plan']));
});

test('a second click, a double click or a held Enter does not answer the next plan', async () => {
  const panel = await pages.panel({ markdown });
  const nextRound = await answerAtOnce(panel);
  const { mouse, keyboard } = panel.page;
  await panel.button('Accept plan').click();
  await nextRound();
  for (const clickCount of [1, 2]) {
    await mouse.down({ clickCount });
    await mouse.up({ clickCount });
  }
  await keyboard.down('Enter');
  await keyboard.down('Enter');
  await panel.ready();
  assert.equal(await labelsSent(panel), ['Accept plan']);
});

test('a press does not answer a plan that arrives while the answer is being prepared', async () => {
  const panel = await pages.panel({ markdown, sessionId: 'swapped' });
  const held = new Promise((resolve) => void panel.page.route('**/plans/decision', resolve, { times: 1 }));
  await panel.button('Accept plan').click();
  const route = await held;
  await panel.show(`${markdown}\n\nDrop the backups.`);
  await Promise.all([panel.page.waitForResponse('**/plans/outcome'), route.continue()]);
  assert.equal(await panel.decisions(), []);
});

for (const how of ['Save comment', 'Control+Enter', 'Escape']) {
  test(`a comment that is emptied is withdrawn, and Undo brings its words back: ${how}`, async () => {
    const panel = await pages.panel({ markdown });
    await panel.comment('Friday', 'old words');
    await panel.button('Edit comment').click();
    await panel.field('Comment').fill(' ');
    await (how === 'Save comment' ? panel.button(how).click() : panel.page.keyboard.press(how));
    await panel.root.getByText('Comment removed.').waitFor();
    assert.is(await panel.cards.count(), 0);
    if (how === 'Control+Enter') await panel.page.keyboard.press(how);
    await panel.button('Undo').click();
    assert.is((await panel.decide('Revise plan')).comments[0].note, 'old words');
    assert.equal(await labelsSent(panel), ['Revise plan']);
  });
}

test('an emptied comment is not sent from its open editor, and Cancel keeps its words', async () => {
  const panel = await pages.panel({ markdown });
  await panel.comment('Wait', 'kept');
  await panel.comment('Friday', 'withdrawn');
  await panel.button('Edit comment').first().click();
  await panel.field('Comment').fill('');
  await panel.button('Cancel').click();
  await panel.button('Edit comment').last().click();
  await panel.field('Comment').fill('');
  assert.equal(
    (await panel.decide('Revise plan')).comments.map(({ note }) => note),
    ['kept'],
  );
});

test('a replacement that changes nothing is never dropped in silence, nor sent', async () => {
  const panel = await pages.panel({ markdown });
  const refusal = panel.root.getByRole('alert').getByText('the same as the passage');
  await panel.select('5 seconds');
  await panel.button('Suggest replacement').click();
  await panel.button('Save comment').click();
  await refusal.waitFor();
  await assertAccessible(panel.page);
  await panel.field('Replacement').fill('15 seconds');
  await refusal.waitFor({ state: 'detached' });
  await panel.button('Save comment').click();

  await panel.button('Edit comment').click();
  await panel.field('Replacement').fill('5 seconds');
  await panel.page.keyboard.press('Control+Enter');
  await refusal.waitFor();
  await panel.page.keyboard.press('Escape');
  await panel.root.getByText('so it was not kept').waitFor();
  assert.is(await panel.cards.count(), 0);
});

test.run();
