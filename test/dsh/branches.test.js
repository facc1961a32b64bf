import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { assertAccessible } from '../support/browser.js';
import { openSession } from '../support/dsh-page.js';
import { recordsIn } from '../support/host.js';
import { pngOf } from '../support/images.js';
import { cardText, Panel } from '../support/panel.js';
import { composerOf, send, transcriptOf, useDsh } from '../support/real-dsh.js';
import { askPlanReview, call, fail, held, say, textOf } from '../support/scripted-model.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('edit and retry in real DSH', { timeout: 90_000 });
const MODELS = `llm-deepseek:
  models:
    - { id: deepseek-v4-flash, name: Flash, inputModalities: [text, image] }
    - { id: deepseek-v4-pro, name: Pro }
`;
const { model, dsh, converse, request, script, newPage, kit, settled } = await useDsh(test, {
  settings: MODELS,
  sharesTab: true,
});

const button = (scope, name) => scope.getByRole('button', { name, exact: true });
const dialogOf = (page) => page.locator('message-edit-dialog').getByRole('dialog');
const rowOf = (page, text) =>
  page.locator('[data-chat-flow-kind="user"], [data-chat-flow-kind="steering"]').filter({ hasText: text });
const sessionCount = async () => (await dsh.api('session.list', {})).items.filter(({ blank }) => !blank).length;
const text = (words) => ({ type: 'text', text: words });

/** A session made through DSH's API, with one finished turn for each `[prompt, ...steps]`. */
async function storedSession(title, turns) {
  const sessionId = await dsh.createSession(title);
  for (const [index, [prompt, ...steps]] of turns.entries()) {
    script(...steps);
    await dsh.api('session.prompt', {
      sessionId,
      mode: 'queue',
      content: Array.isArray(prompt) ? prompt : [text(prompt)],
    });
    await settled(sessionId, index + 1);
  }
  script();
  return sessionId;
}

async function show(title) {
  const page = await openSession(await newPage(), title);
  await button(page, 'Edit message').first().waitFor();
  return page;
}

/** A stored session, and a page that shows it. */
async function session(title, turns) {
  const sessionId = await storedSession(title, turns);
  return { sessionId, page: await show(title) };
}

async function edit(page, original, replacement) {
  await button(rowOf(page, original), 'Edit message').click();
  const field = dialogOf(page).getByRole('textbox', { name: 'Message' });
  await (replacement === undefined ? field.waitFor() : field.fill(replacement));
  return dialogOf(page);
}

/** Waits for the page to move to a branch that had the model's default answer. */
const branchShown = (page) => page.getByText('Done.', { exact: true }).waitFor();

const TWO_TURNS = [
  ['prompt A', say('answer A')],
  ['prompt B', say('answer B')],
];

test('an edit holds exactly the turns before it, and the original is untouched', async () => {
  const { sessionId, page } = await session('Exact', TWO_TURNS);
  const before = await settled(sessionId);
  const [pencil, copy] = await Promise.all(
    ['Edit message', 'Copy'].map((name) => button(rowOf(page, 'prompt B'), name).boundingBox()),
  );
  assert.equal([pencil.y, pencil.width, pencil.height], [copy.y, 28, 28]);
  await eventually(async () =>
    assert.is(await button(page, 'Edit message').count(), 2, 'injected context has no Edit'),
  );

  const dialog = await edit(page, 'prompt B');
  assert.is(await dialog.getByRole('textbox', { name: 'Message' }).inputValue(), 'prompt B');
  await assertAccessible(page, 'message-edit-dialog');
  await page.keyboard.type(' becomes C');
  script(say('answer C'));
  await Promise.all([1, 2, 3].map(() => page.keyboard.press('Control+Enter')));
  await page.getByText('answer C').waitFor();

  const child = await request(0);
  assert.equal([transcriptOf(child), model.requests.length], [['prompt A', 'answer A', 'prompt B becomes C'], 1]);
  assert.is.not(child.sessionId, sessionId);
  assert.is(await page.getByText('answer B').count(), 0);
  assert.equal(await settled(sessionId), before);

  await dsh.stopOnceSaved();
  await dsh.start();
  script();
  await dsh.api('session.prompt', { sessionId: child.sessionId, mode: 'queue', content: [text('prompt D')] });
  assert.equal(transcriptOf(await request(0)), ['prompt A', 'answer A', 'prompt B becomes C', 'answer C', 'prompt D']);
  await settled(child.sessionId, 3);
  assert.is(model.requests.length, 1);
});

