import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { manifestElements } from '../../scripts/manifest.js';
import { useBrowser } from '../support/browser.js';
import { statusOf } from '../support/host.js';
import { Panel } from '../support/panel.js';
import { suite } from '../support/suite.js';
import { files, PLAN, printedAddress, reviewHostedPlan, startGuideServer } from './embedding-guide.js';
import { viteProject } from './vite-project.js';

const test = suite('the Vite projects of docs/embedding.md', { timeout: 180_000 });
const newContext = useBrowser(test);
const VITE = 'vite/bin/vite.js';
const VITE_7 = 'vite-7/bin/vite.js';
const TSC = 'typescript/bin/tsc';
const GUIDE_TARGET = "'http://127.0.0.1:8080'";

const pageWith = (script) => `<!doctype html><html lang="en"><meta charset="utf-8"><title>App</title>
<link rel="icon" href="data:,"><main></main><script type="module" src="/src/${script}"></script>`;

/** The options of Vite's templates and stricter ones. */
const COMPILER_OPTIONS = {
  ...{ target: 'es2022', module: 'esnext', moduleResolution: 'bundler', types: ['vite/client'], noEmit: true },
  ...{ strict: true, exactOptionalPropertyTypes: true, noUncheckedIndexedAccess: true, noUnusedLocals: true },
  ...{ verbatimModuleSyntax: true, erasableSyntaxOnly: true, skipLibCheck: true, allowImportingTsExtensions: true },
};
const tsconfig = (options, more) =>
  JSON.stringify({ compilerOptions: { ...COMPILER_OPTIONS, ...options }, include: ['src'], ...more });

/** For each: what its template adds to the guide's files, wrong uses that its checker must notice, and that checker. */
const FRAMEWORKS = {
  react: {
    check: [TSC],
    scaffold: {
      'index.html': pageWith('main.tsx'),
      'tsconfig.json': tsconfig({ jsx: 'react-jsx' }),
      'src/main.tsx': `import { StrictMode } from 'react';
        import { createRoot } from 'react-dom/client';
        import App from './App.tsx';
        createRoot(document.querySelector('main')!).render(<StrictMode><App /></StrictMode>);`,
      'src/Typed.tsx': `import { PlanReviewPanel, type PlanReviewPanelElement } from 'dsh-review-kit/react';
        import { createRef } from 'react';
        export const panel = <PlanReviewPanel ref={createRef<PlanReviewPanelElement>()} />;
        // @ts-expect-error
        export const wrong = <PlanReviewPanel onPlanDecision={(event) => event.detail.other} />;`,
    },
  },
  vue: {
    check: ['vue-tsc/bin/vue-tsc.js'],
    scaffold: {
      'index.html': pageWith('main.ts'),
      'tsconfig.json': tsconfig({ jsx: 'preserve' }, { vueCompilerOptions: { strictTemplates: true } }),
      'src/main.ts': `import { createApp } from 'vue';
        import App from './App.vue';
        createApp(App).mount('main');`,
      'src/Typed.vue': `<script setup lang="ts">
        import { HostClient, type Memory } from 'dsh-review-kit/vue';
        import { reactive, useTemplateRef } from 'vue';
        const state = reactive({ client: new HostClient(), memories: [] as Memory[] });
        useTemplateRef('panel').value?.markdown.trim();
        </script>
        <template>
          <review-kit-provider :client="state.client" @plan-decision="$event.detail.comments.at(0)">
            <memory-list class="wide" :memories="state.memories" @memories-change="state.memories = $event.detail" />
            <plan-review-panel ref="panel"><requirements-card slot="context" /></plan-review-panel>
          </review-kit-provider>
          <!-- @vue-expect-error -->
          <plan-review-panel :markdown="1" />
          <!-- @vue-expect-error -->
          <plan-review-panel @plan-decision="$event.detail.other" />
        </template>`,
    },
  },
  svelte: {
    check: ['svelte-check/bin/svelte-check', '--fail-on-warnings'],
    scaffold: {
      'index.html': pageWith('main.ts'),
      'tsconfig.json': tsconfig({ types: ['svelte', 'vite/client'] }),
      'svelte.config.js': 'export default {};',
      'src/main.ts': `import { mount } from 'svelte';
        import App from './App.svelte';
        mount(App, { target: document.querySelector('main')! });`,
      'src/Typed.svelte': `<script lang="ts">
        import type { Memory, MemoryList } from 'dsh-review-kit/svelte';
        let memories = $state<Memory[]>([]);
        let list = $state<MemoryList>();
        $effect(() => void list?.memories?.length);
        </script>
        <memory-list class="wide" bind:this={list} {memories} onmemories-change={(event) => (memories = event.detail)}></memory-list>
        <plan-review-panel
          onplan-decision={(event) => {
            // @ts-expect-error
            void event.detail.other;
          }}
        ></plan-review-panel>`,
    },
  },
};

