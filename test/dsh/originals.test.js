import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { assertAccessible, useBrowser } from '../support/browser.js';
import { startNewSession } from '../support/dsh-page.js';
import { Dsh } from '../support/dsh.js';
import { ORIGINALS, packOriginal } from '../support/originals.js';
import { send } from '../support/real-dsh.js';
import { askPlanReview, say, startScriptedModel, textOf } from '../support/scripted-model.js';
import { shownSettings } from '../support/settings-page.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('beside the plugins that it replaces, in real DSH', { timeout: 120_000 });
const newContext = useBrowser(test);
const model = await startScriptedModel();
/** In the order in which DSH loads packages that were added together. */
const NAMES = Object.keys(ORIGINALS).sort();
const KIT = 'dsh-review-kit';
let dsh;
test.afterEach(() => dsh?.stop());
test.after(() => model.close());

/** By feature, the kit's elements that are in the page of a session with a finished turn. */
const ELEMENTS = {
  branches: ['edit-message-button', 'retry-button', '#review-kit-edit'],
  clarify: ['clarify-toggle', 'clarify-waiting'],
  requirements: ['requirements-card'],
  reviews: ['review-session-button'],
  observer: ['ysk-note', 'ysk-history'],
};

const profileFile = (name) => join(dsh.home, 'profiles/web', name);
const post = (body) => ({
  method: 'POST',
  headers: { 'content-type': 'application/json' },
  body: JSON.stringify(body),
});
const kit = async (route, body) => (await fetch(`${dsh.url}/api/review-kit/${route}`, body && post(body))).json();

/** Starts a new DSH with these packages, in this order. The kit is the first or the last. */
async function start(...packages) {
  dsh = new Dsh(model.url);
  const originals = packages.filter((name) => name !== KIT).map(packOriginal);
  if (packages[0] === KIT) dsh.withKit();
  if (originals.length > 0) dsh.plugin(['add', '--prefer-offline', ...originals]);
  if (packages[0] !== KIT) dsh.addPlugin();
  const { bundles } = JSON.parse(readFileSync(profileFile('package.json'), 'utf8')).dsh.profile;
  assert.equal(bundles.slice(-packages.length), packages);
  await dsh.start();
}

/** Opens a new session and has one turn in it. */
async function converse() {
  Object.assign(model, { script: [say('Moved.')], requests: [] });
  const page = await (await newContext()).newPage();
  await page.goto(dsh.url);
  await startNewSession(page);
  await send(page, 'Move the store');
  await page.getByText('Moved.').waitFor();
  return page;
}

async function openSettings(page) {
  await page.getByRole('button', { name: 'Settings' }).click();
  await page.getByText('Review kit').click();
  return shownSettings(page);
}

const featuresOf = (running) => running.flatMap((name) => ORIGINALS[name].features.map((feature) => [feature, name]));

/** Asserts that exactly the features of the `running` originals give way, and that the others' routes are the kit's. */
async function assertHost(running) {
  const off = featuresOf(running).map(([feature, packageName]) => [
    feature,
    { kind: 'original-installed', packageName },
  ]);
  await eventually(async () => {
    const status = await kit('status');
    assert.equal([status.off, status.problems], [Object.fromEntries(off), []]);
    for (const [name, { routes = [], prefix }] of Object.entries(ORIGINALS)) {
      // The kit has no routes in place of You Should Know's.
      if (name === 'dsh-you-should-know' && !running.includes(name)) continue;
      for (const path of prefix ? [`${prefix}/status`] : routes) {
        const reply = await (await fetch(`${dsh.url}${path}`)).text();
        assert.is(reply.includes('standIn'), running.includes(name), path);
        assert.not.match(reply, /<html/i, `nobody serves ${path}`);
      }
    }
  });
}

async function assertElements(page, running) {
  const off = new Map(featuresOf(running));
  for (const [feature, tags] of Object.entries(ELEMENTS)) {
    for (const tag of tags)
      await eventually(async () => assert.is((await page.locator(tag).count()) > 0, !off.has(feature), tag));
  }
}

/** The descriptions under which the model was last offered `mood_requirements`. */
const moodTools = () =>
  model.requests
    .at(-1)
    .tools.filter((tool) => tool.function.name === 'mood_requirements')
    .map((tool) => tool.function.description);

