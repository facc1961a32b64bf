// The browser half of the DSH plugin, as two scripts. Whatever the client reaches only through `import()` is in the
// second, which takes Lit, React and every shared module from the first, so that each exists once.
import { createHash } from 'node:crypto';
import { minify } from 'rollup-plugin-esbuild';
import { compactStyles, compile, inlineLibraries, packageJson } from './plugins.js';

const FIRST = 'client.js';
const SECOND = 'client-views.js';
/** Stands for the build's hash until both scripts are written. */
const BUILD = '__BUILD_HASH__';
/** DSH's loader supplies these. */
const FROM_DSH = ['react', 'react-dom'];

function isLoadedAtStart(id, getModuleInfo) {
  // A set also visits what is added on the way.
  const chain = new Set([id]);
  for (const each of chain) {
    const { isEntry, importers } = getModuleInfo(each);
    if (isEntry) return true;
    for (const importer of importers) chain.add(importer);
  }
  return false;
}

/** DSH's client format: a classic script that hands its loader a CommonJS factory. */
function firstScript(code) {
  const modules = FROM_DSH.map((name) => `'${name}': require('${name}')`).join(', ');
  return `window.__ModuleLoader__.load({ id: '${packageJson.name}', factory(require) { 'use strict';
const exports = {}, __modules__ = { ${modules}, './${FIRST}': exports };
const __importViews__ = () => exports.importViews('${BUILD}', __modules__);
${code}
return { inject: exports.inject, apply: exports.apply }; } });
`;
}

/** What `adapters/dsh/client/on-demand/second-script.ts` loads. Nothing in it runs before its build is checked. */
function secondScript(code, build) {
  return `export const build = '${build}';\nexport function link(require, exports) {\n${code}\n}\n`;
}

const twoScripts = {
  name: 'two-scripts',
  resolveImportMeta: () => 'document.baseURI',
  renderDynamicImport: ({ targetModuleId }) => (targetModuleId ? { left: '__importViews__(', right: ')' } : null),
  renderChunk: (code, { isEntry }) => (isEntry ? firstScript(code) : null),
  generateBundle(_, { [FIRST]: first, [SECOND]: second, ...others }) {
    if (Object.keys(others).length > 0) this.error(`The DSH client cannot load ${Object.keys(others).join(', ')}.`);
    // The scripts share minified names, so each works only with the other of the same build.
    const build = createHash('sha256').update(first.code).update(second.code).digest('hex').slice(0, 16);
    first.code = first.code.replace(BUILD, build);
    second.code = secondScript(second.code, build);
  },
};

export function dshClient(notices) {
  return {
    input: 'adapters/dsh/client/index.ts',
    external: FROM_DSH,
    preserveEntrySignatures: 'allow-extension',
    output: {
      dir: 'dist',
      format: 'cjs',
      entryFileNames: FIRST,
      chunkFileNames: SECOND,
      manualChunks: (id, { getModuleInfo }) => (isLoadedAtStart(id, getModuleInfo) ? 'start' : 'views'),
      onlyExplicitManualChunks: true,
      minifyInternalExports: true,
    },
    plugins: [...inlineLibraries('browser'), compile(), compactStyles(), twoScripts, minify(), notices.plugin()],
  };
}
