// Which code may import which, as ESLint configuration. Imports point one way: adapters to elements and host,
// elements to host/contract, host to nothing of ours.
import { readdirSync } from 'node:fs';
import { builtinModules } from 'node:module';
import { join } from 'node:path';
import importX, { createNodeResolver } from 'eslint-plugin-import-x';
import { root } from './paths.js';

/** What every part of the host may import. All its other folders are features. */
const HOST_SHARED = ['contract', 'feedback', 'http', 'reading', 'sessions', 'storage', 'feature.ts', 'ports.ts'];

function foldersIn(folder) {
  const entries = readdirSync(join(root, folder), { withFileTypes: true });
  return entries.filter((entry) => entry.isDirectory()).map(({ name }) => name);
}

/** Code in `target` may import nothing in `from` but the exceptions, which are relative to `from`. */
const zone = (target, from, except = []) => ({ target, from, except });

const STANDALONE_SERVER = foldersIn('adapters/standalone')
  .filter((name) => name !== 'page')
  .map((name) => `adapters/standalone/${name}`);
const SERVER_ADAPTERS = ['adapters/chat', 'adapters/dsh/host', 'adapters/standalone/*.ts', ...STANDALONE_SERVER];

const ZONES = [
  zone(['elements', 'host'], ['adapters', 'demo']),
  zone('adapters', 'demo'),
  zone('demo', ['elements', 'host', 'adapters']),
  zone(['host', ...SERVER_ADAPTERS], 'elements'),
  zone(['elements', 'host/contract', 'adapters/react', 'adapters/dsh/client', 'adapters/standalone/page'], 'host', [
    'contract',
  ]),

  // Foundation names the type of the drafts' storage, which a provider supplies.
  zone('elements/foundation', 'elements', ['foundation', 'feedback']),
  zone('elements/markdown', 'elements', ['foundation', 'markdown']),
  zone('elements/feedback', 'elements', ['foundation', 'markdown', 'feedback']),

  // `originals` stands above the features, whose data and routes it takes over.
  ...foldersIn('host')
    .filter((name) => name !== 'originals')
    .map((name) => zone(`host/${name}`, 'host', [...new Set([name, ...HOST_SHARED])])),

  zone('adapters/react', 'adapters', ['react']),
  // A list of all the components would put them all in DSH's start-up script.
  zone('adapters/dsh/client', [
    'adapters/react/index.ts',
    'adapters/react/generated/index.ts',
    'elements/index.ts',
    'elements/classes.ts',
  ]),
  zone('adapters/dsh/client', 'adapters', ['react', 'dsh/client', 'dsh/cordis.ts']),
  zone('adapters/dsh/host', 'adapters', ['dsh/host', 'dsh/cordis.ts']),
  zone('adapters/chat', 'adapters', ['chat']),
  zone('adapters/standalone', 'adapters', ['standalone', 'chat']),
  zone('adapters/standalone/page', 'adapters', ['standalone/page']),
  zone(SERVER_ADAPTERS, 'adapters/standalone/page', ['protocol.ts']),
];

const NODE = [`^(?:node:|(?:${builtinModules.join('|')})$)`, 'Node'];
const REACT = ['^(?:react|@lit/react)', 'React'];
const LIT = ['^@?lit', 'Lit'];
const DSH = ['^@deepseek-ai/', "DSH's packages"];
const VALIBOT = ['^valibot', 'schemas'];

const DOM_GLOBALS = ['window', 'document', 'navigator'];
const NODE_GLOBALS = ['process', 'Buffer'];

/** A page needs only the types, and the values would bring the validator along. */
const SCHEMA_FILES = {
  regex: '/contract/(?:.+/)?(?:schemas|routes|[\\w-]+-routes)\\.js$',
  allowTypeImports: true,
  message: 'A page imports only the types of routes and schemas.',
};

/** The packages and globals that a layer may not use. */
function layer(files, packages, globals, patterns = []) {
  const banned = packages.map(([regex, what]) => ({ regex, message: `This layer knows nothing of ${what}.` }));
  const dynamic = banned.map(({ regex, message }) => ({
    selector: `ImportExpression[source.value=/${regex.replaceAll('/', '\\u002F')}/]`,
    message,
  }));
  const computed = {
    selector: 'ImportExpression[source.type!="Literal"]',
    message: 'Name the module, so that it can be checked.',
  };
  const inType = { selector: 'TSImportType', message: 'Use `import type`, so that it can be checked.' };
  return {
    files,
    rules: {
      'no-restricted-imports': ['error', { patterns: [...banned, ...patterns] }],
      'no-restricted-syntax': ['error', ...dynamic, computed, inType],
      'no-restricted-globals': ['error', ...globals],
    },
  };
}

const inPage = (files, ...packages) => layer(files, [NODE, DSH, VALIBOT, ...packages], NODE_GLOBALS, [SCHEMA_FILES]);

/** A later entry replaces an earlier one for the files that both name. */
export const layers = [
  {
    files: ['**/*.ts'],
    plugins: { 'import-x': importX },
    settings: {
      'import-x/extensions': ['.ts'],
      'import-x/resolver-next': [createNodeResolver({ extensionAlias: { '.js': ['.ts', '.js'] } })],
    },
    rules: {
      'import-x/no-cycle': ['error', { includeTypes: true, ignoreExternal: true }],
      'import-x/no-self-import': 'error',
      'import-x/no-restricted-paths': ['error', { basePath: root, zones: ZONES }],
    },
  },
  layer(['host/**/*.ts', 'adapters/**/*.ts'], [REACT, LIT, DSH], DOM_GLOBALS),
  layer(['host/contract/**/*.ts'], [REACT, LIT, DSH, NODE], [...DOM_GLOBALS, ...NODE_GLOBALS]),
  inPage(['elements/**/*.ts', 'adapters/standalone/page/**/*.ts', 'demo/**/*.ts'], REACT),
  // The demo runs the host in the page, where `demo/node/` stands in for Node.
  layer(['demo/node/**/*.ts', 'demo/machine/**/*.ts'], [REACT, LIT, DSH], []),
  inPage(['adapters/react/**/*.ts', 'adapters/dsh/client/**/*.ts']),
];