const elements = manifestElements();
const eventTypes = new Map(
  elements.flatMap(({ events = [] }) =>
    events.filter(({ detail }) => detail).map(({ name, type }) => [name, type.text]),
  ),
);

/** Compiles only if `entry` types these tags, and every event wherever it can be heard. `typeOf` spells an event's type. */
function listenersWith(entry, tags, typeOf = (name) => `kit.${eventTypes.get(name)}`) {
  const listeners = ['document', 'window', 'document.body', 'element', 'root'].flatMap((target) =>
    [...eventTypes.keys()].map(
      (name) => `${target}.addEventListener('${name}', (event) => event satisfies ${typeOf(name)});`,
    ),
  );
  return `import * as kit from 'dsh-review-kit/${entry}';
    declare const element: Element, root: ShadowRoot;
    ${listeners.join('\n')}
    ${tags.map((tag) => `document.querySelector('${tag}')?.updateComplete;`).join('\n')}
    document.addEventListener('plan-decision', (event) => event.waitUntil(Promise.resolve(event.detail.comments)));
    // @ts-expect-error
    window.addEventListener('plan-decision', (event) => event.detail.other);`;
}

const allTags = elements.map(({ tagName }) => tagName);
let project;
let host;

async function stopServers() {
  project?.stop();
  if (host?.kill()) await once(host, 'exit');
  host = undefined;
}
process.once('exit', () => host?.kill());
test.afterEach(stopServers);

/** Starts the guide's host with no data, and Vite in front of it. `proxyTo` spells the proxy's entry for a target. */
async function serve(config, command, proxyTo = (target) => `'${target}'`) {
  await stopServers();
  rmSync(join(project.folder, 'data'), { recursive: true, force: true });
  host = startGuideServer(project.folder);
  const { origin, hash } = await printedAddress(host);
  assert.ok(config.includes(GUIDE_TARGET));
  writeFileSync(join(project.folder, 'vite.config.ts'), config.replace(GUIDE_TARGET, proxyTo(origin)));
  return new URL(hash, await project.serve(...command));
}

/** Reviews the plan, with no warning in the console and no failed request. */
async function reviewAt(address) {
  const context = await newContext();
  const page = await context.newPage();
  const faults = [];
  page.on('console', (message) => ['warning', 'error'].includes(message.type()) && faults.push(message.text()));
  page.on('response', (response) => response.status() >= 400 && faults.push(response.url()));
  await page.goto(address.href, { timeout: 60_000 });
  await reviewHostedPlan(page, join(project.folder, 'data'));
  assert.equal(
    faults.filter((fault) => !fault.startsWith('Lit is in dev mode')),
    [],
  );
  await context.close();
}

