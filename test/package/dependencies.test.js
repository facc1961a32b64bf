import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import * as assert from 'uvu/assert';
import { forBundlers, forNode } from '../../scripts/bundles/modules.js';
import { isLibrary } from '../../scripts/bundles/plugins.js';
import { root } from '../support/paths.js';
import { suite } from '../support/suite.js';

const test = suite('libraries in the build');
const read = (path) => readFileSync(join(root, path), 'utf8');
const { dependencies, peerDependencies } = JSON.parse(read('package.json'));
const BUILDS = { bundlers: forBundlers({ modules: [] }).input, Node: forNode().input };
const FORMULAS = 'elements/markdown/formula-library.ts';

const sorted = (names) => [...new Set(names)].sort();
const packageOf = (specifier) => /^(?:@[^/]+\/)?[^/]+/.exec(specifier)[0];

async function analyze(entryPoints, options) {
  const settings = { absWorkingDir: root, bundle: true, format: 'esm', outdir: 'unused', write: false, metafile: true };
  return (await build({ ...settings, entryPoints, ...options })).metafile;
}

/** The packages that some modules import, directly or through the kit's other modules. */
async function librariesOf(entryPoints) {
  const { inputs } = await analyze(entryPoints, { packages: 'external', platform: 'neutral' });
  const imports = Object.values(inputs).flatMap((input) => input.imports);
  return sorted(
    imports
      .filter(({ external, path }) => external && !/^(?:node:|\.|<runtime>)/.test(path))
      .map(({ path }) => packageOf(path)),
  );
}

for (const [name, entries] of Object.entries(BUILDS)) {
  test(`the build for ${name} imports each library that its source does, and so inlines none`, async () => {
    const ofSource = await librariesOf(Object.values(entries));
    assert.ok(ofSource.includes('micromark-extension-gfm'));
    assert.equal(await librariesOf(Object.keys(entries).map((entry) => `dist/${entry}.js`)), ofSource);
  });
}

test('package.json declares exactly the libraries that run', async () => {
  const used = await librariesOf([...Object.values(BUILDS).flatMap((entries) => Object.values(entries)), FORMULAS]);
  // The parser itself runs under the library that builds its tree.
  assert.equal(sorted([...used, 'micromark']), sorted(Object.keys({ ...dependencies, ...peerDependencies })));
});

test('a library that is not declared fails the build', () => {
  assert.equal(
    ['dompurify', 'lit/decorators.js', 'node:fs', './own.js'].map((id) => isLibrary(id, 'sample.ts')),
    [true, true, true, false],
  );
  assert.throws(() => isLibrary('marked', 'sample.ts'), /sample\.ts imports marked/);
});

test('each library in a single-file bundle has its licence notice', async () => {
  const bundles = [
    [['elements/index.ts', 'adapters/dsh/client/index.ts', 'adapters/standalone/page/main.ts'], 'browser'],
    [['elements/markdown/render/worker.ts'], 'worker'],
    [[FORMULAS], 'browser'],
  ];
  const inlined = [];
  for (const [entryPoints, condition] of bundles) {
    const { outputs } = await analyze(entryPoints, {
      splitting: true,
      conditions: [condition],
      external: ['react', 'react-dom'],
    });
    const files = Object.values(outputs).flatMap(({ inputs }) => Object.entries(inputs));
    for (const [path, { bytesInOutput }] of files) {
      if (bytesInOutput > 0 && path.includes('node_modules/'))
        inlined.push(packageOf(path.split('node_modules/').at(-1)));
    }
  }
  const notices = read('dist/THIRD-PARTY-LICENSES.txt').split(/^(?=Name: )/m);
  const lacksNotice = (name) =>
    !notices.some((text) => text.startsWith(`Name: ${name}\n`) && /^License: \S/m.test(text));
  assert.ok(['@lit/react', 'character-entities', 'dompurify'].every((name) => inlined.includes(name)));
  assert.equal(sorted(inlined).filter(lacksNotice), []);
  assert.match(
    notices.find((text) => text.startsWith('Name: dompurify\n')),
    'Apache License',
  );
  assert.match(read('dist/diagrams.LICENSE.txt'), 'MIT');
  // The gallery holds the host's libraries too, and is copied on its own.
  assert.equal(['memfs', 'pathe', 'fflate', 'valibot', '@secretlint/core'].filter(lacksNotice), []);
  assert.is(read('dist/gallery/THIRD-PARTY-LICENSES.txt'), read('dist/THIRD-PARTY-LICENSES.txt'));
});

test.run();
