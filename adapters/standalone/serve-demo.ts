import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { messageOf } from '../../host/contract/errors.js';
import { endpointFrom } from './endpoint.js';
import { startStandalone, type StandaloneServer } from './server.js';

const DEFAULT_PORT = 4173;
const root = fileURLToPath(new URL('../..', import.meta.url));

function serve(port: number): Promise<StandaloneServer> {
  const built = ['elements.js', 'demo.js', 'markdown-worker.js', 'diagrams.js'].map(
    (name) => [`/${name}`, join(root, 'dist', name)] as const,
  );
  return startStandalone({
    port,
    endpoint: endpointFrom(process.env),
    dataDir: process.env.REVIEW_KIT_DATA ?? join(root, 'node_modules/.cache/dsh-review-kit/demo'),
    workspace: join(root, 'demo/plans'),
    files: {
      '/': join(root, 'demo/index.html'),
      '/demo.css': join(root, 'demo/demo.css'),
      ...Object.fromEntries(built),
    },
  });
}

try {
  const { PORT } = process.env;
  const { origin, token } = await (PORT ? serve(Number(PORT)) : serve(DEFAULT_PORT).catch(() => serve(0)));
  console.log(`dsh-review-kit gallery: ${origin}/?token=${token}`);
} catch (error) {
  console.error(`The gallery did not start: ${messageOf(error)}`);
  process.exitCode = 1;
}
