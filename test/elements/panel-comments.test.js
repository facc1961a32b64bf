import * as assert from 'uvu/assert';
import { exceptIn } from '../support/browser.js';
import { mountPanel, usePages } from '../support/page.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('panel: comments and decisions');
const pages = usePages(test);
const PLAN =
  '# Plan\n\nMigrate the **user** table.\n\n- Back up\n- Deploy\n\n| Step | Owner |\n|---|---|\n| Test | Ops |\n';

test('a comment carries its quote and lines, and its highlight leaves the DOM alone', async () => {
  const panel = await pages.panel({ markdown: PLAN });
  const before = await panel.document.innerHTML();
  await panel.comment('the user table.', 'Which one?');
  await panel.comment('up\nDeploy', 'Swap these');
  assert.equal(await panel.highlighted(), ['the user table.', 'up\nDeploy']);
  assert.is(await panel.document.innerHTML(), before);
  await panel.field('Overall note').fill('Nearly there');
  assert.equal(await panel.decide('Revise plan'), {
    decision: 'Revise plan',
    comments: [
      { quote: 'the user table.', note: 'Which one?', kind: 'comment', lines: [3, 3] },
      { quote: 'up\nDeploy', note: 'Swap these', kind: 'comment', lines: [5, 6] },
    ],
    note: 'Nearly there',
  });
});

test('a replacement is pre-filled, and deletions and questions say what they are', async () => {
  const panel = await pages.panel({ markdown: PLAN });
  await panel.select('Migrate');
  await panel.button('Suggest replacement').click();
  assert.is(await panel.field('Replacement').inputValue(), 'Migrate');
  await panel.field('Replacement').fill('Copy');
  await panel.document.getByText('Deploy').hover();
  await panel.button('Pick this block').click();
  await panel.button('Delete this').click();
  await panel.document.getByText('Ops').hover();
  await panel.button('Pick this block').click();
  await panel.button('Ask a question').click();
  await panel.field('Question').fill('Why Ops?');
  assert.equal((await panel.decide('Revise plan')).comments, [
    { quote: 'Migrate', note: 'Replace this passage with:\nCopy', kind: 'replace', lines: [3, 3] },
    { quote: 'Deploy', note: 'Delete this passage.', kind: 'delete', lines: [6, 6] },
    { quote: 'Test\tOps', note: 'Answer this question about the passage: Why Ops?', kind: 'question', lines: [10, 10] },
  ]);
});

test('a replacement keeps links and code, an emptied one deletes, and an empty comment never leads to Accept', async () => {
  const panel = await pages.panel({ markdown: '`make clean` per [the runbook](/rb)\n\nThen wait.' });
  const { keyboard } = panel.page;
  await panel.startComment('wait', '');
  await keyboard.press('Control+Enter');
  await keyboard.press('Control+Enter');
  await panel.select('make clean per the runbook');
  await panel.button('Suggest replacement').click();
  assert.is(await panel.field('Replacement').inputValue(), '`make clean` per [the runbook](/rb)');
  await panel.field('Replacement').fill('');
  await keyboard.press('Control+Enter');
  await panel.decide('Revise plan');
  assert.equal(
    (await panel.decisions()).map(({ comments }) => comments.map(({ note }) => note)),
    [['Delete this passage.']],
  );
});

test('a drag may begin in the margin', async () => {
  const panel = await pages.panel({ markdown: 'First paragraph.\n\nSecond.' });
  const [first, second] = [
    await panel.document.getByText('First').boundingBox(),
    await panel.document.getByText('Second').boundingBox(),
  ];
  const { mouse } = panel.page;
  await mouse.move(first.x - 4, first.y + 8);
  await mouse.down();
  await mouse.move(second.x + 200, second.y + 12, { steps: 12 });
  await mouse.up();
  await eventually(async () => assert.equal(await panel.highlighted('picked'), ['First paragraph.Second.']));
});

