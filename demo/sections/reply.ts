import type { Feedback, FeedbackSendEvent } from 'dsh-review-kit/elements';
import { html, type TemplateResult } from 'lit';
import { translator } from './exhibit.js';
import { replyExhibits, sampleReply } from './reply-states.js';
import type { Section } from './section.js';

const strings = {
  en: {
    title: 'Comments on a reply',
    intro: 'Press the button under the reply, comment on a passage, and send. No model runs here.',
  },
  zh: {
    title: '批注回复',
    intro: '点击回复下方的按钮，批注其中一段，然后发送。此处不运行模型。',
  },
};

export const reply: Section = {
  order: 16,
  exhibits: replyExhibits,
  events: ['reply-open', 'reply-close', 'feedback-send', 'changes-open'],
  strings,
  start(gallery) {
    let isOpen = false;
    let sent: Feedback | undefined;
    async function show(next: boolean): Promise<void> {
      isOpen = next;
      gallery.update();
      const button = document.querySelector('reply-comment-button');
      await button?.updateComplete;
      button?.shadowRoot?.querySelector('button')?.focus();
    }
    function onSend(event: FeedbackSendEvent): void {
      sent = event.detail;
      event.waitUntil(show(false));
    }

    return (): TemplateResult => {
      const markdown = sampleReply(translator(gallery.language));
      if (isOpen) {
        return html`<reply-review-panel
          takes-focus
          .markdown=${markdown}
          @feedback-send=${onSend}
          @reply-close=${() => show(false)}
        ></reply-review-panel>`;
      }
      return html`
        <div class="box chat">
          <markdown-view .markdown=${markdown}></markdown-view>
          <div class="strip"><reply-comment-button @reply-open=${() => show(true)}></reply-comment-button></div>
          <div class="strip end"><sent-feedback kind="reply" .feedback=${sent}></sent-feedback></div>
        </div>
      `;
    };
  },
};
