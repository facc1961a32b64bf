import { html } from 'lit';
import type { Section } from './section.js';

const ORIGINAL =
  '### Cache\n\nEntries expire after **30 days**.\n\n- [x] Measure the hit rate\n- [ ] Choose a size\n\n缓存在三十天后过期。\n';
const EDITED = ORIGINAL.replace('30', '7').replace('三十天后过期', '七天后失效');

const strings = {
  en: {
    title: 'Markdown',
    intro: 'Edit the text to see it rendered, and compared with an earlier version.',
    source: 'Source',
    rendered: 'Rendered',
    compared: 'Compared',
  },
  zh: {
    title: 'Markdown',
    intro: '编辑文本，即可看到渲染结果以及与早先版本的对比。',
    source: '源文本',
    rendered: '渲染结果',
    compared: '对比',
  },
};

export const markdown: Section = {
  order: 90,
  tags: ['markdown-view', 'markdown-diff'],
  events: [],
  strings,
  start(gallery) {
    let text = EDITED;
    const onInput = (event: Event): void => {
      text = (event.target as HTMLTextAreaElement).value;
      gallery.update();
    };
    return () => {
      const { source, rendered, compared } = strings[gallery.language];
      return html`
        <div class="columns">
          <label><span class="caption">${source}</span><textarea class="box" rows="9" spellcheck="false" .value=${EDITED} @input=${onInput}></textarea></label>
          <div><span class="caption">${rendered}</span><markdown-view class="box" .markdown=${text}></markdown-view></div>
          <div><span class="caption">${compared}</span><markdown-diff class="box" .previous=${ORIGINAL} .markdown=${text}></markdown-diff></div>
        </div>
      `;
    };
  },
};
