import { cpSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import * as assert from 'uvu/assert';
import { root, scratch } from '../support/paths.js';
import { run } from '../support/programs.js';
import { suite } from '../support/suite.js';

const test = suite('adding an element', { timeout: 120_000 });

const INDEX = `import { define } from '../../foundation/define.js';
import { SampleCard } from './sample-card.js';

define('sample-card', SampleCard);

export { SampleCard };`;

const classWith = (comment) => `import { KitElement } from '../../foundation/kit-element.js';
import { KitEvent } from '../../foundation/kit-event.js';

export class SamplePickEvent extends KitEvent<{ id: string }> {}

/**
 * A sample.
 * ${comment}
 * @fires {SamplePickEvent} sample-pick - It was picked.
 */
export class SampleCard extends KitElement {}

declare global {
  interface HTMLElementTagNameMap {
    'sample-card': SampleCard;
  }
}`;

/** The source as a fresh clone has it, with one more element's folder. Returns its path once it is generated. */
function cloneWith(classText) {
  const cwd = scratch();
  const filter = (path) => !path.endsWith('generated');
  for (const name of ['package.json', 'tsconfig.json', 'scripts', 'elements', 'host/contract', 'adapters/react'])
    cpSync(join(root, name), join(cwd, name), { recursive: true, filter });
  symlinkSync(join(root, 'node_modules'), join(cwd, 'node_modules'), 'junction');
  const folder = join(cwd, 'elements/samples/sample-card');
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'index.ts'), INDEX);
  writeFileSync(join(folder, 'sample-card.ts'), classText);
  run(process.execPath, ['scripts/write-generated.js'], { cwd });
  return cwd;
}

test('its folder alone registers it, exports its classes and gives it a typed component', () => {
  const cwd = cloneWith(classWith('@tag sample-card'));
  writeFileSync(
    join(cwd, 'adapters/use.ts'),
    `import { createElement } from 'react';
    import * as elements from '../elements/index.js';
    import { SampleCard } from './react/index.js';
    createElement(SampleCard, { onSamplePick: (event) => event.detail.id });
    // @ts-expect-error: the event's type is not "any".
    createElement(SampleCard, { onSamplePick: (event) => event.detail.other });
    console.log(customElements.get('sample-card') === elements.SampleCard, 'SamplePickEvent' in elements, SampleCard.displayName);`,
  );
  assert.is(run(process.execPath, [join(root, 'node_modules/typescript/bin/tsc')], { cwd }), '');
  const options = { bundle: true, format: 'esm', packages: 'external', outfile: 'use.js' };
  buildSync({ ...options, absWorkingDir: cwd, entryPoints: ['adapters/use.ts'] });
  assert.is(run(process.execPath, ['use.js'], { cwd }), 'true true sample-card\n');
});

test('a class whose tag is missing, or is not its folder, stops the build with what to do', () => {
  assert.throws(() => cloneWith(classWith('')), /needs "@tag sample-card"/);
  assert.throws(() => cloneWith(classWith('@tag other-card')), /belongs in elements\/<feature>\/other-card\//);
});

test.run();
