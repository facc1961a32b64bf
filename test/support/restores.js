import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, lchownSync, readdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as assert from 'uvu/assert';
import { Lineage } from '../../host/branches/lineage.ts';
import { bytesOfPath } from '../../host/checkpoints/store/paths.ts';
import { startsTicked } from '../../host/contract/checkpoints/restores.ts';
import { checkpointHost } from './checkpoint-host.js';
import { bundled } from './host-process.js';
import { statesOnDisk, writeFiles } from './store.js';
import { eventually } from './suite.js';

/** The calls of a restore that `interceptFileCalls` does not take by itself. */
export const RESTORE_CALLS = ['lstat', 'readFile', 'realpath', 'unlink', 'chmod', 'symlink'];

const NOBODY = 65534;
const opened = new Set();

export function succeeded(reply) {
  assert.ok(reply.ok, JSON.stringify(reply.error));
  return reply;
}

export const ticked = ({ items }) => items.filter(startsTicked).map(({ path }) => path);

/** Each item of a preview by path: its obstacle, else its concern, else "ticked". */
export const verdicts = ({ items }) =>
  Object.fromEntries(items.map(({ path, concern, obstacle }) => [path, obstacle ?? concern ?? 'ticked']));

/** Changes a folder's files by their paths in it, for the person or for an agent's shell. */
export function handsIn(folder) {
  const at = (path) => bytesOfPath(join(folder, path));
  return {
    at,
    write: (files) => writeFiles(folder, files),
    remove: (...paths) => paths.forEach((path) => rmSync(at(path), { recursive: true })),
    move: (from, to) => renameSync(at(from), at(to)),
    link: (path, target) => symlinkSync(bytesOfPath(target), at(path)),
    chmod: (path, mode) => chmodSync(at(path), mode),
  };
}

function withRestores(rig) {
  opened.add(rig);
  const preview = async (target) => succeeded(await rig.post('checkpoints/preview', target));
  const choose = (shown, paths = ticked(shown)) => rig.post('checkpoints/restore', { previewId: shown.id, paths });
  const restore = async (shown, paths) => succeeded(await choose(await shown, paths)).receipt;
  const before = (turn, session = rig.session) => preview({ kind: 'before', sessionId: session.id, turn });
  const hands = handsIn(rig.project);
  return {
    ...rig,
    person: hands,
    /** A turn whose shell writes these files, or does what a function of its hands does. */
    work: (change, session = rig.session) =>
      session.turn((agent) => agent.shell(() => (typeof change === 'function' ? change(hands) : hands.write(change)))),
    preview,
    before,
    arriving: (session, from) => preview({ kind: 'branch', sessionId: session.id, fromSessionId: from.id }),
    undoing: ({ id }, session = rig.session) => preview({ kind: 'undo', sessionId: session.id, restoreId: id }),
    choose,
    /** Restores what starts ticked, or these paths. Resolves to the receipt. */
    restore,
    undo: async ({ id }) => succeeded(await rig.post('checkpoints/undo', { restoreId: id })).receipt,
    interrupted: async () => succeeded(await rig.get('checkpoints/interrupted')).restores,
    recover: async ({ id }, how) => succeeded(await rig.post('checkpoints/recover', { restoreId: id, how })).receipt,
    receipts: async (session = rig.session) =>
      succeeded(await rig.get('checkpoints/restores', { sessionId: session.id })).restores,
    fork,
    /** Restores to before a turn, and branches there. Resolves to the branch. */
    async retry(turn, session = rig.session, paths = undefined) {
      const receipt = await restore(before(turn, session), paths);
      const branch = await fork(session, turn);
      await rig.restorer.handOver(receipt.id, branch.id);
      return branch;
    },
    /** The texts of the notes that an agent is given in a turn of two steps that changes nothing. */
    async hear(session = rig.session) {
      const notes = [];
      await session.turn(() => notes.push(...rig.runtime.step(session), ...rig.runtime.step(session)));
      return notes.map(({ text }) => text);
    },
    /** The state of every path, read without the store. */
    tree: () => Object.fromEntries(statesOnDisk(rig.project)),
    async restart(changed) {
      opened.delete(rig);
      return withRestores(await rig.restart(changed));
    },
  };

  /** The runtime reports only a fork that shares a turn, so `turn` is 2 at least. */
  async function fork(session, turn) {
    const branch = rig.runtime.fork(session, { turn });
    const lineage = new Lineage({ dataDir: rig.dataDir, report: assert.unreachable });
    await eventually(() => assert.ok(lineage.familyOf(session.id).branches.some(({ id }) => id === branch.id)));
    await rig.history.turnsOf(branch.id);
    return branch;
  }
}

/** A `checkpointHost` with what a person does to restore files. A path of `files` that ends in a slash is a folder. */
export function restoreHost(files = {}, options = {}) {
  const rig = withRestores(checkpointHost(options));
  rig.person.write(files);
  return rig;
}

export async function closeRestoreHosts() {
  await Promise.all([...opened].map((rig) => rig.close()));
  // A read-only folder could not be removed with the scratch folder.
  for (const { project } of opened) if (project) execFileSync('chmod', ['-R', 'u+w', project]);
  opened.clear();
}

/** Root may write anywhere, so its tests of permissions hand the folders to another user. */
function handToNobody(folders) {
  if (process.getuid() !== 0) return undefined;
  for (const folder of folders) {
    chmodSync(dirname(folder), 0o711);
    for (const name of ['', ...readdirSync(folder, { recursive: true })])
      lchownSync(join(folder, name), NOBODY, NOBODY);
  }
  return NOBODY;
}

/** Another host over a rig's data, project and session, in a process of its own. */
export async function startRestoreProcess({ dataDir, project, session }, { isUnprivileged = false, env } = {}) {
  const uid = isUnprivileged ? handToNobody([dataDir, project]) : undefined;
  const setup = JSON.stringify({ dataDir, project, uid, sessionId: session.id, entries: session.log.entries });
  const child = spawn(process.execPath, [bundled('restore-child.js'), setup], {
    env: { ...process.env, ...env },
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
  child.stderr.pipe(process.stderr, { end: false });
  const exited = once(child, 'exit');
  const kill = () => child.kill('SIGKILL');
  process.once('exit', kill);
  const next = async () => (await Promise.race([once(child, 'message'), exited.then(() => [{ hasDied: true }])]))[0];

  /** With `pauseAt`, it resolves to `{ isPaused: true }` if the host reaches its nth call that changes a file. */
  function call(route, body, pauseAt) {
    child.send({ route, body, pauseAt });
    return next();
  }

  const handle = {
    call,
    async restoreBefore(turn, pauseAt) {
      const shown = succeeded(await call('checkpoints/preview', { kind: 'before', sessionId: session.id, turn }));
      return call('checkpoints/restore', { previewId: shown.id, paths: ticked(shown) }, pauseAt);
    },
    resume() {
      child.send({});
      return next();
    },
    async close() {
      opened.delete(handle);
      process.off('exit', kill);
      kill();
      await exited;
    },
  };
  opened.add(handle);
  await next();
  return handle;
}
