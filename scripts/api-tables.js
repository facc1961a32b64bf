// An element's API as the gallery shows it: for each table that has any, its rows of cells.

const LONGEST_DEFAULT = 40;

export function signatureOf({ name, parameters = [], return: result }) {
  const list = parameters.map((one) => `${one.name}${one.optional || one.default ? '?' : ''}: ${one.type.text}`);
  return `${name}(${list.join(', ')}): ${result.type.text}`;
}

/** Undefined for one that is too long to be of use in a table. */
export const shortDefault = (field) => (field.default?.length > LONGEST_DEFAULT ? undefined : (field.default ?? ''));

/** A description is the key of its translation, which must not depend on where a comment's lines break. */
const unwrapped = (row) => row.with(-1, row.at(-1).replace(/\s+/g, ' '));

function tablesOf({ members = [], events = [], slots = [], cssParts = [], cssProperties = [] }) {
  const ofKind = (kind) => members.filter((member) => member.kind === kind);
  const named = ({ name, description }) => [name, description];
  const propertyRow = (field) => [
    field.readonly ? `readonly ${field.name}` : field.name,
    field.attribute ?? '',
    field.type.text,
    shortDefault(field) ?? '…',
    field.description,
  ];
  const eventRow = (event) => [event.name, event.detail?.text ?? '', event.waitUntil ? '✓' : '', event.description];
  const tables = {
    properties: ofKind('field').map(propertyRow),
    methods: ofKind('method').map((method) => [signatureOf(method), method.description]),
    events: events.map(eventRow),
    slots: slots.map(({ name, description }) => [name || '""', description]),
    parts: cssParts.map(named),
    cssProperties: cssProperties
      .filter((property) => !property.inheritedFrom)
      .map((property) => [property.name, property.default ?? '', property.description]),
  };
  const filled = Object.entries(tables).filter(([, rows]) => rows.length > 0);
  return Object.fromEntries(filled.map(([name, rows]) => [name, rows.map(unwrapped)]));
}

/** By tag, from the custom-elements manifest. */
export function apiTables({ modules }) {
  return Object.fromEntries(modules.map(({ declarations: [element] }) => [element.tagName, tablesOf(element)]));
}
