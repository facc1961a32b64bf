import { readdirSync, readFileSync } from 'node:fs';
import commonjs from '@rollup/plugin-commonjs';
import { nodeResolve } from '@rollup/plugin-node-resolve';
import { transformSync } from 'esbuild';
import esbuild from 'rollup-plugin-esbuild';

export const packageJson = JSON.parse(readFileSync('package.json', 'utf8'));
const installed = Object.keys({ ...packageJson.dependencies, ...packageJson.peerDependencies });

/** For a build that leaves every library to the user's package manager. One that is not declared fails the build. */
export function isLibrary(id, importer) {
  if (!importer || /^(?:[./\0]|[a-z]:[\\/])/i.test(id)) return false;
  if (id.startsWith('node:') || installed.some((name) => id === name || id.startsWith(`${name}/`))) return true;
  throw new Error(`${importer} imports ${id}, which is not among the dependencies in package.json.`);
}

export const compile = () => esbuild({ target: 'es2022' });

/** A minifier leaves a template's text alone. This is for the style sheets that hold no expression and no escape. */
export function compactStyles() {
  const compact = (sheet) =>
    transformSync(sheet, { loader: 'css', minifyWhitespace: true, charset: 'utf8' }).code.trim();
  return {
    name: 'compact-styles',
    transform: (code, id) => (id.endsWith('.ts') ? code.replace(/(?<=[\s[(]css`)[^`$\\]+(?=`)/g, compact) : null),
  };
}

/** For a single-file bundle, which holds its libraries. */
export const inlineLibraries = (...exportConditions) => [nodeResolve({ exportConditions }), commonjs()];

/** Writes files from their text, by name. */
export function write(files) {
  return {
    name: 'write',
    generateBundle() {
      for (const [fileName, source] of Object.entries(files)) this.emitFile({ type: 'asset', fileName, source });
    },
  };
}

/** Writes files from the paths of their originals, by name. */
export function copy(files) {
  return write(Object.fromEntries(Object.entries(files).map(([name, from]) => [name, readFileSync(from)])));
}

export function filesIn(folder, to) {
  return Object.fromEntries(readdirSync(folder).map((name) => [`${to}/${name}`, `${folder}/${name}`]));
}
