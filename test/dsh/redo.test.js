import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { assertAccessible } from '../support/browser.js';
import { clarifyingIn, defaultsOf, dismiss, toggleOf, write } from '../support/clarifying.js';
import { openSession, startNewSession } from '../support/dsh-page.js';
import { recordsIn } from '../support/host.js';
import { Panel } from '../support/panel.js';
import { pluginFolder } from '../support/plugin-folder.js';
import { composerOf, send, transcriptOf, useDsh } from '../support/real-dsh.js';
import { button, dialogOf, forkAndSend, restoreBoxOf, retry } from '../support/redoing.js';
import { askPlanReview, call, fail, held, say, textOf } from '../support/scripted-model.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('redoing turns in real DSH', { timeout: 120_000 });
const { model, dsh, converse, request, received, script, newSession, kit, settled } = await useDsh(test, {
  sharesTab: true,
});
const { clarifying, isWritten } = clarifyingIn({ dsh, newSession, script });

/** Another plugin's command, which starts a turn with words of its own. */
const COMMAND_PLUGIN = `
export const inject = ['commands'];
export function apply(ctx) {
  async function handler({ agent, rawInput }) {
    await new Promise((resolve) => setTimeout(resolve, 10));
    if (rawInput.trim() === 'nothing') return { kind: 'error', text: 'There is no such ticket.' };
    const content = [{ type: 'text', text: 'Fix ticket ' + rawInput.trim() }];
    agent.followup({ id: crypto.randomUUID(), role: 'user', content, source: { kind: 'plugin', plugin: 'tickets' } });
    return { kind: 'success' };
  }
  ctx.commands.register({ name: 'fix', description: 'Fix a ticket', input: { hint: '<id>' }, handler });
}`;
const tickets = pluginFolder('tickets');
writeFileSync(join(tickets, 'host.js'), COMMAND_PLUGIN);
dsh.addPlugin(tickets);

const read = (name) => readFileSync(join(dsh.workspace, name), 'utf8');
const bash = (command) => call('bash', { command, description: 'Run' });
const fieldOf = (page) => dialogOf(page).getByRole('textbox');
const shown = (page, text) => page.getByText(text, { exact: true }).waitFor();
const isInPlanMode = ({ messages }) => textOf(messages[0]).includes('You are in plan mode');
const DATABASE = { id: 'db', question: 'Which database?', options: [{ label: 'SQLite' }, { label: 'Postgres' }] };
const ask = () => call('ask_user_question', { questions: [DATABASE] });

async function answer(page) {
  await page.getByText('Postgres').click();
  await button(page, 'Submit').click();
}

async function editLast(page, expected, replacement) {
  await button(page, 'Edit message').last().click();
  await eventually(async () => assert.is(await fieldOf(page).inputValue(), expected));
  await fieldOf(page).fill(replacement);
  await forkAndSend(page);
  await dialogOf(page).waitFor({ state: 'hidden' });
}

/** A turn that failed before any answer has a tail with no number. */
async function retryOfFailed(page, turn) {
  await eventually(async () => assert.is(await button(page, 'Retry').count(), turn));
  return button(page, 'Retry').last();
}

/** The names of a session's commands, once each has ended. */
function commandsIn(sessionId) {
  return eventually(async () => {
    const events = await settled(sessionId);
    const dataOf = (wanted) => events.filter(({ type }) => type === wanted).map(({ data }) => data);
    assert.is(dataOf('command/done').length, dataOf('command/run').length, 'a command is still running');
    return dataOf('command/run').map(({ name, args }) => `/${name}${args}`);
  });
}

