import { html, nothing, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import { subjectOfDraft } from '../../../host/contract/feedback/subjects.js';
import { wordedMarkdown, wordFeedback } from '../../../host/contract/feedback/wording.js';
import { DraftNotice, type DraftRow } from '../../feedback/draft-notice.js';
import type { Translations } from '../../foundation/language.js';
import { QueryController } from '../../foundation/query-controller.js';
import { ChangesOpenEvent, ReplyOpenEvent } from '../open-events.js';

const en = {
  changes: 'Your feedback on the changes was not sent.',
  reply: 'Your feedback on a reply was not sent.',
  open: 'Open',
};
const strings: Translations<typeof en> = {
  en,
  zh: { changes: '你对改动的意见尚未发送。', reply: '你对一条回复的意见尚未发送。', open: '打开' },
};

/**
 * Keeps a session's unsent feedback on changes and on replies within reach while their panels are closed.
 * Shows nothing otherwise.
 *
 * @tag feedback-draft-notice
 * @fires {ChangesOpenEvent} changes-open - The person wants to go on with their feedback on the changes.
 * @fires {ReplyOpenEvent} reply-open - The person wants to go on with their feedback on a reply.
 */
export class FeedbackDraftNotice extends DraftNotice {
  /** Leaves out "Open", for when there is no panel to open. */
  @property({ type: Boolean, attribute: 'copy-only' }) copyOnly = false;

  /** Read only to hear when the host has changed them, as it does to return a withdrawn message. */
  readonly #onHost = new QueryController(this, 'drafts', { topic: 'feedback' });
  #lastOnHost: object | undefined;

  protected override updated(changed: PropertyValues): void {
    super.updated(changed);
    const { value } = this.#onHost;
    if (value && this.#lastOnHost && value !== this.#lastOnHost) void this.drafts.book?.sync();
    this.#lastOnHost = value;
  }

  protected rowsOf(keys: string[]): DraftRow[] {
    const words = this.translateWith(strings);
    return keys.flatMap((key): DraftRow | [] => {
      const subject = subjectOfDraft(key);
      if (!subject) return [];
      const { kind, id } = subject;
      const open = (): boolean =>
        this.dispatchEvent(
          kind === 'reply' ? new ReplyOpenEvent(this.sessionId, id) : new ChangesOpenEvent(this.sessionId, 'session'),
        );
      return {
        key,
        words: words[kind],
        needsExcerpt: kind === 'reply',
        asMarkdown: (feedback) => wordedMarkdown(wordFeedback(feedback, kind)),
        action: this.copyOnly ? nothing : html`<button class="small" @click=${open}>${words.open}</button>`,
      };
    });
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'feedback-draft-notice': FeedbackDraftNotice;
  }
}
