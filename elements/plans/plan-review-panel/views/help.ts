import { html, type TemplateResult } from 'lit';
import { iconButton } from '../../../foundation/icons.js';
import type { Review } from '../review.js';
import { SHORTCUT_HELP } from '../shortcuts.js';
import type { PanelStrings } from '../strings.js';

export function renderHelp(review: Review, fillsPage: boolean, strings: PanelStrings): TemplateResult {
  const rows = SHORTCUT_HELP.filter(([, meaning]) => !fillsPage || meaning !== 'expand');
  return html`
    <div class="help" role="dialog" aria-label=${strings.help} tabindex="0">
      <div class="help-title">
        ${strings.help}${iconButton('close', strings.hideHelp, () => void review.toggleHelp())}
      </div>
      <dl>
        ${rows.map(
          ([keys, meaning]) =>
            html`<dt>${keys.map((key) => html`<kbd>${key}</kbd>`)}</dt>
              <dd>${strings.keys[meaning]}</dd>`,
        )}
      </dl>
    </div>
  `;
}