test('Retry restores what tools and the shell changed, keeps a later edit, tells both agents, and can be undone', async () => {
  for (const name of ['config.txt', 'doomed.txt', 'shared.txt']) dsh.write(name, 'original');
  model.title = 'Restored';
  const shell = bash('echo agent > config.txt; echo agent > shared.txt; rm doomed.txt');
  const page = await converse('tidy up', write('made.txt'), shell, say('Tidied.'));
  await shown(page, 'Tidied.');
  const { sessionId } = await request(0);
  await eventually(async () => assert.is((await kit(`checkpoints?sessionId=${sessionId}`)).turns[0].changed, 4));
  dsh.write('shared.txt', 'mine');
  const disk = () => [read('config.txt'), isWritten('doomed.txt'), isWritten('made.txt'), read('shared.txt')];

  let diskAtFirstStep;
  script(() => ((diskAtFirstStep = disk()), say('Tidied again.')));
  await retry(page, 1);
  await restoreBoxOf(page, true).waitFor();
  await assertAccessible(page, 'message-edit-dialog');
  await forkAndSend(page);
  await shown(page, 'Tidied again.');
  assert.equal(diskAtFirstStep, ['original', true, false, 'mine']);
  const told = transcriptOf(await request(0));
  assert.is(told.at(-1), 'tidy up');
  assert.match(told.join('\n'), /only some of the files[^]*keep their changes:\n- "shared\.txt"\nThey ran a command/);
  for (const name of ['config.txt', 'doomed.txt', 'made.txt']) assert.match(told.join('\n'), name);
  assert.not.match(told.join('\n'), 'not rewound');

  script();
  await dsh.prompt(sessionId, 'what now?');
  assert.match((await received(0)).join('\n'), /restored[^]*config\.txt/i);
  await settled(sessionId, 2);

  await button(page, 'Undo restore').click();
  await page.getByText('The restore was undone.').waitFor();
  assert.equal(disk(), ['agent\n', false, true, 'mine']);
  script(say('Third try.'));
  await retry(page, 1);
  await forkAndSend(page);
  await shown(page, 'Third try.');
  assert.match(transcriptOf(await request(0)).join('\n'), /the disk was not rewound[^]*"config\.txt"/);
  model.title = 'Other';
});

const PLAN = '# Store\n\nUse one table.\n';
const REVIEWS = {
  'a plan review': { prompt: 'Build the store', review: askPlanReview(PLAN), name: 'reviewed' },
  'plan mode': { prompt: '/plan Build the store', review: call('exit_plan_mode', { plan: PLAN }), name: 'planned' },
};
for (const [kind, { prompt, review, name }] of Object.entries(REVIEWS)) {
  test(`a turn is redone from the approval of ${kind}, with its answers, plan, notes and files`, async () => {
    const [draft, work] = [`${name}-draft.txt`, `${name}-work.txt`];
    const page = await newSession();
    await toggleOf(page, false).click();
    await toggleOf(page, true).waitFor();
    script(ask(), write(draft), review, bash(`echo bad > ${draft}; echo bad > ${work}`), say('Built badly.'));
    await send(page, prompt);
    await answer(page);
    const panel = await new Panel(page).ready();
    await panel.comment('one table', 'call it orders');
    await panel.button('Accept with notes').click();
    await shown(page, 'Built badly.');
    const atWork = await request(3);
    const atApproval = transcriptOf(atWork);
    assert.match(atApproval.join(), /Postgres[^]*call it orders/);

    script(write(`${name}-better.txt`), say('Built well.'));
    await retry(page, 1);
    await dialogOf(page).getByRole('radio', { name: 'Redo from the approval', checked: true }).waitFor();
    await fieldOf(page).fill('use an index');
    await forkAndSend(page);
    await shown(page, 'Built well.');
    const first = await request(0);
    const transcript = transcriptOf(first);
    assert.equal(transcript.slice(0, atApproval.length), atApproval);
    assert.equal([transcript.at(-1), isInPlanMode(first)], ['use an index', false]);
    assert.match(transcript.join('\n'), 'do not ask those questions again');
    assert.match(JSON.stringify(first.messages), 'Use one table.');
    assert.not.match(JSON.stringify(first.messages), /echo bad|Built badly/);
    assert.equal([read(draft), isWritten(work), isWritten(`${name}-better.txt`)], ['x', false, true]);
    await page.getByText('2/2').waitFor();
    const { sessionId: sourceId } = atWork;
    const { accepted } = recordsIn(dsh.dataDir, 'plans').find(({ sessionId }) => sessionId === sourceId);
    const origin = recordsIn(dsh.dataDir, 'plan-origins').find(({ parentId }) => parentId === sourceId);
    assert.ok(accepted[0].at <= origin.time, 'the branch counts the plan as accepted');

    script(say('Built a third time.'));
    await retry(page, 2);
    await forkAndSend(page);
    await shown(page, 'Built a third time.');
    const again = transcriptOf(await request(0));
    assert.equal([again.slice(0, atApproval.length), again.at(-1)], [atApproval, 'use an index']);
    assert.match(again.join('\n'), 'do not ask those questions again');
    assert.equal([read(draft), isWritten(`${name}-better.txt`)], ['x', false]);
  });
}

