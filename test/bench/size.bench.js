import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { root } from '../support/paths.js';
import { sizeRow } from './support/rows.js';

/** What an application's bundler would ship for one element, Lit included. */
function bundled(path) {
  return buildSync({ entryPoints: [path], bundle: true, minify: true, format: 'esm', write: false }).outputFiles[0]
    .contents;
}

function gzippedRow(work, file, read, kilobytes) {
  const path = join(root, file);
  if (!existsSync(path)) return { ...sizeRow(work, Infinity, kilobytes), kit: `\`${file}\` is missing` };
  return sizeRow(work, gzipSync(read(path), { level: 9 }).length, kilobytes);
}

export default function* () {
  yield gzippedRow('DSH client script, gzipped', 'dist/client.js', readFileSync, 170);
  yield gzippedRow('`retry-button` alone with Lit, gzipped', 'dist/elements/retry-button.js', bundled, 16);
}
