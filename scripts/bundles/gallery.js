// The static site in dist/gallery/. It holds the real host, with demo/node/ in the place of Node.
// esbuild bundles it, because Rollup would take as long again as for all the rest.
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, transform } from 'esbuild';
import { apiTables } from '../api-tables.js';
import { root } from '../paths.js';
import { workerScripts } from '../worker-scripts.js';

const SITE = 'dist/gallery';
const FROM_DIST = [
  'elements.js',
  'markdown-worker.js',
  'diagrams.js',
  'diagrams.LICENSE.txt',
  'formulas.js',
  'icon.svg',
];
/** Built-ins for which a library will do as it is. */
const LIBRARIES = { fs: 'memfs', path: 'pathe', events: 'events/events.js' };
/** The first is for a `node:http` server. The second is for the part of secretlint that reads key files. */
const NEVER_LOADED = ['@remix-run/node-fetch-server', 'crypto'];

const nodeStandIns = {
  name: 'node',
  setup({ onResolve, resolve }) {
    onResolve({ filter: /^(?:node:|process$)/ }, ({ path, kind }) => {
      const name = path.replace('node:', '');
      if (name in LIBRARIES) return resolve(LIBRARIES[name], { kind, resolveDir: root });
      const file = join(root, 'demo/node', `${name}.ts`);
      return existsSync(file) ? { path: file } : { errors: [{ text: `The demo needs demo/node/${name}.ts.` }] };
    });
  },
};

/** A module runs once, and a thread's script at each start. So each becomes a function. */
const workersAsFunctions = {
  name: 'workers',
  setup({ onLoad }) {
    onLoad({ filter: /-worker\.ts$/ }, async ({ path }) => {
      const { code } = await transform(readFileSync(path, 'utf8'), { loader: 'ts', format: 'cjs' });
      return { contents: `export default (module = {}) => {\n${code}};` };
    });
  },
};

/** The modules that demo/modules.d.ts declares, and the elements from beside the page. */
function supplied(manifest) {
  const loaders = Object.entries(workerScripts()).map(
    ([name, file]) => `'${name}.js': () => import(${JSON.stringify(file)})`,
  );
  const modules = {
    'demo:worker-scripts': `export const workerScripts = { ${loaders.join(', ')} };`,
    'demo:api': `export default ${JSON.stringify(apiTables(manifest))};`,
    'demo:api-in-chinese': `export { default } from './demo/api.zh.json';`,
  };
  return {
    name: 'supplied',
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /^dsh-review-kit\/elements$/ }, () => ({ path: './elements.js', external: true }));
      onResolve({ filter: /^demo:/ }, ({ path }) => ({ path, namespace: 'demo' }));
      onLoad({ filter: /^/, namespace: 'demo' }, ({ path }) => ({ contents: modules[path], resolveDir: root }));
    },
  };
}

/** Call it once the other bundles are written. */
export async function buildGallery(manifest, notices) {
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: [
      { in: 'demo/main.ts', out: 'demo' },
      { in: 'demo/demo.css', out: 'demo' },
    ],
    outdir: SITE,
    bundle: true,
    splitting: true,
    chunkNames: 'part-[hash]',
    format: 'esm',
    target: 'es2022',
    charset: 'utf8',
    minify: true,
    metafile: true,
    logLevel: 'error',
    loader: { '.md': 'text' },
    external: NEVER_LOADED,
    inject: ['demo/node/globals.ts'],
    plugins: [nodeStandIns, workersAsFunctions, supplied(manifest)],
  });
  notices.addLibrariesOf(Object.keys(metafile.inputs));
  for (const folder of ['dist', SITE]) writeFileSync(`${folder}/THIRD-PARTY-LICENSES.txt`, notices.text);
  for (const name of FROM_DIST) cpSync(`dist/${name}`, `${SITE}/${name}`);
  cpSync('LICENSE', `${SITE}/LICENSE.txt`);

  const page = readFileSync('demo/index.html', 'utf8');
  writeFileSync(`${SITE}/index.html`, page);
  // `serve` has a host of its own, which reads the sample plans from disk.
  writeFileSync('dist/served-gallery.html', page.replace('<html', '<html data-served'));
  cpSync('demo/plans', `${SITE}/plans`, { recursive: true });
}
