import { builtinModules } from 'node:module';
import js from '@eslint/js';
import lit from 'eslint-plugin-lit';
import wc from 'eslint-plugin-wc';
import globals from 'globals';
import typescript from 'typescript-eslint';

const NODE = [`^(?:node:|(?:${builtinModules.join('|')})$)`, 'Node'];
const REACT = ['^react', 'React'];
const LIT = ['^@?lit', 'Lit'];
const DSH = ['^@deepseek-ai/|/dsh/', 'DSH'];
const ADAPTERS = ['/adapters/|/demo/', 'adapters or the demo'];
const ELEMENTS = ['/elements/', 'elements'];

/** Imports point one way: adapters to elements and host, elements to host/contract, host to nothing of ours. */
function layer(files, banned, bannedGlobals = []) {
  const patterns = banned.map(([regex, what]) => ({ regex, message: `This layer knows nothing of ${what}.` }));
  return {
    files,
    rules: { 'no-restricted-imports': ['error', { patterns }], 'no-restricted-globals': ['error', ...bannedGlobals] },
  };
}

const DOM_GLOBALS = ['window', 'document', 'navigator'];
const NODE_GLOBALS = ['process', 'Buffer'];
const HOST_BANS = [REACT, LIT, DSH, ADAPTERS, ELEMENTS];

export default typescript.config(
  { ignores: ['dist/', '**/node_modules/'] },
  js.configs.recommended,
  {
    files: ['**/*.ts'],
    extends: [typescript.configs.strictTypeChecked, lit.configs['flat/recommended'], wc.configs['flat/recommended']],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-confusing-void-expression': 'off',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_' }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true, allowBoolean: true }],
      'wc/guard-super-call': 'off',
    },
  },
  layer(
    ['elements/**'],
    [NODE, REACT, DSH, ADAPTERS, ['/host/(?!contract/)', 'the host, beyond its contract']],
    NODE_GLOBALS,
  ),
  layer(['host/**'], HOST_BANS, DOM_GLOBALS),
  layer(
    ['host/*/**'],
    [
      ...HOST_BANS,
      ['^\\.\\./(?!(?:\\.\\./)?(?:contract/|http/|sessions/|storage/|(?:feature|ports)\\.js))', 'other features'],
    ],
    DOM_GLOBALS,
  ),
  layer(
    ['host/contract/**'],
    [...HOST_BANS, NODE, ['^\\.\\./', 'the rest of the host']],
    [...DOM_GLOBALS, ...NODE_GLOBALS],
  ),
  layer(['adapters/react/**'], [NODE, DSH]),
  layer(
    ['adapters/dsh/client/**'],
    [NODE, ['^@deepseek-ai/', "DSH's packages"], ['/host/(?!contract/)', 'the host, beyond its contract']],
  ),
  layer(
    ['adapters/dsh/host/**', 'adapters/standalone/**'],
    [REACT, LIT, ELEMENTS, ['^@deepseek-ai/', "DSH's packages"]],
    DOM_GLOBALS,
  ),
  layer(
    ['adapters/standalone/command/**'],
    [REACT, LIT, ELEMENTS, DSH, ['/page/(?!protocol\\.js)', 'the page, beyond its protocol']],
    DOM_GLOBALS,
  ),
  // The review page runs in a browser.
  layer(
    ['adapters/standalone/page/**'],
    [NODE, REACT, DSH, ['/host/(?!contract/)', 'the host, beyond its contract'], ['^\\.\\./(?!\\.\\./)', 'the server']],
    NODE_GLOBALS,
  ),
  layer(['demo/**'], [['^\\.\\./', 'anything but the public entry points']]),
  {
    files: ['**/*.js'],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    rules: {
      'no-restricted-syntax': [
        'error',
        { selector: 'MemberExpression[property.name=/^(only|skip)$/]', message: 'Every test runs.' },
      ],
    },
  },
);
