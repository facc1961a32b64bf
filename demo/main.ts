import { HostClient, launchToken } from 'dsh-review-kit/elements';
import { html, nothing, render, type TemplateResult } from 'lit';
import { cache } from 'lit/directives/cache.js';
import { addressOf, Catalogue, CATALOGUE_HASH } from './catalogue.js';
import { EventLog } from './event-log.js';
import * as exported from './sections/index.js';
import type { Gallery, Language, Section } from './sections/section.js';

const strings = {
  en: { tag: 'en', pages: 'Pages', tour: 'Tour', catalogue: 'Elements', sections: 'Sections', dark: 'Dark' },
  zh: { tag: 'zh-CN', pages: '页面', tour: '导览', catalogue: '元素', sections: '目录', dark: '深色' },
};
const OTHER_LANGUAGE = { en: ['zh', '中文'], zh: ['en', 'English'] } as const;

let isDark = matchMedia('(prefers-color-scheme: dark)').matches;
const gallery: Gallery & { language: Language } = {
  client: new HostClient({ token: await launchToken() }),
  language: navigator.language.startsWith('zh') ? 'zh' : 'en',
  update,
};

function startSection(section: Section): () => TemplateResult {
  const { exhibits, events } = section;
  const renderContent = section.start(gallery);
  const log = new EventLog(gallery, exhibits[0].tag, events);
  return () => {
    const { title, intro } = section.strings[gallery.language];
    return html`
      <section id=${exhibits[0].tag}>
        <div class="about">
          <h2>${title}</h2>
          ${exhibits.map(({ tag }) => html`<a href=${addressOf(tag)}><code>&lt;${tag}&gt;</code></a>`)}
          <p>${intro}</p>
        </div>
        ${renderContent()} ${events.length > 0 ? log.render() : nothing}
      </section>
    `;
  };
}

const sections = Object.values(exported).sort((a, b) => a.order - b.order);
const views = sections.map(startSection);
const catalogue = new Catalogue(gallery, sections);

function switchTheme(): void {
  isDark = !isDark;
  update();
}

function switchLanguage(): void {
  [gallery.language] = OTHER_LANGUAGE[gallery.language];
  update();
}

function renderTour(): TemplateResult {
  return html`<review-kit-provider .client=${gallery.client}
    ><main>${views.map((view) => view())}</main></review-kit-provider
  >`;
}

function update(): void {
  const { language } = gallery;
  const text = strings[language];
  const [other, otherName] = OTHER_LANGUAGE[language];
  const isTour = !location.hash.startsWith(CATALOGUE_HASH);
  const sectionLink = (section: Section): TemplateResult =>
    html`<a href="#${section.exhibits[0].tag}">${section.strings[language].title}</a>`;
  document.documentElement.lang = text.tag;
  document.documentElement.dataset.theme = isDark ? 'dark' : 'light';
  render(
    html`
      <header>
        <h1>dsh-review-kit</h1>
        <nav class="pages" aria-label=${text.pages}>
          <a href="#top" aria-current=${isTour}>${text.tour}</a>
          <a href=${CATALOGUE_HASH} aria-current=${!isTour}>${text.catalogue}</a>
        </nav>
        <nav class="sections" aria-label=${text.sections} ?hidden=${!isTour}>${sections.map(sectionLink)}</nav>
        <button aria-pressed=${isDark} @click=${switchTheme}>${text.dark}</button>
        <button lang=${strings[other].tag} @click=${switchLanguage}>${otherName}</button>
      </header>
      ${cache(isTour ? renderTour() : catalogue.render())}
    `,
    document.body,
  );
}

addEventListener('hashchange', () => {
  update();
  // The browser looked for the section before it was back in the page.
  requestAnimationFrame(() => (document.getElementById(location.hash.slice(1)) ?? document.body).scrollIntoView());
});
update();
