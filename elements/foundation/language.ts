import type { ReactiveController, ReactiveElement } from 'lit';
import { localeContext } from './contexts.js';
import { Provided } from './provided.js';

export type Language = 'en' | 'zh';
export type Translations<Strings> = Record<Language, Strings>;

export function languageOf(tag: string): Language {
  return /^zh(?:-|$)/i.test(tag) ? 'zh' : 'en';
}

function nearestLang(element: Element): string {
  const root = element.getRootNode();
  return element.closest('[lang]')?.getAttribute('lang') ?? (root instanceof ShadowRoot ? nearestLang(root.host) : '');
}

const connected = new Set<ReactiveElement>();
const controllers = new WeakMap<object, LanguageController>();
let observer: MutationObserver | undefined;

/** Follows the provided locale, or else the nearest `lang` attribute. All elements share one observer. */
export class LanguageController implements ReactiveController {
  readonly #host: ReactiveElement;
  readonly #provided: Provided<typeof localeContext>;

  constructor(host: ReactiveElement) {
    this.#host = host;
    this.#provided = new Provided(host, localeContext);
    host.addController(this);
    controllers.set(host, this);
  }

  get current(): Language {
    return languageOf(this.#provided.value ?? nearestLang(this.#host));
  }

  hostConnected(): void {
    observer ??= new MutationObserver(() => {
      for (const element of connected) element.requestUpdate();
    });
    if (connected.size === 0) observer.observe(document.documentElement, { attributeFilter: ['lang'], subtree: true });
    connected.add(this.#host);
  }

  hostDisconnected(): void {
    connected.delete(this.#host);
    if (connected.size === 0) observer?.disconnect();
  }
}

/** The language that an element is shown in. */
export function languageIn(element: object | undefined): Language {
  return (element && controllers.get(element)?.current) ?? languageOf(document.documentElement.lang);
}
