import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { create, ts } from '@custom-elements-manifest/analyzer';
import { litPlugin } from '@custom-elements-manifest/analyzer/src/features/framework-plugins/lit/lit.js';
import { root } from '../paths.js';

const LIFECYCLE = ['connectedCallback', 'disconnectedCallback'];

/** Gives each event class the type of its `detail`, and says whether it has `waitUntil`. */
const eventDetails = {
  name: 'event-details',
  analyzePhase({ node, moduleDoc }) {
    const base = ts.isClassDeclaration(node) ? node.heritageClauses?.[0].types[0] : undefined;
    const baseName = base?.expression.getText();
    if (baseName !== 'KitEvent' && baseName !== 'AwaitableEvent') return;
    const text = base.typeArguments[0].getText().replace(/\s+/g, ' ');
    const declaration = moduleDoc.declarations.find(({ name }) => name === node.name.text);
    declaration.event = { detail: { text }, waitUntil: baseName === 'AwaitableEvent' };
  },
};

function sourceFiles() {
  return readdirSync(join(root, 'elements'), { recursive: true })
    .map((name) => `elements/${name.replaceAll('\\', '/')}`)
    .filter((path) => path.endsWith('.ts') && !path.startsWith('elements/generated/'))
    .sort()
    .map((path) => ts.createSourceFile(path, readFileSync(join(root, path), 'utf8'), ts.ScriptTarget.Latest, true));
}

function isPublic({ name, privacy = 'public', static: isStatic }) {
  return privacy === 'public' && !isStatic && !name.startsWith('#') && !LIFECYCLE.includes(name);
}

/** The analyzer names the source file that something is inherited from, which is not published. */
function withoutSource(item) {
  return item.inheritedFrom ? { ...item, inheritedFrom: { name: item.inheritedFrom.name } } : item;
}

/** Leaves out what an embedder cannot use, and points the element at the built entry that defines it. */
function publicModule(element, classes) {
  const path = `dist/elements/${element.tagName}.js`;
  const declaration = { name: element.name, module: path };
  const published = {
    ...element,
    members: element.members.filter(isPublic).map(withoutSource),
    // The analyzer takes the first argument of any dispatched event for its name, so only `@fires` counts.
    events: element.events
      ?.filter((event) => event.description)
      .map((event) => ({ ...withoutSource(event), ...classes.get(event.type?.text)?.event })),
    cssProperties: element.cssProperties?.map(withoutSource),
  };
  const exports = [
    { kind: 'js', name: element.name, declaration },
    { kind: 'custom-element-definition', name: element.tagName, declaration },
  ];
  return { kind: 'javascript-module', path, declarations: [published], exports };
}

/** The custom-elements manifest, and the source file of each element class and event class. */
export function analyze() {
  const { modules, ...header } = create({ modules: sourceFiles(), plugins: [...litPlugin(), eventDetails] });
  const classes = new Map();
  const sources = new Map();
  for (const { path, declarations } of modules) {
    for (const declaration of declarations.filter(({ tagName, event }) => tagName ?? event)) {
      if (sources.has(declaration.name))
        throw new Error(`${path} and ${sources.get(declaration.name)} both declare ${declaration.name}.`);
      classes.set(declaration.name, declaration);
      sources.set(declaration.name, path);
    }
  }
  const elements = [...classes.values()].filter(({ tagName }) => tagName);
  return { manifest: { ...header, modules: elements.map((element) => publicModule(element, classes)) }, sources };
}
