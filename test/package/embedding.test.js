import { once } from 'node:events';
import { copyFileSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { useBrowser } from '../support/browser.js';
import { engine } from '../support/engines/index.js';
import { Panel } from '../support/panel.js';
import { sampleReview, storeReviews } from '../support/reviews.js';
import { eventually, suite } from '../support/suite.js';
import { startConsumer } from './consumer.js';
import { openInShell } from './desktop-shell.js';
import {
  assertRevised,
  files,
  guide,
  PLAN,
  printedAddress,
  reviewHostedPlan,
  startGuideServer,
  TOO_LATE,
} from './embedding-guide.js';
import { REACT_VERSIONS } from './react-versions.js';

const test = suite('the examples of docs/embedding.md', { timeout: 90_000 });
const newContext = useBrowser(test);

/** The Vite projects have a test file of their own. */
const pageFiles = [...files.keys()].filter((name) => !/^(?:react|vue|svelte)\//.test(name));

let consumer;
let dataDir;
let server;

test.before(async () => {
  consumer = await startConsumer();
  dataDir = join(consumer.folder, 'data');
  for (const folder of ['public/kit', 'plans']) mkdirSync(join(consumer.folder, folder), { recursive: true });
  for (const name of ['elements.js', 'markdown-worker.js', 'diagrams.js', 'formulas.js'])
    copyFileSync(join(consumer.kit, 'dist', name), join(consumer.folder, 'public/kit', name));
  for (const name of pageFiles) consumer.write(name, files.get(name));
  process.once('exit', () => server?.kill());
});
test.afterEach(async () => {
  if (server?.kill()) await once(server, 'exit');
  server = undefined;
  rmSync(dataDir, { recursive: true, force: true });
});
test.after(() => consumer?.close());

/** Starts the guide's server, and returns the address that it prints. */
async function serve(plan = PLAN) {
  consumer.write('plans/plan.md', plan);
  server = startGuideServer(consumer.folder);
  return printedAddress(server);
}

async function visit(name, options) {
  const page = await (await newContext(options)).newPage();
  const printed = await serve();
  await page.goto(`${printed.origin}/${name}${printed.hash}`);
  return page;
}

const styleOf = (locator, name) => locator.evaluate((element, key) => getComputedStyle(element)[key], name);

test('every code block is a file that these tests use', () => {
  assert.is(files.size, guide.match(/^```/gm).length / 2);
  assert.equal(pageFiles.map((name) => name.replace('public/', '')).sort(), [
    ...['alone.html', 'app.jsx', 'desktop.html', 'desktop.js', 'index.html'],
    ...['language.html', 'react.html', 'server.js', 'theme.css'],
  ]);
});

test('properties alone: a review with no host', async () => {
  const panel = await new Panel(await consumer.open(await newContext(), 'public/alone.html')).ready();
  await panel.comment('Friday', 'Too late');
  await assertRevised(panel, [TOO_LATE]);
});

test('plain HTML: a review of a file on the host', async () => {
  await reviewHostedPlan(await visit('index.html'), dataDir);
});

test('the server gives a process without the token nothing', async () => {
  const { origin } = await serve();
  assert.is((await fetch(`${origin}/api/review-kit/plans/file?path=plan.md`)).status, 401);
});

for (const [major, options] of Object.entries(REACT_VERSIONS)) {
  test(`React ${major}: a review of a file on the host`, async () => {
    const source = `${files.get('app.jsx')}\nimport { version } from 'react'; window.version = version;`;
    const bundle = await consumer.bundle(source, { ...options, jsx: 'automatic' });
    copyFileSync(join(consumer.folder, bundle), join(consumer.folder, 'public/app.js'));
    const page = await visit('react.html');
    assert.is(await page.evaluate(() => window.version.split('.')[0]), major);
    await reviewHostedPlan(page, dataDir);
  });
}

test('desktop: a large plan with code and a diagram is reviewed, and nothing is refused', async () => {
  const { page, faults } = await openInShell(await newContext(), await serve(), 'desktop.html');
  const panel = await reviewHostedPlan(page, dataDir);
  const keyword = panel.document.locator('pre span').getByText('const', { exact: true });
  assert.is.not(await styleOf(keyword, 'color'), await styleOf(keyword.locator('..'), 'color'));
  // A shape that has lost its style is black.
  assert.is.not(await styleOf(panel.document.locator('svg .node rect').first(), 'fill'), 'rgb(0, 0, 0)');
  assert.equal(faults, []);
});

/** Opens an archived review, once the host has tried to print it. Returns its reader, and whether it has a PDF. */
async function openArchived(editPage) {
  await storeReviews(dataDir, [sampleReview(1, { text: '## Session summary\n\nWe moved the store to SQLite.' })]);
  const { page, faults } = await openInShell(await newContext(), await serve('# Plan'), 'desktop.html', editPage);
  const row = page.locator('review-archive-list .row');
  await row.getByText(/^(PDF|MD)$/).waitFor({ timeout: 60_000 });
  const showsPdf =
    (await row.getByText('PDF', { exact: true }).count()) > 0 &&
    (await page.evaluate(() => navigator.pdfViewerEnabled));
  await row.getByRole('button', { name: 'Open', exact: true }).click();
  return { page, faults, showsPdf, reader: page.getByRole('dialog', { name: 'Session 1' }) };
}

/** By engine, the frame of its PDF viewer, and the element there that holds the number of pages. */
const PAGE_COUNTS = {
  chromium: ['chrome-extension:', '#pagelength'],
  firefox: ['blob:', '#numPages'],
  webkit: ['webkit-pdfjs-viewer:', '#numPages'],
};

/** The browser's viewer has counted the pages. Edge has a viewer of its own, so there the frame's type must do. */
async function assertPdfShown(page) {
  const frameAt = (scheme) => page.frames().find((frame) => frame.url().startsWith(scheme));
  await eventually(async () =>
    assert.is(await frameAt('blob:').evaluate(() => document.contentType), 'application/pdf'),
  );
  if (await page.evaluate(() => navigator.userAgent.includes('Edg/'))) return;
  const [scheme, selector] = PAGE_COUNTS[engine.name];
  await eventually(
    async () => assert.match(await frameAt(scheme).locator(selector).textContent(), /^\D*1\D*$/),
    30_000,
  );
}

test('desktop: an archived review opens in the page, a memory is saved, and nothing is refused', async () => {
  const { page, faults, showsPdf, reader } = await openArchived();
  if (showsPdf) await assertPdfShown(page);
  else await reader.getByText('We moved the store').waitFor();
  await reader.getByRole('button', { name: 'Close' }).click();
  // WebKitGTK's viewer has inline styles, and inherits the page's policy.
  const isViewers = (fault) => showsPdf && engine.name === 'webkit' && fault.includes('style-src');
  assert.equal(
    faults.splice(0).filter((fault) => !isViewers(fault)),
    [],
  );

  await page.getByRole('tab', { name: 'Memories' }).click();
  const memories = page.locator('memory-list');
  await memories.getByRole('button', { name: 'Add' }).click();
  await memories.getByRole('textbox').fill('x'.repeat(400));
  await memories.getByRole('combobox', { name: 'Scope' }).selectOption({ label: 'Everywhere' });
  await memories.getByRole('button', { name: 'Save' }).click();
  await memories
    .getByRole('listitem')
    .filter({ hasText: 'x'.repeat(400) })
    .waitFor();
  // This host has no agent to give it to.
  await memories.getByText('Memory is off').waitFor();
  assert.equal(faults, []);
});

test('desktop: a policy that allows no frame gets the review as text', async () => {
  const { reader } = await openArchived((html) => html.replace('; frame-src blob:', ''));
  await reader.getByText('We moved the store').waitFor();
  assert.is(await reader.locator('iframe').count(), 0);
});

test('theme: tokens, a part and the colour scheme reach the panel', async () => {
  const page = await visit('index.html', { colorScheme: 'light' });
  const panel = await new Panel(page).ready();
  assert.is(await styleOf(panel.root.locator('button.primary').first(), 'backgroundColor'), 'rgb(109, 40, 217)');
  assert.is((await panel.root.boundingBox()).height, 640);
  assert.is(await styleOf(panel.document.getByText('Ship on Friday.'), 'fontFamily'), 'Georgia, serif');
  const light = await styleOf(panel.root, 'color');
  await page.emulateMedia({ colorScheme: 'dark' });
  assert.is.not(await styleOf(panel.root, 'color'), light);
});

test("language: the page's, unless a provider has its own, and each can change", async () => {
  const page = await consumer.open(await newContext(), 'public/language.html');
  const assertNames = (names) =>
    eventually(async () =>
      assert.equal(await page.getByRole('button').evaluateAll((all) => all.map((one) => one.ariaLabel)), names),
    );
  await assertNames(['重试', 'Edit message']);
  await page.evaluate(() => {
    document.documentElement.lang = 'en-GB';
    document.querySelector('review-kit-provider').locale = 'zh';
  });
  await assertNames(['Retry', '编辑消息']);
});

test.run();
