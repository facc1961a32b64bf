import { readdirSync, readFileSync, rmSync } from 'node:fs';
import commonjs from '@rollup/plugin-commonjs';
import { nodeResolve } from '@rollup/plugin-node-resolve';
import esbuild, { minify } from 'rollup-plugin-esbuild';
import license from 'rollup-plugin-license';
import { elementFolders } from './scripts/element-folders.js';

const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
const elements = [...elementFolders()];
const installed = [...Object.keys(manifest.dependencies), ...Object.keys(manifest.peerDependencies)];
const isInstalled = (id) =>
  id.startsWith('node:') || installed.some((name) => id === name || id.startsWith(`${name}/`));

const compile = (...exportConditions) => [nodeResolve({ exportConditions }), commonjs(), esbuild({ target: 'es2022' })];
const copy = (files) => ({
  name: 'copy',
  generateBundle() {
    for (const [fileName, from] of Object.entries(files))
      this.emitFile({ type: 'asset', fileName, source: readFileSync(from) });
  },
});
/** An export pattern has one wildcard, so each tag's types need a file that is found from the tag alone. */
const elementTypes = {
  name: 'element-types',
  generateBundle() {
    for (const [tag, folder] of elements) {
      const source = `export * from '../types/${folder}/index.js';\n`;
      this.emitFile({ type: 'asset', fileName: `elements/${tag}.d.ts`, source });
    }
  },
};
const filesIn = (folder, to) =>
  Object.fromEntries(readdirSync(folder).map((name) => [`${to}/${name}`, `${folder}/${name}`]));
/** A page's script, which loads the elements from beside itself. */
const page = (input, file, ...plugins) => ({
  input,
  external: ['dsh-review-kit/elements'],
  output: { file, paths: { 'dsh-review-kit/elements': './elements.js' } },
  plugins: [...compile('browser'), ...plugins],
});

rmSync('dist', { recursive: true, force: true });

export default [
  // For bundlers: one entry for each element. Shared chunks sit beside the assets, which they name by relative URL.
  {
    input: {
      'elements/index': 'elements/index.ts',
      'elements/classes': 'elements/classes.ts',
      react: 'adapters/react/index.ts',
      ...Object.fromEntries(elements.map(([tag, folder]) => [`elements/${tag}`, `${folder}/index.ts`])),
    },
    external: isInstalled,
    output: { dir: 'dist', chunkFileNames: 'shared-[hash].js' },
    plugins: [...compile(), elementTypes],
  },
  // For a plain <script type="module">.
  {
    input: 'elements/index.ts',
    output: { file: 'dist/elements.js' },
    plugins: [...compile('browser'), minify(), license({ thirdParty: { output: 'dist/THIRD-PARTY-LICENSES.txt' } })],
  },
  // Without the `worker` condition, micromark decodes entities through `document`.
  {
    input: 'elements/markdown/render/worker.ts',
    output: { file: 'dist/markdown-worker.js', format: 'iife' },
    plugins: [...compile('worker'), minify()],
  },
  // DSH's client format: a classic script that hands its loader a CommonJS factory.
  {
    input: 'adapters/dsh/client/index.ts',
    external: ['react', 'react-dom'],
    output: {
      file: 'dist/client.js',
      format: 'cjs',
      banner: `window.__ModuleLoader__.load({ id: '${manifest.name}', factory(require) { const exports = {};`,
      footer: 'return exports; } });',
    },
    plugins: [...compile('browser'), { name: 'document-base', resolveImportMeta: () => 'document.baseURI' }, minify()],
  },
  // Only the standalone entry and the command import undici, so DSH never loads it.
  {
    input: {
      plugin: 'adapters/dsh/host/index.ts',
      host: 'host/index.ts',
      standalone: 'adapters/standalone/index.ts',
      cli: 'adapters/standalone/command/main.ts',
    },
    external: isInstalled,
    output: { dir: 'dist', chunkFileNames: 'host-[hash].js' },
    plugins: [
      ...compile('node'),
      copy({
        'cordis.patch.yml': 'adapters/dsh/cordis.patch.yml',
        'icon.svg': 'adapters/dsh/meta/icon.svg',
        ...filesIn('adapters/dsh/meta/locale', 'locale'),
        'diagrams.js': 'node_modules/mermaid/dist/mermaid.min.js',
        'diagrams.LICENSE.txt': 'node_modules/mermaid/LICENSE',
      }),
    ],
  },
  page(
    'adapters/standalone/page/main.ts',
    'dist/review-page.js',
    copy({ 'review-page.html': 'adapters/standalone/page/index.html' }),
  ),
  page(
    'demo/main.ts',
    'dist/demo.js',
    copy({
      'gallery/index.html': 'demo/index.html',
      'gallery/demo.css': 'demo/demo.css',
      ...filesIn('demo/plans', 'gallery/plans'),
    }),
  ),
];
