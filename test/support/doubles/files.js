// DSH 0.2's file system and the tools that change files, from deepseek-ai/deepseek-harness:
//   packages/fs/fs/src/index.ts@0808eb8                                  intents, process paths, remote files
//   packages/deliverables/workspace-changes/src/index.ts@07cc469         an intent's actor is the tool's execution
import { rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { writeFileIn } from '../checkpoint-runtime.js';

const GUARD = Object.freeze({ version: 'observed' });

/** The `fs` service. Its targets are opaque, and a remote one maps no path of the host's. */
export function fileSystem({ isRemote = false } = {}) {
  const paths = new WeakMap();
  return {
    resolve(path, { cwd }) {
      const target = Object.freeze({ targetKey: crypto.randomUUID(), displayPath: 'for display only' });
      paths.set(target, resolve(cwd, path));
      return target;
    },
    processPath(target) {
      if (!paths.has(target)) throw new TypeError('not a target of this provider');
      return paths.get(target);
    },
    processPathFromHostPath: (path) => (isRemote ? undefined : path),
  };
}

/**
 * Gives a host double `write`, an `apply_patch` that deletes, and a `bash` that calls `commands[command]`. The policy
 * listens without passing an intent on, and a tool fails unless it gets the policy's guard.
 */
export function addFileTools({ ctx, runtime }, files, directoryOf, commands = {}) {
  const add = (name, execute) => runtime.tools.set(name, { execute, output: { render: () => [] } });
  async function intend(event, path, call) {
    const target = files.resolve(path, { cwd: directoryOf() });
    if ((await ctx.waterfall(event, target, call, () => undefined)) !== GUARD) throw new Error('the guard was lost');
    return files.processPath(target);
  }

  add('write', async ({ file_path: path, content }, call) => {
    writeFileIn('/', await intend('fs/write-intent', path, call), content);
  });
  add('apply_patch', async ({ input }, call) => {
    for (const [, path] of input.matchAll(/^\*\*\* Delete File: (.*)/gm)) {
      rmSync(await intend('fs/delete-intent', path, call));
    }
  });
  add('bash', ({ command }) => commands[command]());
  for (const event of ['fs/write-intent', 'fs/delete-intent']) ctx.on(event, () => GUARD);
}
