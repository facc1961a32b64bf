// A host in a process of its own, which serves the calls that its parent sends.
import { admitSameSite, createHost } from '../../host/index.ts';
import { interceptFileCalls } from './file-calls.js';

const { dataDir, uid, hasExitHook } = JSON.parse(process.argv[2]);
if (uid !== undefined) process.setuid(uid);
// What exit-hook libraries do: die of the signal, unless something else listens.
if (hasExitHook) process.on('SIGXFSZ', () => process.listenerCount('SIGXFSZ') === 1 && process.exit(153));
const host = createHost({ dataDir, admit: admitSameSite(), print: { browser: false } });

/** Stops this process, as a laptop's sleep would, just before its nth file call. */
function stopBeforeCall(number) {
  let count = 0;
  return interceptFileCalls(async (name, _path, call) => {
    if (++count !== number && name !== number) return call();
    await new Promise((resolve) => process.send({ isStopping: true }, resolve));
    process.kill(process.pid, 'SIGSTOP');
    return call();
  });
}

process.on('message', async ({ route, body, stopBefore }) => {
  const restore = stopBefore && stopBeforeCall(stopBefore);
  const init = body && { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
  const response = await host.fetch(new Request(`http://127.0.0.1/api/review-kit/${route}`, init));
  restore?.();
  process.send(await response.json());
});
process.send({});
