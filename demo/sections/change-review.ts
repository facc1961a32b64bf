import type { ChangesRevertEvent, FeedbackComment, FeedbackSendEvent, GivenFile } from 'dsh-review-kit/elements';
import { html, nothing } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { changeReviewExhibits, sampleCriteria, sampleFiles } from './change-review-states.js';
import { translator } from './exhibit.js';
import type { Section } from './section.js';

const strings = {
  en: {
    title: 'Review changes',
    intro:
      'Sample changes. Comment on a line, suggest a replacement or ask to delete one, then send your feedback. No model runs here: the stand-in carries out suggestions and deletions, and ignores the rest.',
    play: "Play the agent's turn",
    startOver: 'Reset the sample',
    answer: 'I carried out your suggestions and deletions, and left everything else as it was.',
  },
  zh: {
    title: '审阅改动',
    intro:
      '这是一组示例改动。为某一行添加批注、建议替换或要求删除，然后发送意见。这里没有模型：替身只会执行替换和删除，其余一概不理。',
    play: '让智能体处理',
    startOver: '重置示例',
    answer: '我已执行你的替换和删除建议，其余保持原样。',
  },
};

/** Plays the agent. It works from the bottom up, so that the line numbers hold. */
function carryOut(file: GivenFile, comments: readonly FeedbackComment[]): GivenFile {
  const lines = file.after?.split('\n');
  const own = comments.filter(({ anchor, orphaned }) => anchor.document?.path === file.path && !orphaned);
  for (const { kind, text, anchor } of own.sort((a, b) => b.anchor.start - a.anchor.start)) {
    const [first, last] = anchor.lines;
    if (kind === 'replace') lines?.splice(first - 1, last - first + 1, text);
    if (kind === 'delete') lines?.splice(first - 1, last - first + 1);
  }
  return { ...file, after: lines?.join('\n') };
}

export const changeReview: Section = {
  order: 15,
  exhibits: changeReviewExhibits,
  events: ['feedback-send', 'changes-revert', 'criterion-tick', 'changes-close'],
  strings,
  start(gallery) {
    let files = sampleFiles();
    let unanswered: FeedbackComment[] | undefined;
    let answer: string | undefined;
    let run = 0;
    const onFeedback = (event: FeedbackSendEvent): void => {
      event.waitUntil(Promise.resolve());
      unanswered = [...(unanswered ?? []), ...event.detail.comments];
      answer = undefined;
      gallery.update();
    };
    const onRevert = ({ detail }: ChangesRevertEvent): void => {
      files = files.map((file) => (file.path === detail.path ? { ...file, after: detail.text } : file));
    };
    const play = (): void => {
      files = files.map((file) => carryOut(file, unanswered ?? []));
      answer = strings[gallery.language].answer;
      unanswered = undefined;
      gallery.update();
    };
    const startOver = (): void => {
      files = sampleFiles();
      unanswered = undefined;
      answer = undefined;
      run++;
      gallery.update();
    };
    return () => {
      const text = strings[gallery.language];
      const panel = html`
        <change-review-panel
          session-id="gallery-changes"
          .files=${files}
          .criteria=${sampleCriteria(translator(gallery.language))}
          .answer=${answer}
          @feedback-send=${onFeedback}
          @changes-revert=${onRevert}
        ></change-review-panel>
      `;
      return html`
        <div class="actions">
          ${unanswered ? html`<button class="primary" @click=${play}>${text.play}</button>` : nothing}
          <button @click=${startOver}>${text.startOver}</button>
        </div>
        ${keyed(run, panel)}
      `;
    };
  },
};