test("Retry looks like DSH's buttons, the pager moves between branches, and an archived one drops out", async () => {
  const { sessionId, page } = await session('Paged', TWO_TURNS);
  const looks = async (name) => {
    const target = button(page.locator('[data-turn-tail="2"]'), name);
    const read = () =>
      target.evaluate((element) =>
        ['width', 'height', 'color', 'backgroundColor'].map((key) => getComputedStyle(element)[key]),
      );
    const resting = await read();
    await target.hover();
    return [resting, await read(), (await target.boundingBox()).y];
  };
  await eventually(async () => assert.equal(await looks('Retry'), await looks('Copy')));

  const children = [];
  for (const answer of ['second try', 'third try']) {
    script(say(answer));
    await button(page.locator('[data-turn-tail="2"]'), 'Retry').dblclick();
    await page.getByText(answer).waitFor();
    assert.equal(model.requests.map(transcriptOf), [['prompt A', 'answer A', 'prompt B']]);
    children.push(model.requests[0].sessionId);
  }
  await rowOf(page, 'prompt B').getByText('3/3').waitFor();
  for (const title of ['Paged (1)', 'Paged (2)']) await page.getByRole('treeitem').getByText(title).waitFor();

  await button(page, 'Previous branch').click();
  await page.getByText('second try').waitFor();
  await rowOf(page, 'prompt B').getByText('2/3').waitFor();
  await page.keyboard.press('Enter');
  await page.getByText('answer B').waitFor();

  await dsh.api('workspace.archiveSession', { sessionId: children[0] });
  await rowOf(page, 'prompt B').getByText('1/2').waitFor();
  await button(page, 'Next branch').click();
  await page.getByText('third try').waitFor();
  assert.equal(
    recordsIn(dsh.dataDir, 'branch-families').find(({ rootId }) => rootId === sessionId).branches,
    children.map((id) => ({ id, parentId: id === children[0] ? sessionId : children[0], turn: 2 })),
  );
});

test('the first message is edited after a stop, in the same workspace and preset', async () => {
  const { sessionId } = await dsh.api('session.create', { workspaceId: dsh.workspaceId, agentPreset: 'minimal' });
  await dsh.api('session.rename', { sessionId, title: 'First' });
  script(held());
  await dsh.api('session.prompt', { sessionId, mode: 'queue', content: [text('fix teh build')] });
  const original = await request(0);
  await dsh.api('session.cancel', { sessionId });
  const page = await show('First');
  await button(page, 'Retry').waitFor();

  script(say('Fixed.'));
  await button(await edit(page, 'fix teh build', 'fix the build'), 'Fork and send').click();
  await rowOf(page, 'fix the build').getByText('2/2').waitFor();
  const child = await request(0);
  assert.equal([transcriptOf(child), child.model, child.tools], [['fix the build'], original.model, original.tools]);
  assert.ok((await dsh.api('workspace.list', {})).items[0].sessionIds.includes(child.sessionId));
});