test('a comment can be edited, located, deleted and brought back', async () => {
  const panel = await pages.panel({ markdown: `First line.\n\n${'Filler.\n\n'.repeat(80)}Last line.` });
  await panel.comment('First', 'one');
  await panel.button('Edit comment').click();
  await panel.field('Comment').fill('two');
  await panel.button('Save comment').click();
  await panel.document.getByText('Last line.').scrollIntoViewIfNeeded();
  await panel.button('First').click();
  await eventually(async () => assert.ok((await panel.document.getByText('First line.').boundingBox()).y > 0));
  assert.equal(await panel.highlighted('active'), ['First']);
  await panel.button('Delete comment').click();
  assert.equal([await panel.cards.count(), await panel.highlighted()], [0, []]);
  await panel.button('Undo').click();
  assert.is((await panel.decide('Revise plan')).comments[0].note, 'two');
});

test('Revise needs feedback, and Accept refuses to drop any, even half-typed', async () => {
  const panel = await pages.panel({ markdown: PLAN });
  await panel.button('Revise plan').click();
  await panel.root.getByText('Add a comment or an overall note first').waitFor();
  await panel.startComment('Deploy', 'not on Frid');
  await panel.button('Accept plan').click();
  await panel.root.getByRole('alert').getByText('Accepting would drop your feedback').waitFor();
  assert.equal(await panel.decisions(), []);
  const { decision, comments } = await panel.decide('Accept with notes');
  assert.equal([decision, comments[0].note], ['Accept plan', 'not on Frid']);
});

test('Ctrl+Enter saves in an editor; elsewhere it revises with feedback and accepts without', async () => {
  const panel = await pages.panel({ markdown: PLAN });
  const { keyboard } = panel.page;
  await panel.startComment('Deploy', 'call it v2');
  await keyboard.down('Control');
  for (let held = 0; held < 3; held++) await keyboard.down('Enter');
  await keyboard.up('Enter');
  await keyboard.up('Control');
  assert.equal([await panel.field('Comment').count(), await panel.decisions()], [0, []]);
  await keyboard.press('Meta+Enter');
  await eventually(async () =>
    assert.equal(
      (await panel.decisions()).map(({ decision }) => decision),
      ['Revise plan'],
    ),
  );
  await panel.button('Delete comment').click();
  await keyboard.press('Control+Enter');
  await eventually(async () =>
    assert.equal((await panel.decisions())[1], { decision: 'Accept plan', comments: [], note: '' }),
  );
});

test('Escape clears a pending selection, and Close gives no answer', async () => {
  const panel = await pages.panel({ markdown: PLAN });
  await panel.select('Deploy');
  await panel.button('Add comment').waitFor();
  await panel.page.keyboard.press('Escape');
  await panel.button('Add comment').waitFor({ state: 'detached' });
  assert.equal([await panel.highlighted('picked'), await panel.page.evaluate(() => String(getSelection()))], [[], '']);
  await panel.page.evaluate(() => document.addEventListener('plan-close', () => (window.closed_ = true)));
  await panel.button('Close').click();
  assert.equal([await panel.page.evaluate(() => window.closed_), await panel.decisions()], [true, []]);
});

test('a comment on a repeated phrase stays on the copy chosen, through a reload', async () => {
  const markdown = 'Run tests. Deploy. Run tests.';
  const first = await pages.panel({ markdown });
  await first.comment('Run tests', 'Only smoke tests', { nth: 1 });
  await first.page.reload();
  const panel = await mountPanel(first.page, { markdown });
  const offsets = await panel.page.evaluate(() =>
    [...CSS.highlights.get('review-kit-comment')].map((range) => [range.startOffset, range.endOffset]),
  );
  assert.equal(offsets, [[19, 28]]);
  const [comment] = (await panel.decide('Revise plan')).comments;
  assert.is(comment.occurrence, 2);
  assert.match(comment.note, /^Only smoke tests\n\n.*occurrence 2/);
});

test('front matter and CRLF do not shift line numbers', async () => {
  const panel = await pages.panel({
    markdown: '\uFEFF---\ntitle: X\n---\n\n# Plan\n\nShip it'.replaceAll('\n', '\r\n'),
  });
  assert.equal(await panel.document.getByRole('heading').allTextContents(), ['Plan']);
  await panel.comment('Ship it', 'When?');
  assert.equal((await panel.decide('Revise plan')).comments[0].lines, [7, 7]);
});

