import { LitElement, type CSSResultGroup, type PropertyValues } from 'lit';
import { restoreDefaults } from './defaults.js';
import { focusedElement, isTextField } from './focus.js';
import { guardKeys } from './key-guard.js';
import { LanguageController, type Language, type Translations } from './language.js';
import { controls, theme } from './theme.js';

/**
 * The base of every element: theme, shared controls, the current language, and typing that stays inside.
 *
 * @cssprop --review-kit-font - The typeface of text.
 * @cssprop --review-kit-font-code - The typeface of code.
 * @cssprop --review-kit-text-size - The size of documents, notes and messages.
 * @cssprop --review-kit-text - The colour of text.
 * @cssprop --review-kit-text-muted - The colour of secondary text.
 * @cssprop --review-kit-text-faint - The colour of quiet icons and rules.
 * @cssprop --review-kit-surface - The background of cards, dialogs and fields.
 * @cssprop --review-kit-border - The colour of borders.
 * @cssprop --review-kit-hover - The background of a control under the pointer.
 * @cssprop --review-kit-code - The background of code blocks.
 * @cssprop --review-kit-accent - The colour of links, focus rings and what is selected.
 * @cssprop --review-kit-danger - The colour of errors and removed text.
 * @cssprop --review-kit-warning - The colour of warnings.
 * @cssprop --review-kit-success - The colour of added text and of what went well.
 * @cssprop --review-kit-primary - The background of the main button.
 * @cssprop --review-kit-on-primary - The text of the main button.
 * @cssprop --review-kit-shadow - The shadow of cards and popovers.
 */
export abstract class KitElement extends LitElement {
  static override styles: CSSResultGroup = [theme, controls];

  readonly #language = new LanguageController(this);

  /**
   * A page asks this of `document.activeElement` before it runs a shortcut.
   * @internal
   */
  override get isContentEditable(): boolean {
    return super.isContentEditable || (this.shadowRoot !== null && isTextField(focusedElement(this.shadowRoot)));
  }

  protected override createRenderRoot(): HTMLElement | DocumentFragment {
    const root = super.createRenderRoot();
    guardKeys(root);
    return root;
  }

  /** The one step of an update that comes before each element's own. */
  protected override shouldUpdate(changed: PropertyValues): boolean {
    restoreDefaults(this, changed);
    return true;
  }

  protected get language(): Language {
    return this.#language.current;
  }

  protected translateWith<Strings>(table: Translations<Strings>): Strings {
    return table[this.language];
  }
}
