import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { ELEMENT_DOCS, elementDocs } from '../../scripts/element-docs.js';
import { elementFolders } from '../../scripts/element-folders.js';
import { manifestElements } from '../../scripts/manifest.js';
import { root } from '../support/paths.js';
import { suite } from '../support/suite.js';

const test = suite('the element reference');
const elements = manifestElements();
// Git on Windows may check text out with CRLF.
const read = (...path) => readFileSync(join(...path), 'utf8').replaceAll('\r\n', '\n');
const sorted = (names) => [...new Set(names)].sort();
const namesOf = (items) => sorted(items.map(({ name }) => name));

/** What a pattern captures in the source under a folder, outside documentation comments. */
function inSource(folder, pattern) {
  const files = readdirSync(join(root, folder), { recursive: true }).filter((name) => name.endsWith('.ts'));
  const source = files.map((name) => read(root, folder, name).replace(/\/\*\*[^]*?\*\//g, '')).join('\n');
  return sorted(Array.from(source.matchAll(pattern), ([, name]) => name));
}

test('the pages are those that `npm run docs` writes', () => {
  const expected = elementDocs();
  const present = new Map(readdirSync(ELEMENT_DOCS).map((name) => [name, read(ELEMENT_DOCS, name)]));
  const stale = sorted([...expected.keys(), ...present.keys()]).filter(
    (name) => expected.get(name) !== present.get(name),
  );
  assert.equal(stale, [], `Stale in docs/elements/: ${stale.join(', ')}. Run "npm run docs".`);
});

test('every member is described, and none is private', async () => {
  const classes = await import('../../dist/elements/classes.js');
  for (const { name, members } of elements) {
    assert.equal(namesOf(members.filter((member) => !member.description)), [], `${name} needs JSDoc or @internal`);
    classes[name].finalize();
    const reactive = [...classes[name].elementProperties].filter(([, { state }]) => !state).map(([key]) => key);
    assert.equal(namesOf(members.filter((member) => member.kind === 'field' && !member.readonly)), sorted(reactive));
  }
});

test('every event, part, slot and custom property in the source is in the manifest', () => {
  const events = elements.flatMap((element) => element.events);
  assert.equal(namesOf(events), inSource('elements', /(?:super|dispatchEvent\(new Event)\('([a-z]+(?:-[a-z]+)+)'/g));
  assert.equal(namesOf(events.filter((event) => !event.detail)), ['document-render']);
  assert.equal(
    namesOf(elements.flatMap((one) => one.cssProperties)),
    inSource('elements', /var\((--review-kit-[\w-]+)/g),
  );
  for (const { tagName, events: fired, cssParts, slots } of elements) {
    const lacking = (pattern, known) =>
      inSource(elementFolders().get(tagName), pattern).filter((name) => !known.includes(name));
    const eventClasses = fired.map(({ type }) => type.text);
    assert.equal(lacking(/new (\w+Event)\(/g, eventClasses), [], `${tagName} needs @fires`);
    assert.equal(lacking(/parts?(?:="|\.add\(')([\w-]+)/g, namesOf(cssParts)), [], `${tagName} needs @csspart`);
    assert.equal(lacking(/<slot name="([\w-]+)/g, namesOf(slots)), [], `${tagName} needs @slot`);
  }
});

test.run();
