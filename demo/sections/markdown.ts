import { html } from 'lit';
import { translator } from './exhibit.js';
import { markdownExhibits, sampleText } from './markdown-states.js';
import type { Section } from './section.js';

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
  exhibits: markdownExhibits,
  events: [],
  strings,
  start(gallery) {
    let typed: string | undefined;
    const onInput = (event: Event): void => {
      typed = (event.target as HTMLTextAreaElement).value;
      gallery.update();
    };
    return () => {
      const { source, rendered, compared } = strings[gallery.language];
      const t = translator(gallery.language);
      const text = typed ?? sampleText(t, 'week');
      return html`
        <div class="columns">
          <label
            ><span class="caption">${source}</span
            ><textarea class="box source" rows="7" spellcheck="false" .value=${text} @input=${onInput}></textarea>
          </label>
          <div>
            <span class="caption">${rendered}</span><markdown-view class="box" .markdown=${text}></markdown-view>
          </div>
          <div>
            <span class="caption">${compared}</span
            ><markdown-diff class="box" .previous=${sampleText(t, 'month')} .markdown=${text}></markdown-diff>
          </div>
        </div>
      `;
    };
  },
};
