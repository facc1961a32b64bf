import { fs } from 'memfs';

export const { access, appendFile, chmod, constants, copyFile, link, lstat, mkdir, mkdtemp } = fs.promises;
export const { opendir, readdir, readFile, readlink, realpath, rename, rm, rmdir, stat } = fs.promises;
export const { symlink, truncate, unlink, utimes, writeFile } = fs.promises;

/** memfs builds its streams on Node's. The host only collects one, to read the start of a file. */
export async function open(...values: Parameters<typeof fs.promises.open>): Promise<object> {
  const handle = await fs.promises.open(...values);
  const createReadStream = ({ end }: { end: number }): object => ({
    toArray: async () => [((await handle.readFile().finally(() => handle.close())) as Uint8Array).subarray(0, end + 1)],
  });
  return Object.assign(handle, { createReadStream });
}
