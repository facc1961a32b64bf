import { readdir } from 'node:fs/promises';
import { endpointFrom } from '../observer/endpoint.js';
import type { ServerOptions } from './arguments.js';
import { built, launch, onStopSignal, requireWritable } from './launch.js';
import { openBrowser } from './open-browser.js';

export const GALLERY_PORT = 4173;

/** The static site, by URL path. Its front page gives way to one that knows that there is a host behind it. */
async function galleryFiles(): Promise<Record<string, string>> {
  const entries = await readdir(built('gallery'), { withFileTypes: true });
  const files = entries
    .filter((entry) => entry.isFile())
    .map(({ name }) => [`/${name}`, built(`gallery/${name}`)] as const);
  return { ...Object.fromEntries(files), '/': built('served-gallery.html') };
}

/** Serves the gallery on the standalone host until a signal stops it, and returns the exit code. */
export async function serve({ port, opens, dataDir }: ServerOptions): Promise<number> {
  const options = {
    dataDir,
    endpoint: endpointFrom(process.env),
    workspace: built('gallery/plans'),
    files: await galleryFiles(),
  };
  await requireWritable(dataDir);
  const { server, url } = await launch({ ...options, port: port ?? GALLERY_PORT }).catch((error: unknown) => {
    if (port !== undefined) throw error;
    return launch({ ...options, port: 0 });
  });
  const stopped = new Promise(onStopSignal);
  console.log(`dsh-review-kit gallery: ${url}`);
  if (opens) openBrowser(server);
  await stopped;
  await server.close();
  return 0;
}