test('a kept turn that was stopped before any byte, and so never ended, does not pull the next one in', async () => {
  const { sessionId, page } = await session('Unended', [TWO_TURNS[0]]);
  script(held(), say('answer C'));
  await send(page, 'prompt B');
  await request(0);
  await dsh.api('session.cancel', { sessionId });
  await button(rowOf(page, 'prompt B'), 'Retry').waitFor();
  await send(page, 'prompt C');
  await page.getByText('answer C').waitFor();
  const original = await request(1);

  script(say('answer X'));
  await button(await edit(page, 'prompt C', 'prompt X'), 'Fork and send').click();
  await rowOf(page, 'prompt X').getByText('2/2').waitFor();
  const child = await request(0);
  assert.equal([transcriptOf(child), child.tools], [['prompt A', 'answer A', 'prompt B', 'prompt X'], original.tools]);
  await page.getByText('answer X').waitFor();
  await dsh.stopOnceSaved();
  await dsh.start();
  await (await show('Unended (1)')).getByText('answer X').waitFor();
});

test('a turn that failed before any answer has Retry, also beside the files that it produced', async () => {
  const { page } = await session('Failed', [
    ['prompt A', say('answer A')],
    ['prompt B', fail],
  ]);
  await eventually(async () => assert.is(await button(page, 'Retry').count(), 2));
  script(call('write', { file_path: 'kept.txt', content: 'x' }), fail);
  await button(page, 'Retry').last().click();
  assert.equal(transcriptOf(await request(0)), ['prompt A', 'answer A', 'prompt B']);

  await button(page, 'Open kept.txt').waitFor();
  await eventually(async () => assert.is(await button(page, 'Retry').count(), 2));
  await button(page, 'Retry').last().click();
  await dialogOf(page).getByText('kept.txt').waitFor();
});

test('with checkpoints off, files and commands left behind are named before sending, and the child is told', async () => {
  await kit('settings', { checkpoints: false });
  const work = [
    call('write', { file_path: 'a.ts', content: 'export {};' }),
    call('bash', { command: 'echo ran', description: 'Echo' }),
    say('answer B'),
  ];
  const { page } = await session('Disk', [TWO_TURNS[0], ['prompt B', ...work], ['prompt C', say('answer C')]]);
  await button(page.locator('[data-turn-tail="2"]'), 'Retry').click();
  await dialogOf(page).getByText('a.ts').waitFor();
  assert.match(
    await dialogOf(page).innerText(),
    /leaving 1 later turn behind[^]*disk is not rewound[^]*a\.ts[^]*1 shell command ran/,
  );
  assert.is(model.requests.length, 0);

  for (const answer of ['redone', 'redone again']) {
    script(say(answer));
    await button(dialogOf(page), 'Fork and send').click();
    await page.getByText(answer, { exact: true }).waitFor();
    const [promptA, answerA, note, ...rest] = transcriptOf(await request(0));
    assert.equal([promptA, answerA, rest], ['prompt A', 'answer A', ['prompt B']]);
    assert.match(note, /the disk was not rewound[^]*- "a\.ts"\nThey ran a command/);
    // The branch itself wrote nothing, but a retry of it drops the note.
    await button(page.locator('[data-turn-tail="2"]'), 'Retry').click();
    await dialogOf(page).waitFor();
  }
  assert.is(readFileSync(join(dsh.workspace, 'a.ts'), 'utf8'), 'export {};');
  await kit('settings', { checkpoints: true });
});

test('an earlier turn is edited while a later one runs and another message is queued', async () => {
  const { sessionId, page } = await session('Running', TWO_TURNS);
  const running = held();
  script(running, say('answer X'));
  await send(page, 'prompt C');
  await request(0);
  await dsh.api('session.prompt', { sessionId, mode: 'queue', content: [text('prompt D')] });
  const dialog = await edit(page, 'prompt B', 'prompt X');
  await dialog.getByText('It is still working').waitFor();
  await button(dialog, 'Fork and send').click();
  await page.getByText('answer X').waitFor();
  const [promptA, answerA, note, ...rest] = transcriptOf(await request(1));
  assert.equal([promptA, answerA, rest], ['prompt A', 'answer A', ['prompt X']]);
  assert.match(note, 'still working');

  running.release(say('answer C'));
  assert.equal(transcriptOf(await request(2)).slice(2), ['prompt B', 'answer B', 'prompt C', 'answer C', 'prompt D']);
  await settled(sessionId, 4);
});

