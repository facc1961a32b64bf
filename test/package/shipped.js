import { gzipSync } from 'node:zlib';
import { join } from 'node:path';
import { nodeResolve } from '@rollup/plugin-node-resolve';
import { build } from 'esbuild';
import { rollup } from 'rollup';
import { minify } from 'rollup-plugin-esbuild';

export const gzippedSize = (content) => gzipSync(content, { level: 9 }).length;

/** By bundler, the minified code that an application in `folder` would ship for one module, React aside. */
export const BUNDLERS = {
  async esbuild(contents, folder) {
    const { outputFiles } = await build({
      stdin: { contents, resolveDir: folder },
      external: ['react'],
      bundle: true,
      minify: true,
      format: 'esm',
      write: false,
    });
    return outputFiles[0].text;
  },
  async Rollup(contents, folder) {
    const input = join(folder, 'application.js');
    const application = {
      name: 'application',
      resolveId: (id) => (id === input ? id : null),
      load: (id) => (id === input ? contents : null),
    };
    const bundle = await rollup({
      input,
      external: ['react'],
      logLevel: 'silent',
      plugins: [application, nodeResolve({ browser: true }), minify()],
    });
    const { output } = await bundle.generate({ format: 'es' });
    // What the entry shares with a lazy part is in a chunk of its own.
    const atStart = new Set([output[0]]);
    for (const { imports } of atStart)
      for (const chunk of output) if (imports.includes(chunk.fileName)) atStart.add(chunk);
    return [...atStart].map(({ code }) => code).join('');
  },
};
