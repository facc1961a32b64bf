import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ESLint } from 'eslint';
import typescript from 'typescript-eslint';
import * as assert from 'uvu/assert';
import { root, scratch } from '../support/paths.js';
import { suite } from '../support/suite.js';

const test = suite('import rules', { timeout: 60_000 });
// The samples are not in the project, so they have no types. These rules need none.
const linterIn = (cwd) =>
  new ESLint({
    cwd,
    overrideConfigFile: join(root, 'eslint.config.js'),
    overrideConfig: typescript.configs.disableTypeChecked,
  });
const eslint = linterIn(root);

const LAYER_RULES = ['no-restricted-imports', 'no-restricted-syntax', 'import-x/no-restricted-paths'];
const FORMS = {
  'a bare import': (name) => `import '${name}';`,
  'an import of a value': (name) => `import * as all from '${name}';`,
  'an import of a type': (name) => `import type { Some } from '${name}';`,
  'an inline import of a type': (name) => `import { type Some } from '${name}';`,
  'an export': (name) => `export * from '${name}';`,
  'an export of types': (name) => `export type * from '${name}';`,
  'import()': (name) => `void import('${name}');`,
};

const FRAMEWORKS = ['react', 'lit', '@lit/context', '@deepseek-ai/cordis'];

/** For a file in each layer: what it may import, what it may not, and the globals it may not use. */
const LAYERS = {
  'elements/plans/sample.ts': {
    allowed: ['lit', '../foundation/theme.js', '../../host/contract/api.js'],
    refused: [
      ...['node:fs', 'fs/promises', 'valibot', 'react', 'react-dom/client', '@lit/react', '@deepseek-ai/cordis'],
      ...['../../host/index.js', '../../host/plans/index.js', '../../adapters/react/index.js', '../../demo/main.js'],
    ],
    globals: ['process', 'Buffer'],
  },
  'elements/foundation/sample.ts': {
    allowed: ['./theme.js', '../../host/contract/api.js'],
    refused: ['../branches/events.js', '../markdown/strings.js', '../classes.js'],
  },
  'elements/markdown/render/sample.ts': {
    allowed: ['../strings.js', '../../foundation/theme.js'],
    refused: ['../../branches/events.js', '../../feedback/draft-book.js'],
  },
  'elements/feedback/sample.ts': {
    allowed: ['../markdown/strings.js', '../foundation/theme.js'],
    refused: ['../plans/plan-review-panel/index.js', '../branches/events.js'],
  },
  'host/sample.ts': {
    allowed: ['node:fs', './plans/index.js'],
    refused: [...FRAMEWORKS, '../elements/index.js', '../adapters/standalone/server.js', '../demo/main.js'],
    globals: ['window', 'document'],
  },
  'host/reviews/sample.ts': {
    allowed: [
      'node:fs',
      './archive.js',
      '../contract/api.js',
      '../http/route.js',
      '../storage/record-store.js',
      '../ports.js',
    ],
    refused: [
      ...FRAMEWORKS,
      '../plans/index.js',
      '../originals/index.js',
      '../create-host.js',
      '../../elements/index.js',
    ],
    globals: ['window', 'document'],
  },
  'host/reviews/pdf/sample.ts': {
    allowed: ['../archive.js', '../../sessions/index.js'],
    refused: ['../../memory/index.js', '../../../host/memory/index.js'],
  },
  'host/sessions/sample.ts': {
    allowed: ['../contract/api.js'],
    refused: ['../clarify/index.js'],
  },
  'host/originals/sample.ts': {
    allowed: ['../memory/index.js'],
    refused: ['../../adapters/standalone/server.js'],
  },
  'host/contract/sample.ts': {
    allowed: ['./errors.js', 'micromark'],
    refused: [...FRAMEWORKS, 'node:fs', '../http/route.js', '../ports.js', '../../elements/index.js'],
    globals: ['window', 'document', 'process', 'Buffer'],
  },
  'adapters/react/sample.ts': {
    allowed: ['react', '../../elements/index.js'],
    refused: ['node:fs', '@deepseek-ai/cordis', '../dsh/client/seams/slots.js', '../../host/index.js'],
  },
  'adapters/dsh/client/sample.ts': {
    allowed: ['react', '../../react/generated/retry-button.js', '../cordis.js', '../../../host/contract/api.js'],
    refused: ['node:fs', '@deepseek-ai/cordis', '../../../host/index.js', '../host/index.js', '../../react/index.js'],
  },
  'adapters/dsh/host/sample.ts': {
    allowed: ['node:fs', '../../../host/create-host.js'],
    refused: [...FRAMEWORKS, '../../../elements/index.js', '../client/index.js'],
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
    allowed: ['dsh-review-kit/elements', 'dsh-review-kit/chat', './sections/index.js'],
    refused: [
      'node:fs',
      '../adapters/chat/index.js',
      '../elements/index.js',
      '../host/contract/api.js',
      '../adapters/react/index.js',
    ],
  },
};

/** The items whose line of code breaks one of the rules. */
async function breaking(rules, filePath, items, toLine) {
  const [{ messages }] = await eslint.lintText(items.map(toLine).join('\n'), { filePath });
  return items.filter((_, index) => messages.some(({ ruleId, line }) => rules.includes(ruleId) && line === index + 1));
}

for (const [file, { allowed, refused, globals = [] }] of Object.entries(LAYERS)) {
  test(`${file} is held to its layer`, async () => {
    for (const [form, toLine] of Object.entries(FORMS))
      assert.equal(await breaking(LAYER_RULES, file, [...allowed, ...refused], toLine), refused, form);
    assert.equal(await breaking(['no-restricted-globals'], file, ['URL', ...globals], (name) => `${name};`), globals);
  });
}

test('a page imports only the types of routes and schemas', async () => {
  const names = ['../../host/contract/plans/routes.js', '../../host/contract/schemas.js'];
  const refused = (form) => breaking(LAYER_RULES, 'elements/plans/sample.ts', names, FORMS[form]);
  assert.equal([await refused('an import of a value'), await refused('an import of a type')], [names, []]);
});

test('an import that the rules could not follow is refused', async () => {
  const lines = ['void import(name);', 'void import(`./${name}.js`);', "type Some = import('./ports.js').Ports;"];
  assert.equal(await breaking(LAYER_RULES, 'host/sample.ts', lines, (line) => line), lines);
});

/** Of three files in which each imports the next, how many are reported as part of a circle. */
async function filesInCircle(toLine, { isClosed }) {
  const folder = scratch();
  mkdirSync(join(folder, 'host'));
  for (const [name, next] of [
    ['a', 'b'],
    ['b', 'c'],
    ['c', isClosed && 'a'],
  ])
    writeFileSync(join(folder, `host/${name}.ts`), `${next ? toLine(`./${next}.js`) : ''}\nexport type Own = 1;\n`);
  const results = await linterIn(folder).lintFiles('host');
  return results.filter(({ messages }) => messages.some(({ ruleId }) => ruleId === 'import-x/no-cycle')).length;
}

for (const [form, toLine] of Object.entries(FORMS)) {
  test(`a circle through ${form} is refused, and a chain is not`, async () => {
    assert.equal(
      [await filesInCircle(toLine, { isClosed: true }), await filesInCircle(toLine, { isClosed: false })],
      [3, 0],
    );
  });
}

test.run();
