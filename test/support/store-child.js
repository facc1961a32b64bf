// A project's store in a process of its own, which serves the calls that its parent sends.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { openStores } from '../../host/checkpoints/store/index.ts';

const { dataDir, project, uid, options } = JSON.parse(process.argv[2]);
const stores = openStores(dataDir, options);
const store = await stores.of(project);
if (uid !== undefined) {
  // The thread's script is read first, as that user cannot reach it.
  await store.read('').catch(() => undefined);
  process.setuid(uid);
}

/** The time that `work` takes, and meanwhile the event loop's longest stall and the process's most memory. */
async function measure(work) {
  const measured = { stall: 0, bytes: 0 };
  const start = performance.now();
  let last = start;
  const look = () => {
    measured.stall = Math.max(measured.stall, performance.now() - last);
    last = performance.now();
  };
  const weigh = () => (measured.bytes = Math.max(measured.bytes, process.memoryUsage.rss()));
  const timers = [setInterval(look, 5), setInterval(weigh, 20)];
  const result = await work().finally(() => timers.forEach(clearInterval));
  const time = performance.now() - start;
  look();
  weigh();
  return { ...measured, time, result };
}

let held;
const calls = {
  /** Resolves once the lock is held, and holds it until the process ends. */
  hold: () =>
    new Promise((resolve) => {
      void store.exclusively((heldStore, assertHeld) => {
        held = { store: heldStore, assertHeld };
        resolve();
        return new Promise(() => undefined);
      });
    }),
  heldSnapshot: () => held.store.snapshot(),
  assertHeld: () => held.assertHeld(),
  sweep: (reachable) => store.sweep(async () => reachable),
  measureSnapshot: () => measure(() => store.snapshot()),
  measureCompare: (...ids) => measure(async () => (await store.compare(...ids)).length),
  measureGitStatus: () => measure(() => promisify(execFile)('git', ['status'], { cwd: project })),
  close: () => stores.close(),
};

process.on('message', async ({ name, args }) => {
  try {
    process.send({ result: await (calls[name] ? calls[name](...args) : store[name](...args)) });
  } catch (error) {
    process.send({ error: { message: error.message, code: error.code, reason: error.reason } });
  }
});
process.send({});
