import { html, type TemplateResult } from 'lit';
import { AsyncDirective, directive } from 'lit/async-directive.js';
import { failureOf, type Failure } from '../foundation/failure.js';
import { worded } from '../foundation/worded.js';

interface Words {
  loading: string;
  tryAgain: string;
}

class MarkdownOnDemand extends AsyncDirective {
  #markdown = '';
  #words: Words = { loading: '', tryAgain: '' };
  #isLoading = false;
  #failure: Failure | undefined;

  render(markdown: string, words: Words): TemplateResult {
    this.#markdown = markdown;
    this.#words = words;
    if (!customElements.get('markdown-view') && this.#failure === undefined) void this.#load();
    return this.#view();
  }

  protected override reconnected(): void {
    this.#refresh();
  }

  /** If the renderer does not come, the words can still be read as they were written. */
  #view(): TemplateResult {
    if (customElements.get('markdown-view')) return html`<markdown-view .markdown=${this.#markdown}></markdown-view>`;
    if (this.#failure === undefined) return html`<p class="muted" role="status">${this.#words.loading}</p>`;
    return html`
      <p class="notice error" role="alert">
        ${worded(this.#failure)} <button class="small" @click=${() => this.#load()}>${this.#words.tryAgain}</button>
      </p>
      <p .style=${'white-space: pre-wrap'}>${this.#markdown}</p>
    `;
  }

  async #load(): Promise<void> {
    if (this.#isLoading) return;
    this.#isLoading = true;
    try {
      await import('./markdown-view/index.js');
    } catch (error) {
      this.#failure = failureOf(error);
    }
    this.#isLoading = false;
    this.#refresh();
  }

  #refresh(): void {
    if (this.isConnected) this.setValue(this.#view());
  }
}

/** Renders a `markdown-view`, and loads its code only then. For an element that is always in the page but seldom shows Markdown. */
export const markdownOnDemand = directive(MarkdownOnDemand);
