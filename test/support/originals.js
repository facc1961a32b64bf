// Stand-ins for the five plugins that the kit replaces. Each has the real package's name, and claims what the real one
// claims: routes, tool, service, prompt section and slots. None does the real one's work.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from './paths.js';
import { run } from './programs.js';

const REVIEW_ROUTES = ['state', 'text', 'mounted', 'reviews'].concat(
  ['request', 'item', 'file', 'delete'].map((name) => `reviews/${name}`),
);

/** By package: its row's id, what it claims, and the kit's features that give way to it. */
export const ORIGINALS = {
  '@andrewhmir/dsh-plan-review': {
    row: 'plan-review',
    features: ['planReview'],
    routes: ['/plan-review/ping', '/plan-review/file'],
    slots: [{ name: 'conversation.composer', priority: -20 }],
  },
  'dsh-conversation-retry': {
    row: 'conversation-retry',
    features: ['branches'],
    slots: [
      { name: 'conversation.chat.user.before', order: 10 },
      { name: 'conversation.chat.assistant-actions', id: 'conversation-retry', order: 20 },
      { name: 'shell.overlay', id: 'conversation-retry', order: 60 },
    ],
  },
  'dsh-thinking-review': {
    row: 'dsh-thinking-review',
    features: ['clarify', 'reviews'],
    routes: REVIEW_ROUTES.map((name) => `/dsh-thinking-review/${name}`),
    section: { name: 'plugin:dsh-thinking-review', order: 89950, interpolate: false },
    slots: [
      { name: 'conversation.input.dock', id: 'review-notes', order: 40 },
      { name: 'sidebar.panellist', id: 'review-notes', order: 60 },
      { name: 'main', key: 'review-notes' },
    ],
  },
  '@klarkxy/dsh-mood': {
    row: 'dsh-mood',
    features: ['requirements'],
    prefix: '/dsh-mood',
    tool: 'mood_requirements',
    service: 'aiMood',
  },
  'dsh-you-should-know': {
    row: 'dsh-you-should-know',
    features: ['observer'],
    routes: ['/api/you-should-know', '/api/you-should-know/topics'],
    slots: [
      { name: 'conversation.input.dock', id: 'you-should-know', order: 70 },
      { name: 'settings.section', id: 'you-should-know', order: 66, label: 'The original observer' },
    ],
  },
};

/** The host half. It catches nothing, so a claim that the kit already holds stops DSH. */
const hostSource = (name, claims) => `
const [name, { routes = [], prefix, section, tool, service }] = ${JSON.stringify([name, claims])};
export const inject = ['webServer', 'systemPrompt', 'tools'];
export function apply(ctx) {
  const handler = (request, response) => void response.end(JSON.stringify({ standIn: name }));
  for (const path of routes) ctx.effect(() => ctx.webServer.register({ kind: 'exact', path, handler }));
  if (prefix) ctx.effect(() => ctx.webServer.register({ kind: 'prefix', path: prefix, handler }));
  if (section) ctx.effect(() => ctx.systemPrompt.section({ ...section, text: 'Rules of ' + name }));
  if (service) ctx.provide(service, { standIn: name });
  const output = { schema: { type: 'object' }, render: () => [] };
  const definition = { name: tool, description: 'Tool of ' + name, parameters: { type: 'object' }, output };
  if (tool) ctx.effect(() => ctx.tools.register({ ...definition, execute: async () => ({}) }));
}`;

const clientSource = (name, slots) => `
window.__ModuleLoader__.load({
  id: ${JSON.stringify(name)},
  factory: (require) => ({
    inject: ['slots'],
    apply(ctx) {
      const select = ({ interactions = [] }) => interactions.find(({ kind }) => kind === 'question') ?? null;
      for (const options of ${JSON.stringify(slots)}) {
        const Mark = () => require('react').createElement('span', { 'data-stand-in': ${JSON.stringify(name)} }, options.name);
        ctx.slots.inject(options.name, () => ctx.slots.register(options.id || options.key ? options : { ...options, select }, Mark));
      }
    },
  }),
});`;

/** The path of a stand-in's tarball. */
export function packOriginal(name) {
  const { row, slots, ...claims } = ORIGINALS[name];
  const base = scratch();
  const folder = join(base, 'package');
  const files = {
    'package.json': JSON.stringify({
      name,
      version: '0.0.0-stand-in',
      private: true,
      type: 'module',
      exports: { '.': './host.js', './package.json': './package.json', ...(slots && { './client': './client.js' }) },
      dsh: { bundle: { patch: './cordis.patch.yml' }, ...(slots && { client: { platform: 'web' } }) },
    }),
    'cordis.patch.yml': JSON.stringify([{ insert: [{ id: row, name }] }]),
    'host.js': hostSource(name, claims),
    ...(slots && { 'client.js': clientSource(name, slots) }),
  };
  mkdirSync(folder);
  for (const [file, content] of Object.entries(files)) writeFileSync(join(folder, file), content);
  const tarball = join(base, `${row}.tgz`);
  run('tar', ['-czf', tarball, '-C', base, 'package']);
  return tarball;
}
