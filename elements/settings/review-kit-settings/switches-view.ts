import { html, nothing, type TemplateResult } from 'lit';
import { FEATURES } from '../../../host/contract/features.js';
import type { FeatureId, OptionId, Settings, Status } from '../../../host/contract/status.js';
import { offWords } from '../../../host/contract/wording/off.js';
import type { Language } from '../../foundation/language.js';
import { SWITCH_LABELS } from '../switches.js';

export interface SwitchesView {
  status: Status;
  language: Language;
  change: (changes: Partial<Settings>) => unknown;
}

/** `name` is the feature's own switch, or one of its options. */
function renderSwitch(name: keyof Settings, feature: FeatureId, view: SwitchesView): TemplateResult {
  const { settings } = view.status;
  const label = SWITCH_LABELS[name][view.language];
  const isOption = name !== feature;
  const off = isOption ? undefined : view.status.off[feature];
  return html`
    <div class="row ${isOption ? 'option' : ''}">
      <div>
        <label for=${name}>${label.name}</label>
        <p id="${name}-description" class="muted">${label.description}</p>
        ${off && off.kind !== 'switched-off' ? html`<p class="notice">${offWords(off)[view.language]}</p>` : nothing}
      </div>
      <button
        id=${name}
        role="switch"
        aria-checked=${settings[name]}
        aria-describedby="${name}-description"
        ?disabled=${isOption && !settings[feature]}
        @click=${() => view.change({ [name]: !settings[name] })}
      ></button>
    </div>
  `;
}

/** Each feature's switch, its options, and the slot for more of them. */
export function switchesView(view: SwitchesView): TemplateResult[] {
  return Object.values(FEATURES).map(({ id, options }) => {
    const used = (Object.keys(options) as OptionId[]).filter((option) => !view.status.unusedOptions?.includes(option));
    const names = [id, ...used];
    const slot = view.status.off[id] ? nothing : html`<slot name=${id}></slot>`;
    return html`${names.map((name) => renderSwitch(name, id, view))}${slot}`;
  });
}
