import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { assembleHost } from '../../host/create-host.ts';
import { admitSameSite } from '../../host/index.ts';
import { PlayedRuntime, writeFileIn } from './checkpoint-runtime.js';
import { scratch } from './paths.js';
import './source-workers.js';

/**
 * A real host over a scratch project that holds `files`, with one session whose agent the test plays:
 *
 *     const rig = checkpointHost({ files: { 'a.txt': 'one' } });
 *     await rig.session.turn({ 'a.txt': 'two' });
 *     await rig.session.turn((agent) => agent.shell((folder) => rmSync(join(folder, 'a.txt'))));
 *     rig.write('mine.txt', 'by the person');
 *     await rig.history.changesOf(rig.session.id, { turn: 1 });
 *     await rig.close();
 *
 * `limits`, `store` and `wrapStores` tune the checkpoints. `ports` adds to the runtime's, or is a function of it.
 */
export function checkpointHost({ files = {}, ...options } = {}) {
  const { dataDir = scratch(), project = scratch(), runtime = new PlayedRuntime() } = options;
  const { limits, store, wrapStores, ports: more } = options;
  const write = (path, content) => writeFileIn(project, path, content);
  for (const [path, content] of Object.entries(files)) write(path, content);

  const workspaces = { roots: () => [project], sessionDirectory: (id) => runtime.sessions.get(id)?.directory };
  const ports = { workspaces, ...runtime.ports, ...(typeof more === 'function' ? more(runtime) : more) };
  const tuning = { limits: { warmAfterMs: 600_000, ...limits }, store: { minFreeBytes: 0, ...store }, wrapStores };
  const { host, checkpoints } = assembleHost({ dataDir, admit: admitSameSite(), ports }, tuning);
  runtime.settled = (sessionId) => checkpoints.history.turnsOf(sessionId);
  const session = options.session ?? runtime.open(project);

  const send = async (path, init) => {
    const response = await host.fetch(new Request(new URL(path, 'http://127.0.0.1:3000/api/review-kit/'), init));
    return { ...(await response.json()), status: response.status };
  };
  const again = (changed) => checkpointHost({ ...options, dataDir, project, runtime, session, ...changed });
  return {
    host,
    dataDir,
    project,
    workspace: project,
    runtime,
    session,
    checkpoints,
    history: checkpoints.history,
    restorer: checkpoints.restorer,
    send,
    get: (path, query = {}) => send(`${path}?${new URLSearchParams(query)}`),
    post: (path, body) =>
      send(path, { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) }),
    /** The person's own edit. */
    write,
    /** A file's text, or undefined if there is none. */
    read: (path) => (existsSync(join(project, path)) ? readFileSync(join(project, path), 'utf8') : undefined),
    /** Another session, in the project or in another folder. */
    open: (directory = project) => runtime.open(directory),
    close: () => host.close(),
    /** Closes the host, and resolves to the rig of a new one with the same data and sessions. */
    async restart(changed) {
      await host.close();
      return again(changed);
    },
  };
}
