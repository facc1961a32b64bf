import { spawnSync } from 'node:child_process';
import * as assert from 'uvu/assert';
import { KitError } from '../../host/contract/errors.ts';
import { WorkerThread } from '../../host/storage/worker-thread.ts';
import { root } from '../support/paths.js';
import '../support/source-workers.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('worker thread');
const SCRIPT = new URL('../support/sample-worker.js', import.meta.url);
const failureOf = (call) => call.then(assert.unreachable, (error) => error);

test('starts with the first call, and carries results and error codes', async () => {
  const thread = new WorkerThread(SCRIPT);
  assert.is(thread.isRunning, false);
  assert.equal(await Promise.all([thread.call('add', 1, 2), thread.call('add', 3, 4)]), [3, 7]);
  const refusal = await failureOf(thread.call('refuse'));
  assert.instance(refusal, KitError);
  assert.equal([refusal.code, refusal.message], ['NOT_FOUND', 'There is none.']);
  assert.is((await failureOf(thread.call('failAsDisk'))).code, 'ENOSPC');
  assert.match((await failureOf(thread.call('uncopyable'))).message, 'could not be cloned');
  await thread.end();
});

test('rejects the open calls of a thread that dies, and starts another', async () => {
  const thread = new WorkerThread(SCRIPT);
  assert.match((await failureOf(thread.call('exit'))).message, 'ended before it answered');
  assert.is((await failureOf(thread.call('crash'))).message, 'Crashed.');
  assert.is(await thread.call('add', 1, 1), 2);
  await thread.end();
});

test('ends a thread that stays idle', async () => {
  const thread = new WorkerThread(SCRIPT, { endsAfterMs: 1 });
  const first = await thread.call('threadId');
  await eventually(() => assert.is(thread.isRunning, false));
  assert.is.not(await thread.call('threadId'), first);
  await thread.end();
});

test('keeps the process alive for a call, and no longer', () => {
  const program = `
    import './test/support/source-workers.js';
    import { WorkerThread } from './host/storage/worker-thread.ts';
    const thread = new WorkerThread(new URL('${SCRIPT}'), { endsAfterMs: 3_600_000 });
    console.log(await thread.call('add', 1, 2), await thread.call('add', 3, 4));`;
  const options = { cwd: root, encoding: 'utf8', timeout: 50_000 };
  const { status, stdout } = spawnSync(
    process.execPath,
    ['--import=tsx', '--input-type=module', '-e', program],
    options,
  );
  assert.equal([status, stdout], [0, '3 7\n']);
});

test.run();
