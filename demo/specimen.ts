import { HostClient } from 'dsh-review-kit/elements';
import type { ReactiveElement } from 'lit';
import type { State, Tag } from './sections/exhibit.js';

const PROVIDER = 'review-kit-provider';
const FAILURE = { code: 'STORAGE_FAILED', message: 'This is a sample failure.' };
const LONGEST_ATTRIBUTE = 40;
const LINE_LENGTH = 90;

/** Something done to the markup by script: as it is done here, and as it is shown. The tests run both and compare. */
interface Step {
  run(element: HTMLElement, provider: HTMLElementTagNameMap[typeof PROVIDER] | null): void;
  source: string;
}

const indent = (text: string): string => text.replace(/^(?=.)/gm, '  ');
const never = (): Promise<never> => new Promise(() => undefined);

/** A value as JavaScript, on one line where it fits. */
function literal(value: unknown): string {
  // "</script>" in a string would end the script.
  if (typeof value !== 'object' || value === null) return JSON.stringify(value).replaceAll('</', '<\\/');
  const keyOf = (key: string): string => (/^\w+$/.test(key) ? key : literal(key));
  const items = Array.isArray(value)
    ? value.map(literal)
    : Object.entries(value).flatMap(([key, item]) => (item === undefined ? [] : `${keyOf(key)}: ${literal(item)}`));
  const [open, close, pad] = Array.isArray(value) ? ['[', ']', ''] : ['{', '}', items.length > 0 ? ' ' : ''];
  const line = `${open}${pad}${items.join(', ')}${pad}${close}`;
  return line.length <= LINE_LENGTH ? line : `${open}\n${indent(items.join(',\n'))},\n${close}`;
}

function propertyStep(name: string, value: unknown): Step {
  return {
    run: (element) => Object.assign(element, { [name]: value }),
    source: `element.${name} = ${literal(value)};`,
  };
}

/** It has an address of its own, or it would share the real host's change notices. */
function hostStep(host: NonNullable<State['host']>): Step {
  const step = (fetch: (url: string) => Promise<Response>, source: string): Step => ({
    run: (_, provider) => Object.assign(provider ?? {}, { client: new HostClient({ baseUrl: 'sample', fetch }) }),
    source: `\n// A stand-in for the host.\n${source}\ndocument.querySelector("${PROVIDER}").client = new HostClient({ baseUrl: "sample", fetch });`,
  });
  if (host === 'silent') return step(never, 'const fetch = () => new Promise(() => {});');
  return step(
    (url) => {
      const reply = host[url.split(/review-kit\/|\?/)[1] ?? ''];
      return Promise.resolve(Response.json(reply ? { ok: true, ...reply } : { ok: false, error: FAILURE }));
    },
    `const replies = ${literal(host)};
const error = ${literal(FAILURE)};
async function fetch(url) {
  const reply = replies[url.split(/review-kit\\/|\\?/)[1]];
  return Response.json(reply ? { ok: true, ...reply } : { ok: false, error });
}`,
  );
}

function listenerStep([type, work]: NonNullable<State['listener']>): Step {
  const start = work === 'pending' ? never : () => Promise.reject(new Error(FAILURE.message));
  const source =
    work === 'pending' ? 'new Promise(() => {})' : `Promise.reject(new Error(${literal(FAILURE.message)}))`;
  return {
    run: (element) =>
      element.addEventListener(type, (event) =>
        (event as Event & { waitUntil(work: unknown): void }).waitUntil(start()),
      ),
    source: `element.addEventListener("${type}", (event) =>\n  event.waitUntil(${source}),\n);`,
  };
}

/** A short value as an attribute, if its property has one. */
function attributeOf(tag: Tag, name: string, value: unknown): string | undefined {
  const { attribute = true } = (customElements.get(tag) as unknown as typeof ReactiveElement).getPropertyOptions(name);
  if (attribute === false) return undefined;
  const key = attribute === true ? name : attribute;
  const text = String(value);
  if (value === true) return ` ${key}`;
  return value !== false && text.length <= LONGEST_ATTRIBUTE && /^[\w.-]+$/.test(text)
    ? ` ${key}="${text}"`
    : undefined;
}

/** An element in one state, with the markup that gives the same on any page. */
export class Specimen {
  readonly markup: string;
  /** The element, or the provider around it. */
  readonly node: Element;

  readonly #element: ReactiveElement & { renderComplete?: Promise<void> };
  readonly #press: string | undefined;

  constructor(tag: Tag, { properties = {}, content, host, listener, press }: State) {
    const steps: Step[] = [];
    let attributes = '';
    for (const [name, value] of Object.entries(properties)) {
      const attribute = attributeOf(tag, name, value);
      if (attribute) attributes += attribute;
      else steps.push(propertyStep(name, value));
    }
    if (listener) steps.push(listenerStep(listener));
    const lookUp = steps.length > 0 ? [`const element = document.querySelector("${tag}");`] : [];
    if (host) steps.push(hostStep(host));

    const own = `<${tag}${attributes}>${content ? `\n${indent(content)}\n` : ''}</${tag}>`;
    const tags = host && tag !== PROVIDER ? `<${PROVIDER}>\n${indent(own)}\n</${PROVIDER}>` : own;
    const imports = `import ${host ? '{ HostClient } from ' : ''}"./elements.js";`;
    const script = [imports, ...lookUp, ...steps.map(({ source }) => source)].join('\n');
    this.markup = `${tags}\n\n<script type="module">\n${indent(script)}\n</script>`;

    const holder = Object.assign(document.createElement('div'), { innerHTML: tags });
    this.#element = holder.querySelector(tag) as ReactiveElement;
    for (const step of steps) step.run(this.#element, holder.querySelector(PROVIDER));
    this.node = holder.firstElementChild as Element;
    this.#press = press;
  }

  /** Call once `node` is in the page. Presses the state's button, if it has one. */
  async settle(): Promise<void> {
    // An element that is kept loading never completes, and has no button to press.
    await ((this.#press && this.#element.renderComplete) || this.#element.updateComplete);
    await new Promise(requestAnimationFrame);
    if (this.#press && this.node.isConnected) this.#element.renderRoot.querySelector<HTMLElement>(this.#press)?.click();
  }
}
