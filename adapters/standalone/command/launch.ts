// What `review` and `serve` both need to run a server from the installed package.
import { access, constants, mkdir } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { messageOf } from '../../../host/contract/errors.js';
import { systemCause } from '../../../host/contract/wording/storage-reasons.js';
import { codeOf } from '../../../host/storage/disk.js';
import { startStandalone, type StandaloneOptions, type StandaloneServer } from '../server.js';
import { language } from './language.js';
import { strings } from './strings.js';

const ELEMENT_FILES = ['elements.js', 'markdown-worker.js', 'diagrams.js', 'formulas.js'];

/** The path of a file in `dist/`, where this code runs as `cli.js`. */
export function built(name: string): string {
  return fileURLToPath(new URL(name, import.meta.url));
}

/** A page's own files, and those of the elements, by URL path. */
export function builtFiles(page: Record<string, string>): Record<string, string> {
  const files = [...Object.entries(page), ...ELEMENT_FILES.map((name) => [`/${name}`, name] as const)];
  return Object.fromEntries(files.map(([path, name]) => [path, built(name)]));
}

/** The host would find out only once a person had written something. */
export async function requireWritable(dataDir: string): Promise<void> {
  try {
    await mkdir(dataDir, { recursive: true, mode: 0o700 });
    await access(dataDir, constants.W_OK);
  } catch (cause) {
    const reason = language === 'en' ? undefined : systemCause(codeOf(cause) ?? '')?.[language];
    throw new Error(strings.unwritable(dataDir, reason ?? messageOf(cause)), { cause });
  }
}

export async function launch(options: StandaloneOptions): Promise<{ server: StandaloneServer; url: string }> {
  try {
    const server = await startStandalone(options);
    return { server, url: `${server.origin}/?token=${server.token}` };
  } catch (cause) {
    const { syscall, code } = cause as NodeJS.ErrnoException;
    if (syscall !== 'listen') throw cause;
    const port = String(options.port);
    throw new Error(code === 'EADDRINUSE' ? strings.portInUse(port) : strings.portUnusable(port, code ?? ''), {
      cause,
    });
  }
}

/** Goes on listening, because one Ctrl+C arrives twice through npm and the second would cut the clean-up short. */
export function onStopSignal(listener: (signal: NodeJS.Signals) => void): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, listener);
}
