import { ESLint } from 'eslint';
import typescript from 'typescript-eslint';
import * as assert from 'uvu/assert';
import { root } from '../support/paths.js';
import { suite } from '../support/suite.js';

const test = suite('import rules', { timeout: 60_000 });
// The samples are not on disk, so they have no types. These rules need none.
const eslint = new ESLint({ cwd: root, overrideConfig: typescript.configs.disableTypeChecked });

const FRAMEWORKS = ['react', 'lit', '@lit/context', '@deepseek-ai/cordis'];

/** For a file in each layer: what it may import, what it may not, and the globals it may not use. */
const LAYERS = {
  'elements/sample/sample.ts': {
    allowed: ['lit', '../foundation/theme.js', '../../host/contract/api.js'],
    refused: [
      ...['node:fs', 'react', 'react-dom/client', '@deepseek-ai/cordis'],
      ...['../../host/index.js', '../../host/plans/index.js', '../../adapters/react/index.js', '../../demo/main.js'],
    ],
    globals: ['process', 'Buffer'],
  },
  'host/sample.ts': {
    allowed: ['node:fs', './plans/index.js'],
    refused: [...FRAMEWORKS, '../elements/index.js', '../adapters/standalone/server.js', '../demo/main.js'],
    globals: ['window', 'document'],
  },
  'host/sample/sample.ts': {
    allowed: [
      'node:fs',
      './own.js',
      '../contract/api.js',
      '../http/route.js',
      '../storage/record-store.js',
      '../ports.js',
    ],
    refused: [...FRAMEWORKS, '../plans/index.js', '../create-host.js', '../../elements/index.js'],
    globals: ['window', 'document'],
  },
  'host/contract/sample.ts': {
    allowed: ['./errors.js', 'micromark'],
    refused: [...FRAMEWORKS, 'node:fs', '../http/route.js', '../ports.js', '../../elements/index.js'],
    globals: ['window', 'document', 'process', 'Buffer'],
  },
  'adapters/react/sample.ts': {
    allowed: ['react', '../../elements/index.js'],
    refused: ['node:fs', '@deepseek-ai/cordis', '../dsh/client/slots.js'],
  },
  'adapters/dsh/client/sample.ts': {
    allowed: ['react', '../../react/index.js', '../../../host/contract/api.js'],
    refused: ['node:fs', '@deepseek-ai/cordis', '../../../host/index.js', '../host/index.js'],
  },
  'adapters/dsh/host/sample.ts': {
    allowed: ['node:fs', '../../../host/create-host.js'],
    refused: [...FRAMEWORKS, '../../../elements/index.js'],
    globals: ['window', 'document'],
  },
  'adapters/standalone/sample.ts': {
    allowed: ['node:http', '../../host/create-host.js'],
    refused: [...FRAMEWORKS, '../../elements/index.js'],
    globals: ['window', 'document'],
  },
  'adapters/standalone/command/sample.ts': {
    allowed: ['node:util', '../server.js', '../page/protocol.js'],
    refused: [...FRAMEWORKS, '../../../elements/index.js', '../page/main.js'],
    globals: ['window', 'document'],
  },
  'adapters/standalone/page/sample.ts': {
    allowed: ['lit', 'dsh-review-kit/elements', '../../../elements/index.js', '../../../host/contract/api.js'],
    refused: [
      'node:fs',
      'react',
      '@deepseek-ai/cordis',
      '../../../host/index.js',
      '../server.js',
      '../command/main.js',
    ],
    globals: ['process', 'Buffer'],
  },
  'demo/sample.ts': {
    allowed: ['dsh-review-kit/elements', './sections/index.js'],
    refused: ['../elements/index.js', '../host/contract/api.js', '../adapters/react/index.js'],
  },
};

/** The items whose line of code breaks a rule. */
async function breaking(rule, filePath, items, toLine) {
  const [{ messages }] = await eslint.lintText(items.map(toLine).join('\n'), { filePath });
  return items.filter((_, index) => messages.some(({ ruleId, line }) => ruleId === rule && line === index + 1));
}

for (const [file, { allowed, refused, globals = [] }] of Object.entries(LAYERS)) {
  test(`${file} is held to its layer`, async () => {
    for (const form of ['import', 'import type {} from', 'export * from']) {
      const toLine = (name) => `${form} '${name}';`;
      assert.equal(await breaking('no-restricted-imports', file, [...allowed, ...refused], toLine), refused, form);
    }
    assert.equal(await breaking('no-restricted-globals', file, ['URL', ...globals], (name) => `${name};`), globals);
  });
}

test.run();