test('alone, the packed kit finds everything that it looks for, and every feature is on', async () => {
  await start(KIT);
  await assertHost([]);
  const page = await converse();
  await assertElements(page, []);
  assert.equal(await openSettings(page), { off: {}, missing: [], problems: [] });
});

for (const [order, packages] of Object.entries({ before: [...NAMES, KIT], after: [KIT, ...NAMES] })) {
  test(`with the originals loaded ${order} it, DSH boots and each matching feature stands down and says so`, async () => {
    await start(...packages);
    await assertHost(NAMES);
    const page = await converse();
    await page.getByRole('button', { name: 'Memories', exact: true }).waitFor();
    await assertElements(page, NAMES);
    for (const name of ['dsh-conversation-retry', 'dsh-thinking-review', 'dsh-you-should-know'])
      await page.locator(`[data-stand-in="${name}"]`).first().waitFor({ state: 'attached' });
    assert.equal(moodTools(), ['Tool of @klarkxy/dsh-mood']);
    assert.match(textOf(model.requests[0].messages[0]), 'Rules of dsh-thinking-review');
    const [{ sessionId }] = model.requests;
    assert.is((await kit('review/request', { sessionId, language: 'en' })).error.code, 'FEATURE_OFF');

    model.script = [askPlanReview('# Plan')];
    await send(page, 'Plan it');
    await page.locator('[data-stand-in="@andrewhmir/dsh-plan-review"]').waitFor();
    assert.is(await page.locator('plan-review-panel').count(), 0);

    const reasons = featuresOf(NAMES).map(([feature, name]) => [feature, `Off while ${name} is installed.`]);
    assert.equal(await openSettings(page), { off: Object.fromEntries(reasons), missing: [], problems: [] });
  });
}

test('while reviews stand down, memories still reach the agent and have a page of their own', async () => {
  await start(KIT, 'dsh-thinking-review');
  await assertHost(['dsh-thinking-review']);
  await kit('memories/save', { text: 'Deploy on Mondays', project: '' });
  const page = await converse();
  assert.match(model.requests[0].messages.map(textOf).join(), 'Deploy on Mondays');
  await assertElements(page, ['dsh-thinking-review']);
  assert.is(await page.getByRole('button', { name: 'Reviews', exact: true }).count(), 0);
  await page.getByRole('button', { name: 'Memories', exact: true }).click();
  const root = page.locator('reviews-page');
  await root.getByRole('paragraph').getByText('Deploy on Mondays').waitFor();
  assert.equal(await root.getByRole('tab').allInnerTexts(), ['Memories']);
  await assertAccessible(page, 'reviews-page');
  await kit('settings', { memory: false });
  await root.waitFor({ state: 'detached' });
  await eventually(async () => assert.is(await page.getByRole('button', { name: 'Memories', exact: true }).count(), 0));
});

test('originals that are switched off and on while DSH runs hand over one by one, with no restart', async () => {
  await start(KIT, ...NAMES);
  const page = await converse();
  async function runOnly(running) {
    const rows = NAMES.map((name) => ({ id: ORIGINALS[name].row, disabled: !running.includes(name) }));
    // DSH's watcher can miss a write that closely follows another.
    await eventually(async () => {
      writeFileSync(profileFile('next.yml'), JSON.stringify(rows));
      renameSync(profileFile('next.yml'), profileFile('cordis.patch.yml'));
      await eventually(
        async () => assert.is(Object.keys((await kit('status')).off).length, featuresOf(running).length),
        2000,
      );
    });
    await assertHost(running);
    await assertElements(page, running);
  }
  async function offeredTools(prompt) {
    model.script = [say(`Answer to ${prompt}`)];
    await send(page, prompt);
    await page.getByText(`Answer to ${prompt}`).waitFor();
    return moodTools();
  }

  for (let stopped = 1; stopped <= NAMES.length; stopped++) await runOnly(NAMES.slice(stopped));
  await page.getByRole('button', { name: 'Reviews', exact: true }).waitFor();
  const ours = await offeredTools('one');
  assert.equal([ours.length, ours[0].startsWith('Tool of')], [1, false]);

  await runOnly(NAMES);
  assert.equal(await offeredTools('two'), ['Tool of @klarkxy/dsh-mood']);
});

test.run();
