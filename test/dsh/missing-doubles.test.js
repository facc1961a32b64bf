import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { useBrowser } from '../support/browser.js';
import { startHostDouble } from '../support/doubles/host.js';
import { startDouble } from '../support/doubles/index.js';
import { scratch } from '../support/paths.js';
import { reviewText } from '../support/reviews.js';
import { planQuestion } from '../support/scripted-model.js';
import { FEATURE_NAMES, shownSettings } from '../support/settings-page.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('a DSH that lacks a service or a slot, on doubles');
const newContext = useBrowser(test);
const config = { pdfBrowser: false };
const ALL_BUT_PLANS = Object.keys(FEATURE_NAMES).filter((feature) => feature !== 'planReview');

/** By what is taken away: the features that turn off, and its name in Settings where that differs. */
const LOSSES = {
  agents: { off: ['branches', 'requirements', 'reviews', 'memory', 'observer'] },
  sessions: { off: ALL_BUT_PLANS },
  sessionController: { off: ['branches'], seam: 'fork' },
  sessionQuery: { off: ['branches'] },
  systemPrompt: { off: ['clarify'] },
  tools: { off: ['clarify', 'requirements'] },
  llm: { off: ['observer'] },
  permissionPresets: {},
  agentDefaultModel: {},
  attachments: {},
  agentPresets: {},
  sandboxPolicy: {},
  goals: {},
  jobs: {},
  commands: {},
  webServer: {},
  workspaceRegistry: {},
  loader: {},
  'client:sessions': { seam: 'page: sessions' },
  'client:uiWorkspace': { seam: 'page: uiWorkspace' },
  'client:workspaces': { seam: 'page: workspaces' },
  'conversation.composer': { off: ['planReview'] },
  'shell.overlay': { off: ['branches'] },
  'conversation.input.left': { off: ['clarify', 'reviews'] },
  'conversation.session.header.utilities': { off: ['requirements'] },
  'conversation.input.overlay': { off: ['observer'] },
  'conversation.input.dock': {},
  'conversation.chat.node': {},
  'conversation.chat.assistant-actions': {},
  'conversation.chat.turnTail': {},
  'tool.call.toolview': {},
  'sidebar.panellist': {},
  main: {},
};

/** What shows that a feature is in the page, once its session has a turn. Memory has no such sign. */
const SIGNS = {
  branches: '#review-kit-edit',
  clarify: 'clarify-toggle',
  requirements: 'header requirements-card',
  reviews: 'review-session-button',
  observer: 'ysk-note',
};

/** Puts each feature that is on to work, through the host. */
const USES = {
  async branches({ agent, kit, runtime }) {
    const { messageId, text } = await kit('branches/preview', { sessionId: agent.id, turn: 1 });
    assert.is((await kit('branches/models')).status, 200);
    const made = await kit('branches/create', { intent: 'one', sessionId: agent.id, messageId, text, images: [] });
    assert.ok(made.sessionId, made.error?.message);
    await eventually(() => assert.is(runtime.agents.get(made.sessionId).sent[0].messages.at(-1), 'Move the store'));
  },
  async clarify({ agent, kit, runtime }) {
    await kit('clarify/switch', { sessionId: agent.id, enabled: true });
    assert.match(runtime.systemText(agent), '# Clarify before acting');
  },
  async requirements({ agent, runtime }) {
    const { value } = await runtime.runTool({
      agent,
      name: 'mood_requirements',
      arguments: { action: 'read' },
      signal: new AbortController().signal,
    });
    assert.is(value.revision, 0);
  },
  async reviews({ agent, kit, runtime }) {
    runtime.script = [reviewText()];
    await kit('review/request', { sessionId: agent.id, language: 'en' });
    await eventually(async () => assert.is((await kit('reviews')).rows.length, 1));
  },
  async memory({ kit, runtime }) {
    await kit('memories/save', { text: 'Deploy on Mondays', project: '' });
    const fresh = runtime.start();
    await runtime.prompt(fresh, 'Hello');
    assert.match(fresh.sent[0].messages.join(), 'Deploy on Mondays');
  },
};

