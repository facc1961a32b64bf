import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { CHINESE_HELP } from '../../adapters/standalone/command/help-zh.ts';
import { ENGLISH_HELP } from '../../adapters/standalone/command/help-en.ts';
import { languageIn } from '../../adapters/standalone/command/language.ts';
import { Command, stopCommands } from '../support/command.js';
import { root, scratch } from '../support/paths.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('the command line', { timeout: 60_000 });
test.afterEach(stopCommands);

const cwd = scratch();
const FILES = {
  'plan.md': '# Plan\n',
  'binary.md': Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0, 0, 13, 1, 2, 3]),
  'gbk.md': Buffer.from([0xbc, 0xc6, 0xbb, 0xae]),
  'large.md': 'a'.repeat(2_000_001),
  'plan.pdf': '# Plan\n',
};
for (const [name, content] of Object.entries(FILES)) writeFileSync(join(cwd, name), content);
mkdirSync(join(cwd, 'folder.md'));
symlinkSync(join(cwd, 'gone.md'), join(cwd, 'dangling.md'));

async function assertRefused(args, message, env) {
  const run = new Command(['--no-open', ...args], { cwd, env });
  assert.equal(await run.result(), [1, undefined]);
  assert.match(run.stderr, message);
  assert.not.match(run.stderr, /\n\s+at |http:/);
}

const REFUSALS = [
  ['', 'Name a command'],
  ['reveiw plan.md', 'There is no command "reveiw"'],
  ['review', 'Name the plan file'],
  ['review my plan.md', 'Quote a path that has spaces'],
  ['review plan.md --prot 1', 'There is no option --prot'],
  ['review plan.md --port', /--port.*missing/],
  ['review plan.md --port --help', 'write --port=--help'],
  ['review plan.md --help=1', '--help takes no value'],
  ['review plan.md --port 80a', '--port must be a whole number from 0 to 65535, not "80a"'],
  ['review plan.md --port=-1', 'not "-1"'],
  ['serve --port 65536', 'not "65536"'],
  ['review plan.md --timeout 5', '--timeout is an option of wait.'],
  ['wait plan.md --timeout soon', '--timeout must be a whole number from 0, not "soon"'],
  ['wait plan.md', 'No review of plan.md was started'],
  ['start missing.md', 'missing.md does not exist'],
  ['start plan.md --data-dir plan.md', /plan\.md/],
  ['serve plan.md', 'serve takes no file'],
  ['review plan.md --data-dir=', '--data-dir needs a folder'],
  ['review plan.md --data-dir plan.md', /The data folder .*plan\.md.* cannot be written/],
  ['review missing.md', 'missing.md does not exist'],
  ['review dangling.md', 'dangling.md does not exist'],
  ['review folder.md', 'folder.md is not a regular file'],
  ['review plan.pdf', 'plan.pdf is not a plan file'],
  ['review binary.md', 'binary.md holds binary data'],
  ['review gbk.md', 'Save it as UTF-8'],
  ['review large.md', 'is 2000001 bytes, over the limit of 2000000 (--max-plan-bytes)'],
];
for (const [line, message] of REFUSALS)
  test(`"${line}" is refused with its cause`, () => assertRefused(line.split(' ').filter(Boolean), message));

test('a bad variable is named', async () => {
  await assertRefused(['serve'], 'PORT must be a whole number', { PORT: 'http' });
  await assertRefused(['serve'], 'Set both REVIEW_KIT_MODEL_URL', { REVIEW_KIT_MODEL: 'm', REVIEW_KIT_MODEL_URL: '' });
});

const IN_CHINESE = { LC_ALL: 'zh_CN.UTF-8', LANGUAGE: '' };

test('the language is chosen as gettext would', () => {
  for (const [env, language] of [
    [{ LANG: 'zh_CN.UTF-8' }, 'zh'],
    [{ LANG: 'zh_TW', LC_ALL: '' }, 'zh'],
    [{ LANG: 'zh_CN.UTF-8', LC_MESSAGES: 'en_GB' }, 'en'],
    [{ LC_MESSAGES: 'en_GB', LC_ALL: 'zh_CN.GBK' }, 'zh'],
    [{ LANG: 'de_DE', LANGUAGE: 'de:zh_CN:en' }, 'zh'],
    [{ LANG: 'zh_CN', LANGUAGE: 'en' }, 'en'],
    [{ LC_ALL: 'C.UTF-8', LANGUAGE: 'zh' }, 'en'],
    [{ LANG: 'fr_FR' }, 'en'],
  ])
    assert.is(languageIn(env), language, JSON.stringify(env));
});

test('the Chinese help has every option, variable and exit code of the English', () => {
  const namesIn = (text) => [...new Set(text.match(/--[a-z-]+|REVIEW_KIT\w+|^ {2}\d+/gm))].sort();
  for (const [topic, text] of Object.entries(ENGLISH_HELP))
    assert.equal(namesIn(CHINESE_HELP[topic]), namesIn(text), topic);
});

