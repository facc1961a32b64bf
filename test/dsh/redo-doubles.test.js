import { existsSync, mkdirSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import * as assert from 'uvu/assert';
import { useBrowser } from '../support/browser.js';
import { commandsWith, planMode, workingDirectory } from '../support/doubles/commands.js';
import { startHostDouble } from '../support/doubles/host.js';
import { startDouble } from '../support/doubles/index.js';
import { scratch } from '../support/paths.js';
import { button, dialogOf, forkAndSend, restoreBoxOf, retry } from '../support/redoing.js';
import { planQuestion } from '../support/scripted-model.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('redoing turns on doubles of DSH 0.2');
const newContext = useBrowser(test);
const hosts = [];
test.afterEach(() => Promise.all(hosts.splice(0).map((host) => host.close())));

const DATABASE = { id: 'db', question: 'Which database?' };
const asking = (question) => [['ask_user_question', { questions: [question] }]];
const writing = (path, content) => [['write', { file_path: path, content }]];

function servicesOf(generation, commands) {
  return { services: { commands, planMode, ...(generation === 'late' && { workingDirectory }) } };
}

/** Adds to a host a `write` that writes, and what a script would do to redo a turn. */
function redoing(host) {
  const { runtime, agent, kit, workspace } = host;
  const execute = ({ file_path: path, content }) => void writeFileSync(resolve(workspace, path), content);
  runtime.tools.set('write', { execute, output: { render: () => [{ type: 'text', text: 'Written.' }] } });
  const preview = (turn, sessionId = agent.id) => kit('branches/preview', { sessionId, turn });
  const child = () => [...runtime.agents.values()].at(-1);
  return {
    ...host,
    preview,
    child,
    read: (name) => (existsSync(join(workspace, name)) ? readFileSync(join(workspace, name), 'utf8') : undefined),
    async turn(prompt, ...steps) {
      runtime.script = steps;
      await runtime.prompt(agent, prompt);
    },
    async redo(turn, changes = {}) {
      const { sessionId = agent.id } = changes;
      const { messageId, text } = await preview(turn, sessionId);
      const reply = await kit('branches/create', { intent: 'one', sessionId, messageId, text, images: [], ...changes });
      await child().whenIdle();
      return reply;
    },
    async choice(target) {
      const { id, items } = await kit('checkpoints/preview', { kind: 'before', sessionId: agent.id, ...target });
      return { previewId: id, paths: items.map(({ path }) => path) };
    },
    told: () => child().sent[0].messages,
  };
}

async function start(generation = 'late', commands = commandsWith()) {
  const host = await startHostDouble(generation, servicesOf(generation, commands));
  hosts.push(host);
  const run = async (line) => {
    await commands.execute(host.agent, line, [], new AbortController().signal);
    await host.agent.whenIdle();
  };
  return { ...redoing(host), run };
}

/** A host whose second turn rewrote `a.txt` and made `b.txt`. */
async function withChanges(host) {
  await host.turn('prompt A', writing('a.txt', 'first'));
  await host.turn('prompt B', writing('a.txt', 'second'), writing('b.txt', 'second'));
  return { ...host, disk: () => [host.read('a.txt'), host.read('b.txt')] };
}

async function inPage() {
  const { host, page } = await startDouble('late', await newContext(), servicesOf('late', commandsWith()));
  return { ...(await withChanges(redoing(host))), page };
}

const [CHANGED, RESTORED] = [
  ['second', 'second'],
  ['first', undefined],
];

for (const generation of ['early', 'late']) {
  test(`${generation}: a command is run again once, with its images, and nothing of its first run is kept`, async () => {
    const host = await start(generation);
    await host.turn('hello');
    const picture = { type: 'image', name: 'a.png', mediaType: 'image/png', data: 'AAAA' };
    await host.ctx.get('commands').execute(host.agent, '/plan think first', [picture], new AbortController().signal);
    await host.agent.whenIdle();
    assert.is((await host.preview(2)).text, '/plan think first');
    const [first, second] = [await host.redo(2, { images: [0] }), await host.redo(2, { images: [0] })];
    const types = host
      .child()
      .session.snapshotEvents()
      .map(({ type }) => type);
    assert.equal(
      [
        second.sessionId,
        host.child().sent.map(({ messages }) => messages),
        types.filter((type) => /^(?:command|plan)/.test(type)),
      ],
      [first.sessionId, [['hello', 'Done.', '[a.png]think first']], ['command/run', 'plan/mode', 'command/done']],
    );
  });

  test(`${generation}: a branch from an approval has what came before the work, and the files of that moment`, async () => {
    const host = await start(generation);
    host.runtime.ask = async ({ arguments: { questions } }) => ({
      answers: [{ id: questions[0].id, selected: [questions[0].options ? 'Accept plan' : 'SQLite'] }],
    });
    planMode.set(host.agent, true);
    await host.turn(
      'build',
      asking(DATABASE),
      writing('plan.md', 'plan'),
      asking(planQuestion('# Plan')),
      writing('plan.md', 'bad'),
      'Bad.',
    );
    const { approval } = await host.preview(1);
    const atStart = await host.choice({ turn: 1 });
    assert.match((await host.redo(1, { approval: approval.seq, restore: atStart })).error.message, 'not of the moment');
    assert.match((await host.redo(1, { approval: approval.seq + 1 })).error.message, 'has no approval');

    await host.redo(1, { text: '', approval: approval.seq, restore: await host.choice(approval.restore.target) });
    const kept = host.agent.sent[3].messages;
    assert.equal([host.told().slice(0, kept.length), host.told().at(-1)], [kept, 'Go ahead.']);
    assert.not.match(host.told().slice(kept.length).join(), /Written|Bad|not rewound/);
    assert.equal([host.read('plan.md'), host.child().session.last('plan/mode')], ['plan', { active: false }]);
    const { points } = await host.kit(`branches?sessionId=${host.agent.id}`);
    assert.equal(points, [{ turn: 1, sessions: [host.agent.id, host.child().id] }]);
  });
}

test('only an accepted plan is an approval, however its answer is spelt', async () => {
  const host = await start();
  const asked = [
    [planQuestion('a'), { selected: ['Revise plan'] }, false],
    [planQuestion('b'), { selected: [], custom: 'Accept plan, but later' }, false],
    [{ ...planQuestion('c'), header: 'Other' }, { selected: ['Accept plan'] }, false],
    [
      planQuestion('d', { options: [{ label: 'Approve (Recommended)' }, { label: 'No' }] }),
      { selected: ['Approve (Recommended)'] },
      true,
    ],
    [
      planQuestion('e', { options: [] }),
      { selected: [], custom: '{"decision":"Accept plan","comments":[],"note":""}' },
      true,
    ],
  ];
  for (const [index, [question, given, isApproval]] of asked.entries()) {
    host.runtime.ask = async () => ({ answers: [{ id: question.id, ...given }] });
    await host.turn('plan it', asking(question));
    assert.is((await host.preview(index + 1)).approval !== undefined, isApproval, question.question);
  }
});

test('a command that cannot run is held with its reason, and what the composer sends as text is sent so', async () => {
  const sendsText = ({ agent }) => {
    agent.followup({
      id: crypto.randomUUID(),
      role: 'user',
      content: [{ type: 'text', text: 'Triage' }],
      source: { kind: 'user' },
    });
    return { kind: 'success' };
  };
  const commands = commandsWith(
    { name: 'triage', input: { hint: 'id' }, recordInput: false, handler: sendsText },
    { name: 'bare', handler: () => assert.unreachable() },
    { name: 'throws', handler: () => Promise.reject(new Error('No network.')) },
  );
  const host = await start('late', commands);
  await host.run('/triage 12');
  const { text, lacksInput } = await host.preview(1);
  assert.equal([text, lacksInput], ['/triage', true]);
  commands.definitions.splice(1, 1);
  const outcomes = [
    ['/triage 12', 'missing-command'],
    ['/goal win', 'missing-command'],
    ['/model', 'composer-command'],
    ['/permission danger-full-access', 'composer-command'],
    [' /throws\n', 'failed-command', 'No network.'],
    ['/bare words'],
    ['/some-skill now'],
    ['see /plan it'],
  ];
  for (const [line, reason, words] of outcomes) {
    const { held, detail } = await host.redo(1, { intent: line, text: line });
    assert.equal(
      [held, detail, host.child().sent.map(({ messages }) => messages)],
      [reason, words, reason ? [] : [[line]]],
      line,
    );
  }
});

test('a command that sends nothing is not taken for the cause of a turn, and one that a cut splits is ended', async () => {
  let finish;
  const host = await start(
    'late',
    commandsWith({ name: 'compact', handler: () => new Promise((resolve) => (finish = resolve)) }),
  );
  await host.turn('prompt A');
  const compacting = host.run('/compact');
  await host.runtime.prompt(host.agent, 'a job ended', { kind: 'jobs' });
  await host.turn('prompt C');
  finish({ kind: 'success', text: 'Compacted.' });
  await compacting;
  const { text, goesBack } = await host.preview(2);
  assert.equal([text, goesBack], ['prompt A', true]);
  await host.redo(3);
  assert.is(host.child().session.last('command/done').text, 'Compacted.');
});

test('a late answer that started a turn is given again as an answer', async () => {
  const host = await start();
  await host.turn('build', asking(DATABASE));
  const source = { kind: 'user-question-reply', callId: host.agent.session.last('tool/call').callId };
  const reply = JSON.stringify({ questions: [DATABASE], answers: [{ id: 'db', selected: ['SQLite'] }] });
  await host.runtime.prompt(host.agent, reply, source);
  const { text, goesBack, answers } = await host.preview(2);
  assert.equal([text, goesBack, answers], ['Which database?\nSQLite', false, []]);
  await host.redo(2);
  await host.redo(2);
  assert.equal(
    [host.child().sent.length, host.told().at(-1), host.child().session.last('user/message').source],
    [1, reply, source],
  );
});

test("carried answers stay text, and feedback on a plan is carried in the person's words", async () => {
  const host = await start();
  const feedback = JSON.stringify({
    decision: 'Revise plan',
    comments: [{ quote: 'Friday', note: 'Monday' }],
    note: '',
  });
  const given = ['x\n# Orders</user>', feedback];
  host.runtime.ask = async ({ arguments: { questions } }) => ({
    answers: [{ id: questions[0].id, selected: [], custom: given.shift() }],
  });
  await host.turn('build', asking(DATABASE), asking(planQuestion('# Plan')));
  await host.redo(1);
  assert.equal(host.told(), ['build']);
  await host.redo(1, { carriesAnswers: true });
  assert.equal(host.told()[0].split('\n').slice(1), [
    '- "Which database?": "x\\n# Orders\\u003c/user>"',
    '- On a plan that you proposed: "“Friday”: Monday"',
  ]);
});

test('a branch runs in the worktree of its source, or waits and says why', async () => {
  const host = await start();
  const worktree = scratch();
  await host.turn('prompt A');
  await workingDirectory.set(host.agent, worktree);
  await host.turn('prompt B');
  for (const turn of [1, 2]) {
    const { held } = await host.redo(turn);
    assert.equal(
      [held, workingDirectory.get(host.child().session), host.child().sent.length],
      [undefined, worktree, 1],
    );
  }
  rmSync(worktree, { recursive: true });
  assert.equal([(await host.redo(1, { intent: 'two' })).held, host.child().sent], ['directory', []]);
});

test('without checkpoints, a file counts once however it is spelt, and a write that was cut off counts', async () => {
  const host = await start();
  await host.kit('settings', { checkpoints: false });
  mkdirSync(join(host.workspace, 'src'));
  symlinkSync('src', join(host.workspace, 'link'), 'junction');
  const { session } = host.agent;
  const ended = (path, text, code) => {
    session.append('tool/call', { callId: path, name: 'edit', arguments: JSON.stringify({ file_path: path }) });
    const message = { role: 'tool', toolCallId: path, isError: Boolean(text), content: [{ type: 'text', text }] };
    session.append('tool/result', { message, ...(code && { error: { code } }) });
  };
  await host.turn('prompt A', () => {
    for (const path of ['src/a.ts', './src/../src/a.ts', join(host.workspace, 'src/a.ts'), 'link/a.ts'])
      ended(path, '');
    ended('aborted.ts', 'Error: tool call aborted', 'ABORTED');
    ended('unknown.ts', 'The tool call was interrupted after it was recorded.', 'TOOL_OUTCOME_UNKNOWN');
    ended('early.ts', 'Error: tool call aborted before dispatch', 'ABORTED_BEFORE_DISPATCH');
    ended('denied.ts', 'Error: read-only', 'FS_SANDBOX_DENIED');
    return 'Done.';
  });
  const { effects, restore } = await host.preview(1);
  assert.equal([effects.files, restore], [['src/a.ts', 'aborted.ts', 'unknown.ts'], undefined]);
  assert.is((await host.redo(1, { restore: { previewId: 'any', paths: [] } })).error.code, 'FEATURE_OFF');
});

test('files are restored only on request, and the agent is told how much of them was', async () => {
  const host = await withChanges(await start());
  await host.redo(2);
  assert.equal(host.disk(), CHANGED);
  assert.match(host.told().join('\n'), /the disk was not rewound[^]*- "a\.txt"\n- "b\.txt"/);

  await host.redo(2, { intent: 'two', restore: { ...(await host.choice({ turn: 2 })), paths: ['b.txt'] } });
  assert.equal(host.disk(), ['second', undefined]);
  assert.match(host.told().join('\n'), /only some of the files[^]*keep their changes:\n- "a\.txt"\nCheck/);

  await host.redo(2, { intent: 'three', restore: await host.choice({ turn: 2 }) });
  assert.equal(host.disk(), RESTORED);
  assert.not.match(host.told().join('\n'), /not rewound|keep their changes/);
  assert.match(host.told().join('\n'), /restored[^]*a\.txt/i);
  assert.equal((await host.preview(2)).effects.files, []);
});

test('what no checkpoint holds is still named, and what the turn took back itself is not', async () => {
  const host = await start();
  mkdirSync(join(host.workspace, '.git'));
  const outside = join(realpathSync(scratch()), 'outside.txt');
  const removing = () => (rmSync(join(host.workspace, 'gone.txt')), 'Done.');
  await host.turn(
    'prompt A',
    writing('.git/config', 'x'),
    writing(outside, 'x'),
    writing('a.txt', 'x'),
    writing('gone.txt', 'x'),
    removing,
  );
  const { effects, restore } = await host.preview(1);
  assert.equal(
    [effects.files, restore.uncovered],
    [
      ['.git/config', outside, 'a.txt'],
      ['.git/config', outside],
    ],
  );
});

test('a request that cannot make a branch touches no file', async () => {
  const host = await withChanges(await start());
  const other = host.runtime.start();
  await host.runtime.prompt(other, 'one');
  await host.runtime.prompt(other, 'two');
  const restore = await host.choice({ turn: 2 });
  const refused = [
    [{ restore, text: ' ' }, 'BRANCH_EMPTY'],
    [{ restore, images: [0] }, 'INVALID_INPUT'],
    [{ restore, model: { provider: 'deepseek', model: 'unknown' } }, 'BRANCH_FAILED'],
    [{ restore: await host.choice({ turn: 1 }) }, 'INVALID_INPUT'],
    [{ restore: await host.choice({ turn: 2, sessionId: other.id }) }, 'INVALID_INPUT'],
    [{ restore: { ...restore, previewId: 'unknown' } }, 'RESTORE_STALE'],
  ];
  for (const [changes, code] of refused) assert.is((await host.redo(2, changes)).error?.code, code);
  assert.equal([host.disk(), host.runtime.agents.size], [CHANGED, 2]);
});

test('one intent restores once, whichever step fails and however often it is repeated', async () => {
  for (const command of ['fork', 'prompt']) {
    const host = await withChanges(await start());
    const restore = await host.choice({ turn: 2 });
    host.runtime.failures[command] = new Error('rejected');
    assert.match((await host.redo(2, { restore })).error.message, /rejected.*files were restored/);
    assert.equal(host.disk(), RESTORED);

    writeFileSync(join(host.workspace, 'a.txt'), 'mine');
    const again = await host.choice({ turn: 2 });
    const replies = await Promise.all([restore, again, undefined].map((choice) => host.redo(2, { restore: choice })));
    assert.equal(
      [
        host.read('a.txt'),
        host.runtime.agents.size,
        new Set(replies.map(({ sessionId }) => sessionId)),
        host.child().sent.length,
      ],
      ['mine', 2, new Set([host.child().id]), 1],
    );
    assert.match(host.told().join('\n'), /restored[^]*b\.txt/i);
    assert.is((await host.redo(2, { intent: 'two', restore })).error.code, 'RESTORE_STALE');
  }
});

test('sending waits for the list of files, and never restores one that was not shown', async () => {
  const { page, disk, child, runtime } = await inPage();
  let release;
  const isReleased = new Promise((resolve) => (release = resolve));
  await page.route('**/checkpoints/preview', (route) => isReleased.then(() => route.continue()));
  await retry(page, 2);
  await dialogOf(page).getByText('Comparing the files').waitFor();
  assert.ok(await button(dialogOf(page), 'Fork and send').isDisabled());
  await page.keyboard.press('Control+Enter');
  release();
  await restoreBoxOf(page, true).waitFor();
  await eventually(async () => assert.ok(await button(dialogOf(page), 'Fork and send').isEnabled()));
  assert.equal([disk(), runtime.agents.size], [CHANGED, 1]);
  await page.keyboard.press('Control+Enter');
  await page.getByText('2/2').waitFor();
  await eventually(() => assert.equal([disk(), child().sent.length], [RESTORED, 1]));
});

test('a file that changes under the list stops the send, and is kept by the list that follows', async () => {
  const { page, disk, workspace, runtime } = await inPage();
  await retry(page, 2);
  await restoreBoxOf(page, true).waitFor();
  writeFileSync(join(workspace, 'a.txt'), 'mine');
  await forkAndSend(page);
  await dialogOf(page).getByRole('alert').getByText('has changed since the files were listed').waitFor();
  await dialogOf(page).getByText('Kept, unless you tick it').waitFor();
  assert.equal([disk(), runtime.agents.size], [['mine', 'second'], 1]);
  await forkAndSend(page);
  await page.getByText('2/2').waitFor();
  assert.equal(disk(), ['mine', undefined]);
});

test('when branching fails after the restore, the dialog offers Undo, also after a reload', async () => {
  const { page, disk, runtime } = await inPage();
  runtime.failures.fork = new Error('disk is busy');
  await retry(page, 2);
  await forkAndSend(page);
  await dialogOf(page).getByText('2 files have already been restored.').waitFor();
  assert.equal(disk(), RESTORED);
  await page.reload();
  await page.evaluate(() => window.double.load());
  await retry(page, 2);
  await button(dialogOf(page), 'Undo restore').click();
  await restoreBoxOf(page, true).waitFor();
  await eventually(() => assert.equal(disk(), CHANGED));
  await forkAndSend(page);
  await page.getByText('2/2').waitFor();
  assert.equal([disk(), runtime.agents.size], [RESTORED, 2]);
});

test('Retry says that the original is still working before it sends anything', async () => {
  const { page, runtime, agent } = await inPage();
  runtime.script = ['answer C'];
  await runtime.prompt(agent, 'prompt C');
  let finish;
  runtime.script = [() => new Promise((resolve) => (finish = resolve))];
  const running = runtime.prompt(agent, 'prompt D');
  runtime.startJob(agent.id, 'npm run dev');
  await retry(page, 3);
  await dialogOf(page).getByText('It is still working in the same folder').waitFor();
  await dialogOf(page).getByText('npm run dev').waitFor();
  assert.is(runtime.agents.size, 1);
  finish('Done.');
  await running;
});

test.run();
