import { html, nothing, type Part, type TemplateResult } from 'lit';
import { Directive, directive, PartType } from 'lit/directive.js';
import { detailOf, reasonOf, type Failure } from './failure.js';
import { languageIn, type Language } from './language.js';

const DETAILS = { en: 'Details', zh: '详情' };

/** A sentence that says what did not happen, or a function that puts the reason into one. */
export type Lead = string | ((reason: string) => string);

/** Raw English detail, folded. */
export function renderDetail(detail: string | undefined, language: Language): TemplateResult | typeof nothing {
  if (!detail) return nothing;
  // prettier-ignore
  return html`<details class="raw"><summary>${DETAILS[language]}</summary><span lang="en">${detail}</span></details>`;
}

export function sentenceOf(failure: Failure, language: Language, lead: Lead = ''): string {
  const reason = reasonOf(failure, language);
  if (typeof lead === 'function') return lead(reason);
  return lead && language === 'en' ? `${lead} ${reason}` : lead + reason;
}

class Worded extends Directive {
  #language: Language = 'en';
  #isContent = false;

  override update(part: Part, values: Parameters<this['render']>): unknown {
    this.#language = languageIn(part.options?.host);
    this.#isContent = part.type === PartType.CHILD;
    return super.update(part, values);
  }

  render(failure: Failure, lead?: Lead): unknown {
    const sentence = sentenceOf(failure, this.#language, lead);
    return this.#isContent ? [sentence, renderDetail(detailOf(failure), this.#language)] : sentence;
  }
}

/** Shows a failure in the language of the element that renders it, with its detail folded. An attribute gets no detail. */
export const worded = directive(Worded);
