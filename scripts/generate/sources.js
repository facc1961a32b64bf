import { dirname, relative } from 'node:path/posix';

export const ELEMENT_LISTS = 'elements/generated';
export const REACT_COMPONENTS = 'adapters/react/generated';

const NOTICE = '// Written by `npm run generate` from the custom-elements manifest. Change the element, not this file.';

const EVENT_MAPS = ['GlobalEventHandlersEventMap', 'ElementEventMap', 'ShadowRootEventMap'];

const fileOf = (lines) => `${[NOTICE, ...lines].join('\n')}\n`;
const specifier = (folder, file) => `'${relative(folder, file).replace(/\.ts$/, '.js')}'`;
export const handlerName = (event) => `on-${event}`.replace(/-(\w)/g, (_, letter) => letter.toUpperCase());

function registrations(elements) {
  // A provider that is defined first serves the elements already in a page from their first render.
  const isFoundation = ({ entry }) => Number(entry.startsWith('elements/foundation/'));
  const ordered = elements.toSorted((a, b) => isFoundation(b) - isFoundation(a));
  return fileOf(ordered.map(({ entry }) => `import ${specifier(ELEMENT_LISTS, entry)};`));
}

/** An `events.ts` is public as a whole, since it also declares what its events carry. */
function classExports(elements, sources) {
  const eventClasses = elements.flatMap(({ events }) => events.filter(({ detail }) => detail));
  const names = [...elements.map(({ name }) => name), ...eventClasses.map(({ type }) => type.text)];
  const lines = names.map((name) => {
    const file = sources.get(name);
    return `export ${file.endsWith('/events.ts') ? '*' : `{ ${name} }`} from ${specifier(ELEMENT_LISTS, file)};`;
  });
  return fileOf([...new Set(lines), "export type { KitEventMap } from './events.js';"]);
}

/** Types each event wherever it can be heard: on any element, a shadow root, the document and the window. */
function eventMap(elements, sources) {
  const events = elements.flatMap((element) => element.events.filter(({ detail }) => detail));
  const imports = events.map(
    ({ type }) => `import type { ${type.text} } from ${specifier(ELEMENT_LISTS, sources.get(type.text))};`,
  );
  return fileOf([
    ...new Set(imports),
    '',
    "/** The kit's events, by name. */",
    'export interface KitEventMap {',
    ...new Set(events.map(({ name, type }) => `  '${name}': ${type.text};`)),
    '}',
    '',
    'declare global {',
    ...EVENT_MAPS.map((name) => `  interface ${name} extends KitEventMap {}`),
    '}',
  ]);
}

function component({ name, tagName, entry, events }, sources) {
  const imports = events
    .filter(({ detail }) => detail)
    .map(({ type }) => `import type { ${type.text} } from ${specifier(REACT_COMPONENTS, sources.get(type.text))};`);
  const handlers = events.map(
    ({ name: event, detail, type }) =>
      `  ${handlerName(event)}: '${event}' as EventName${detail ? `<${type.text}>` : ''},`,
  );
  return fileOf([
    ...(events.length > 0 ? ["import type { EventName } from '@lit/react';"] : []),
    ...new Set(imports),
    `import { ${name} as ${name}Element } from ${specifier(REACT_COMPONENTS, entry)};`,
    "import { createComponent } from '../create-component.js';",
    '',
    `export const ${name} = createComponent('${tagName}', ${name}Element, {`,
    ...handlers,
    '});',
  ]);
}

/** The components, and every type of the elements. A component takes its class's name, so that one ends in `Element`. */
function reactExports(elements, sources) {
  return fileOf([
    `export type * from ${specifier(REACT_COMPONENTS, 'elements/classes.ts')};`,
    ...elements.flatMap(({ name, tagName }) => [
      `export { ${name} } from './${tagName}.js';`,
      `export type { ${name} as ${name}Element } from ${specifier(REACT_COMPONENTS, sources.get(name))};`,
    ]),
  ]);
}

/** By path, the lists of elements and the React components that follow from a manifest. */
export function generatedSources({ manifest, sources }) {
  const elements = manifest.modules.map(({ declarations: [{ name, tagName, events = [] }] }) => ({
    name,
    tagName,
    events,
    entry: `${dirname(sources.get(name))}/index.ts`,
  }));
  return new Map([
    [`${ELEMENT_LISTS}/register.ts`, registrations(elements)],
    [`${ELEMENT_LISTS}/classes.ts`, classExports(elements, sources)],
    [`${REACT_COMPONENTS}/index.ts`, reactExports(elements, sources)],
    [`${ELEMENT_LISTS}/events.ts`, eventMap(elements, sources)],
    ...elements.map((element) => [`${REACT_COMPONENTS}/${element.tagName}.ts`, component(element, sources)]),
  ]);
}
