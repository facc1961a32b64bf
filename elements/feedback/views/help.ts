import { html, nothing, type TemplateResult } from 'lit';
import { icon, iconButton } from '../../foundation/icons.js';
import type { FeedbackController } from '../feedback-controller.js';
import type { Shortcut } from '../keyboard.js';
import type { FeedbackStrings } from '../strings.js';

export function renderHelpButton(feedback: FeedbackController, { help }: FeedbackStrings): TemplateResult {
  return html`
    <button
      class="icon keys"
      aria-label=${help}
      title=${help}
      aria-expanded=${feedback.showsHelp}
      @click=${() => feedback.toggleHelp()}
    >
      ${icon('keyboard')}
    </button>
  `;
}

/** The list of keys, while it is open. */
export function renderHelp<Meaning extends string>(
  feedback: FeedbackController,
  keyboard: { shortcuts: readonly Shortcut<Meaning>[] },
  strings: FeedbackStrings & { keys: Record<NoInfer<Meaning>, string> },
): TemplateResult | typeof nothing {
  if (!feedback.showsHelp) return nothing;
  const row = ({ meaning, actions = {}, labels = Object.keys(actions) }: Shortcut<Meaning>): TemplateResult => html`
    <dt>${labels.map((label) => html`<kbd>${label}</kbd>`)}</dt>
    <dd>${strings.keys[meaning]}</dd>
  `;
  return html`
    <div class="help" role="dialog" aria-label=${strings.help} tabindex="0">
      <div class="help-title">
        ${strings.help}${iconButton('close', strings.hideHelp, () => void feedback.toggleHelp())}
      </div>
      <dl>${keyboard.shortcuts.map(row)}</dl>
    </div>
  `;
}
