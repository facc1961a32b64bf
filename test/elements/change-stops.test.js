import * as assert from 'uvu/assert';
import { generatePlan } from '../support/markdown.js';
import { usePages } from '../support/page.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('stepping through changes');
const pages = usePages(test);
let page;
test.before(async () => (page = await pages.open({ outlivesTest: true })));

const numbered = (count, write, separator = '\n') =>
  Array.from({ length: count }, (_, index) => write(index + 1)).join(separator);
const list = (count, mark = '-') => numbered(count, (n) => `${mark} Step ${n} moves the table of orders`);
const prose = (count) => numbered(count, (n) => `Step ${n} moves the table of orders.`, '\n\n');
const table = (count) => `| Step | Owner |\n|---|---|\n${numbered(count, (n) => `| Step ${n} moves data | team |`)}`;
const code = (count) => `\`\`\`js\n${numbered(count, (n) => `run("Step ${n} moves data");`)}\n\`\`\``;
const edit = (text, ...steps) => steps.reduce((all, n) => all.replace(`Step ${n} moves`, `Step ${n} copies`), text);
const without = (text, ...steps) => steps.reduce((all, n) => all.replace(new RegExp(`.*Step ${n} .*\\n+`), ''), text);
const moved = (count) => Array(count).fill('moves copies');
const FILLER = 'The rest of this paragraph stays as it was. '.repeat(5);

/** The marked text of each stop, which must be in sight once it is moved to. */
function stopsOf(previous, markdown) {
  return page.evaluate(
    async (properties) => {
      const box = Object.assign(document.createElement('div'), { style: 'height: 300px; overflow: auto' });
      const view = box.appendChild(Object.assign(document.createElement('markdown-diff'), properties));
      document.querySelector('main').replaceChildren(box);
      await view.renderComplete;
      const stops = [];
      while (stops.length < view.changeCount) {
        view.moveToChange(1);
        const marks = [...view.shadowRoot.querySelectorAll('.current-edit')];
        const offset = () => marks[0].getBoundingClientRect().top - box.getBoundingClientRect().top;
        for (let frame = 0; offset() < -1 || offset() > 300; frame++) {
          if (frame > 20) throw new Error(`Stop ${stops.length + 1} is out of sight`);
          await new Promise(requestAnimationFrame);
        }
        const words = marks.map((mark) => mark.textContent).join(' ');
        stops.push(words.replace(/\s+/g, ' ').trim());
      }
      return stops;
    },
    { previous, markdown },
  );
}

const nested = `- Phase one\n${list(20, '  -')}\n- Phase two`;
const quoted = prose(5).replace(/^/gm, '> ');
const folding = (body) => `<details>\n<summary>Step 0 moves the rest</summary>\n\n${body}\n\n</details>`;
const alert = (kind, body) => `> [!${kind}]\n${body}`;
const CASES = {
  'a section that folds': [folding(list(9)), edit(folding(list(9)), 0, 2, 3), moved(3)],
  'an alert and its kind': [alert('NOTE', quoted), alert('WARNING', edit(quoted, 4)), ['NOTE WARNING', 'moves copies']],
  formulas: ['Let $n^2$ be.\n\n$$\na + b\n$$', 'Let $n^3$ be.\n\n$$\na - b\n$$', ['2 3', '+ -']],
  'harmless HTML': [
    'Press <kbd>Ctrl</kbd> now\n\nH2O is wet',
    'Press <kbd>Alt</kbd> now\n\n<u>H2O</u> is wet',
    ['Ctrl Alt', 'H2O'],
  ],
  'pictures and links to files': [
    'See ![flow](a.png) here\n\nSee [cart](src/cart.ts:2) here',
    'See ![flow](b.png) here\n\nSee [cart](src/cart.ts:9) here',
    ['a.png b.png', 'src/cart.ts:2 src/cart.ts:9'],
  ],
  'three edits in a long list': [list(60), edit(list(60), 2, 30, 59), moved(3)],
  'neighbours in a nested list': [nested, edit(nested, 4, 5, 19), moved(3)],
  'nine paragraphs in a row': [prose(9), edit(prose(9), 1, 2, 3, 4, 5, 6, 7, 8, 9), moved(9)],
  'rows of a table': [table(40), edit(table(40), 1, 2, 40), moved(3)],
  'lines of code': [code(50), edit(code(50), 3, 4, 48), moved(3)],
  'paragraphs of a quote': [quoted, edit(quoted, 1, 2, 5), moved(3)],
  'Chinese items': ['- 先备份数据库\n- 再迁移订单表\n', '- 先导出数据库\n- 再删除订单表\n', ['备份 导出', '迁移 删除']],
  'two cells of a row': [table(2), edit(table(2), 1).replace('team', 'ops'), ['moves copies team ops']],
  'two words of a sentence': [prose(1), edit(prose(1), 1).replace('orders', 'users'), ['moves copies orders users']],
  'both ends of a long paragraph': [`Red. ${FILLER}Up.`, `Blue. ${FILLER}Down.`, ['Red Blue', 'Up Down']],
  'items removed together and apart': [list(9), without(list(9), 2, 3, 7), [/^Step 2 .* Step 3 \D*$/, /^Step 7 \D*$/]],
  'paragraphs added together and apart': [
    without(prose(9), 2, 3, 7),
    prose(9),
    [/^Step 2 .* Step 3 \D*$/, /^Step 7 \D*$/],
  ],
  'lines of code added together and apart': [without(code(9), 2, 3, 7), code(9), [/^\D*2\D*3\D*$/, /^\D*7\D*$/]],
  'an edit next to a removal': [list(5), edit(without(list(5), 2), 3), [/^Step 2 /, 'moves copies']],
  'paragraphs rewritten past recognition': ['Red.\n\nGreen.', 'Up!\n\nDown!', ['Red. Up!', 'Green. Down!']],
  'a heading and its text, both rewritten': ['# Red\n\nGreen', '# Up\n\nDown', ['Red Up', 'Green Down']],
  'two new sections': ['Intro', 'Intro\n\n## One\n\nRed\n\n## Two\n\nBlue', ['One Red', 'Two Blue']],
  'a new column': [
    table(9),
    table(9).replace('Owner |\n|', 'Owner | Risk |\n|---|').replaceAll('team |', 'team | low |'),
    ['Risk'],
  ],
  'tasks that were ticked': ['- [ ] Red\n- [ ] Up\n- [ ] Far', '- [x] Red\n- [ ] Up\n- [x] Far', ['Red', 'Far']],
  'an item that renumbers the rest': ['3. Red\n4. Green\n5. Blue', '3. New\n4. Red\n5. Green\n6. Blue', ['3. New']],
  'an edit in a list that became loose': [list(9), edit(list(9), 5).replace('\n', '\n\n'), moved(1)],
};

