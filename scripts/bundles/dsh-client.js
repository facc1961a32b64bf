import { minify } from 'rollup-plugin-esbuild';
import { compile, inlineLibraries, packageJson } from './plugins.js';

/** DSH's client format: a classic script that hands its loader a CommonJS factory. */
export function dshClient(notices) {
  return {
    input: 'adapters/dsh/client/index.ts',
    external: ['react', 'react-dom'],
    output: {
      file: 'dist/client.js',
      format: 'cjs',
      banner: `window.__ModuleLoader__.load({ id: '${packageJson.name}', factory(require) { const exports = {};`,
      footer: 'return exports; } });',
    },
    plugins: [
      ...inlineLibraries('browser'),
      compile(),
      { name: 'document-base', resolveImportMeta: () => 'document.baseURI' },
      minify(),
      notices.plugin(),
    ],
  };
}
