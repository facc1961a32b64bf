import { createComponent as createLitComponent, type EventName, type ReactWebComponent } from '@lit/react';
import * as React from 'react';

type Props = Record<string, unknown>;

interface ElementClass<Element> {
  new (): Element;
  /** Lit's table of reactive properties. */
  elementProperties: Map<PropertyKey, unknown>;
}

/** Whether an element puts the default back by itself. Assigning that default would count as setting the property. */
function takesUndefined(elementClass: ElementClass<unknown>, name: string): boolean {
  const element = new elementClass() as Props;
  const initial = element[name];
  element[name] = undefined;
  return initial === undefined || element[name] !== undefined;
}

/**
 * Decides what `@lit/react` assigns to one element. Left alone, it assigns every prop on every render, which undoes
 * what the person did since, and assigns `undefined` for a prop that goes away.
 */
class Assignments {
  element: Props | null = null;
  #defaults: Props | undefined;
  /** Each property that is given, or whose default was put back here, with its prop in the last render. */
  readonly #given = new Map<string, unknown>();

  constructor(
    private readonly properties: string[],
    private readonly takesUndefined: (name: string) => boolean,
  ) {}

  /** React calls a ref before anything is assigned. */
  readonly ref = (element: Props | null): void => {
    this.element = element;
    if (element) this.#defaults ??= Object.fromEntries(this.properties.map((name) => [name, element[name]]));
  };

  /** A changed prop wins, one that went away brings the default back, and an unchanged one leaves the element alone. */
  resolve(props: Props): Props {
    const resolved = Object.fromEntries(Object.entries(props).filter(([, value]) => value !== undefined));
    for (const [name, previous] of this.#given) {
      if (this.element && Object.is(props[name], previous)) resolved[name] = this.element[name];
      else if (props[name] === undefined && !this.takesUndefined(name)) resolved[name] = this.#defaults?.[name];
    }
    return resolved;
  }

  commit(props: Props): void {
    for (const name of this.properties) {
      const wentAway = props[name] === undefined && this.#given.get(name) !== undefined;
      if (wentAway && this.takesUndefined(name)) this.#given.delete(name);
      else if (props[name] !== undefined || this.#given.has(name)) this.#given.set(name, props[name]);
    }
  }
}

/** Wraps an element as a React component. `events` names the event of each handler prop. */
export function createComponent<Element extends HTMLElement, Events extends Record<string, EventName>>(
  tagName: keyof HTMLElementTagNameMap,
  elementClass: ElementClass<Element>,
  events: Events,
): ReactWebComponent<Element, Events> {
  const Bridge: unknown = createLitComponent({ react: React, tagName, elementClass, events });
  const properties = [...elementClass.elementProperties.keys()] as string[];

  const Component = React.forwardRef<unknown, Props>((props, ref) => {
    const [assignments] = React.useState(
      () => new Assignments(properties, (name) => takesUndefined(elementClass, name)),
    );
    React.useInsertionEffect(() => assignments.commit(props));
    React.useImperativeHandle(ref, () => assignments.element, [assignments]);

    const resolved = assignments.resolve(props);
    // On a server, React 18 would write `hidden="false"`, which hides.
    if (resolved.hidden === false) delete resolved.hidden;
    for (const name of Object.keys(events)) {
      const handler = props[name] as ((event: Event) => void) | null | undefined;
      // `@lit/react` keeps listening after an unmount, and an element may still finish its work then.
      resolved[name] = (event: Event) => assignments.element && handler?.(event);
    }
    return React.createElement(Bridge as React.ComponentType<Props>, { ...resolved, ref: assignments.ref });
  });
  Component.displayName = tagName;
  return Component as unknown as ReactWebComponent<Element, Events>;
}