for (const [name, [before, after, expected]] of Object.entries(CASES)) {
  test(`stops: ${name}`, async () => {
    const stops = await stopsOf(before, after);
    assert.equal(
      stops.map((text, index) => (expected[index]?.test?.(text) ? expected[index] : text)),
      expected,
    );
  });
}

test('words that were removed after a formula stand outside it', async () => {
  assert.equal(await stopsOf('Take $n^2$ steps', 'Take $n^2$'), ['steps']);
  assert.is(await page.locator('markdown-diff .formula del').count(), 0);
});

test('a long plan shows its first changes early, and keeps them and a selection once all is compared', async () => {
  const previous = generatePlan(120_000);
  const markdown = `${previous.replace('Task 3:', 'Task 3 (optional):')}The end.\n`;
  const seen = await page.evaluate(
    async (properties) => {
      const view = Object.assign(document.createElement('markdown-diff'), properties);
      const state = () => ({
        isComplete: view.isComplete,
        marks: Array.from(view.shadowRoot.querySelectorAll('.change'), (mark) => mark.textContent.trim()),
        folds: Array.from(view.shadowRoot.querySelectorAll('.fold'), (fold) => /\d/.test(fold.textContent)),
        selected: view.selectedSpan(),
      });
      let early;
      view.addEventListener('document-render', () => {
        if (early || view.changeCount === 0) return;
        getSelection().selectAllChildren(view.shadowRoot.querySelector('ins'));
        early = state();
      });
      document.querySelector('main').replaceChildren(view);
      await view.renderComplete;
      return [early, state()];
    },
    { previous, markdown },
  );
  const start = markdown.indexOf('(optional)');
  const same = { marks: ['(optional)', 'The end.'], selected: { start, end: start + 10 } };
  assert.equal(seen, [
    { ...same, isComplete: false, folds: Array(4).fill(false) },
    { ...same, isComplete: true, folds: Array(4).fill(true) },
  ]);
});

test('the full comparison corrects a first screen that lacked a definition from further down', async () => {
  const body = `Read [the guide] first.\n\n${generatePlan(50_000)}\n[the guide]: https://example.com/`;
  const stops = await stopsOf(`${body}old`, `${body.replace('Task 9:', 'Job 9:')}new`);
  assert.equal(stops, ['https://example.com/oldhttps://example.com/new', 'Task Job', 'old new']);
  assert.is(await page.locator('markdown-diff .notice').count(), 0);
});

test('"Removed" stands beside the struck words, and j goes on from the change', async () => {
  const before = `# Plan\n\n${prose(4)}\n\n${list(6).replaceAll('Step', 'Item')}\n`;
  const panel = await pages.panel({ markdown: before });
  const passages = ['Step 2 moves the table of orders.', 'Item 4 moves the table of orders'];
  for (const passage of passages) await panel.comment(passage, 'Drop it');
  await panel.decide('Revise plan');
  await panel.show(
    without(before, 2)
      .replace(/- Item 4.*\n/, '')
      .replace('Item 6 moves', 'Item 6 copies'),
  );
  await panel.button('Changes').click();
  await panel.root.getByText('3 changes').waitFor();
  for (const [index, passage] of passages.entries()) {
    await eventually(async () => {
      const marker = await panel.root.locator('.marker').nth(index).boundingBox();
      const struck = await panel.changes.locator('del', { hasText: passage }).boundingBox();
      assert.ok(Math.abs(marker.y - struck.y) < 6, `${marker.y} is not beside ${struck.y}`);
    });
  }
  await panel.page.keyboard.press('p');
  await panel.root.getByText('3 of 3').waitFor();
  await panel.page.keyboard.press('j');
  await eventually(async () => assert.match((await panel.highlighted('picked'))[0], /^Item 6 /));
});

test.run();
