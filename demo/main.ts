import { HostClient } from 'dsh-review-kit/elements';
import { html, nothing, render, type TemplateResult } from 'lit';
import * as exported from './sections/index.js';
import type { Gallery, Language, Section } from './sections/section.js';

const MAX_LOGGED = 20;

const strings = {
  en: { tag: 'en', sections: 'Sections', dark: 'Dark', events: 'Events', noEvents: 'None yet. Listening for' },
  zh: { tag: 'zh-CN', sections: '目录', dark: '深色', events: '事件', noEvents: '暂无。正在监听' },
};
const OTHER_LANGUAGE = { en: ['zh', '中文'], zh: ['en', 'English'] } as const;

let isDark = matchMedia('(prefers-color-scheme: dark)').matches;
const gallery: Gallery & { language: Language } = {
  client: new HostClient({ token: new URLSearchParams(location.search).get('token') ?? undefined }),
  language: navigator.language.startsWith('zh') ? 'zh' : 'en',
  update,
};

/** Logs the events that leave a section, and returns what renders them, newest first. */
function startLog({ tags: [id], events }: Section): () => TemplateResult {
  let logged: Event[] = [];
  for (const type of events) {
    document.addEventListener(type, (event) => {
      if (!event.composedPath().some((node) => node instanceof Element && node.id === id)) return;
      logged = [event, ...logged].slice(0, MAX_LOGGED);
      update();
    });
  }
  const renderEvent = (event: Event): TemplateResult => {
    const { detail } = event as CustomEvent<unknown>;
    return html`<pre class="box"><b>${event.type}</b> ${detail ? JSON.stringify(detail, null, 2) : nothing}</pre>`;
  };
  return () => {
    const text = strings[gallery.language];
    return html`
      <div class="log">
        <h3 id="${id}-events" class="caption">${text.events}</h3>
        ${logged.length === 0 ? html`<p>${text.noEvents} <code>${events.join(', ')}</code></p>` : nothing}
        <div role="log" aria-labelledby="${id}-events">${logged.map(renderEvent)}</div>
      </div>
    `;
  };
}

function startSection(section: Section): () => TemplateResult {
  const [renderContent, renderLog] = [section.start(gallery), startLog(section)];
  return () => {
    const { title, intro } = section.strings[gallery.language];
    return html`
      <section id=${section.tags[0]}>
        <div class="about">
          <h2>${title}</h2>
          ${section.tags.map((tag) => html`<code>&lt;${tag}&gt;</code>`)}
          <p>${intro}</p>
        </div>
        ${renderContent()} ${section.events.length > 0 ? renderLog() : nothing}
      </section>
    `;
  };
}

const sections = Object.values(exported).sort((a, b) => a.order - b.order);
const views = sections.map(startSection);

function switchTheme(): void {
  isDark = !isDark;
  update();
}

function switchLanguage(): void {
  [gallery.language] = OTHER_LANGUAGE[gallery.language];
  update();
}

function update(): void {
  const { language, client } = gallery;
  const text = strings[language];
  const [other, otherName] = OTHER_LANGUAGE[language];
  document.documentElement.lang = text.tag;
  document.documentElement.dataset.theme = isDark ? 'dark' : 'light';
  render(
    html`
      <header>
        <h1>dsh-review-kit</h1>
        <nav aria-label=${text.sections}>
          ${sections.map((section) => html`<a href="#${section.tags[0]}">${section.strings[language].title}</a>`)}
        </nav>
        <button aria-pressed=${isDark} @click=${switchTheme}>${text.dark}</button>
        <button lang=${strings[other].tag} @click=${switchLanguage}>${otherName}</button>
      </header>
      <review-kit-provider .client=${client}><main>${views.map((view) => view())}</main></review-kit-provider>
    `,
    document.body,
  );
}

update();
