import { routes, type InterfaceLanguage } from './contract/language-routes.js';
import { serve, type Route } from './http/route.js';

/** The language of the page in which the person last went to write. A runtime runs a command without one. */
export class CommandLanguage {
  readonly routes: Route[] = serve(routes, {
    'commands/language': ({ language }) => {
      this.#named = language;
      for (const listener of this.#listeners) listener(language);
      return {};
    },
  });

  readonly #listeners = new Set<(language: InterfaceLanguage) => void>();
  #named: InterfaceLanguage | undefined;

  /** Undefined until a page has named one. */
  get named(): InterfaceLanguage | undefined {
    return this.#named;
  }

  /** Tells the listener the language now, if one was named, and whenever one is. Returns a function that stops it. */
  follow(listener: (language: InterfaceLanguage) => void): () => void {
    this.#listeners.add(listener);
    if (this.#named) listener(this.#named);
    return () => this.#listeners.delete(listener);
  }
}
