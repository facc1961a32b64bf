// The single-file bundles for a browser.
import { minify } from 'rollup-plugin-esbuild';
import { compile, copy, inlineLibraries } from './plugins.js';

/** For a plain `<script type="module">`. */
export function elementsScript(notices) {
  return {
    input: 'elements/index.ts',
    output: { file: 'dist/elements.js', inlineDynamicImports: true },
    plugins: [
      ...inlineLibraries('browser'),
      compile(),
      minify(),
      notices.plugin(),
      // A copy, because as a dependency Mermaid would cost each install 25 MB.
      copy({
        'diagrams.js': 'node_modules/mermaid/dist/mermaid.min.js',
        'diagrams.LICENSE.txt': 'node_modules/mermaid/LICENSE',
      }),
    ],
  };
}

export function markdownWorker(notices) {
  return {
    input: 'elements/markdown/render/worker.ts',
    output: { file: 'dist/markdown-worker.js', format: 'iife' },
    // Without the `worker` condition, micromark decodes entities through `document`.
    plugins: [...inlineLibraries('worker'), compile(), minify(), notices.plugin()],
  };
}

export function formulaLibrary(notices) {
  return {
    input: 'elements/markdown/formula-library.ts',
    output: { file: 'dist/formulas.js', format: 'iife' },
    plugins: [...inlineLibraries('browser'), compile(), minify(), notices.plugin()],
  };
}

/** For the page that PDFs are printed from. */
export function paperScript(notices) {
  return {
    input: 'elements/markdown/paper/main.ts',
    output: { file: 'dist/paper.js', inlineDynamicImports: true },
    plugins: [...inlineLibraries('browser'), compile(), minify(), notices.plugin()],
  };
}

/** The page of `review`. Its script loads the elements from beside itself. */
export function reviewPage(notices) {
  return {
    input: 'adapters/standalone/page/main.ts',
    external: ['dsh-review-kit/elements'],
    output: { file: 'dist/review-page.js', paths: { 'dsh-review-kit/elements': './elements.js' } },
    plugins: [
      ...inlineLibraries('browser'),
      compile(),
      notices.plugin(),
      copy({ 'review-page.html': 'adapters/standalone/page/index.html' }),
    ],
  };
}
