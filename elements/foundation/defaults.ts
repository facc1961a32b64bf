import type { PropertyValues, ReactiveElement } from 'lit';

type Properties = Record<PropertyKey, unknown>;
type ElementClass = Pick<typeof ReactiveElement, 'elementProperties'> & (new () => Properties);

const defaultsByClass = new WeakMap<ElementClass, Map<PropertyKey, unknown>>();

/** Leaves out a property whose setter deals with null itself. Assigning its default would count as setting it. */
function readDefaults(elementClass: ElementClass): Map<PropertyKey, unknown> {
  const sample = new elementClass();
  const defaults = new Map<PropertyKey, unknown>();
  for (const [name, { state }] of elementClass.elementProperties) {
    if (state) continue;
    const initial = sample[name];
    sample[name] = null;
    if (sample[name] === null) defaults.set(name, initial);
    sample[name] = initial;
  }
  return defaults;
}

/** Gives a property that was set to null or undefined its default again. Templates bind those for data yet to come. */
export function restoreDefaults(element: ReactiveElement, changed: PropertyValues): void {
  const elementClass = element.constructor as unknown as ElementClass;
  const properties = element as unknown as Properties;
  for (const name of changed.keys()) {
    if ((properties[name] ?? null) !== null) continue;
    const defaults = defaultsByClass.get(elementClass) ?? readDefaults(elementClass);
    defaultsByClass.set(elementClass, defaults);
    if (defaults.has(name)) properties[name] = defaults.get(name);
  }
}
