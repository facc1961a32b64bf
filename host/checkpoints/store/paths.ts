/* A path is a string in which a byte that is not UTF-8 is the lone surrogate U+DC00 plus that byte. */
import { isUtf8 } from 'node:buffer';
import { isAbsolute, relative, sep } from 'node:path';
import { KitError } from '../../contract/errors.js';

const ESCAPE_BASE = 0xdc00;
const ESCAPED_BYTE = /([\udc80-\udcff])/u;
const IS_WINDOWS = process.platform === 'win32';
/** Windows has more spellings for one name. */
const GIT_NAME = IS_WINDOWS ? /^(?:\.git[. ]*|git~1)$/i : /^\.git$/i;
const NOT_IN_A_NAME = IS_WINDOWS ? /[\0\\:]/ : /\0/;

/** The bytes of a path or a link's target, as the file system has them. */
export function bytesOfPath(path: string): Buffer {
  const parts = path.split(ESCAPED_BYTE);
  return Buffer.concat(
    parts.map((part, index) => (index % 2 ? Buffer.of(part.charCodeAt(0) - ESCAPE_BASE) : Buffer.from(part))),
  );
}

export function pathOfBytes(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  let path = '';
  let start = 0;
  while (start < bytes.length) {
    const rest = bytes.subarray(start);
    const length = [1, 2, 3, 4].find((count) => isUtf8(rest.subarray(0, count)));
    path += length ? rest.toString('utf8', 0, length) : String.fromCharCode(ESCAPE_BASE + rest.readUInt8());
    start += length ?? 1;
  }
  return path;
}

/** A whole path as a file call takes it. */
export function onDisk(path: string): string | Buffer {
  return ESCAPED_BYTE.test(path) ? bytesOfPath(path) : path;
}

/** Git on macOS composes names before it matches or lists them. */
export function asGitSpells(path: string): string {
  return process.platform === 'darwin' ? path.normalize() : path;
}

export function isGitName(name: string): boolean {
  return GIT_NAME.test(name);
}

function isName(name: string): boolean {
  if (name === '' || name === '.' || name === '..' || NOT_IN_A_NAME.test(name)) return false;
  // Any other spelling with surrogates would be a second name for the same bytes.
  return !/\p{Surrogate}/u.test(name) || pathOfBytes(bytesOfPath(name)) === name;
}

/** The names along a path of the project. Refuses one that could lead out of it. */
export function namesOf(path: string): string[] {
  const names = path.split('/');
  if (names.every(isName)) return names;
  throw new KitError('INVALID_INPUT', `${JSON.stringify(path)} is not a path inside the project.`);
}

/** Whether an absolute path is that folder, or lies in it. */
export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}
