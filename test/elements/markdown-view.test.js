import * as assert from 'uvu/assert';
import { exceptIn, NO_FIND, readClipboard } from '../support/browser.js';
import { generatePlan, renderInOnePass } from '../support/markdown.js';
import { usePages } from '../support/page.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('markdown-view', { timeout: 60_000 });
const pages = usePages(test);

async function show(markdown, options) {
  const page = await pages.open(options);
  const requests = [];
  page.on('request', (request) => requests.push(new URL(request.url()).pathname));
  await page.evaluate(
    (text) =>
      document.body.appendChild(Object.assign(document.createElement('markdown-view'), { markdown: text }))
        .renderComplete,
    markdown,
  );
  return { page, requests, view: page.locator('markdown-view [part="document"]') };
}

test('untrusted text runs nothing and fetches nothing', async () => {
  const { page, view, requests } = await show(
    '<script>window.ran = 1</script>\n\n<img src="/a.png" onerror="window.ran = 1">\n\n![chart](/b.png) [js](javascript:alert(1)) [tab](java&#9;script:x) [data](data:text/html,x) [ok](https://example.com)\n\n```x"onclick="y\nz\n```',
  );
  assert.match(await view.innerText(), '<script>window.ran = 1</script>');
  assert.equal(
    await view.locator('a').evaluateAll((links) => links.map((link) => [link.getAttribute('href'), link.target])),
    [
      [null, ''],
      ['https://example.com', '_blank'],
    ],
  );
  assert.equal(
    [await view.locator('img, script, [onclick]').count(), await page.evaluate(() => window.ran), requests],
    [0, undefined, []],
  );
});

test('code is coloured and can be copied', async () => {
  const { page, view } = await show('```ts\nconst a = "b"; // c\n```');
  assert.equal(
    await view.locator('code span').allTextContents(),
    ['const', '"', 'b', '"', '// c\n'].map((text) => text.trim()),
  );
  await view.getByRole('button', { name: 'Copy code' }).click();
  await eventually(async () => assert.is(await readClipboard(page), 'const a = "b"; // c'));
});

const ENGINES = {
  'in a Worker': [undefined, 1],
  'in slices, where Workers are refused': [
    () =>
      (window.Worker = class {
        constructor() {
          throw new DOMException('Refused', 'SecurityError');
        }
      }),
    0,
  ],
  'in slices, where the Worker fails to load': [
    () =>
      (window.Worker = class extends Worker {
        constructor() {
          super('/absent.js');
        }
      }),
    0,
  ],
};

for (const [name, [init, workers]] of Object.entries(ENGINES)) {
  test(`a long plan renders whole ${name}`, async () => {
    const markdown = `See [the end][end] &hearts;.\n\n${generatePlan(100_000)}&hearts;\n\n[end]: https://example.com/end`;
    const { page, view } = await show(markdown, { init });
    assert.is(
      await view.textContent(),
      renderInOnePass(markdown)
        .map(({ text }) => text)
        .join(''),
    );
    assert.is(await view.getByRole('link', { name: 'the end' }).getAttribute('href'), 'https://example.com/end');
    assert.is(page.workers().length, workers);
  });
}

test('the first screen is there before any Worker answers, and a newer text wins', async () => {
  const page = await pages.open();
  const [early, final] = await page.evaluate(async (markdown) => {
    const view = document.body.appendChild(Object.assign(document.createElement('markdown-view'), { markdown }));
    await new Promise(requestAnimationFrame);
    const first = view.shadowRoot.querySelector('[part]').textContent;
    view.markdown = 'Replaced';
    await view.renderComplete;
    await new Promise((resolve) => setTimeout(resolve, 200));
    return [first, view.shadowRoot.querySelector('[part]').textContent];
  }, generatePlan(200_000));
  assert.ok(early.includes('Task 1:') && !early.includes('Task 50:'));
  assert.is(final, 'Replaced');
});

test('a Worker that hangs is ended, and only its block becomes plain text', async () => {
  const init = () => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (request) {
      if (!request.text.includes('STUCK')) postMessage.call(this, request);
    };
  };
  const { view } = await show(`${generatePlan(4000)}**STUCK** here\n\n## After`, { init });
  assert.match(await view.locator('.plain').innerText(), /took too long to format\.\s+\*\*STUCK\*\* here/);
  assert.is(await view.getByRole('heading').last().textContent(), 'After');
});

test('links, outline jumps and comments reach parts not yet laid out', async () => {
  const markdown = `[Jump](#task-100-x) and a note[^n]\n\n${generatePlan(200_000).replace(/Task 100:.*/, 'Task 100 x')}## Finale\n\nThe very last words.\n\n[^n]: Footnote text`;
  const panel = await pages.panel({ markdown });
  const inSight = (text) =>
    eventually(async () => {
      const { y } = await panel.document.getByText(text, { exact: true }).boundingBox();
      assert.ok(y > 80 && y < 700, `${text} is at ${y}`);
    });
  assert.is(
    await panel.document.evaluate((container) =>
      container.lastChild.firstChild.checkVisibility({ contentVisibilityAuto: true }),
    ),
    false,
  );
  await panel.document.getByRole('link', { name: 'Jump' }).click();
  await inSight('Task 100 x');
  await panel.root.getByRole('navigation').getByTitle('Finale').click();
  await inSight('Finale');
  await panel.comment('very last', 'Found');
  assert.is((await panel.decide('Revise plan')).comments[0].lines[0], markdown.split('\n').length - 2);
  await panel.document.locator('[data-footnote-ref]').click();
  await inSight('Footnote text');
  assert.is(new URL(panel.page.url()).hash, '');
});

