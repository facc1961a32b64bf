import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import * as plugin from '../../dist/plugin.js';
import { gzippedSize } from '../package/shipped.js';
import { useBrowser } from '../support/browser.js';
import { COOKIE } from '../support/doubles/host.js';
import { startDouble } from '../support/doubles/index.js';
import { Panel } from '../support/panel.js';
import { root } from '../support/paths.js';
import { planQuestion } from '../support/scripted-model.js';
import { eventually, suite } from '../support/suite.js';
import { button, FAULTS, hold, intercept, loadState, recordAssets } from './second-script.js';

const test = suite('the second script in doubles of DSH 0.2');
const newContext = useBrowser(test);
const QUESTION = planQuestion('# Plan\n\nDeploy on Friday.');
const [first, second] = ['client.js', 'client-views.js'].map((name) => readFileSync(join(root, 'dist', name), 'utf8'));

/** The doubles are served under a path prefix, behind a login. */
async function start(generation = 'late', context = undefined) {
  const double = await startDouble(generation, context ?? (await newContext()), { showsSettings: false });
  await double.page.locator('clarify-toggle').waitFor();
  return double;
}

async function accept({ page, host }) {
  await (await new Panel(page).ready()).button('Accept plan').click();
  await eventually(() => assert.match(host.agent.requests[0][0], '"selected":["Accept plan"]'));
}

test('the first script is within its budget, and each library is in one script only', () => {
  assert.ok(gzippedSize(first) <= 80_000, `${gzippedSize(first)} bytes`);
  const places = (mark) => [first.includes(mark), second.includes(mark)];
  for (const mark of ['litHtmlVersions', 'reactiveElementVersions', 'contextTarget'])
    assert.equal(places(mark), [true, false], mark);
  for (const mark of ['ALLOWED_TAGS', 'chunkFlow']) assert.equal(places(mark), [false, true], mark);
});

for (const generation of ['early', 'late']) {
  test(`${generation}: nothing is fetched until a plan is asked about, and then only once`, async () => {
    const context = await newContext();
    const assets = recordAssets(context);
    const double = await start(generation, context);
    await double.host.runtime.prompt(double.host.agent, 'Move the store');
    await button(double.page, 'Retry').waitFor();
    assert.equal(assets, []);
    await double.review(QUESTION);
    await double.page.evaluate(() => window.double.openSettings());
    await double.page.locator('review-kit-settings').getByRole('switch').first().waitFor();
    assert.equal([assets, double.errors], [['client-views.js'], []]);
  });

  test(`${generation}: a plan that is still loading can be left to DSH's card, and the next one gets the panel`, async () => {
    const { page, ask, review } = await start(generation);
    const release = await hold(page);
    await ask(QUESTION);
    await button(page, 'Answer without the panel').click();
    await page.getByText('Stock question card').waitFor();
    release();
    await page.evaluate(() => window.double.openSettings());
    await page.locator('review-kit-settings').waitFor();
    assert.is(await page.locator('plan-review-panel').count(), 0);
    await review(QUESTION);
  });
}

for (const [fault, { answer, words }] of Object.entries(FAULTS)) {
  test(`when ${fault}, a plan says so, and Try again opens it`, async () => {
    const double = await start();
    const { page } = double;
    const mend = await intercept(page, answer);
    await double.ask(QUESTION);
    await loadState(page).getByRole('alert').getByText(words).waitFor();
    assert.is(await button(page, 'Reload page').count(), fault === 'the kit was upgraded' ? 1 : 0);
    await mend();
    await button(page, 'Try again').click();
    await accept(double);
    assert.is(await page.evaluate(() => window.hasRunAnotherBuild), undefined);
  });
}

test("a question's countdown stops while the panel cannot load", async () => {
  const context = await newContext();
  await context.clock.install();
  const { page, ask } = await start('late', context);
  await intercept(page, FAULTS['the connection fails'].answer);
  await ask(QUESTION, { timeoutMs: 600_000 });
  await button(page, 'Try again').waitFor();
  await page.clock.fastForward(700_000);
  assert.is(await button(page, 'Try again').count(), 1);
});