test('Retry of a steered turn resends the prompt and says what it left out; the steering can be edited', async () => {
  const step = held();
  const page = await converse('prompt A', step, say('answer A'));
  const { sessionId } = await request(0);
  await dsh.api('session.prompt', { sessionId, mode: 'steer', content: [text('use tabs')] });
  step.release(call('glob', { pattern: '*.none' }));
  await page.getByText('answer A').waitFor();

  const dialog = await edit(page, 'use tabs');
  assert.is(await dialog.getByRole('textbox').inputValue(), 'prompt A\n\nuse tabs');
  await button(dialog, 'Cancel').click();
  script(say('again'));
  await button(page, 'Retry').click();
  await page.locator('branch-notice').getByText('use tabs').waitFor();
  assert.equal(transcriptOf(await request(0)), ['prompt A']);
  await button(page, 'Got it').click();
  await page.locator('branch-notice').waitFor({ state: 'detached' });
});

test('images are carried over or removed, and an image-only prompt is retried', async () => {
  const image = (name, shade) => ({
    type: 'image',
    mediaType: 'image/png',
    name,
    data: pngOf(shade).toString('base64'),
  });
  const imagesIn = ({ messages }) =>
    messages
      .flatMap(({ content }) => (Array.isArray(content) ? content : []))
      .flatMap((part) => part.image_url?.url ?? []);
  const { sessionId, page } = await session('Images', [
    [[image('dark.png', 20), image('light.png', 230), text('compare these')], say('answer A')],
  ]);
  await dsh.api('session.prompt', { sessionId, mode: 'queue', content: [image('grey.png', 120)] });
  const [, light, grey] = imagesIn(await request(0));
  await settled(sessionId, 2);

  script(say('retried'));
  await button(page.locator('[data-turn-tail="2"]'), 'Retry').click();
  await page.getByText('retried').waitFor();
  assert.equal(imagesIn(await request(0)).slice(2), [grey]);

  const dialog = await edit(page, 'compare these', 'just this one');
  await eventually(async () => assert.is(await dialog.locator('img').count(), 2));
  await dialog.getByRole('combobox', { name: 'Model' }).selectOption({ label: 'Pro' });
  await dialog.getByText('Pro cannot read images').waitFor();
  await dialog.getByRole('combobox', { name: 'Model' }).selectOption({ label: 'Flash' });
  await button(dialog, 'Remove dark.png').click();
  script();
  await button(dialog, 'Fork and send').click();
  assert.equal([imagesIn(await request(0)), transcriptOf(await request(0)).length], [[light], 1]);
  await branchShown(page);
});