test('a goal is set again, also as the first message and after a stop before any answer', async () => {
  const objectiveOf = async (index) => /Objective: "(.*)"/.exec(transcriptOf(await request(index)).at(-1))?.[1];
  const page = await converse('something else', say('Unrelated.'));
  await shown(page, 'Unrelated.');
  script(fail);
  await send(page, '/goal build the thing');
  await settled((await request(0)).sessionId, 2);
  script(fail);
  await (await retryOfFailed(page, 2)).click();
  assert.equal(transcriptOf(await request(0)).slice(0, -1), ['something else', 'Unrelated.']);
  assert.is(await objectiveOf(0), 'build the thing');
  assert.equal(await commandsIn((await request(0)).sessionId), ['/goal build the thing']);
  await page.getByText('2/2').waitFor();

  await startNewSession(page);
  script(held(), fail);
  await send(page, '/goal go first');
  await dsh.api('session.cancel', { sessionId: (await request(0)).sessionId });
  await button(page, 'Retry').waitFor();
  await editLast(page, '/goal go first', '/goal go second');
  assert.equal([await objectiveOf(1), transcriptOf(await request(1)).length], ['go second', 1]);
  await page.getByText('2/2').waitFor();
});

test('a goal that was set while a turn ran replaces the one that the kept turn holds', async () => {
  const running = held();
  const page = await converse('something else', running, fail);
  await request(0);
  await send(page, '/goal build the thing');
  await page.getByText('Goal created').first().waitFor();
  running.release(say('Unrelated.'));
  await settled((await request(1)).sessionId, 2);
  await retryOfFailed(page, 2);
  script(fail);
  await editLast(page, '/goal build the thing', '/goal build another');
  assert.match(transcriptOf(await request(0)).at(-1), 'Objective: "build another"');
});

test('the editor shows and runs commands as the composer does, and holds back one that cannot run', async () => {
  const page = await converse('hello', say('Hello.'), say('Planned.'));
  await shown(page, 'Hello.');
  await send(page, '/plan think first');
  await shown(page, 'Planned.');
  script(say('Planned again.'));
  await retry(page, 2);
  await shown(page, 'Planned again.');
  const retried = await request(0);
  assert.equal([transcriptOf(retried).includes('think first'), isInPlanMode(retried)], [true, true]);
  assert.equal(await commandsIn(retried.sessionId), ['/plan think first']);
  await eventually(async () => assert.is(await page.getByText('Running…').count(), 0));

  script(say('Acted.'), say('Planned anew.'), say('Fixed.'), say('Fixed again.'));
  await editLast(page, '/plan think first', '/usr/bin is full');
  await shown(page, 'Acted.');
  assert.equal(
    [transcriptOf(await request(0)), isInPlanMode(await request(0))],
    [['hello', 'Hello.', '/usr/bin is full'], false],
  );
  await editLast(page, '/usr/bin is full', '/plan remove the old queue');
  await shown(page, 'Planned anew.');
  assert.equal([transcriptOf(await request(1)).at(-1), isInPlanMode(await request(1))], ['remove the old queue', true]);

  await editLast(page, '/plan remove the old queue', '/fix 12');
  await shown(page, 'Fixed.');
  await retry(page, 2);
  await shown(page, 'Fixed again.');
  assert.equal(transcriptOf(await request(3)), ['hello', 'Hello.', 'Fix ticket 12']);

  script();
  await editLast(page, '/fix 12', '/fix nothing');
  await page.locator('branch-notice').getByText('Your command failed. There is no such ticket.').waitFor();
  await eventually(async () =>
    assert.equal([await composerOf(page).inputValue(), model.requests], ['/fix nothing', []]),
  );
  await composerOf(page).fill('');
});

