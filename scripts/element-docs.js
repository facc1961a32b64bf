import { join } from 'node:path';
import { shortDefault, signatureOf } from './api-tables.js';
import { declaredTypes } from './declared-types.js';
import { manifestElements } from './manifest.js';
import { root } from './paths.js';

export const ELEMENT_DOCS = join(root, 'docs/elements');
const PROVIDER = 'review-kit-provider';
const SAMPLE_ATTRIBUTES = {
  'session-id': 'my-session',
  turn: '1',
  previous: 'Ship on **Monday**.',
  markdown: 'Ship on **Friday**.',
};

const NOTICE = "<!-- Written by `npm run docs` from the elements' JSDoc. Change that, not this page. -->";

const code = (text) => (text ? `\`${text}\`` : '');
const page = (title, ...blocks) => `${[NOTICE, `# ${title}`, ...blocks].flat().join('\n\n')}\n`;
const namesIn = (text) => text.replace(/\/\*\*[^]*?\*\//g, '').match(/\b[A-Z]\w+/g) ?? [];

function table(columns, rows) {
  const line = (cells) =>
    `| ${cells.map((cell = '') => cell.replace(/\s+/g, ' ').replaceAll('|', '\\|')).join(' | ')} |`;
  return [line(columns), `|${'---|'.repeat(columns.length)}`, ...rows.map(line)].join('\n');
}

function section(title, columns, rows) {
  return rows.length > 0 ? [`## ${title}`, table(columns, rows)] : [];
}

/** The least markup that uses an element. One that is given its text needs no provider. */
function smallestExample({ tagName, members }) {
  const samples = Object.entries(SAMPLE_ATTRIBUTES).filter(([name]) => members.some((one) => one.attribute === name));
  const standsAlone = tagName === PROVIDER || samples.some(([name]) => name === 'markdown');
  const attributes = samples.map(([name, value]) => ` ${name}="${value}"`).join('');
  const element = `<${tagName}${attributes}></${tagName}>`;
  const markup = standsAlone ? element : `<${PROVIDER}>\n  ${element}\n</${PROVIDER}>`;
  return `\`\`\`html\n${markup}\n\`\`\``;
}

/** `typed` shows a type, with a link to each declaration that it names. */
function elementPage(element, typed) {
  const { tagName, name, description, members, events, slots, cssParts, cssProperties } = element;
  const ofKind = (kind) => members.filter((member) => member.kind === kind);
  const propertyRow = (field) => [
    code(field.name) + (field.readonly ? ' (read-only)' : ''),
    code(field.attribute) + (field.reflects ? ' (reflected)' : ''),
    typed(field.type.text),
    shortDefault(field) === undefined ? 'Built in' : code(field.default),
    field.description,
  ];
  const eventRow = (event) => [
    code(event.name),
    typed(event.type.text),
    event.detail ? typed(event.detail.text) : 'None',
    event.waitUntil ? 'Yes' : 'No',
    event.description,
  ];
  const ownProperties = cssProperties.filter((property) => !property.inheritedFrom);
  return page(
    `\`<${tagName}>\``,
    smallestExample(element),
    description,
    `Registered by \`dsh-review-kit/elements/${tagName}\`. Its class and its React component are both \`${name}\`.` +
      (cssProperties.length > ownProperties.length ? ' It takes the [theme tokens](README.md#theme-tokens).' : ''),
    section('Properties', ['Property', 'Attribute', 'Type', 'Default', 'Meaning'], ofKind('field').map(propertyRow)),
    section(
      'Methods',
      ['Method', 'Does'],
      ofKind('method').map((method) => [typed(signatureOf(method)), method.description]),
    ),
    section('Events', ['Event', 'Class', '`detail`', '`waitUntil`', 'When'], events.map(eventRow)),
    section(
      'Slots',
      ['Slot', 'Holds'],
      slots.map((slot) => [code(slot.name) || 'Default', slot.description]),
    ),
    section(
      'Parts',
      ['Part', 'Is'],
      cssParts.map((part) => [code(part.name), part.description]),
    ),
    section(
      'Custom properties',
      ['Property', 'Default', 'Sets'],
      ownProperties.map((property) => [code(property.name), code(property.default), property.description]),
    ),
  );
}

function indexPage(elements) {
  const tokens = elements[0].cssProperties.filter((property) => property.inheritedFrom);
  return page(
    'Elements',
    '[Embedding](../embedding.md) shows how to put them in a page. [Types](types.md) declares what they take and send.',
    table(
      ['Tag', 'Purpose'],
      elements.map(({ tagName, description }) => [
        `[\`${tagName}\`](${tagName}.md)`,
        description.split(/(?<=\.)\s/)[0],
      ]),
    ),
    '## Events',
    'Events bubble and are composed, unless their page says otherwise. Where one has `waitUntil`, a listener may pass it\n' +
      'a promise while handling the event, and the element waits for that to settle.',
    '## Theme tokens',
    "Set them on an element or any ancestor. Each falls back to DSH's token, then to a value for the page's `color-scheme`.",
    table(
      ['Token', 'Sets'],
      tokens.map((token) => [code(token.name), token.description]),
    ),
  );
}

/** The reference pages, by file name, for the package as it was last built. */
export function elementDocs() {
  const [elements, declared] = [manifestElements(), declaredTypes()];
  const used = new Set();
  const typed = (text) => {
    const names = [...new Set(namesIn(text))].filter((name) => declared.has(name));
    for (const name of names) used.add(name);
    const link = (label, name) => `[${label}](types.md#${name.toLowerCase()})`;
    if (names.length === 1) return link(code(text), names[0]);
    return code(text) + (names.length > 0 ? ` (${names.map((name) => link(name, name)).join(', ')})` : '');
  };
  const pages = elements.map((element) => [`${element.tagName}.md`, elementPage(element, typed)]);
  // A set also visits what is added on the way, so this reaches the types that those types name.
  for (const name of used) typed(declared.get(name));
  const types = page(
    'Types',
    'What the [elements](README.md) take and send. [Embedding](../embedding.md#plain-html) covers `HostClient`.',
    [...used].sort().map((name) => `## ${name}\n\n\`\`\`ts\n${declared.get(name)}\n\`\`\``),
  );
  return new Map([['README.md', indexPage(elements)], ['types.md', types], ...pages]);
}
