import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import * as assert from 'uvu/assert';
import { manifestElements } from '../../scripts/manifest.js';
import { FEATURES } from '../../host/contract/features.ts';
import { useBrowser } from '../support/browser.js';
import { startSite } from '../support/page.js';
import { root, scratch } from '../support/paths.js';
import { eventually, suite } from '../support/suite.js';
import { repliesFor, SAMPLES } from './element-samples.js';
import { installStage, watchRenders } from './stage.js';

const test = suite('every element and its host');
const newContext = useBrowser(test);
const elements = manifestElements();
const tags = elements.map(({ tagName }) => tagName);
const REPLIES = { a: repliesFor('a'), b: repliesFor('b'), other: repliesFor('other') };
const TOPICS = [
  'settings',
  'imports',
  'gone-sessions',
  'chat',
  ...Object.values(FEATURES).flatMap(({ topics }) => topics),
];

let site;
let context;
/** With the whole kit loaded. */
let sharedPage;

/** Each element as an application's bundler would ship it: a load of the kit apart from `elements.js`. */
async function bundleOneByOne() {
  const outdir = scratch();
  const entryPoints = tags.map((tag) => join(root, 'dist/elements', `${tag}.js`));
  await build({ entryPoints, outdir, bundle: true, splitting: true, format: 'esm', logLevel: 'error' });
  return Object.fromEntries(readdirSync(outdir).map((name) => [`/single/${name}`, join(outdir, name)]));
}

async function openPage({ isBare = false } = {}) {
  const page = await context.newPage();
  const bare = { contentType: 'text/html', body: '<!doctype html><html lang="en"><main></main>' };
  if (isBare) await page.route(`${site.origin}/`, (route) => route.fulfill(bare));
  await page.goto(site.origin);
  await page.evaluate(installStage, REPLIES);
  return page;
}

test.before(async () => {
  site = await startSite({ files: await bundleOneByOne() });
  context = await newContext({ outlivesTest: true });
  sharedPage = await openPage();
  await sharedPage.evaluate(watchRenders, tags);
});
test.after(() => site?.close());

function call(page, method, ...parameters) {
  return page.evaluate(([name, values]) => window.stage[name](...values), [method, parameters]);
}

const stage = (method, ...parameters) => call(sharedPage, method, ...parameters);
const requests = () => sharedPage.evaluate(() => window.stage.requests);
const shows = (words, page = sharedPage) => eventually(async () => assert.match(await call(page, 'describe'), words));
const lacks = async (words) => assert.not.match(await stage('describe'), words);

/** An error that is on show follows the language, and its raw message stays folded in both. */
async function assertWordedLive() {
  assert.not.match(await stage('describeUnfolded'), '«raw»');
  await sharedPage.evaluate(() => (document.documentElement.lang = 'zh-CN'));
  try {
    await shows('«失败»');
    const shown = await stage('describeUnfolded');
    assert.not.match(shown, /«raw»|«failure»/);
    assert.not.match(shown, /[A-Z][a-z]+ [a-z]+ [a-z]+/);
  } finally {
    await sharedPage.evaluate(() => (document.documentElement.lang = 'en'));
  }
}

async function show(tag, properties, host) {
  const { opener, properties: needed } = SAMPLES[tag];
  await sharedPage.evaluate(
    async (parameters) => {
      window.stage.mount(...parameters);
      window.stage.connect(window.kit.HostClient);
      await window.stage.settle();
    },
    [tag, { sessionId: 'a', ...needed, ...properties }, host],
  );
  if (opener) await stage('press', opener);
}

