import * as assert from 'uvu/assert';
import { assertAccessible } from '../support/browser.js';
import { mountChanges } from '../support/change-panel.js';
import { pressKeys } from '../support/keys.js';
import { usePages } from '../support/page.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('acceptance criteria beside given changes');
const pages = usePages(test);

const FILES = [{ path: 'a.js', before: 'one();\n', after: 'two();\n' }];
const MET = { id: 'a', text: 'It calls two', claim: { isMet: true, evidence: '<b>a.js:1</b>', turn: 2 } };
const UNMET = { id: 'b', text: 'It is tested', claim: { isMet: false, evidence: 'No test yet', turn: 1 } };
const SILENT = { id: 'c', text: 'It is documented' };
const CRITERIA = [MET, UNMET, SILENT];

const set = (panel, values) => panel.root.evaluate((element, given) => void Object.assign(element, given), values);

/** Keeps what the panel sends in `window.sent`, and its ticks in `window.ticks`. A tick fails with `window.refusal`. */
async function mount(page, properties) {
  const panel = await mountChanges(page, { files: FILES, criteria: CRITERIA, ...properties });
  await panel.root.evaluate((element) => {
    Object.assign(window, { sent: [], ticks: [] });
    element.addEventListener('feedback-send', (event) => {
      window.sent.push(event.detail.message);
      event.waitUntil(Promise.resolve());
    });
    element.addEventListener('criterion-tick', (event) => {
      window.ticks.push([event.detail.criterion.id, event.detail.isTicked]);
      if (window.refusal) event.waitUntil(Promise.reject(new Error(window.refusal)));
    });
  });
  return panel;
}

async function open(width, properties) {
  const page = await pages.open();
  await page.setViewportSize({ width, height: 800 });
  await page.addStyleTag({ content: 'main { max-width: none !important; width: auto !important }' });
  return { page, panel: await mount(page, properties) };
}

test("a claim is the agent's and ticks nothing, and only a tick that was saved stays", async () => {
  const { page, panel } = await open(1300, { scope: 2 });
  assert.match(await panel.criterion(MET.text).innerText(), /The agent says: met\s+<b>a\.js:1<\/b>\s+Add to feedback$/);
  assert.match(await panel.criterion(UNMET.text).innerText(), /not met\s+No test yet\s+Said in turn 1, before/);
  assert.match(await panel.criterion(SILENT.text).innerText(), 'has not reported');
  assert.is(await panel.criteria.getByRole('checkbox', { checked: true }).count(), 0);
  const [list, file] = [await panel.criteria.boundingBox(), await panel.file('a.js').boundingBox()];
  assert.ok(list.x >= file.x + file.width, 'it stands beside the diff');
  await assertAccessible(page);

  await panel.tickOf(MET.text).check();
  await panel.criteria.getByText('1 of 3 ticked').waitFor();
  assert.is(await panel.criterion(MET.text).getByRole('button').count(), 0);
  await page.evaluate(() => (window.refusal = 'The disk is full.'));
  await panel.tickOf(UNMET.text).click();
  await panel.criteria.getByRole('alert').getByText('The disk is full.').waitFor();
  await set(panel, { criteria: structuredClone(CRITERIA) });
  assert.equal([await panel.tickOf(MET.text).isChecked(), await panel.tickOf(UNMET.text).isChecked()], [true, false]);
  assert.equal(await page.evaluate(() => window.ticks), [
    ['a', true],
    ['b', true],
  ]);

  await set(panel, { criteria: [{ ...MET, isTicked: true, carriedOver: 'tick' }] });
  await panel.criterion(MET.text).getByText('Ticked for an earlier request.').waitFor();
  await set(panel, { criteria: [] });
  await panel.criteria.waitFor({ state: 'detached' });
  await set(panel, { criteria: [{ id: 'a' }] });
  await panel.root.getByText('The acceptance criteria could not be read.').waitFor();
});

test('a criterion joins the draft once, is edited, deleted and kept, and can be sent round after round', async () => {
  const { page, panel: first } = await open(1300);
  await first.feedbackOn(SILENT.text).click();
  await first.feedbackOn(UNMET.text).dblclick();
  await first.button('Send feedback (2)').waitFor();
  await first.feedbackOn(UNMET.text).click();
  await first.write('Add a test');
  await first
    .card(SILENT.text)
    .getByRole('button', { name: /^Delete/ })
    .click();
  await first.criterion(SILENT.text).getByText('Add to feedback').waitFor();
  await first.feedbackOn(MET.text).click();
  await first.commentOn('a.js', 1, 'Why two?');

  const panel = await mount(page);
  await panel.criterion(UNMET.text).getByText('In your feedback').waitFor();
  await set(panel, { criteria: [{ ...MET, text: 'It calls three' }, UNMET] });
  await panel.card(MET.text).getByText('since reworded or removed').waitFor();
  await panel.criterion('It calls three').getByText('Add to feedback').waitFor();
  await assertAccessible(page);
  await panel.send();
  assert.equal((await page.evaluate(() => window.sent))[0].split('\n\n## '), [
    '# Feedback on your changes',
    'Acceptance criterion\n\n> It calls two\n\nThis is not met yet. Please meet it.',
    'Acceptance criterion\n\n> It is tested\n\nAdd a test',
    '`a.js`, line 1\n\n> two();\n\nWhy two?',
  ]);

  const outcome = async (words) => (await panel.outcomes())[words];
  assert.is(await outcome('Add a test'), 'Waiting');
  await set(panel, { answer: 'No.' });
  await eventually(async () => assert.is(await outcome('Add a test'), 'Unchanged'));
  await panel.feedbackOn(UNMET.text).click();
  await panel.card('Add a test').getByRole('button', { name: 'Send again' }).waitFor({ state: 'detached' });
  await panel.feedbackOn(UNMET.text).click();
  await panel.write('Really');
  await panel.send();
  await set(panel, { files: [...FILES, { path: 'a.test.js', after: 'test();\n' }] });
  await eventually(async () =>
    assert.equal([await outcome('Add a test'), await outcome('Really')], [undefined, 'Changed']),
  );
  await panel.tickOf(UNMET.text).check();
  await panel.card('Really').waitFor({ state: 'detached' });
});

test('at 360 px the criteria are one line above the files, and the keyboard does it all', async () => {
  const long = { id: 'd', text: 'x'.repeat(400), claim: { isMet: false, evidence: 'y'.repeat(400) } };
  const { page, panel } = await open(360, { criteria: [UNMET, long], takesFocus: true });
  await panel.criteria.getByRole('button', { name: /0 of 2 ticked 2 reported not met/, expanded: false }).waitFor();
  await pressKeys(page, ['a', 'Tab', 'Tab', 'Enter']);
  await panel.criterion(UNMET.text).getByText('In your feedback').waitFor();
  const [list, card] = [await panel.criteria.boundingBox(), await panel.card(UNMET.text).boundingBox()];
  assert.ok(list.y + list.height <= card.y && list.x + list.width <= 360);
  await assertAccessible(page);
  await page.keyboard.press('Enter');
  await panel.write('From the keys');
  await panel.criteria.getByRole('button', { expanded: false }).waitFor();
  await page.keyboard.press('Control+Enter');
  await eventually(async () => assert.match((await page.evaluate(() => window.sent))[0], /tested\n\nFrom the keys$/));
});

test.run();