test("in a Chinese locale, the host's refusals and those of the review's own process are in Chinese", async () => {
  await assertRefused(['review', 'large.md'], '字节的大小上限（--max-plan-bytes）。', IN_CHINESE);
  await assertRefused(['start', 'plan.md', '--data-dir', 'plan.md'], '应为文件夹的位置上是一个文件', IN_CHINESE);
  await assertRefused(['serve'], '必须同时设置', { ...IN_CHINESE, REVIEW_KIT_MODEL: 'm', REVIEW_KIT_MODEL_URL: '' });
});

test('in a Chinese locale, standard output and exit codes are the same', async () => {
  const run = async (...args) => {
    const command = new Command(args, { cwd, env: IN_CHINESE });
    return { code: await command.exited, stdout: command.stdout, stderr: command.stderr };
  };
  const started = await run('start', 'plan.md', '--no-open');
  const waited = await run('wait', 'plan.md', '--timeout', '0');
  const stopped = await run('stop', 'plan.md');
  assert.match(started.stdout, /^http:\S+\n$/);
  assert.match(waited.stderr, `审阅仍在进行： ${started.stdout}`);
  assert.equal([started.code, waited.code, waited.stdout, stopped.code, stopped.stdout], [0, 4, '', 0, '']);
  assert.match(stopped.stderr, '已停止，没有给出答复');
});

test('a port that was asked for and is taken is an error', async () => {
  const holder = createServer().listen(0, '127.0.0.1').unref();
  await once(holder, 'listening');
  const port = String(holder.address().port);
  for (const args of [['review', 'plan.md'], ['start', 'plan.md'], ['serve']])
    await assertRefused([...args, '--port', port], `Port ${port} is in use`);
});

test('--help and --version print, and start nothing', async () => {
  const printed = async (...args) => {
    const run = new Command(args);
    assert.equal([await run.exited, run.stderr], [0, '']);
    return run.stdout;
  };
  assert.is(await printed('--version'), `${JSON.parse(readFileSync(join(root, 'package.json'))).version}\n`);
  assert.match(await printed('--help'), /review <file>[^]*serve/);
  assert.match(await printed('review', '--help'), /--port[^]*--no-open[^]*--data-dir[^]*Exit codes/);
  assert.match(await printed('serve', '-h'), /gallery[^]*--port[^]*--no-open/);
});

test('--max-plan-bytes lets the host read a larger plan, and --data-dir outranks the variable', async () => {
  const options = ['--no-open', '--max-plan-bytes', '3000000', '--data-dir', '我的 data'];
  const run = new Command(['review', 'large.md', ...options], { cwd, env: { REVIEW_KIT_DATA: join(cwd, 'unused') } });
  const { origin, searchParams } = await run.url();
  const reply = await fetch(`${origin}/api/review-kit/plans/file?path=${encodeURIComponent(join(cwd, 'large.md'))}`, {
    headers: { authorization: `Bearer ${searchParams.get('token')}` },
  });
  assert.is((await reply.json()).markdown.length, 2_000_001);
  assert.equal([existsSync(join(cwd, '我的 data')), existsSync(join(cwd, 'unused'))], [true, false]);
});

/** A stand-in for a browser. It notes its address in `opened`, and is noisy. */
function fakeBrowser(exitCode) {
  const [BROWSER, opened] = ['my browser', 'opened'].map((name) => join(scratch(), name));
  writeFileSync(BROWSER, `#!/bin/sh\necho noise\nprintf %s "$1" > '${opened}'\nexit ${exitCode}\n`, { mode: 0o755 });
  return { env: { BROWSER }, opened };
}

test('the browser gets an address, unless --no-open, and none of its output is passed on', async () => {
  const [unwanted, wanted] = [fakeBrowser(0), fakeBrowser(0)];
  await new Command(['review', 'plan.md', '--no-open'], { cwd, env: unwanted.env }).url();
  const run = new Command(['review', 'plan.md'], { cwd, env: wanted.env });
  const { origin } = await run.url();
  await eventually(() => assert.is(new URL(readFileSync(wanted.opened, 'utf8')).origin, origin));
  run.child.kill('SIGINT');
  assert.equal([await run.result(), existsSync(unwanted.opened)], [[130, undefined], false]);
});

test('with no browser to open, it says so and goes on waiting at its address', async () => {
  for (const env of [fakeBrowser(3).env, { BROWSER: join(cwd, 'no-such-browser') }]) {
    const run = new Command(['review', 'plan.md'], { cwd, env });
    await run.says(/No browser could be opened/);
    assert.is((await fetch(await run.url())).status, 200);
  }
});

test('serve opens the browser, moves on from a taken default port, and stops on Ctrl+C', async () => {
  const { env, opened } = fakeBrowser(0);
  const first = await new Command(['serve', '--no-open']).url('stdout');
  const run = new Command(['serve'], { env });
  const second = await run.url('stdout');
  assert.is.not(second.port, first.port);
  await eventually(() => assert.is(new URL(readFileSync(opened, 'utf8')).origin, second.origin));
  run.child.kill('SIGINT');
  assert.is(await run.exited, 0);
});

test.run();
