import fs from 'node:fs/promises';
import { syncBuiltinESMExports } from 'node:module';

const FUNCTIONS = ['mkdir', 'open', 'readdir', 'rename', 'rm', 'rmdir', 'stat', 'appendFile'];
const HANDLE_METHODS = ['writeFile', 'sync', 'close'];

/**
 * Sends this process's asynchronous file calls, and those named in `more`, through `around(name, path, call)`.
 * Returns a function that ends it.
 */
export function interceptFileCalls(around, more = []) {
  const originals = Object.fromEntries([...FUNCTIONS, ...more].map((name) => [name, fs[name]]));

  async function open(path, ...rest) {
    const handle = await originals.open(path, ...rest);
    for (const name of HANDLE_METHODS) {
      const method = handle[name].bind(handle);
      handle[name] = (...values) => around(name, String(path), () => method(...values));
    }
    return handle;
  }

  for (const [name, original] of Object.entries({ ...originals, open })) {
    fs[name] = (path, ...rest) => around(name, String(path), () => original(path, ...rest));
  }
  syncBuiltinESMExports();
  return () => {
    Object.assign(fs, originals);
    syncBuiltinESMExports();
  };
}

export function systemError(code) {
  return Object.assign(new Error(`${code}: made to fail`), { code });
}

/** Has every write below a folder fail as on a full disk. Returns a function that makes room. */
export function fillDisk(folder) {
  return interceptFileCalls((name, path, call) =>
    name === 'writeFile' && path.startsWith(folder) ? Promise.reject(systemError('ENOSPC')) : call(),
  );
}
