import { execFileSync, spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { lstatSync, mkdirSync, readdirSync, readFileSync, readlinkSync, writeFileSync } from 'node:fs';
import { devNull } from 'node:os';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { bytesOfPath, pathOfBytes } from '../../host/checkpoints/store/paths.ts';
import { bundled } from './host-process.js';
import { scratch } from './paths.js';

/** The tests must not depend on the room that their machine has. */
const OPTIONS = { minFreeBytes: 0 };

export const sha256 = (content) => createHash('sha256').update(content).digest('hex');

export const failureOf = (promise) =>
  promise.then(
    () => Promise.reject(new Error('It did not fail.')),
    (error) => error,
  );

/** Writes files by path. One that ends in a slash is an empty folder. */
export function writeFiles(root, files) {
  for (const [path, content] of Object.entries(files)) {
    const isFolder = path.endsWith('/');
    mkdirSync(bytesOfPath(join(root, isFolder ? path : dirname(path))), { recursive: true });
    if (!isFolder) writeFileSync(bytesOfPath(join(root, path)), content);
  }
}

/** The state of every path under a folder, read without the store. */
export function statesOnDisk(root, prefix = '', states = new Map()) {
  for (const name of readdirSync(bytesOfPath(join(root, prefix)), 'buffer').map(pathOfBytes)) {
    const path = prefix + name;
    const file = bytesOfPath(join(root, path));
    const stats = lstatSync(file);
    const mode = stats.mode & 0o7777;
    if (stats.isSymbolicLink()) states.set(path, { kind: 'link', target: pathOfBytes(readlinkSync(file, 'buffer')) });
    if (stats.isFile()) states.set(path, { kind: 'file', hash: sha256(readFileSync(file)), size: stats.size, mode });
    if (!stats.isDirectory()) continue;
    states.set(path, { kind: 'folder', mode });
    statesOnDisk(root, `${path}/`, states);
  }
  return states;
}

export function git(cwd, ...args) {
  const settings = ['user.name=Test', 'user.email=test@example.invalid', 'protocol.file.allow=always', 'gc.auto=0'];
  return execFileSync('git', [...settings.flatMap((setting) => ['-c', setting]), ...args], {
    cwd,
    env: { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: '1' },
    encoding: 'utf8',
    stdio: 'pipe',
    maxBuffer: Infinity,
  }).trim();
}

export function commitAll(cwd, ...addOptions) {
  git(cwd, 'init', '-q');
  git(cwd, 'add', '-A', ...addOptions);
  git(cwd, 'commit', '-qm', 'Commit', '--allow-empty');
  return git(cwd, 'rev-parse', 'HEAD');
}

const opened = [];

/** A project with these files, and its store. Threads start far sooner from a bundle than from the sources. */
export async function testStore(files = {}, { project = scratch(), dataDir = scratch(), ...options } = {}) {
  const { openStores } = await import(pathToFileURL(bundled('../../host/checkpoints/store/index.ts')));
  writeFiles(project, files);
  const stores = openStores(dataDir, { ...OPTIONS, ...options });
  opened.push(stores);
  const store = await stores.of(project);
  const take = async () => (await store.snapshot()).id;
  return {
    project,
    dataDir,
    stores,
    store,
    take,
    write: (more) => writeFiles(project, more),
    at: (path) => bytesOfPath(join(project, path)),
    /** What a new snapshot has at each path: its kind, or why it is skipped. */
    async kindsOf(...paths) {
      const states = await store.statesIn(await take(), paths);
      return states.map((state) => state.reason ?? state.kind);
    },
    /** What has changed since a snapshot, each as "path: before > after". */
    async changesSince(id) {
      const changes = await store.compare(id, await take());
      return changes.map(({ path, before, after }) => `${path}: ${before.kind} > ${after.kind}`);
    },
    packFiles: (ending = '') =>
      readdirSync(store.folder, { recursive: true })
        .filter((name) => /\.(pack|idx)$/.test(name) && name.endsWith(ending))
        .map((name) => join(store.folder, name)),
  };
}

export async function closeStores() {
  await Promise.all(opened.splice(0).map((stores) => stores.close()));
}

const children = [];
process.on('exit', () => children.forEach((child) => child.kill('SIGKILL')));

/** A store in another process. `fileBlocks` is a real limit on the size of its files, in units of 512 bytes. */
export async function startStoreProcess({ dataDir, project }, { fileBlocks = 'unlimited', env, uid, ...options } = {}) {
  const setup = JSON.stringify({ dataDir, project, uid, options: { ...OPTIONS, ...options } });
  const command = [process.execPath, bundled('store-child.js'), setup];
  const child = spawn('/bin/sh', ['-c', `ulimit -f ${fileBlocks} && exec "$@"`, 'sh', ...command], {
    env: { ...process.env, ...env },
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
  child.stderr.pipe(process.stderr, { end: false });
  const exited = once(child, 'exit');
  children.push(child);

  async function next() {
    const died = exited.then(() => [{ error: { message: 'The process ended.' } }]);
    const [{ result, error }] = await Promise.race([once(child, 'message'), died]);
    if (error) throw Object.assign(new Error(error.message), error);
    return result;
  }

  await next();
  return {
    call(name, ...args) {
      child.send({ name, args });
      return next();
    },
    signal: (name) => child.kill(name),
    /** Lets go of the process, and resolves to its exit code. */
    async leave() {
      child.disconnect();
      return (await exited)[0];
    },
    async kill() {
      child.kill('SIGKILL');
      await exited;
    },
  };
}
