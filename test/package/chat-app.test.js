import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import * as assert from 'uvu/assert';
import { assertAccessible, useBrowser } from '../support/browser.js';
import { ChangePanel } from '../support/change-panel.js';
import { recordsIn } from '../support/host.js';
import { Panel } from '../support/panel.js';
import { root } from '../support/paths.js';
import { recordRequirements } from '../support/requirement-steps.js';
import { askPlanReview, call, fail, held, say, startScriptedModel, textOf } from '../support/scripted-model.js';
import { eventually, suite } from '../support/suite.js';
import { startConsumer } from './consumer.js';

const test = suite('the application of docs/chat-app.md', { timeout: 120_000 });
const newContext = useBrowser(test);
const guide = readFileSync(join(root, 'docs/chat-app.md'), 'utf8');
/** Each code block, by the file name that stands above it. */
const files = new Map(
  Array.from(guide.matchAll(/^`([\w./]+)`\n\n```\w+\n([^]*?)^```$/gm), ([, name, code]) => [name, code]),
);

const PLAN =
  '# Rate limits\n\nAllow 100 requests a minute.\n\nKeep the counts in memory, and answer 429 past the limit.\n';
const REVIEW = `## Session summary

We added a rate limit to the public API.

## Conclusions and decisions

- The limit is counted for each key.

## Successful practices

- Agree on the plan first.

## Long-term memory candidates

- Rate limits are set in limits.js.
`;
const UNIT = {
  id: 'unit',
  question: 'Count by what?',
  options: [{ label: 'API key', description: 'One for each customer' }, { label: 'Address' }],
};

let consumer;
let model;
let server;
let address;
let page;
let refusals;

const write = (path, content) => call('write_file', { path, content });
const inWorkspace = (path) => join(consumer.folder, 'workspace', path);
const onDisk = (path) => (existsSync(inWorkspace(path)) ? readFileSync(inWorkspace(path), 'utf8') : undefined);
const stored = (collection) => JSON.stringify(recordsIn(join(consumer.folder, 'data/review-kit'), collection));
const button = (name, within = page) => within.getByRole('button', { name, exact: typeof name === 'string' });
const composer = () => page.getByRole('textbox', { name: 'Message', exact: true }).and(page.locator('#text'));
const shownSession = () => new URLSearchParams(new URL(page.url()).hash.slice(1)).get('session');

/** The texts of one role in the model's last request. */
const received = (role) =>
  model.requests
    .at(-1)
    .messages.filter((message) => message.role === role)
    .map(textOf);

async function start() {
  server = spawn(process.execPath, ['server.js'], {
    cwd: consumer.folder,
    env: { ...process.env, PORT: '0', BASE_URL: model.url, API_KEY: 'scripted' },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  [address] = await once(createInterface(server.stdout), 'line');
}

async function stop() {
  if (server?.kill()) await once(server, 'exit');
}

function stopTurnOf(id) {
  const { origin, hash } = new URL(address);
  const headers = { authorization: `Bearer ${hash.replace('#token=', '')}` };
  return fetch(`${origin}/app/stop`, { method: 'POST', headers, body: JSON.stringify({ id }) });
}

/** Opens a new chat, whose agent takes these steps. */
async function openChat(script, options) {
  // A turn that an earlier test left running would hold up every restore.
  if (page) await stopTurnOf(shownSession());
  model.reset(script);
  page = await (await newContext(options)).newPage();
  refusals = [];
  page.on('response', (response) => response.ok() || refusals.push(`${response.status()} ${response.url()}`));
  await page.goto(address);
  await page.getByRole('switch').waitFor();
}

async function send(text) {
  await composer().fill(text);
  await button('Send').click();
}

async function turnEndsWith(words) {
  await page.locator('main').getByText(words).waitFor();
  await button('Send').waitFor();
  await page.locator('review-kit-message').last().locator('reply-comment-button').waitFor();
}

async function sendFeedback(panel) {
  const { length } = model.requests;
  await panel.button(/^Send feedback/).click();
  await eventually(() => assert.ok(model.requests.length > length));
  await panel.cards.or(panel.root.locator('.thread:not(.earlier) > .card')).waitFor({ state: 'detached' });
  await panel.button(/^Close/).click();
}

async function look(name) {
  await assertAccessible(page);
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `chat-app-${name}.png`) });
}