test('a request that never ends is given up, and can be made again', async () => {
  const context = await newContext();
  await context.clock.install();
  const double = await start('late', context);
  const mend = await intercept(double.page, () => undefined);
  await double.ask(QUESTION);
  await double.page.getByText('Loading…').waitFor();
  await double.page.clock.fastForward(30_000);
  await double.page.getByText('could not be loaded').waitFor();
  await mend();
  await button(double.page, 'Try again').click();
  await accept(double);
});

test('while the host is down Settings says so, in either language, and opens after a restart', async () => {
  const { page, host } = await start();
  await host.unload();
  await page.evaluate(() => window.double.openSettings());
  await page.getByText('could not be loaded').waitFor();
  await page.evaluate(() => (document.documentElement.lang = 'zh-CN'));
  await page.getByText('无法加载').waitFor();
  const restarted = await host.ctx.plugin(plugin);
  await button(page, '重试').click();
  await page.locator('review-kit-settings').getByRole('switch').first().waitFor();
  await restarted.dispose();
});

test('a Retry that was cancelled while loading never runs, and one that is tried again runs once', async () => {
  const { page, host } = await start();
  await host.runtime.prompt(host.agent, 'Move the store');
  const mend = await intercept(page, FAULTS['the connection fails'].answer);
  await button(page, 'Retry').click();
  await page.getByRole('dialog').getByText('could not be loaded').waitFor();
  await page.keyboard.press('Escape');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  assert.is(await page.evaluate(() => document.activeElement.localName), 'retry-button');

  await button(page, 'Edit message').click();
  await button(page, 'Try again').waitFor();
  await mend();
  await button(page, 'Try again').click();
  await page.getByRole('textbox', { name: 'Message' }).waitFor();
  await button(page, 'Cancel').click();
  assert.is(host.runtime.agents.size, 1);
  await button(page, 'Retry').click();
  await page.getByText('2/2').waitFor();
  assert.is(host.runtime.agents.size, 2);
});

test("a note's explanation can be read while Markdown cannot load, and is formatted after Try again", async () => {
  const { page } = await start();
  const mend = await intercept(page, FAULTS['the connection fails'].answer);
  await page.evaluate(() => {
    const note = { id: 'n', tag: 'learn', line: 'The table is gone.', explanation: 'It was **removed**.', shownAt: 1 };
    document.body.append(Object.assign(document.createElement('ysk-note'), { note, stage: 'explained' }));
  });
  await page.getByText('could not be loaded').waitFor();
  await page.getByText('It was **removed**.').waitFor();
  await mend();
  await button(page, 'Try again').click();
  await page.locator('markdown-view strong').getByText('removed').waitFor();
});

test("behind a shell's transport, where the page cannot reach the host, the script comes through the transport", async () => {
  const context = await newContext();
  const sent = [];
  await context.route('**/api/review-kit/**', (route) => route.abort());
  await context.exposeFunction('shellSend', async (url, init) => {
    sent.push(url);
    const response = await fetch(url, { ...init, headers: { ...init.headers, cookie: COOKIE } });
    return { text: await response.text(), status: response.status };
  });
  await context.addInitScript(() => {
    window.__DSH_TRANSPORT__ = {
      async fetch(url, { method, headers, body }) {
        const { text, status } = await window.shellSend(new URL(url, location).href, { method, headers, body });
        return new Response(text, { status });
      },
    };
  });
  const double = await start('late', context);
  await double.ask(QUESTION);
  await accept(double);
  assert.ok(sent.includes(`${double.host.url}/api/review-kit/assets/client-views.js`));
});

for (const [transport, kind] of [
  [undefined, 'Blob'],
  [{ ownsHost: true }, 'Blob'],
  ['with fetch', 'String'],
]) {
  test(`a large body goes as a ${kind} when the shell's transport is ${JSON.stringify(transport)}`, async () => {
    const context = await newContext();
    await context.addInitScript((given) => {
      const send = window.fetch;
      window.fetch = (url, init) => ((window.lastBody = init?.body ?? window.lastBody), send(url, init));
      window.__DSH_TRANSPORT__ = given === 'with fetch' ? { fetch: (url, init) => window.fetch(url, init) } : given;
    }, transport);
    const { page } = await start('late', context);
    const sentAs = await page.evaluate(async () => {
      const { client } = document.querySelector('review-kit-provider');
      await client.post('memories/save', { text: 'a'.repeat(600_000), project: '' }).catch(() => undefined);
      return window.lastBody.constructor.name;
    });
    assert.is(sentAs, kind);
  });
}

test.run();