test('a skill and a mention work in an edit, which shows the mention by its name', async () => {
  dsh.write('.dsh/skills/tidy/SKILL.md', '---\nname: tidy\ndescription: Tidies\n---\nAlways sort the imports.\n');
  const other = await dsh.createSession('Secrets');
  script(say('the secret is 42'));
  await dsh.prompt(other, 'Keep a secret');
  await settled(other, 1);
  const sessionId = await dsh.createSession('Mentioning');
  script(say('Summed.'));
  await dsh.prompt(
    sessionId,
    `Sum up @[Secrets](dsh-session:${Buffer.from(JSON.stringify(other)).toString('base64url')})`,
  );
  await settled(sessionId, 1);
  const page = await openSession(await newSession(), 'Mentioning');
  await shown(page, 'Summed.');
  script(say('Sorted.'));
  await editLast(page, 'Sum up @Secrets', '/tidy what @Secrets says');
  await shown(page, 'Sorted.');
  const sent = JSON.stringify((await request(0)).messages);
  assert.ok(sent.includes('the secret is 42') && sent.includes('Always sort the imports.'));
});

test('"Use defaults" and sent feedback are redone as they were caused', async () => {
  const page = await clarifying(ask(), say('Waiting.'), fail);
  await dismiss(page);
  await shown(page, 'Waiting.');
  await defaultsOf(page).click();
  const original = transcriptOf(await request(2));
  script(write('by-default.txt'), say('Built.'));
  await (await retryOfFailed(page, 2)).click();
  await shown(page, 'Built.');
  const { sessionId } = await request(0);
  assert.equal([transcriptOf(await request(0)), isWritten('by-default.txt')], [original, true]);

  script(fail, say('Renamed.'));
  const subject = { kind: 'changes', sessionId, id: 'changes' };
  assert.ok(
    (await kit('feedback/send', { subject, id: 'one', feedback: { comments: [], note: 'Rename it' }, snapshot: '{}' }))
      .ok,
  );
  await (await retryOfFailed(page, 3)).click();
  await shown(page, 'Renamed.');
  assert.equal(transcriptOf(await request(1)), transcriptOf(await request(0)));
});

test('answers are offered and carried over, also into a retry of the branch, unless they are unticked', async () => {
  const page = await converse('Build the store', ask(), say('Built.'));
  await answer(page);
  await shown(page, 'Built.');
  for (const [reply, isCarried] of [
    ['Again.', true],
    ['Afresh.', false],
  ]) {
    script(say(reply));
    await retry(page, 1);
    await dialogOf(page).getByText('Postgres').waitFor();
    const box = dialogOf(page).getByRole('checkbox', { name: 'Carry over my answers', checked: true });
    await (isCarried ? box.waitFor() : box.click());
    await forkAndSend(page);
    await shown(page, reply);
    const transcript = transcriptOf(await request(0));
    assert.equal(
      [transcript.at(-1), transcript.join().includes('- "Which database?": "Postgres"')],
      ['Build the store', isCarried],
    );
  }
});

test('Retry says that a subagent is still working, and restores nothing under it', async () => {
  const child = held();
  const parentSteps = [
    write('delegated.txt'),
    call('subagent', { description: 'Help', prompt: 'Be the child' }),
    say('Delegated.'),
  ];
  const { otherwise } = model;
  model.otherwise = (body) =>
    transcriptOf(body)[0] === 'Be the child' ? child() : (parentSteps.shift() ?? say('Done.'));
  const page = await converse('Delegate it');
  await shown(page, 'Delegated.');
  const { sessionId } = await request(0);
  await retry(page, 1);
  await dialogOf(page).getByText('A subagent of the original is still working in the same folder.').waitFor();
  await dialogOf(page).getByText('untick “Restore files” to send now').waitFor();
  assert.ok(await button(dialogOf(page), 'Fork and send').isDisabled());
  await restoreBoxOf(page, true).click();
  await forkAndSend(page);
  await shown(page, 'Done.');
  assert.match(
    transcriptOf(model.requests.at(-1)).join('\n'),
    /not rewound[^]*"delegated\.txt"[^]*A subagent of the original/,
  );
  assert.ok(isWritten('delegated.txt'));
  child.release(say('Helped.'));
  await settled(sessionId, 2);
  model.otherwise = otherwise;
});

test.run();