for (const [name, { scaffold, check }] of Object.entries(FRAMEWORKS)) {
  test(`${name}: the types are strict, and a plan is reviewed in development and in a build`, async () => {
    const own = [...files].filter(([path]) => path.startsWith(`${name}/`));
    const config = files.get(`${name}/vite.config.ts`);
    project = viteProject({
      ...Object.fromEntries(own.map(([path, code]) => [path.slice(name.length + 1), code])),
      ...scaffold,
      'src/listeners.ts': listenersWith(name, allTags),
      'server.js': files.get('server.js'),
      'plans/plan.md': PLAN,
    });
    await Promise.all([project.run(...check), project.run(VITE, 'build')]);

    const address = await serve(config, [VITE]);
    await reviewAt(address);
    const authorization = `Bearer ${address.hash.slice(1)}`;
    const post = (headers) => statusOf(address.origin, 'POST', '/api/review-kit/settings', headers);
    assert.is(await post({ origin: address.origin }), 401);
    assert.is(await post({ authorization, origin: 'http://foreign.example' }), 403);

    const keepsHost = (target) => `{ target: '${target}', changeOrigin: false }`;
    await reviewAt(await serve(config, [VITE, 'preview'], name === 'vue' ? keepsHost : undefined));
  });
}

test('Vite 7 in development finds the worker and the libraries too', async () => {
  project = viteProject({
    'index.html': files.get('public/index.html').replace('./kit/elements.js', 'dsh-review-kit/elements'),
    'theme.css': files.get('public/theme.css'),
    'public/favicon.ico': '',
    'server.js': files.get('server.js'),
    'plans/plan.md': PLAN,
  });
  await reviewAt(await serve(`export default { server: { proxy: { '/api': ${GUIDE_TARGET} } } };`, [VITE_7]));
});

test('the classes alone, and one element alone, type every event', async () => {
  const only = (file) => tsconfig({ types: [] }, { include: [file] });
  project = viteProject({
    'classes.ts': listenersWith('elements/classes', allTags),
    'classes.json': only('classes.ts'),
    'one.ts': listenersWith('elements/markdown-view', ['markdown-view'], (name) => `kit.KitEventMap['${name}']`),
    'one.json': only('one.ts'),
  });
  await Promise.all(['classes.json', 'one.json'].map((config) => project.run(TSC, '--project', config)));
});

const WITH_LIBRARIES = `import 'dsh-review-kit/elements/plan-review-panel';
  import { install } from '@github/hotkey';
  import hotkeys from 'hotkeys-js';
  import Mousetrap from 'mousetrap';
  import { createElement } from 'react';
  import { createRoot } from 'react-dom/client';
  import { useHotkeys } from 'react-hotkeys-hook';
  import { tinykeys } from 'tinykeys';

  window.fired = [];
  const note = (name) => () => void window.fired.push(name);
  const button = document.body.appendChild(document.createElement('button'));
  button.onclick = note('@github/hotkey');
  install(button, '/');
  hotkeys('/', note('hotkeys-js'));
  for (const type of ['keydown', 'keypress', 'keyup']) Mousetrap.bind('a', note('mousetrap ' + type), type);
  tinykeys(window, { '/': note('tinykeys') });
  tinykeys(window, { '/': note('tinykeys capturing') }, { capture: true });
  function App() {
    useHotkeys('slash', note('react-hotkeys-hook'));
    useHotkeys('slash', note('react-hotkeys-hook capturing'), { eventListenerOptions: { capture: true } });
    return createElement('plan-review-panel', { markdown: '# Release\\n\\nShip on Friday.' });
  }
  createRoot(document.querySelector('main')).render(createElement(App));`;

test('the shortcuts of five libraries fire in the page, and not in a comment', async () => {
  project = viteProject({ 'index.html': pageWith('main.js'), 'src/main.js': WITH_LIBRARIES });
  const page = await (await newContext()).newPage();
  await page.goto(await project.serve(VITE), { timeout: 60_000 });
  const panel = await new Panel(page).ready();
  await panel.startComment('Friday', '');
  await page.keyboard.type('use a/b test');
  assert.is(await panel.field('Comment').inputValue(), 'use a/b test');
  assert.equal(await page.evaluate(() => window.fired), []);

  await panel.field('Comment').blur();
  await page.keyboard.type('/a');
  assert.equal((await page.evaluate(() => window.fired)).sort(), [
    ...['@github/hotkey', 'hotkeys-js', 'mousetrap keydown', 'mousetrap keypress', 'mousetrap keyup'],
    ...['react-hotkeys-hook', 'react-hotkeys-hook capturing', 'tinykeys', 'tinykeys capturing'],
  ]);
});

test.run();
