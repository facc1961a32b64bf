import { endpointFrom } from '../observer/endpoint.js';
import type { ServerOptions } from './arguments.js';
import { built, builtFiles, launch, onStopSignal, requireWritable } from './launch.js';
import { openBrowser } from './open-browser.js';

export const GALLERY_PORT = 4173;

/** Serves the gallery on the standalone host until a signal stops it, and returns the exit code. */
export async function serve({ port, opens, dataDir }: ServerOptions): Promise<number> {
  const options = {
    dataDir,
    endpoint: endpointFrom(process.env),
    workspace: built('gallery/plans'),
    files: builtFiles({ '/': 'gallery/index.html', '/demo.css': 'gallery/demo.css', '/demo.js': 'demo.js' }),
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
