import { execFile } from 'node:child_process';
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import * as assert from 'uvu/assert';
import { useBrowser } from '../support/browser.js';
import { Command, stopCommands } from '../support/command.js';
import { startNewSession } from '../support/dsh-page.js';
import { Dsh } from '../support/dsh.js';
import { packKit } from '../support/install-dsh.js';
import { Panel } from '../support/panel.js';
import { root, scratch } from '../support/paths.js';
import { onPath, run } from '../support/programs.js';
import { send, transcriptOf } from '../support/real-dsh.js';
import { askPlanReview, startScriptedModel } from '../support/scripted-model.js';
import { eventually, suite } from '../support/suite.js';

// A git install fetches the build tools and builds.
const test = suite('installing', { timeout: 420_000 });
const newContext = useBrowser(test);
test.afterEach(stopCommands);

const PLAN = '# Release\n\nDeploy on **Friday** afternoon.\n';
const DECISION = {
  decision: 'Revise plan',
  comments: [{ quote: 'on Friday', note: 'Too late', kind: 'comment', lines: [3, 3] }],
  note: '',
};

/** A repository of the checkout's files as they are now, committed or not. */
function scratchRepository() {
  const folder = scratch();
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_')));
  const settings = ['user.name=Test', 'user.email=test@example.invalid', 'commit.gpgsign=false'];
  const git = (...args) =>
    run('git', [...settings.flatMap((setting) => ['-c', setting]), ...args], { cwd: folder, env });
  git('init');
  // The checkout may be an unpacked archive, so its files are listed through the new repository.
  const names = git('--work-tree', root, 'ls-files', '-z', '--others', '--exclude-standard').split('\0');
  for (const name of names.filter((name) => name && !name.endsWith('/'))) cpSync(join(root, name), join(folder, name));
  assert.not.ok(existsSync(join(folder, 'dist')));
  git('add', '--all');
  git('commit', '--no-verify', '--message', 'The kit');
  return { folder, env, url: `git+${pathToFileURL(folder)}`, commit: git('rev-parse', 'HEAD').trim() };
}

async function installInProject(target) {
  const cwd = scratch();
  writeFileSync(join(cwd, 'package.json'), '{ "private": true }');
  await promisify(execFile)(onPath('npm'), ['install', '--prefer-offline', '--no-audit', '--no-fund', target], { cwd });
  return cwd;
}

async function revise(panel) {
  await panel.comment('on Friday', 'Too late');
  await panel.button('Revise plan').click();
}

async function reviewInProject(cwd, programs = 'node_modules/.bin') {
  const options = { cwd, program: [join(cwd, programs, 'dsh-review-kit')] };
  writeFileSync(join(cwd, 'plan.md'), PLAN);
  const review = new Command(['review', 'plan.md', '--no-open'], options);
  await revise(await review.open(await newContext()));
  assert.equal(await review.result(), [2, DECISION]);

  const gallery = await new Command(['serve', '--no-open', '--port', '0'], options).open(await newContext(), 'stdout');
  await gallery.document.getByRole('heading', { name: 'Rate limits for the public API' }).waitFor();
}

const bundlesOf = (dsh, profile) =>
  JSON.parse(readFileSync(join(dsh.home, 'profiles', profile, 'package.json'), 'utf8')).dsh.profile.bundles;

/** Installs the kit in a new DSH, reviews a plan there, and removes the kit again. */
async function reviewInDsh(install) {
  const model = await startScriptedModel();
  const dsh = new Dsh(model.url);
  try {
    install(dsh);
    await dsh.start();
    model.script = [askPlanReview(`path: ${dsh.write('plan.md', PLAN)}`)];
    const page = await (await newContext()).newPage();
    await page.goto(dsh.url);
    await startNewSession(page);
    await send(page, 'Plan the release');
    await revise(await new Panel(page).ready());
    const result = await eventually(() =>
      transcriptOf(model.requests[1]).find((text) => text.startsWith('{"answers"')),
    );
    assert.equal(JSON.parse(JSON.parse(result).answers[0].custom), DECISION);
  } finally {
    await dsh.stop();
    model.close();
  }
  dsh.plugin(['remove', 'dsh-review-kit']);
  assert.not.ok(bundlesOf(dsh, 'web').includes('dsh-review-kit'));
  assert.ok(existsSync(join(dsh.dataDir, 'plans')), 'removal keeps the data');
}

const repository = scratchRepository();
let projectFromGit;
/** Started early, so that it builds while DSH's pnpm does. */
function startProjectFromGit() {
  projectFromGit ??= installInProject(repository.url);
  projectFromGit.catch(() => undefined);
  return projectFromGit;
}

let released;
/** The address of the branch `release`. Also started early. */
function startRelease() {
  const { folder: cwd, env, url } = repository;
  const options = { cwd, env: { ...env, npm_config_prefer_offline: 'true' } };
  released ??= promisify(execFile)(onPath('npm'), ['run', 'release'], options).then(() => `${url}#release`);
  released.catch(() => undefined);
  return released;
}
test.before(async () => void startRelease());

test('the tarball, in a plain project', async () => reviewInProject(await installInProject(packKit())));

test('the tarball, in DSH', () => reviewInDsh((dsh) => dsh.addPlugin()));

test('the tarball joins and leaves the desktop profile', () => {
  const dsh = new Dsh().addPlugin(packKit(), 'desktop');
  assert.ok(bundlesOf(dsh, 'desktop').includes('dsh-review-kit'));
  dsh.plugin(['remove', 'dsh-review-kit'], 'desktop');
  assert.not.ok(bundlesOf(dsh, 'desktop').includes('dsh-review-kit'));
});

test('a git URL, in DSH, once its build is approved', () =>
  reviewInDsh((dsh) => {
    void startProjectFromGit();
    const key = `dsh-review-kit@${repository.url}#${repository.commit}`;
    assert.throws(
      () => dsh.addPlugin(repository.url),
      ({ message }) => message.includes('ERR_PNPM_GIT_DEP_PREPARE_NOT_ALLOWED') && message.includes(key),
    );
    dsh.plugin(['add', '--prefer-offline', `--allow-build=${key}`, repository.url]);
  }));

test('a git URL, in a plain project', async () => reviewInProject(await startProjectFromGit()));

test('the release branch, in DSH, with no flag', async () => {
  const address = await startRelease();
  await reviewInDsh((dsh) => dsh.plugin(['add', address]));
});

test('the release branch, as a global command, with no flag', async () => {
  const prefix = scratch();
  const env = { ...process.env, npm_config_prefix: prefix, npm_config_prefer_offline: 'true' };
  run(onPath('npm'), ['install', '--global', await startRelease()], { cwd: prefix, env });
  await reviewInProject(prefix, 'bin');
});

test.run();