test("a branch has the source's present model, effort and permissions, and the default model stays", async () => {
  const { sessionId, page } = await session('Settings', TWO_TURNS);
  const select = (id, choice) =>
    dsh.api('session.selectModel', { sessionId: id, provider: standard.provider, ...choice });
  const { current: standard } = await dsh.api('session.models', { sessionId });
  await select(sessionId, { model: 'deepseek-v4-pro', reasoningEffort: 'max' });
  const blank = (await dsh.api('session.create', { cwd: dsh.workspace })).sessionId;
  await select(blank, standard);
  const savedDefault = () => /agent-default-model:[^]*/.exec(readFileSync(join(dsh.home, 'settings.yaml'), 'utf8'))[0];
  const defaultBefore = savedDefault();
  await send(page, '/permission read-only');
  await eventually(async () =>
    assert.is((await settled(sessionId)).findLast(({ type }) => type === 'sandbox/mode').data.mode, 'read-only'),
  );

  for (const original of ['prompt B', 'prompt A']) {
    const dialog = await edit(page, original, `write for ${original.at(-1)}`);
    const chosen = () => dialog.locator('option:checked').evaluateAll((options) => options.map(({ label }) => label));
    await eventually(async () => assert.equal(await chosen(), ['Pro', 'Max']));
    script(call('write', { file_path: 'forbidden.txt', content: 'x' }), say(`refused ${original}`));
    await button(dialog, 'Fork and send').click();
    await page.getByText(`refused ${original}`).waitFor();
    const { model: used, reasoning_effort: effort, messages } = await request(1);
    assert.equal([used, effort], ['deepseek-v4-pro', 'max']);
    assert.match(textOf(messages.findLast(({ role }) => role === 'tool')), /read-only/);
    assert.throws(() => readFileSync(join(dsh.workspace, 'forbidden.txt')));
  }

  const dialog = await edit(page, 'write for A');
  await dialog.getByRole('combobox', { name: 'Model' }).selectOption({ label: 'Flash' });
  await dialog.getByRole('combobox', { name: 'Effort' }).selectOption('high');
  script();
  await button(dialog, 'Fork and send').click();
  assert.equal([(await request(0)).model, (await request(0)).reasoning_effort], ['deepseek-v4-flash', 'high']);
  assert.is(savedDefault(), defaultBefore);
  await branchShown(page);
});

test('a message with no rpcId, sent as "/plan …", is edited and stays in plan mode', async () => {
  const page = await converse('/plan tidy up', say('planned'));
  await page.getByText('planned').waitFor();
  script();
  await button(await edit(page, 'tidy up', '/plan tidy the tests'), 'Fork and send').click();
  const child = await request(0);
  assert.equal(transcriptOf(child), ['tidy the tests']);
  assert.match(textOf(child.messages[0]), 'You are in plan mode');
  await branchShown(page);
});

test('a turn whose prompt is outside the loaded history is edited and retried from its answer', async () => {
  const steps = Array.from({ length: 60 }, (_, index) => call('glob', { pattern: `*.none${index}` }));
  const { page } = await session('Long', [TWO_TURNS[0], ['prompt B', ...steps, say('answer B')]]);
  assert.is(await rowOf(page, 'prompt B').count(), 0);
  await button(page.locator('[data-turn-tail="2"]'), 'Edit message').click();
  await eventually(async () => assert.is(await dialogOf(page).getByRole('textbox').inputValue(), 'prompt B'));
  await page.keyboard.press('Escape');
  await button(page, 'Retry').click();
  assert.equal(transcriptOf(await request(0)), ['prompt A', 'answer A', 'prompt B']);
  await branchShown(page);
});

test('a reference to another session is sent again as a reference', async () => {
  const { sessionId: other } = await dsh.api('session.create', { workspaceId: dsh.workspaceId });
  script(say('the secret is 42'));
  await dsh.api('session.prompt', { sessionId: other, mode: 'queue', content: [text('Keep a secret')] });
  await settled(other, 1);
  const { page } = await session('Referring', [
    [`Sum up @[Other](dsh-session:${Buffer.from(JSON.stringify(other)).toString('base64url')})`, say('summed')],
  ]);
  await button(page, 'Retry').click();
  assert.match(JSON.stringify((await request(0)).messages), 'the secret is 42');
  await branchShown(page);
});

test('the pager loads the history that it leads to, and a branch with no turn of its own leads back', async () => {
  const steps = Array.from({ length: 60 }, (_, index) => call('glob', { pattern: `*.none${index}` }));
  const sessionId = await storedSession('Far', [...TWO_TURNS, ['prompt C', ...steps, say('answer C')]]);
  const end = (await settled(sessionId)).find(({ type }) => type === 'turn/end');
  await dsh.api('session.rename', {
    sessionId: (await dsh.api('session.fork', { sessionId, atSeq: end.seq })).sessionId,
    title: 'Near',
  });
  const page = await show('Near');
  await button(page, 'Previous branch').click();
  await rowOf(page, 'prompt B').getByText('1/2').waitFor();
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await page.locator('[data-turn-tail="1"]').getByText('2/2').waitFor();
});

