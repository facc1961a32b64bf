import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { text } from 'node:stream/consumers';
import * as assert from 'uvu/assert';
import { useBrowser } from '../support/browser.js';
import { Panel } from '../support/panel.js';
import { root, scratch } from '../support/paths.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('a review that an agent starts and waits for', { timeout: 120_000 });
const newContext = useBrowser(test);

const PLAN = '# Release\n\nBack up the database.\n\nDeploy on Friday afternoon.\n';
const ACCEPTED = { decision: 'Accept plan', comments: [], note: '' };
const REVISED = { decision: 'Revise plan', comments: [], note: 'Not on a Friday' };

const instructions = /```markdown\n([^]*?)```/.exec(readFileSync(join(root, 'docs/command.md'), 'utf8'))[1];
const [START, WAIT] = [...instructions.matchAll(/`(dsh-review-kit [^`]+)`/g)].map(([, line]) =>
  line.replace('<file>', 'plan.md'),
);

const programs = scratch();
const launcher = `#!/bin/sh\nexec '${process.execPath}' '${join(root, 'dist/cli.js')}' "$@"\n`;
writeFileSync(join(programs, 'dsh-review-kit'), launcher, { mode: 0o755 });

const dataFolders = [];
// A review ends by itself once its data is gone.
test.afterEach(() => dataFolders.splice(0).forEach((data) => rmSync(data, { recursive: true, force: true })));

function killGroup({ pid }) {
  try {
    process.kill(-pid, 'SIGKILL');
  } catch (error) {
    if (error.code !== 'ESRCH') throw error;
  }
}

/** A project on a machine with no browser. */
function project() {
  const cwd = scratch();
  const data = join(cwd, 'data');
  dataFolders.push(data);
  const PATH = programs + delimiter + process.env.PATH;
  const env = { ...process.env, PATH, BROWSER: join(cwd, 'no-browser'), REVIEW_KIT_DATA: data };
  const write = (content, name = 'plan.md') => writeFileSync(join(cwd, name), content);
  write(PLAN);

  /** An agent's shell: it shows nothing until every holder of its pipes is gone, and then kills what is left. */
  async function shell(line, timeoutMs = 60_000) {
    const child = spawn('sh', ['-c', line], { cwd, env, detached: true });
    const timer = setTimeout(killGroup, timeoutMs, child);
    const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
    clearTimeout(timer);
    killGroup(child);
    return { code, stdout, stderr };
  }

  async function start(line = START) {
    const { code, stdout, stderr } = await shell(line);
    assert.is(code, 0, stderr);
    assert.match(stdout, /^http:\S+\n$/);
    return stdout.trim();
  }

  async function wait(line = WAIT) {
    const { code, stdout } = await shell(line);
    return [code, stdout && JSON.parse(stdout)];
  }

  async function assertRefused(line, cause) {
    const { code, stdout, stderr } = await shell(line);
    assert.equal([code, stdout], [1, '']);
    assert.match(stderr, cause);
  }
  return { data, write, shell, start, wait, assertRefused };
}

async function open(address) {
  const page = await (await newContext()).newPage();
  await page.goto(address);
  return new Panel(page).ready();
}

async function revise(address) {
  const panel = await open(address);
  await panel.field('Overall note').fill(REVISED.note);
  await panel.button('Revise plan').click();
}

const isLive = (address) =>
  fetch(address).then(
    ({ ok }) => ok,
    () => false,
  );
const ended = (address) => eventually(async () => assert.not.ok(await isLive(address)), 60_000);

test("the manual's instructions get the address to the person and each round's decision to the agent", async () => {
  const { write, shell, start, wait, assertRefused } = project();
  const first = await start();
  assert.is((await shell(WAIT, 1500)).code, null);
  const undecided = await shell(WAIT.replace(/\d+$/, '0'));
  assert.equal([undecided.code, undecided.stdout, undecided.stderr.includes(first)], [4, '', true]);

  // The person answers while the agent is not waiting.
  await revise(first);
  await ended(first);
  await assertRefused(START, 'already has a decision. Get it with dsh-review-kit wait');
  assert.equal(await wait(), [2, REVISED]);
  assert.equal(await wait(), [2, REVISED]);

  write(PLAN.replace('Friday', 'Monday'));
  await assertRefused(WAIT, 'has changed since its review');
  const second = await start();
  const panel = await open(second);
  await panel.root.getByText('Round 2', { exact: true }).waitFor();
  const waiting = wait();
  await panel.button('Accept plan').click();
  assert.equal(await waiting, [0, ACCEPTED]);
  await ended(second);

  write('# Drop the database\n');
  await assertRefused(WAIT, 'has changed since its review');
});

test('each file has one review, however often it is started, and only its user can read the token', async () => {
  const { data, write, start, wait, shell, assertRefused } = project();
  write('# Other\n', 'other.md');
  const ofOther = (line) => line.replace('plan.md', 'other.md');
  const [address, twin, other] = await Promise.all([start(), start(), start(ofOther(START))]);
  assert.equal([twin, await start('dsh-review-kit start ./plan.md')], [address, address]);
  await assertRefused(`${START} --port 1`, `already under review on port ${new URL(address).port}`);

  const files = readdirSync(data, { recursive: true }).map((name) => join(data, name));
  // A lock may be gone by now.
  const isShared = (path) => statSync(path, { throwIfNoEntry: false })?.mode & 0o077;
  assert.equal([data, ...files].filter(isShared), []);

  await revise(other);
  assert.equal(await wait(ofOther(WAIT)), [2, REVISED]);
  assert.ok(await isLive(address));
  assert.is((await shell('dsh-review-kit stop plan.md')).code, 0);
  assert.equal(await wait(), [3, '']);
  await ended(address);
});

test('a review that nobody opens ends, as does one whose data is deleted, and a dead one is no reason to wait', async () => {
  const { data, start, wait, assertRefused } = project();
  await start(`${START} --idle-timeout 1`);
  assert.equal(await wait(), [3, '']);

  const address = await start();
  const folder = join(data, 'command/background');
  const file = join(folder, readdirSync(folder)[0]);
  const record = readFileSync(file);
  rmSync(file);
  await ended(address);
  // As a killed process leaves it.
  writeFileSync(file, record);
  await assertRefused(WAIT, 'was killed');
  assert.ok(await isLive(await start()));
});

test.run();
