import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import * as assert from 'uvu/assert';
import { useBrowser } from '../support/browser.js';
import { packKit } from '../support/install-dsh.js';
import { root } from '../support/paths.js';
import { run } from '../support/programs.js';
import { suite } from '../support/suite.js';
import { startConsumer, tags } from './consumer.js';

const test = suite('the packed tarball', { timeout: 120_000 });
const newContext = useBrowser(test);
const SCRIPT = '/node_modules/dsh-review-kit/dist/elements.js';
const PATTERNS = { './elements/*': tags, './locale/*.json': ['en', 'zh'] };
let consumer;

test.before(async () => (consumer = await startConsumer()));
test.after(() => consumer?.close());

const read = (name) => readFileSync(join(consumer.kit, name), 'utf8');
const packedFiles = () =>
  readdirSync(consumer.kit, { recursive: true }).filter((name) => statSync(join(consumer.kit, name)).isFile());
const registered = (page) => page.evaluate((all) => all.filter((tag) => customElements.get(tag)), tags);
const load = (page, url) => page.evaluate(`import('${url}').then((exports) => void (window.loaded = exports))`);

/** Each `[subpath, target]` of `exports`, with its patterns spelled out. */
function entries() {
  return Object.entries(consumer.manifest.exports).flatMap(([subpath, target]) => {
    const fill = (name) => JSON.parse(JSON.stringify([subpath, target]).replaceAll('*', name));
    return (PATTERNS[subpath] ?? ['elements.js']).map(fill);
  });
}

test('every file that package.json names is there, and no source or test is', () => {
  const { main, types, customElements, dsh, bin, icon } = consumer.manifest;
  const targets = entries().flatMap(([, target]) => (typeof target === 'string' ? target : Object.values(target)));
  const documents = readdirSync(root).filter((name) => /^(?:README|LICENSE|CHANGELOG)/.test(name));
  assert.ok(tags.includes('plan-review-panel'));
  for (const target of [
    ...targets,
    main,
    types,
    customElements,
    dsh.bundle.patch,
    icon,
    ...Object.values(bin),
    ...documents,
  ])
    assert.ok(existsSync(join(consumer.kit, target)), target);
  assert.equal(
    packedFiles().filter((name) => /\.test\.js$|(?<!\.d)\.ts$/.test(name)),
    [],
  );
});

test('publint and are-the-types-wrong find nothing', () => {
  const tool = (name, ...args) => run(join(root, 'node_modules/.bin', name), args, { cwd: consumer.folder });
  assert.match(tool('publint', 'run', packKit(), '--strict'), 'All good');
  // The client is a script for DSH's loader, not a module. The tool skips patterns, so one element stands for all.
  const entryPoints = [
    '--exclude-entrypoints',
    'client',
    'icon',
    '--include-entrypoints',
    'elements/plan-review-panel',
  ];
  assert.match(
    tool('attw', packKit(), '--profile', 'esm-only', '--no-definitely-typed', ...entryPoints),
    'dsh-review-kit/standalone',
  );
});

test('the titles and the icon resolve as DSH 0.2 asks for them, and the icon is an image', async () => {
  const required = createRequire(join(consumer.folder, 'index.js'));
  const [en, zh] = ['en', 'zh'].map((language) => required(`dsh-review-kit/locale/${language}.json`).meta);
  assert.equal([en.title, zh.title], ['Review kit', '审阅工具']);
  assert.match(`${en.description}|${zh.description}`, /^[ -~]+\|\p{Script=Han}/u);
  const icon = required.resolve('dsh-review-kit/icon');
  assert.is(icon, join(consumer.kit, consumer.manifest.icon));
  const page = await consumer.open(await newContext());
  const width = await page.evaluate(
    async (data) => {
      const image = Object.assign(new Image(), { src: `data:image/svg+xml;base64,${data}` });
      await image.decode();
      return image.naturalWidth;
    },
    readFileSync(icon, 'base64'),
  );
  assert.is(width, 36);
});

test('a strict TypeScript project compiles against each entry', () => {
  const imports = entries()
    .filter(([, target]) => target.types)
    .map(([subpath], index) => `export * as entry${index} from 'dsh-review-kit${subpath.slice(1)}';`);
  consumer.write(
    'use.tsx',
    `${imports.join('\n')}
    import { createHost } from 'dsh-review-kit/host';
    import { PlanReviewPanel } from 'dsh-review-kit/react';
    export const tags: (keyof HTMLElementTagNameMap)[] = ${JSON.stringify(tags)};
    export const reply: Promise<Response> = createHost({ dataDir: 'data' }).fetch(new Request('http://localhost/'));
    export const panel = <PlanReviewPanel markdown="# Plan" onPlanDecision={(event) => event.detail.comments[0]?.lines} />;
    // @ts-expect-error: the types are not "any".
    document.createElement('plan-review-panel').markdown = 1;
    // @ts-expect-error: nor are the props.
    export const wrong = <PlanReviewPanel markdown={1} />;`,
  );
  for (const [module, moduleResolution] of [
    ['nodenext', 'nodenext'],
    ['esnext', 'bundler'],
  ]) {
    const strict = { strict: true, exactOptionalPropertyTypes: true, skipLibCheck: false, skipDefaultLibCheck: true };
    const compilerOptions = {
      ...strict,
      module,
      moduleResolution,
      target: 'es2022',
      jsx: 'react-jsx',
      types: ['node'],
    };
    consumer.write('tsconfig.json', JSON.stringify({ compilerOptions, files: ['use.tsx'] }));
    const tsc = join(root, 'node_modules/typescript/bin/tsc');
    assert.is(run(process.execPath, [tsc, '--noEmit'], { cwd: consumer.folder }), '');
  }
});