test.before(async () => {
  [consumer, model] = await Promise.all([startConsumer(), startScriptedModel()]);
  mkdirSync(join(consumer.folder, 'public'));
  for (const [name, code] of files) consumer.write(name, code);
  process.once('exit', () => server?.kill());
  await start();
});
test.after(async () => {
  await stop();
  model?.close();
  consumer?.close();
});

test('the page has the seven files that it speaks of, and one command', () => {
  assert.is(files.size, 7);
  assert.is(guide.match(/^```/gm).length / 2, 8);
});

test('clarification, requirements and a plan in two rounds', async () => {
  await openChat([
    call('ask_user_question', { questions: [UNIT] }),
    ...recordRequirements({ goal: 'Limit requests for each API key' }),
    write('plans/limits.md', PLAN),
    askPlanReview('path: plans/limits.md'),
    write('plans/limits.md', PLAN.replace('100', '60')),
    askPlanReview('path: plans/limits.md'),
    say('I will start.'),
  ]);
  await page.getByRole('switch').click();
  await page.getByRole('switch', { checked: true }).waitFor();
  await send('Add a rate limit');
  await page.getByRole('radio', { name: /^API key/ }).check();
  assert.match(received('system').join(), /careful programmer[^]*Clarify before acting/);
  assert.is(model.requests[0].headers.authorization, 'Bearer scripted');
  await button('Use defaults').waitFor();
  await look('question');
  await button('Send answer').click();

  const panel = new Panel(page);
  await panel.document.getByText('100 requests').waitFor();
  assert.equal(JSON.parse(received('tool')[0]).answers, [{ id: 'unit', selected: ['API key'] }]);
  await panel.root.getByText('Limit requests for each API key').waitFor();
  await (await panel.ready()).comment('100 requests', 'Make it 60');
  await look('plan');
  await panel.button('Revise plan').click();
  await panel.earlierCards.getByText('Make it 60').waitFor();
  const { comments } = JSON.parse(JSON.parse(received('tool').at(-2)).answers[0].custom);
  assert.equal(comments, [{ quote: '100 requests', note: 'Make it 60', kind: 'comment', lines: [3, 3] }]);
  await panel.root.locator('.rail textarea').last().fill('Log each refusal');
  await panel.button(/^Accept with notes/).click();
  await turnEndsWith('I will start.');
  assert.equal(JSON.parse(received('tool').at(-1)).answers[0].selected, ['Accept plan']);
  assert.match(received('user').join(), /Notes on the accepted plan[^]*Log each refusal/);
  assert.match(onDisk('plans/limits.md'), 'Allow 60');

  await button('Plans').click();
  await page.getByRole('dialog').getByRole('combobox').first().waitFor();
  await look('plans');
  await page.keyboard.press('Escape');
  await button('Plans').and(page.locator(':focus')).waitFor();
  await composer().fill('Wait.');
  await button(/^Requirements/).click();
  await button('Correct this').click();
  await eventually(async () => assert.match(await composer().inputValue(), /^Wait\.\n\n.*requirements/));
  assert.equal(refusals, []);
});

test('an unanswered question holds a write back, and Use defaults keeps what was chosen', async () => {
  const rate = { id: 'rate', question: 'How many a minute?' };
  await openChat([call('ask_user_question', { questions: [UNIT] }), write('early.js', 'x'), say('I will wait.')]);
  await page.getByRole('switch').click();
  await page.getByRole('switch', { checked: true }).waitFor();
  await send('Add a limit');
  await button('Close without answering').click();
  await turnEndsWith('I will wait.');
  assert.match(received('tool').at(-1), 'Refused');
  assert.is(onDisk('early.js'), undefined);

  model.reset([call('ask_user_question', { questions: [UNIT, rate] }), say('By address, then.')]);
  await send('Ask me again');
  await page.getByRole('radio', { name: 'Address' }).check();
  await button('Use defaults').click();
  await turnEndsWith('By address, then.');
  assert.equal(JSON.parse(received('tool').at(-1)).answers[0].selected, ['Address']);
  assert.equal(refusals, []);
});

test('feedback on changes and on a reply, a restore and its undo', async () => {
  writeFileSync(inWorkspace('limits.js'), 'export const limit = 0;\n');
  await openChat([
    write('limits.js', 'export const limit = 100;\n'),
    say('The limit is in place.'),
    write('limits.js', 'export const limit = 60;\n'),
    say('It is lower now.'),
    say('Because of the load.'),
    say('Noted.'),
  ]);
  await send('Set the limit');
  await button('Review changes').click();
  const changes = await new ChangePanel(page).ready();
  await changes.commentOn('limits.js', 1, 'Too high');
  await look('changes');
  await sendFeedback(changes);
  await turnEndsWith('It is lower now.');
  assert.match(received('user').join(), /limits\.js[^]*limit = 100[^]*Too high/);
  await page.locator('sent-feedback').getByText('Too high').waitFor();

  await button('Comment on this reply').last().click();
  const reply = await new Panel(page, 'reply-review-panel').ready();
  await reply.comment('lower', 'Why?');
  await sendFeedback(reply);
  await turnEndsWith('Because of the load.');
  assert.match(received('user').at(-1), /lower[^]*Why\?/);

  await button('Restore to before this turn').first().click();
  await button('Restore').click();
  await page
    .locator('restore-notice')
    .getByText(/restored/i)
    .waitFor();
  assert.is(onDisk('limits.js'), 'export const limit = 0;\n');
  await look('conversation');
  await send('Go on');
  await turnEndsWith('Noted.');
  assert.match(received('user').join(), /restored[^]*limits\.js/i);
  await button('Undo restore').click();
  await eventually(() => assert.is(onDisk('limits.js'), 'export const limit = 60;\n'));
  assert.equal(refusals, []);
});

test("Retry and Edit make branches, and the pager leads back to a branch's files", async () => {
  await openChat([say('Hello there.'), say('Hello again.'), write('colour.txt', 'red'), say('It is red.')]);
  await send('Say hello');
  await turnEndsWith('Hello there.');
  const first = shownSession();
  await button('Retry').click();
  await turnEndsWith('Hello again.');
  assert.is.not(shownSession(), first);
  assert.equal(received('assistant'), []);
  await page.getByRole('group', { name: 'Branch 2 of 2' }).waitFor();

  await send('Make it red');
  await turnEndsWith('It is red.');
  let found;
  model.reset([() => ((found = onDisk('colour.txt')), write('colour.txt', 'blue')), say('It is blue.')]);
  await button(/^Edit/).last().click();
  await page.getByRole('dialog').getByRole('textbox').fill('Make it blue');
  await page.getByRole('checkbox', { name: 'Restore files' }).check();
  await look('edit');
  await button('Fork and send').click();
  await turnEndsWith('It is blue.');
  assert.is(found, undefined);
  assert.match(received('user').join(), /Say hello[^]*Make it blue/);
  assert.not.match(received('user').join(), 'Make it red');

  await button('Previous branch', page.locator('review-kit-message').nth(2)).click();
  await turnEndsWith('It is red.');
  await button(/files/, page.locator('restore-offer')).click();
  await button('Restore').click();
  await eventually(() => assert.is(onDisk('colour.txt'), 'red'));
  await button(/files/, page.locator('restore-offer')).waitFor({ state: 'detached' });
  assert.equal(refusals, []);
});

test('a note leads to its evidence, and into the composer', async () => {
  await openChat([write('orders.test.js', 'leaveOut(refunds);\n'), say('All twelve tests pass now.')]);
  const note = 'learn: The refund test was left out.\nevidence: leaveOut(refunds)\nexplain: It no longer runs.';
  model.observer.otherwise = ({ messages }) =>
    say(JSON.stringify(messages).includes('leaveOut') ? note : 'learn: none');
  await send('Fix the tests');
  await page.locator('ysk-note').getByText('The refund test was left out.').first().waitFor();
  const checks = model.observer.requests.map(({ messages }) => JSON.stringify(messages));
  assert.match(
    checks.find((check) => check.includes('leaveOut')),
    'Fix the tests',
  );
  await button('Learn more').click();
  await button('Show in conversation').click();
  await page.locator('review-kit-message:focus-within').getByText('leaveOut(refunds)').waitFor();
  await look('note');
  await button(/^Show in Changes/).click();
  const changes = await new ChangePanel(page).ready();
  await changes.root.getByText('leaveOut').first().waitFor();
  await changes.button(/^Close/).click();
  await button('Chat in main session').click();
  await eventually(async () => assert.match(await composer().inputValue(), 'The refund test was left out.'));
  assert.equal(refusals, []);
});

test("a review is archived, and its memory reaches the next chat's agent after a restart", async () => {
  await openChat([say('The limit is set.'), say(REVIEW)]);
  await send('Set a limit');
  await turnEndsWith('The limit is set.');
  const reviewed = shownSession();
  await button('Review session').click();
  await button('Write all').waitFor();
  assert.match(received('user').at(-1), /Session summary/i);
  await look('memory');
  await button('Write all').click();
  await page.getByText('1 memory written.').waitFor();
  await button('Show memory').click();
  await page.getByRole('dialog').locator('.marked:focus').getByText('set in limits.js').waitFor();
  await page.keyboard.press('Escape');
  await send('/remember Indent with tabs');
  await eventually(() => assert.match(stored('memories'), /(?=.*set in limits\.js)(?=.*Indent with tabs)/));
  assert.is(model.requests.length, 2);
  assert.equal(refusals, []);

  await page.close();
  await stop();
  await start();
  await openChat([say('I remember.')]);
  await send('What do you know?');
  await turnEndsWith('I remember.');
  for (const words of ['Rate limits are set in limits.js.', 'Indent with tabs'])
    assert.match(JSON.stringify(model.requests[0].messages), words);
  await button('Reviews').click();
  await page.getByRole('dialog').getByText('We added a rate limit').waitFor();
  await look('reviews');
  await button(/^Go to session/).click();
  await page.getByRole('dialog').waitFor({ state: 'hidden' });
  await page.locator('main').getByText('The limit is set.').waitFor();
  assert.is(shownSession(), reviewed);
  await page.getByRole('combobox', { name: 'Chats' }).selectOption('What do you know?');
  await turnEndsWith('I remember.');
});

test('a failed turn and a stopped one say so and can be retried, on a narrow page in the dark', async () => {
  const waiting = held();
  await openChat([fail(), waiting, call('ask_user_question', { questions: [UNIT] })], {
    colorScheme: 'dark',
    viewport: { width: 360, height: 740 },
  });
  await send('Try this');
  await page.getByText('Scripted failure').waitFor();
  await button('Retry').click();
  await eventually(() => assert.is(model.requests.length, 2));
  await button('Stop').click();
  await page.getByText('Stopped.').waitFor();
  await button('Retry').click();
  await button('Send answer').waitFor();
  await page.evaluate(() => (document.documentElement.lang = 'zh-CN'));
  await button('发送回答').waitFor();
  await look('narrow');
  assert.is(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  await button('Stop').click();
  await button('发送回答').waitFor({ state: 'detached' });
});

test('a feature that is switched off leaves the page and the requests', async () => {
  await openChat([say('One.')]);
  await button('Review kit').click();
  await page.getByRole('switch', { name: /^Edit and retry/ }).click();
  await page.getByRole('switch', { name: /^Edit and retry/, checked: false }).waitFor();
  await page.getByRole('switch', { name: /^Memory/ }).click();
  await page.getByRole('switch', { name: /^Memory/, checked: false }).waitFor();
  await look('settings');
  await button('Close').click();
  await send('Count');
  await turnEndsWith('One.');
  assert.is(await button('Retry').count(), 0);
  assert.equal(model.requests[0].tools.map((tool) => tool.function.name).sort(), [
    ...['ask_user_question', 'mood_requirements', 'read_file', 'write_file'],
  ]);
});

test('the server refuses a request with no token, and the agent a file outside the project', async () => {
  const { origin } = new URL(address);
  for (const path of ['app/create', 'api/review-kit/chat/dismiss'])
    assert.not.ok((await fetch(`${origin}/${path}`, { method: 'POST', body: '{}' })).ok);
  await openChat([write('../outside.txt', 'x'), say('I could not.')]);
  await send('Write it');
  await turnEndsWith('I could not.');
  assert.match(received('tool')[0], 'outside the project');
  assert.is(onDisk('../outside.txt'), undefined);
});

test.run();
