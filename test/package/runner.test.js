import { spawnSync } from 'node:child_process';
import { copyFileSync, cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { root, scratch } from '../support/paths.js';
import { suite } from '../support/suite.js';

const test = suite('the test runner', { timeout: 90_000 });
const HEAD = "import { suite } from '../support/suite.js'; const test = suite('sample', { timeout: 200 });";
const PASSING = "test('one', () => {}); test('two', () => {}); test.run();";

/** Runs a copy of the runner in a project that holds only these test files. */
function runTests(files, { filters = [], grep = '' } = {}) {
  const project = scratch();
  for (const folder of ['host', 'support']) mkdirSync(join(project, 'test', folder), { recursive: true });
  for (const name of readdirSync(join(root, 'test/support')).filter((file) => file.endsWith('.js')))
    copyFileSync(join(root, 'test/support', name), join(project, 'test/support', name));
  cpSync(join(root, 'test/support/engines'), join(project, 'test/support/engines'), { recursive: true });
  symlinkSync(join(root, 'node_modules'), join(project, 'node_modules'), 'junction');
  writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
  for (const [name, body] of Object.entries(files))
    writeFileSync(join(project, `test/host/${name}.test.js`), `${HEAD}\n${body}`);
  const { status, stdout } = spawnSync(process.execPath, ['test/support/run.js', ...filters], {
    cwd: project,
    env: { ...process.env, GREP: grep },
    encoding: 'utf8',
    timeout: 60_000,
  });
  return { stdout, result: [status, stdout.trimEnd().split('\n').at(-1)] };
}

test('the last line counts the tests of all files, and a failure stops no other test', () => {
  assert.equal(runTests({ a: PASSING, b: PASSING }).result, [0, '4 passed, 0 failed']);
  const { result, stdout } = runTests({ a: `test('bad', () => { throw new Error('Boom'); }); ${PASSING}`, b: PASSING });
  assert.equal(result, [1, '4 passed, 1 failed']);
  assert.match(stdout, /FAIL test\/host\/a\.test\.js[^]*Boom/);
});

const FAILURES = {
  'declares no test': ['test.run();', '0 passed, 1 failed', 'This file ran no test.'],
  'never runs its tests': ["test('one', () => {});", '0 passed, 1 failed', 'This file ran no test.'],
  'has a test that passes its timeout and keeps the process alive': [
    `test('hangs', () => new Promise(() => setInterval(() => {}, 1000))); ${PASSING}`,
    '2 passed, 1 failed',
    'Timed out after 200 ms',
  ],
  'throws while loading': ["throw new Error('Boom');", '0 passed, 1 failed', 'Boom'],
  'is killed': [`test('dies', () => process.kill(process.pid, 'SIGKILL')); test.run();`, '0 passed, 1 failed', 'FAIL'],
  'exits early with 0': [`test('leaves', () => process.exit(0)); ${PASSING}`, '0 passed, 3 failed', 'FAIL'],
  'has a failing set-up': [`test.before(() => { throw new Error('Boom'); }); ${PASSING}`, '0 passed, 2 failed', 'Boom'],
  'has a failing clean-up': [
    `test.after(() => { throw new Error('Boom'); }); ${PASSING}`,
    '2 passed, 1 failed',
    'Boom',
  ],
  'sets an exit code, as an error in a page does': [
    `test('marks', () => { process.exitCode = 1; }); ${PASSING}`,
    '3 passed, 1 failed',
    'FAIL',
  ],
};

for (const [fault, [body, lastLine, shown]] of Object.entries(FAILURES)) {
  test(`a file fails that ${fault}`, () => {
    const { result, stdout } = runTests({ sample: body });
    assert.equal(result, [1, lastLine]);
    assert.match(stdout, shown);
  });
}

test('the files of a run share what was prepared for it, and the next run prepares it again', () => {
  const log = join(scratch(), 'log');
  const body = `
    import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
    import { sharedFolder } from '../support/paths.js';
    const folder = sharedFolder('sample', (draft) => writeFileSync(draft + '/id', crypto.randomUUID()));
    test('reads', () => appendFileSync(${JSON.stringify(log)}, readFileSync(folder + '/id') + ' '));
    test.run();`;
  function idsReadInRun() {
    writeFileSync(log, '');
    assert.equal(runTests({ a: body, b: body, c: body }).result, [0, '3 passed, 0 failed']);
    return [...new Set(readFileSync(log, 'utf8').trim().split(' '))];
  }
  const first = idsReadInRun();
  const second = idsReadInRun();
  assert.equal([first.length, second.length], [1, 1]);
  assert.is.not(first[0], second[0]);
});

test('paths and GREP narrow a run, and a run of nothing fails', () => {
  const files = { a: PASSING, b: "test('three', () => {}); test.run();" };
  assert.equal(runTests(files, { filters: ['b.test'] }).result, [0, '1 passed, 0 failed']);
  assert.equal(runTests(files, { grep: 'two' }).result, [0, '1 passed, 0 failed']);
  assert.equal(runTests(files, { filters: ['absent'] }).result, [1, '0 passed, 0 failed']);
  assert.equal(runTests(files, { grep: 'absent' }).result, [1, '0 passed, 0 failed']);
});

test.run();
