// A host with checkpoints in a process of its own, which serves the calls that its parent sends.
import { assembleHost } from '../../host/create-host.ts';
import { admitSameSite } from '../../host/index.ts';
import { PlayedRuntime } from './checkpoint-runtime.js';
import { interceptFileCalls } from './file-calls.js';

const CHANGING_CALLS = ['mkdir', 'rename', 'rmdir', 'unlink', 'chmod', 'symlink', 'writeFile'];

const { dataDir, project, uid, sessionId, entries } = JSON.parse(process.argv[2]);
const runtime = new PlayedRuntime();
runtime.open(project, { id: sessionId, entries });
const ports = { workspaces: { roots: () => [project], sessionDirectory: () => project }, ...runtime.ports };
const { host, checkpoints } = assembleHost({ dataDir, admit: admitSameSite(), ports }, { store: { minFreeBytes: 0 } });
if (uid !== undefined) {
  // The thread's script is read first, as that user cannot reach it.
  await checkpoints.history.changesOf(sessionId, { turn: 1 });
  process.setgid(uid);
  process.setuid(uid);
}

let resume;

/** Holds the nth call that changes the project or a record of restores, and all later ones. Locks' own do not count. */
function pauseAtCall(number) {
  let count = 0;
  let resumed;
  return interceptFileCalls(
    async (name, path, call) => {
      const isRecord = path.includes('/restore') && name === 'rename';
      if (!CHANGING_CALLS.includes(name) || !(path.startsWith(project) || isRecord)) return call();
      if (++count === number) {
        resumed = new Promise((resolve) => (resume = resolve));
        process.send({ isPaused: true });
      }
      await resumed;
      return call();
    },
    ['unlink', 'chmod', 'symlink'],
  );
}

process.on('message', async ({ route, body, pauseAt }) => {
  if (!route) return resume();
  const stopPausing = pauseAt && pauseAtCall(pauseAt);
  const init = body && { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
  const response = await host.fetch(new Request(`http://127.0.0.1/api/review-kit/${route}`, init));
  stopPausing?.();
  process.send(await response.json());
});
process.send({});