test('the samples cover every tag, and every property that stands in for the host', () => {
  assert.equal(Object.keys(SAMPLES), tags);
  for (const { tagName, members } of elements) {
    const sampled = SAMPLES[tagName].reads.map(({ given }) => given?.property);
    const standIns = members.filter(({ description }) => /in place of the host's/.test(description ?? ''));
    for (const { name } of standIns) assert.ok(sampled.includes(name), `${tagName}.${name} has no sample`);
  }
});

for (const { tagName: tag, members } of elements) {
  const { reads, action, opener, properties } = SAMPLES[tag];
  const hasSession = members.some(({ name }) => name === 'sessionId');
  const sessionReads = reads.filter(({ isSessionless }) => hasSession && !isSessionless);
  const topics = sessionReads.map(({ route, topic = route }) => topic).filter((topic) => TOPICS.includes(topic));

  for (const [load, providerUrl] of [
    ['the same load', './single/review-kit-provider.js'],
    ['another load', './elements.js'],
  ]) {
    if (reads.length === 0) continue;
    test(`${tag} finds a provider of ${load} that is defined after it, and given a client later still`, async () => {
      const page = await openPage({ isBare: true });
      await page.evaluate(`import('./single/${tag}.js').then(() => {})`);
      await call(page, 'mount', tag, { sessionId: 'a', ...properties });
      await call(page, 'settle');
      assert.is(await page.evaluate(() => customElements.get('review-kit-provider')), undefined);
      await page.evaluate(`import('${providerUrl}').then((kit) => void (window.kit = kit))`);
      await call(page, 'settle');
      await page.evaluate(() => window.stage.connect(window.kit.HostClient));
      if (opener) await call(page, 'press', opener);
      for (const read of reads) await shows(read.shows, page);
      await page.close();
    });
  }

  for (const { route, shows: hostsWords, given, isBackup } of reads) {
    if (given) {
      test(`${tag}: ${given.property} beats the host, from the start and when set or unset later`, async () => {
        await show(tag, { [given.property]: given.value });
        await shows(given.shows);
        await lacks(hostsWords);
        assert.not.ok((await requests()).some((request) => request.startsWith(`${route} `)));

        await stage('set', { [given.property]: given.unset });
        await shows(hostsWords);
        await lacks(given.shows);

        await stage('set', { [given.property]: given.value });
        await shows(given.shows);
        await lacks(hostsWords);
      });
    }

    // A backup only adds to what the browser holds, and is asked for again.
    if (isBackup) continue;
    test(`${tag} says that it could not read ${route}, in either language`, async () => {
      await show(tag, {}, { failing: [`${route} `] });
      await shows('«failure»');
      await assertWordedLive();
    });
  }

  if (sessionReads.length > 0) {
    test(`${tag} never shows the late reply for a session that it has left`, async () => {
      await show(tag, { sessionId: 'b' }, { holding: reads.map(({ route }) => `${route} b`) });
      await eventually(async () => assert.ok(await sharedPage.evaluate(() => window.stage.held.length)));
      await stage('set', { sessionId: 'a' });
      for (const read of reads) await shows(read.shows);
      await stage('release');
      for (const read of reads) assert.match(await stage('describe'), read.shows);
      await lacks(/«(?:\w+ )?b»/);
    });
  }

  if (topics.length > 0) {
    test(`${tag} reads again for a change in its session, and not for one in another`, async () => {
      const noticeFor = (sessionId) => ({
        topics,
        sessions: Object.fromEntries(topics.map((topic) => [topic, [sessionId]])),
      });
      await show(tag);
      // A panel asks for its draft's backup only once the browser's storage has answered.
      await sharedPage.evaluate(() => window.stage.element.renderComplete);
      await stage('announce', noticeFor('b'));
      assert.equal(await requests(), []);
      await stage('announce', noticeFor('a'));
      const followed = sessionReads.filter(({ isPinned }) => !isPinned);
      assert.equal((await requests()).sort(), followed.map(({ route }) => `${route} a`).sort());
    });
  }

  if (!action) continue;

  async function startAction() {
    await show(tag, { sessionId: 'b' }, { holding: action.route ? [action.route] : [] });
    if (action.event) await stage('holdEvent', action.event);
    await stage('press', action.press);
    assert.is(await sharedPage.evaluate(() => window.stage.held.length), 1);
  }

  test(`${tag} shows that its action failed`, async () => {
    await startAction();
    await stage('release', 'failure');
    await shows('«failure»');
    // A listener's own error is shown as it is.
    if (!action.event) await assertWordedLive();
  });

  test(`${tag} leaves the next session as it is, while an action is under way and however it ends`, async () => {
    await show(tag);
    const untouched = await stage('describe');
    for (const outcome of ['failure', action.reply ?? {}]) {
      await startAction();
      await stage('set', { sessionId: 'a' });
      await eventually(async () => assert.is(await stage('describe'), untouched));
      await stage('release', outcome);
      assert.is(await stage('describe'), untouched);
    }
  });
}

test('no render starts a timer, a request or an update', async () => {
  for (const tag of tags) {
    await show(tag);
    for (const read of SAMPLES[tag].reads) await shows(read.shows);
  }
  // The stage of a note that closes by itself.
  await show('ysk-note', { note: SAMPLES['ysk-note'].reads[0].given.value, stage: 'asked' });
  await shows('How was this note?');
  assert.equal(await sharedPage.evaluate(() => window.renderEffects), []);
});

test('an element that is moved out of its provider lets go of the host', async () => {
  await show('review-notice');
  await shows('«a»');
  await sharedPage.evaluate(() => document.body.append(window.stage.element));
  await stage('settle');
  await lacks('«a»');
  await sharedPage.evaluate(() => window.stage.element.remove());
});

test("clarify-toggle reflects the host's switch without taking it for a set property", async () => {
  const state = () =>
    sharedPage.evaluate(() => [window.stage.element.enabled, window.stage.element.hasAttribute('enabled')]);
  await show('clarify-toggle');
  assert.equal(await state(), [true, true]);
  await stage('set', { sessionId: 'b' });
  assert.equal(await state(), [false, false]);
  await sharedPage.evaluate(() => window.stage.element.setAttribute('enabled', ''));
  await shows('aria-checked=true');
  await sharedPage.evaluate(() => window.stage.element.removeAttribute('enabled'));
  await shows('aria-checked=false');
  await stage('set', { sessionId: 'a' });
  assert.equal(await state(), [true, true]);
});

test('a note that goes to the composer is closed in its own session, though the page has moved on', async () => {
  await show('ysk-note', { sessionId: 'b' });
  await stage('holdEvent', 'note-chat');
  await stage('press', 'Chat in main session');
  await stage('set', { sessionId: 'a' });
  await stage('release');
  assert.equal(
    (await requests()).filter((request) => request.startsWith('observer/act')),
    ['observer/act b'],
  );
});

test('a memory that was deleted from those given to reviews-page stays deleted when the page renders again', async () => {
  await show('reviews-page', { reviews: [], memories: SAMPLES['memory-list'].reads[0].given.value });
  await stage('press', 'Delete');
  await stage('set', { tab: 'memories' });
  await shows('No memories yet');
});

test.run();
