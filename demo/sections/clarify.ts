import type { ClarifyChangeEvent, RequirementsChangeEvent, RequirementsCorrectEvent } from 'dsh-review-kit/elements';
import { html, nothing } from 'lit';
import { clarifyExhibits, sampleItems, sampleQuestion, sampleRecord } from './clarify-states.js';
import { translator } from './exhibit.js';
import { withChange, type SampleLists } from './requirement-changes.js';
import type { Section } from './section.js';

const strings = {
  en: {
    title: 'Clarify and record',
    intro: 'The question and the record are samples. On the Demo page, the switch holds an agent back.',
    askAgain: 'Ask again',
    draft: 'Your message',
  },
  zh: {
    title: '澄清与需求',
    intro: '问题和需求记录仅为示例。在演示会话中，这个开关会真正让智能体等待。',
    askAgain: '再问一次',
    draft: '你的消息',
  },
};

export const clarify: Section = {
  order: 30,
  exhibits: clarifyExhibits,
  events: ['clarify-change', 'clarify-defaults', 'requirements-change', 'requirements-correct'],
  strings,
  start(gallery) {
    let isOn = false;
    let isWaiting = true;
    let changed: SampleLists | undefined;
    const setWaiting = (value: boolean): void => {
      isWaiting = value;
      gallery.update();
    };
    const onSwitch = ({ detail }: ClarifyChangeEvent): void => {
      isOn = detail.enabled;
      gallery.update();
    };
    const onCorrect = ({ detail }: RequirementsCorrectEvent): void => {
      const field = document.querySelector<HTMLTextAreaElement>('#clarify-draft');
      if (!field) return;
      field.value = [field.value, detail.text].filter(Boolean).join('\n\n');
      field.focus();
    };
    return () => {
      const text = strings[gallery.language];
      const t = translator(gallery.language);
      const lists = changed ?? { items: sampleItems(t), removed: [] };
      const onChange = ({ detail }: RequirementsChangeEvent): void => {
        changed = withChange(lists, detail);
        gallery.update();
      };
      return html`
        <div class="box chat">
          <div class="strip">
            <requirements-card
              .record=${sampleRecord(t, 2)}
              .previous=${sampleRecord(t, 1)}
              .items=${lists.items}
              .removed=${lists.removed}
              @requirements-change=${onChange}
              @requirements-correct=${onCorrect}
            ></requirements-card>
            <clarify-waiting
              .questions=${isWaiting ? [sampleQuestion(t)] : []}
              @clarify-defaults=${() => setWaiting(false)}
            ></clarify-waiting>
            ${isWaiting ? nothing : html`<button @click=${() => setWaiting(true)}>${text.askAgain}</button>`}
          </div>
          <p>${sampleQuestion(t)}</p>
          <textarea
            id="clarify-draft"
            class="box"
            rows="2"
            aria-label=${text.draft}
            placeholder=${text.draft}
          ></textarea>
          <div class="strip"><clarify-toggle .enabled=${isOn} @clarify-change=${onSwitch}></clarify-toggle></div>
        </div>
      `;
    };
  },
};
