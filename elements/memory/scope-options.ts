import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import type { MemoryStrings } from './strings.js';

/** Where a memory is to apply: a project's directory, '' for everywhere, or undefined until the person has said. */
export type Scope = string | undefined;

export interface ScopeOption {
  scope: string;
  value: string;
  label: string;
}

/** The options of a `select`. While there is no scope it shows a prompt, and not whichever option comes first. */
export function scopeOptions(options: ScopeOption[], chosen: Scope, strings: MemoryStrings): TemplateResult {
  const prompt = html`<option value="unchosen" disabled .selected=${live(true)}>${strings.chooseScope}</option>`;
  const option = ({ scope, value, label }: ScopeOption): TemplateResult =>
    html`<option value=${value} .selected=${live(scope === chosen)}>${label}</option>`;
  return html`${chosen === undefined ? prompt : nothing}${options.map(option)}`;
}