test('Retry of a turn that DSH started goes back to what the person typed', async () => {
  const job = call('bash', {
    command: 'until [ -f go ]; do sleep 0.1; done',
    description: 'Wait',
    run_in_background: true,
  });
  const page = await converse('prompt A', job, say('started'), say('the job ended'));
  await settled((await request(1)).sessionId, 1);
  dsh.write('go', '');
  await page.getByText('the job ended').waitFor();
  await button(page.locator('[data-turn-tail="2"]'), 'Retry').click();
  await dialogOf(page).getByText('You did not start that turn').waitFor();
  await dialogOf(page).getByRole('checkbox', { name: 'Restore files' }).setChecked(false);
  script();
  await button(dialogOf(page), 'Fork and send').click();
  assert.equal(transcriptOf(await request(0)).slice(1), ['prompt A']);
  await branchShown(page);
});

test('an unsent edit survives a stray click and a reload, and a lost reply makes no second branch', async () => {
  const { page } = await session('Kept', TWO_TURNS);
  const count = await sessionCount();
  const dialog = await edit(page, 'prompt B', 'my careful words');
  await page.mouse.click(5, 400);
  assert.is(await dialog.getByRole('textbox').inputValue(), 'my careful words');

  await page.route('**/branches/create', (route) => route.fetch().then(() => route.abort()), { times: 1 });
  script(say('answer X'));
  await button(dialog, 'Fork and send').click();
  await dialog.getByRole('alert').getByText('your text is kept').waitFor();
  await page.reload();
  await edit(page, 'prompt B');
  assert.is(await dialog.getByRole('textbox').inputValue(), 'my careful words');
  await button(dialog, 'Fork and send').click();
  await page.getByText('answer X').waitFor();
  assert.equal([model.requests.length, await sessionCount()], [1, count + 1]);
  assert.is(await composerOf(page).inputValue(), '');
});

test("plan rounds follow a branch up to its cut, also from DSH's own Branch button", async () => {
  const plan = (day) => askPlanReview(`# Release\n\nDeploy on ${day}.\n`);
  const page = await converse('prompt A', plan('Friday'), say('answer A'), plan('Saturday'), say('answer B'));
  const revise = async (note, answer) => {
    const panel = await new Panel(page).ready();
    await panel.comment('Deploy', note);
    await panel.button('Revise plan').click();
    await page.getByText(answer).waitFor();
  };
  const assertRoundTwo = async () => {
    const panel = await new Panel(page).ready();
    assert.match(await cardText(panel.earlierCards), 'before the cut');
    assert.match(await panel.root.locator('.header').innerText(), 'Round 2');
    await panel.button('Close').click();
    await page.getByText('Done.').waitFor();
  };
  await revise('before the cut', 'answer A');
  await send(page, 'prompt B');
  await revise('after the cut', 'answer B');

  script(plan('Monday'));
  await button(page.locator('[data-turn-tail="2"]'), 'Retry').click();
  await assertRoundTwo();

  await page
    .locator('[data-turn-tail="1"]')
    .getByRole('button', { name: /^Branch/ })
    .click();
  await page.getByText('Done.').waitFor({ state: 'detached' });
  script(plan('Tuesday'));
  await send(page, 'prompt Z');
  await assertRoundTwo();
  await rowOf(page, 'prompt Z').getByText('3/3').waitFor();
});

test('switching the feature off gives DSH its own rows back', async () => {
  const { page } = await session('Off', TWO_TURNS);
  await kit('settings', { branches: false });
  await eventually(async () => assert.is(await page.locator('edit-message-button, retry-button').count(), 0));
  await button(rowOf(page, 'prompt B'), 'Copy').waitFor();
  await kit('settings', { branches: true });
  await button(rowOf(page, 'prompt B'), 'Edit message').waitFor();
});

test.run();
