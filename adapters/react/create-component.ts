import {
  createElement,
  forwardRef,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
  type ForwardRefExoticComponent,
  type HTMLAttributes,
  type RefAttributes,
} from 'react';

type EventNames = Record<`on${string}`, keyof HTMLElementEventMap>;

export type ElementProps<Element, Events extends EventNames> = Partial<Omit<Element, keyof HTMLElement>> &
  HTMLAttributes<Element> & {
    [Name in keyof Events]?: (event: HTMLElementEventMap[Events[Name] & keyof HTMLElementEventMap]) => void;
  };

export type ElementComponent<Element, Events extends EventNames> = ForwardRefExoticComponent<
  ElementProps<Element, Events> & RefAttributes<Element>
>;

type Bag = Record<string, unknown>;

function isOwnProperty(tag: string, name: string): boolean {
  const element = (globalThis.customElements as CustomElementRegistry | undefined)?.get(tag);
  // On a server, Lit supplies a registry but no global HTMLElement.
  const isInherited = typeof HTMLElement !== 'undefined' && name in HTMLElement.prototype;
  return element !== undefined && name in element.prototype && !isInherited;
}

/**
 * Wraps a registered element as a React component. React 18 can only write attributes, so the element's own
 * properties and its events go through a ref. A prop that goes away puts the property's default back.
 */
export function createComponent<Tag extends keyof HTMLElementTagNameMap, Events extends EventNames>(
  tag: Tag,
  events: Events,
): ElementComponent<HTMLElementTagNameMap[Tag], Events> {
  const Component = forwardRef<HTMLElement | null, Bag>((props, forwarded) => {
    const ref = useRef<HTMLElement & Bag>(null);
    const latest = useRef(props);
    const applied = useRef(new Map<string, { value: unknown; initial: unknown }>());
    useImperativeHandle<HTMLElement | null, HTMLElement | null>(forwarded, () => ref.current, []);

    const attributes: Bag = { ref };
    const properties: Bag = {};
    for (const [name, value] of Object.entries(props)) {
      if (name in events || value === undefined) continue;
      // React 18 would write `hidden="false"`, which hides.
      if (name === 'hidden' && value === false) continue;
      if (isOwnProperty(tag, name)) properties[name] = value;
      else attributes[name === 'className' ? 'class' : name] = value;
    }

    useLayoutEffect(() => {
      latest.current = props;
      const element = ref.current as Bag;
      for (const [name, { initial }] of applied.current) {
        if (name in properties) continue;
        element[name] = initial;
        applied.current.delete(name);
      }
      for (const [name, value] of Object.entries(properties)) {
        const known = applied.current.get(name);
        // An unchanged prop must not undo what the person did to the element since.
        if (known && Object.is(known.value, value)) continue;
        applied.current.set(name, { value, initial: known ? known.initial : element[name] });
        element[name] = value;
      }
    });

    useLayoutEffect(() => {
      const listening = new AbortController();
      for (const [name, type] of Object.entries(events)) {
        const listener = (event: Event): void =>
          (latest.current[name] as ((event: Event) => void) | undefined)?.(event);
        ref.current?.addEventListener(type, listener, { signal: listening.signal });
      }
      return () => listening.abort();
    }, []);

    return createElement(tag, attributes);
  });
  Component.displayName = tag;
  return Component as unknown as ElementComponent<HTMLElementTagNameMap[Tag], Events>;
}