test('a quote across Chinese bold maps to its source line', async () => {
  const panel = await pages.panel({ markdown: '# 计划\n\n**风险：**需要停机\n**耗时：**30 分钟' });
  await panel.comment('耗时：30', '太久');
  assert.equal((await panel.decide('Revise plan')).comments[0], {
    quote: '耗时：30',
    note: '太久',
    kind: 'comment',
    lines: [4, 4],
  });
});

const SELECTION_APIS = {
  'getComposedRanges with options': () => delete ShadowRoot.prototype.getSelection,
  'getComposedRanges with positional roots': () => {
    const modern = Selection.prototype.getComposedRanges;
    delete ShadowRoot.prototype.getSelection;
    Selection.prototype.getComposedRanges = function (...shadowRoots) {
      if (!shadowRoots.every((root) => root instanceof ShadowRoot)) throw new TypeError('Expected shadow roots');
      return modern.call(this, { shadowRoots });
    };
  },
  'shadowRoot.getSelection': () => delete Selection.prototype.getComposedRanges,
};

for (const [name, init] of Object.entries(SELECTION_APIS)) {
  const lacking = name === 'shadowRoot.getSelection' ? { webkit: 'WebKit has no such method.' } : {};
  exceptIn(test, lacking)(
    `a drag in either direction is read through nested shadow roots with only ${name}`,
    async () => {
      const panel = await pages.panel({ markdown: 'alpha beta gamma' }, { init });
      await panel.root.evaluate((element) =>
        document.body.appendChild(document.createElement('div')).attachShadow({ mode: 'open' }).append(element),
      );
      await panel.comment('beta', 'forwards');
      await panel.comment('beta', 'backwards', { backwards: true });
      assert.equal(
        (await panel.decide('Revise plan')).comments.map(({ quote }) => quote),
        ['beta', 'beta'],
      );
    },
  );
}

test('the Enter that confirms an input method submits nothing, in any field', async () => {
  const panel = await pages.panel({ markdown: PLAN });
  await panel.startComment('Deploy', '部署');
  for (const name of ['Comment', 'Overall note']) {
    await panel.field(name).evaluate((field) => {
      const press = (init) =>
        field.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', bubbles: true, composed: true, ...init }));
      for (const ctrlKey of [false, true]) {
        press({ ctrlKey, isComposing: true });
        field.dispatchEvent(new CompositionEvent('compositionend', { bubbles: true }));
        press({ ctrlKey, keyCode: 229 });
      }
      press({ key: 'Escape', isComposing: true });
    });
  }
  await panel.ready();
  assert.equal([await panel.field('Comment').count(), await panel.decisions()], [1, []]);
});

test('a comment is highlighted whenever its passage is near the text in sight', async () => {
  const filler = Array.from({ length: 300 }, (_, index) => `Step ${index} of the long middle.`).join('\n\n');
  const panel = await pages.panel({ markdown: `The opening.\n\n${filler}\n\nThe ending.` });
  await panel.comment('opening', 'Too short');
  await panel.comment('ending', 'Too sudden');
  await eventually(async () => assert.equal(await panel.highlighted(), ['ending']));
  await panel.root.getByRole('group', { name: 'Plan text' }).evaluate((scroller) => scroller.scrollTo({ top: 0 }));
  await eventually(async () => assert.equal(await panel.highlighted(), ['opening']));
});

test('typing among 200 comments renders nothing again', async () => {
  const panel = await pages.panel({
    markdown: Array.from({ length: 800 }, (_, index) => `Step ${index}.\n`).join('\n'),
  });
  await panel.root.getByRole('group', { name: 'Plan text' }).evaluate(async (scroller) => {
    for (const key of 'jd'.repeat(200)) {
      scroller.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
      await scroller.getRootNode().host.updateComplete;
    }
  });
  assert.is(await panel.cards.count(), 200);
  await panel.button('Edit comment').last().click();
  await panel.page.waitForTimeout(500);
  await panel.root.evaluate((element) => {
    window.renders = 0;
    for (const host of [element, element.shadowRoot.querySelector('markdown-view')])
      host.addController({ hostUpdate: () => window.renders++ });
  });
  await panel.page.keyboard.type('x'.repeat(50));
  assert.is(await panel.page.evaluate(() => window.renders), 0);
  assert.match((await panel.decide('Revise plan')).comments.at(-1).note, 'x'.repeat(50));
});

test.run();
