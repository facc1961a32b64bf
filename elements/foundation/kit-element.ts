import { LitElement, type CSSResultGroup } from 'lit';
import { LanguageController, type Language, type Translations } from './language.js';
import { controls, theme } from './theme.js';

/** The base of every element: theme, shared controls and the current language. */
export abstract class KitElement extends LitElement {
  static override styles: CSSResultGroup = [theme, controls];

  readonly #language = new LanguageController(this);

  protected get language(): Language {
    return this.#language.current;
  }

  protected translateWith<Strings>(table: Translations<Strings>): Strings {
    return table[this.language];
  }
}