async function assertWorks({ host, page, ask, errors }, off) {
  await host.runtime.prompt(host.agent, 'Move the store');
  assert.equal(host.agent.sent[0].messages, ['Move the store']);
  for (const [feature, sign] of Object.entries(SIGNS)) {
    await eventually(async () => assert.is(await page.locator(sign).count(), off.includes(feature) ? 0 : 1, sign));
  }
  for (const [feature, use] of Object.entries(USES)) if (!off.includes(feature)) await use(host);
  await ask(planQuestion('# Plan'));
  await (
    off.includes('planReview')
      ? page.getByText('Stock question card')
      : page.getByRole('button', { name: 'Accept plan' })
  ).waitFor();
  assert.equal([errors, (await host.kit('status')).problems], [[], []]);
}

async function check(generation, without, run) {
  const double = await startDouble(generation, await newContext(), { without, config });
  await run(double);
  await double.page.close();
}

for (const generation of ['early', 'late']) {
  test(`${generation}: with nothing taken away, every feature is on and nothing is missing`, () =>
    check(generation, [], async (double) => {
      assert.equal(await shownSettings(double.page), { off: {}, missing: [], problems: [] });
      await assertWorks(double, []);
    }));
}

for (const [name, { off = [], seam = name }] of Object.entries(LOSSES)) {
  test(`without ${name}, Settings says so, and off is: ${off.join(', ') || 'nothing'}`, () =>
    check('late', [name], async (double) => {
      const reasons = off.map((feature) => [feature, `Off, because this runtime lacks ${seam}.`]);
      const expected = { off: Object.fromEntries(reasons), missing: [seam], problems: [] };
      assert.equal(await shownSettings(double.page), expected);
      await assertWorks(double, off);
    }));
}

// Older releases lack the first two, and without the last there is nowhere to say anything.
for (const name of ['workingDirectory', 'conversation.chat.user.before', 'settings.section']) {
  test(`without ${name}, every feature works`, () => check('late', [name], (double) => assertWorks(double, [])));
}

test('the cases above cover everything that Settings lists', () =>
  check('late', [], async ({ page }) => {
    const covered = Object.entries(LOSSES).map(([name, { seam = name }]) => seam);
    const listed = await page.locator('review-kit-settings li code').allTextContents();
    assert.equal(listed.sort(), [...covered, 'routes', 'session events', 'settings.section'].sort());
  }));

test('without a place for the page, no row leads to it', () =>
  check('late', ['main'], async ({ page }) => {
    await page.locator('clarify-toggle').waitFor();
    assert.is(await page.locator('nav button').count(), 0);
  }));

test('without attachments, redoing a message with an image fails with the reason, and makes no branch', () =>
  check('late', ['attachments'], async ({ host: { runtime, agent, kit } }) => {
    await runtime.prompt(agent, [{ type: 'image', attachment: { name: 'a.png' } }]);
    const { messageId } = await kit('branches/preview', { sessionId: agent.id, turn: 1 });
    const { error } = await kit('branches/create', {
      intent: 'one',
      sessionId: agent.id,
      messageId,
      text: '',
      images: [0],
    });
    assert.match(error.message, 'a.png could not be read: this DSH has no attachments service');
    assert.is(runtime.agents.size, 1);
  }));

test('without connection, as in a terminal, no route is opened and the agent still has its tool', async () => {
  const host = await startHostDouble('late', { without: ['connection'] });
  await host.runtime.prompt(host.agent, 'Move the store');
  await USES.requirements(host);
  assert.is(host.routeCount(), 0);
  await host.close();
});

test('without dshHomePath, data goes where DSH_HOME says', async () => {
  process.env.DSH_HOME = scratch();
  const host = await startHostDouble('late', { without: ['dshHomePath'] });
  await host.kit('settings', { observer: false });
  assert.ok(existsSync(join(process.env.DSH_HOME, 'dsh-review-kit/settings')));
  await host.close();
});

test.run();
