import { html, nothing, type TemplateResult } from 'lit';
import { renderApi } from './api-tables.js';
import { chatExhibits } from './sections/chat-states.js';
import { EventLog } from './event-log.js';
import { translator, type Exhibit, type Exhibits, type Language, type State, type Tag } from './sections/exhibit.js';
import type { Gallery, Section } from './sections/section.js';
import { Specimen } from './specimen.js';

const strings = {
  en: {
    element: 'Element',
    states: 'States',
    sample: 'Sample content',
    pressed: 'Sample content, after a press of its button',
    blank: 'It shows nothing in this state.',
    reset: 'Reset',
    markup: 'Markup',
    copy: 'Copy',
    copied: 'Copied',
    copyFailed: 'Selected: copy it with your keys',
  },
  zh: {
    element: '组件',
    states: '状态',
    sample: '示例内容',
    pressed: '示例内容，已按下其中的按钮',
    blank: '此状态下不显示任何内容。',
    reset: '重置',
    markup: '代码',
    copy: '复制',
    copied: '已复制',
    copyFailed: '已选中，请按快捷键复制',
  },
};

interface Shown {
  key: string;
  specimen: Specimen;
  isSettled: boolean;
}

interface Group extends Pick<Section, 'exhibits' | 'events'> {
  strings: Record<Language, { title: string }>;
}

/** The tour has no section for these, since the session shows them at work. */
const chatPage: Group = {
  exhibits: chatExhibits,
  events: ['question-answer', 'question-dismiss', 'page-open', 'session-change'],
  strings: { en: { title: 'A chat page' }, zh: { title: '聊天页面' } },
};

export const CATALOGUE_HASH = '#/';

export function addressOf(tag: Tag): string {
  return CATALOGUE_HASH + tag;
}

/** Each state's part of the address, which is its English name. */
function slugsOf(exhibit: Exhibit): string[] {
  return exhibit.states(translator('en')).map(({ name }) => name.toLowerCase().replaceAll(' ', '-'));
}

/** Shows the element and the state that the address names, as `#/<tag>/<state>`. */
export class Catalogue {
  readonly #groups: Group[];
  readonly #log: EventLog;
  #shown: Shown | undefined;
  #copyState: 'copy' | 'copied' | 'copyFailed' = 'copy';

  constructor(
    private readonly gallery: Gallery,
    sections: Section[],
  ) {
    this.#groups = [...sections, chatPage];
    this.#log = new EventLog(
      gallery,
      'stage',
      this.#groups.flatMap(({ events }) => events),
    );
    addEventListener('hashchange', () => (this.#shown = undefined));
  }

  render(): TemplateResult {
    const { language } = this.gallery;
    const text = strings[language];
    const [tag, slug = ''] = location.hash.slice(CATALOGUE_HASH.length).split('/');
    const exhibits = this.#groups.flatMap((section) => section.exhibits) as Exhibits;
    const exhibit = exhibits.find((one) => one.tag === tag) ?? exhibits[0];
    const slugs = slugsOf(exhibit);
    const states = exhibit.states(translator(language));
    const state = states[Math.max(0, slugs.indexOf(slug))] as State;
    const { specimen, isSettled } = this.#show(exhibit.tag, state);
    const link = (one: State, index: number): TemplateResult =>
      html`<a href="${addressOf(exhibit.tag)}/${slugs[index]}" aria-current=${one === state}>${one.name}</a>`;
    return html`
      <div class="catalogue">
        ${this.#renderIndex(exhibit)}
        <main>
          <div class="about">
            <h2><code>&lt;${exhibit.tag}&gt;</code></h2>
            <p>${exhibit.about[language]}</p>
          </div>
          <nav class="states" aria-label=${text.states}>${states.map(link)}</nav>
          <div class="frame">
            <div class="bar">
              <h3 class="caption">${state.press ? text.pressed : text.sample}</h3>
              <button @click=${() => this.#reset()}>${text.reset}</button>
            </div>
            <div id="stage" class=${state.isTall ? 'tall' : ''} aria-busy=${!isSettled}>
              ${specimen.node} ${state.isBlank ? html`<p class="blank">${text.blank}</p>` : nothing}
            </div>
          </div>
          <div class="frame">
            <div class="bar">
              <h3 id="markup-title" class="caption">${text.markup}</h3>
              <button aria-live="polite" @click=${() => this.#copy(specimen.markup)}>${text[this.#copyState]}</button>
            </div>
            <pre id="markup" tabindex="0" role="group" aria-labelledby="markup-title">${specimen.markup}</pre>
          </div>
          ${this.#log.render()} ${renderApi(exhibit.tag, language)}
        </main>
      </div>
    `;
  }

  /** Links where there is room for a column, and a menu where there is not. */
  #renderIndex(current: Exhibit): TemplateResult {
    const { language } = this.gallery;
    const label = strings[language].element;
    const link = ({ tag }: Exhibit): TemplateResult =>
      html`<a href=${addressOf(tag)} aria-current=${tag === current.tag}>${tag}</a>`;
    const option = ({ tag }: Exhibit): TemplateResult =>
      html`<option value=${addressOf(tag)} .selected=${tag === current.tag}>${tag}</option>`;
    return html`
      <nav class="index" aria-label=${label}>
        ${this.#groups.map(({ strings: words, exhibits }) => html`<div><span class="caption">${words[language].title}</span>${exhibits.map(link)}</div>`)}
        <select
          aria-label=${label}
          @change=${({ target }: Event) => (location.hash = (target as HTMLSelectElement).value)}
        >
          ${this.#groups.map(({ strings: words, exhibits }) => html`<optgroup label=${words[language].title}>${exhibits.map(option)}</optgroup>`)}
        </select>
      </nav>
    `;
  }

  /** The specimen lasts until the address or the language changes, so that an update does not undo what was done to it. */
  #show(tag: Tag, state: State): Shown {
    const key = `${location.hash} ${this.gallery.language}`;
    if (this.#shown?.key === key) return this.#shown;
    const shown: Shown = { key, specimen: new Specimen(tag, state), isSettled: false };
    this.#shown = shown;
    this.#copyState = 'copy';
    this.#log.clear();
    void shown.specimen.settle().then(() => {
      shown.isSettled = true;
      this.gallery.update();
    });
    return shown;
  }

  #reset(): void {
    this.#shown = undefined;
    this.gallery.update();
  }

  async #copy(markup: string): Promise<void> {
    try {
      await navigator.clipboard.writeText(markup);
      this.#copyState = 'copied';
    } catch {
      // Plain http has no Clipboard API.
      getSelection()?.selectAllChildren(document.getElementById('markup') as Node);
      this.#copyState = 'copyFailed';
    }
    this.gallery.update();
  }
}
