import { html, type TemplateResult } from 'lit';
import { codeDiffExhibits, SAMPLE_PATH, sampleCode } from './code-diff-states.js';
import { translator } from './exhibit.js';
import type { Section } from './section.js';

const strings = {
  en: {
    title: 'Code diff',
    intro: 'One file’s change. Press a line’s number or drag over several, and unfold the lines between the hunks.',
    isSplit: 'Two columns',
  },
  zh: {
    title: '代码对比',
    intro: '一个文件的改动。可点击行号或拖选多行，也可展开各处改动之间的内容。',
    isSplit: '双栏显示',
  },
};

export const codeDiff: Section = {
  order: 85,
  exhibits: codeDiffExhibits,
  events: ['line-pick', 'line-comment', 'hunk-revert'],
  strings,
  start(gallery) {
    let isSplit = false;
    const onChange = ({ target }: Event): void => {
      isSplit = (target as HTMLInputElement).checked;
      gallery.update();
    };
    return (): TemplateResult => {
      const t = translator(gallery.language);
      return html`
        <label><input type="checkbox" @change=${onChange} /> ${strings[gallery.language].isSplit}</label>
        <code-diff
          commentable
          revertable
          path=${SAMPLE_PATH}
          view=${isSplit ? 'split' : 'unified'}
          .original=${sampleCode(t, false)}
          .modified=${sampleCode(t, true)}
        ></code-diff>
      `;
    };
  },
};
