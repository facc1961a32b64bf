import type { RestoreReceipt, RestoreRequestEvent, RestoreSubmitEvent } from 'dsh-review-kit/elements';
import { html, type TemplateResult } from 'lit';
import { checkpointExhibits, CONTENTS, PREVIEW, RECEIPT, TARGET } from './checkpoints-states.js';
import type { Section } from './section.js';

const strings = {
  en: {
    title: 'Checkpoints',
    intro: 'Restore the files to before the turn, and then undo that. The files are samples: nothing on disk changes.',
    prompt: 'Double the rate limit, and allow short bursts.',
    answer: 'I raised the limit, added src/burst.ts and removed an old script.',
  },
  zh: {
    title: '检查点',
    intro: '把文件还原到这一轮之前，然后撤销。文件仅为示例，磁盘内容不会改变。',
    prompt: '把限流上限加倍，并允许短时突发。',
    answer: '已提高上限，新增 src/burst.ts，并删除了一个旧脚本。',
  },
};

export const checkpoints: Section = {
  order: 25,
  exhibits: checkpointExhibits,
  events: ['restore-request', 'restore-submit', 'restore-undo', 'restore-close'],
  strings,
  start(gallery) {
    let receipt: RestoreReceipt | undefined;
    let count = 0;
    const onRequest = ({ detail }: RestoreRequestEvent): void => document.querySelector('restore-dialog')?.show(detail);
    const onSubmit = ({ detail: { paths } }: RestoreSubmitEvent): void => {
      const kept = PREVIEW.items.map(({ path }) => path).filter((path) => !paths.includes(path));
      count++;
      receipt = { ...RECEIPT, id: `sample-${count}`, written: paths, removed: [], kept };
      gallery.update();
    };
    const onUndo = (): void => {
      receipt &&= { ...receipt, isUndone: true };
    };

    return (): TemplateResult => {
      const { prompt, answer } = strings[gallery.language];
      return html`
        <div class="box chat" @restore-request=${onRequest} @restore-submit=${onSubmit} @restore-undo=${onUndo}>
          <p class="mine">${prompt}</p>
          <p>${answer}</p>
          <div class="strip"><restore-button .target=${TARGET} with-label></restore-button></div>
          <restore-notice .receipt=${receipt}></restore-notice>
          <restore-dialog .preview=${PREVIEW} .contents=${CONTENTS}></restore-dialog>
        </div>
      `;
    };
  },
};
