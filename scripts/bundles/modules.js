// The builds for bundlers and for Node. They hold no library, so that a user can patch each.
import { elementFolders } from '../element-folders.js';
import { REACT_COMPONENTS } from '../generate/sources.js';
import { templateTypes } from '../generate/templates.js';
import { workerScripts } from '../worker-scripts.js';
import { compile, copy, filesIn, isLibrary, write } from './plugins.js';

const json = (value) => `${JSON.stringify(value, null, 2)}\n`;

/** One entry for each element and each component. Shared chunks sit beside the assets, which they name by relative URL. */
export function forBundlers(manifest) {
  const forEachElement = (entry) =>
    Object.fromEntries([...elementFolders()].map(([tag, folder]) => entry(tag, folder)));
  return {
    input: {
      'elements/index': 'elements/index.ts',
      'elements/classes': 'elements/classes.ts',
      'react/index': 'adapters/react/index.ts',
      // As entries these get chunks of their own, so importing one from `react` brings no element along.
      'shared-assets': 'elements/foundation/assets.ts',
      'shared-host-client': 'elements/foundation/host-client.ts',
      ...forEachElement((tag, folder) => [`elements/${tag}`, `${folder}/index.ts`]),
      ...forEachElement((tag) => [`react/${tag}`, `${REACT_COMPONENTS}/${tag}.ts`]),
    },
    external: isLibrary,
    // Hoisting would make `react/index.js` import every element itself.
    output: { dir: 'dist', chunkFileNames: 'shared-[hash].js', hoistTransitiveImports: false },
    plugins: [
      compile(),
      write({
        'custom-elements.json': json(manifest),
        ...templateTypes(manifest),
        // Lets a bundler leave out a component that is not imported, and with it the element that it would register.
        'react/package.json': json({ type: 'module', sideEffects: false }),
        // An export pattern has one wildcard, so each tag's types need a file that is found from the tag alone.
        ...forEachElement((tag, folder) => [
          `elements/${tag}.d.ts`,
          `export * from '../types/${folder}/index.js';\nexport type * from '../types/elements/generated/events.js';\n`,
        ]),
      }),
    ],
  };
}

/** Only the standalone entry and the command import undici, so DSH never loads it. */
export function forNode() {
  return {
    input: {
      plugin: 'adapters/dsh/host/index.ts',
      host: 'host/index.ts',
      chat: 'adapters/chat/index.ts',
      standalone: 'adapters/standalone/index.ts',
      cli: 'adapters/standalone/command/main.ts',
      'review-process': 'adapters/standalone/command/background/process.ts',
      'print-process': 'host/reviews/pdf/print-process.ts',
      ...workerScripts(),
    },
    external: isLibrary,
    output: { dir: 'dist', chunkFileNames: 'host-[hash].js' },
    plugins: [
      compile(),
      copy({
        'cordis.patch.yml': 'adapters/dsh/cordis.patch.yml',
        'icon.svg': 'adapters/dsh/meta/icon.svg',
        ...filesIn('adapters/dsh/meta/locale', 'locale'),
      }),
    ],
  };
}