test('on plain Node the plugin and the host load, and the bridge renders to a string', () => {
  consumer.write(
    'server.js',
    `import { name } from 'dsh-review-kit';
    import { createHost } from 'dsh-review-kit/host';
    import { MarkdownView } from 'dsh-review-kit/react';
    import { createElement } from 'react';
    import { renderToString } from 'react-dom/server';
    const host = createHost({ dataDir: 'data' });
    const headers = { authorization: 'Bearer ' + host.token };
    const { status } = await host.fetch(new Request('http://127.0.0.1/api/review-kit/status', { headers }));
    console.log(JSON.stringify([name, status, renderToString(createElement(MarkdownView, { id: 'a', markdown: '# A' }))]));`,
  );
  assert.equal(JSON.parse(run(process.execPath, ['server.js'], { cwd: consumer.folder })), [
    'review-kit',
    200,
    '<markdown-view id="a"></markdown-view>',
  ]);
});

test('the custom-elements manifest describes every tag', () => {
  const { modules } = JSON.parse(read(consumer.manifest.customElements));
  assert.equal(modules.map(({ declarations }) => declarations[0].tagName).sort(), tags);
  for (const { path, declarations } of modules)
    assert.ok(existsSync(join(consumer.kit, path)) && declarations[0].description, path);
});

test('React is asked for, never bundled', () => {
  const internals = /__SECRET_INTERNALS_DO_NOT_USE|Symbol\.for\(.react\./;
  assert.match(readFileSync(join(root, 'node_modules/react/cjs/react.production.min.js'), 'utf8'), internals);
  assert.equal(
    packedFiles().filter((name) => internals.test(read(name))),
    [],
  );
  assert.ok(/\w\(.react.\)/.test(read('dist/client.js')), 'the DSH client asks its loader for React');
});

test('no file holds a path of the machine that built it', () => {
  // A short checkout path could be part of any text, so it counts only with one of its entries after it.
  const leaks = readdirSync(root).map((name) => resolve(root, name));
  const spellings = leaks.flatMap((path) => [path, path.replaceAll('\\', '/'), path.replaceAll('\\', '\\\\')]);
  const leaking = packedFiles().filter((name) => {
    const text = read(name);
    return spellings.some((path) => text.includes(path)) || /["'(]\/(?:home|Users)\/\w+\//.test(text);
  });
  assert.equal(leaking, []);
});

test('dist/elements.js works by a script tag, and finds its worker and diagrams', async () => {
  consumer.write(
    'plain.html',
    `<!doctype html><link rel="icon" href="data:,"><script type="module" src="${SCRIPT}"></script><markdown-view></markdown-view>`,
  );
  const page = await consumer.open(await newContext(), 'plain.html');
  assert.equal(await registered(page), tags);
  const markdown = `\`\`\`mermaid\nflowchart LR\n  Start --> Finish\n\`\`\`\n\n${'Some text.\n\n'.repeat(2000)}# The end`;
  const [worker] = await Promise.all([
    page.waitForEvent('worker'),
    page.locator('markdown-view').evaluate((view, text) => (view.markdown = text), markdown),
  ]);
  assert.match(worker.url(), '/dsh-review-kit/dist/markdown-worker.js');
  await page.locator('svg').getByText('Finish').waitFor();
  await page.locator('h1', { hasText: 'The end' }).waitFor({ state: 'attached' });
});

test('elements/classes exports the class of every tag, and registers nothing', async () => {
  const page = await consumer.open(await newContext());
  await load(page, await consumer.bundle("export * from 'dsh-review-kit/elements/classes';"));
  assert.equal(await registered(page), []);
  const exported = await page.evaluate(() => Object.keys(window.loaded));
  const { modules } = JSON.parse(read(consumer.manifest.customElements));
  assert.equal(
    modules.map(({ declarations }) => declarations[0].name).filter((name) => !exported.includes(name)),
    [],
  );
});

for (const tag of tags) {
  test(`elements/${tag} works alone through a bundler`, async () => {
    const page = await consumer.open(await newContext());
    await load(page, await consumer.bundle(`import 'dsh-review-kit/elements/${tag}';`));
    assert.ok((await registered(page)).includes(tag));
    const undefinedParts = await page.evaluate(async (name) => {
      const element = document.body.appendChild(document.createElement(name));
      await element.updateComplete;
      return [...element.renderRoot.querySelectorAll(':not(:defined)')].map((part) => part.localName);
    }, tag);
    assert.equal(undefinedParts, []);
  });
}

test('a second and a third copy load, and the first stays in charge', async () => {
  const page = await consumer.open(await newContext());
  await load(page, SCRIPT);
  const first = await page.evaluateHandle(() => window.loaded.MarkdownView);
  await load(page, `${SCRIPT}?again`);
  await load(page, await consumer.bundle("export * from 'dsh-review-kit/elements';"));
  assert.equal(
    await first.evaluate((View) => [View === customElements.get('markdown-view'), View === window.loaded.MarkdownView]),
    [true, false],
  );
  await page.evaluate(() => (document.body.innerHTML = '<markdown-view markdown="# Still here"></markdown-view>'));
  await page.getByRole('heading', { name: 'Still here' }).waitFor();
});

test.run();