exceptIn(test, NO_FIND)('find-in-page reaches a part not yet laid out', async () => {
  const panel = await pages.panel({ markdown: generatePlan(200_000) });
  const target = panel.document.getByText('Task 200:');
  assert.is(await target.evaluate((element) => element.checkVisibility({ contentVisibilityAuto: true })), false);
  assert.ok(await panel.page.evaluate(() => window.find('Task 200:')));
});

test('a block past a limit has a notice and still takes comments', async () => {
  const panel = await pages.panel({ markdown: `# Plan\n\nneedle ${'*a_'.repeat(3300)}\n\nAfter` });
  await panel.document.getByText('too many formatting marks').waitFor();
  await panel.comment('needle', 'What is this?');
  assert.equal((await panel.decide('Revise plan')).comments[0].lines, [3, 3]);
});

test('a long run of blocks that cannot be cut is laid out in parts, and a later definition reaches all of them', async () => {
  const { view } = await show(`${'[link]\n***\n'.repeat(1500)}\n${generatePlan(20_000)}[link]: /end`);
  const counts = await view.evaluate((container) => ({
    links: container.querySelectorAll('[data-file="/end"]').length,
    rules: container.querySelectorAll('hr').length,
    isSplit: [...container.children].every((chunk) => chunk.childElementCount < 1000),
  }));
  assert.equal(counts, { links: 1500, rules: 1500, isSplit: true });
});

test('the outline of a plan with thousands of sections samples them evenly', async () => {
  const sections = Array.from({ length: 2000 }, (_, index) => `## Part ${index + 1}\n`).join('');
  const panel = await pages.panel({ markdown: `# Title\n${sections}` });
  const entries = await panel.root.locator('.outline .text').allTextContents();
  assert.equal([entries.length, entries[0], entries[1], entries.at(-1)], [334, 'Title', 'Part 6', 'Part 1998']);
});

const fence = (source) => `\`\`\`mermaid\n${source}\n\`\`\`\n\n`;

test('a wide diagram stays readable and its source takes comments, as does a broken one', async () => {
  const wide = `flowchart LR\n${Array.from({ length: 20 }, (_, index) => `N${index}[Stage ${index}]`).join(' --> ')}`;
  const panel = await pages.panel(
    { markdown: fence(wide) + fence('flowchart LR\nA --> ((( oops') },
    { viewport: { width: 480, height: 900 } },
  );
  const label = panel.document.locator('svg').getByText('Stage 19');
  assert.ok((await label.boundingBox()).height >= 11);
  assert.ok(
    await panel.document
      .getByRole('img', { name: 'Diagram' })
      .evaluate((canvas) => canvas.scrollWidth > canvas.clientWidth * 3),
  );
  const fill = () =>
    panel.document
      .locator('svg rect')
      .first()
      .evaluate((shape) => getComputedStyle(shape).fill);
  const light = await fill();
  assert.is.not(light, 'rgb(0, 0, 0)');
  await panel.page.emulateMedia({ colorScheme: 'dark' });
  await eventually(async () => assert.is.not(await fill(), light));

  await panel.document.getByText('could not be drawn').waitFor();
  await panel.comment('oops', 'Broken');
  await panel.button('Show source').click();
  await panel.comment('Stage 0', 'Rename');
  assert.equal(
    (await panel.decide('Revise plan')).comments.map(({ quote, lines }) => [quote, lines[0]]),
    [
      ['Stage 0', 3],
      ['oops', 8],
    ],
  );
});

test('a diagram fetches nothing but the library, and runs no handler', async () => {
  const sources = [
    'flowchart LR\nA["<img src=/a.png onerror=top.ran=1>"] --> B\nclick B "javascript:top.ran=1"',
    'flowchart LR\nA@{ img: "/b.png", label: "x" }',
    '%%{init: {"securityLevel": "loose", "themeCSS": "rect { fill: url(/c.png) }"}}%%\nflowchart LR\nA --> B',
  ];
  const page = await pages.open({ viewport: { width: 1000, height: 2000 } });
  const served = [];
  await page.route('**/*', (route) => (served.push(new URL(route.request().url()).pathname), route.continue()));
  await page.evaluate(
    (markdown) => document.body.append(Object.assign(document.createElement('markdown-view'), { markdown })),
    sources.map(fence).join(''),
  );
  await eventually(async () => assert.is(await page.locator('pre[data-diagram], pre > .notice').count(), 3));
  await page.waitForTimeout(200);
  assert.equal(
    [served, await page.locator('svg :is(a, image, img)').count(), await page.evaluate(() => window.ran)],
    [['/diagrams.js'], 0, undefined],
  );
});

test.run();
