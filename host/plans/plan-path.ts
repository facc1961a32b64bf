import { homedir } from 'node:os';
import nodePath, { type PlatformPath } from 'node:path';
import { fileURLToPath } from 'node:url';

const QUOTE_PAIRS = ['""', "''", '``', '<>', '“”', '‘’', '「」'];

function unquote(written: string): string {
  const text = written.trim();
  const isQuoted = text.length > 2 && QUOTE_PAIRS.includes(`${text.charAt(0)}${text.charAt(text.length - 1)}`);
  return isQuoted ? unquote(text.slice(1, -1)) : text;
}

function fromFileUrl(text: string, platform: PlatformPath): string {
  try {
    return fileURLToPath(text, { windows: platform.sep === '\\' });
  } catch {
    return text;
  }
}

/** The absolute paths that a path written by a model could mean. Touches no file. */
export function candidatePaths(written: string, bases: readonly string[], platform: PlatformPath = nodePath): string[] {
  let path = unquote(written);
  if (/^file:\/\//i.test(path)) path = fromFileUrl(path, platform);
  if (/^~[\\/]/.test(path)) path = `${homedir()}${path.slice(1)}`;
  const spellings = platform.sep === '/' ? [path, path.replaceAll('\\', '/')] : [path];
  const candidates = spellings.flatMap((spelling) => {
    if (platform.isAbsolute(spelling)) return [platform.resolve(spelling)];
    // On another system, a drive or network path is not a name inside the workspace.
    return /^(?:[a-z]:[\\/]|\\\\)/i.test(spelling) ? [] : bases.map((base) => platform.resolve(base, spelling));
  });
  return [...new Set(candidates)];
}

export function isInside(root: string, path: string, platform: PlatformPath = nodePath): boolean {
  const relative = platform.relative(root, path);
  return relative !== '..' && !relative.startsWith(`..${platform.sep}`) && !platform.isAbsolute(relative);
}
