import 'dsh-review-kit/elements';
import { html, render, type TemplateResult } from 'lit';
import { cache } from 'lit/directives/cache.js';
import { Catalogue, CATALOGUE_HASH } from './catalogue.js';
import * as preferences from './preferences.js';
import * as exported from './sections/index.js';
import type { Gallery, Section } from './sections/section.js';
import { SessionPage } from './session/session-page.js';
import { startTour } from './tour.js';

const strings = {
  en: {
    tag: 'en',
    pages: 'Pages',
    session: 'Demo',
    tour: 'Tour',
    catalogue: 'Elements',
    sections: 'Sections',
    dark: 'Dark',
  },
  zh: { tag: 'zh-CN', pages: '页面', session: '演示', tour: '导览', catalogue: '组件', sections: '目录', dark: '深色' },
};
const OTHER_LANGUAGE = { en: ['zh', '中文'], zh: ['en', 'English'] } as const;
const PAGES = { session: '#demo', tour: '#tour', catalogue: CATALOGUE_HASH };
type Page = keyof typeof PAGES;

const gallery: Gallery = {
  get language() {
    return preferences.language();
  },
  update,
};
const sections = Object.values(exported).sort((a, b) => a.order - b.order);
const hashOf = (section: Section): string => `#${section.exhibits[0].tag}`;
const catalogue = new Catalogue(gallery, sections);
/** Each starts a host, and so waits for its first visit. */
let session: SessionPage | undefined;
let renderTour: (() => TemplateResult) | undefined;

function currentPage(): Page {
  const { hash } = location;
  if (hash.startsWith(CATALOGUE_HASH)) return 'catalogue';
  return hash === PAGES.tour || sections.some((section) => hashOf(section) === hash) ? 'tour' : 'session';
}

function renderPage(page: Page): TemplateResult {
  if (page === 'catalogue') return catalogue.render();
  if (page === 'tour') {
    renderTour ??= startTour(gallery, sections);
    return renderTour();
  }
  session ??= new SessionPage(gallery);
  return session.render();
}

function choose(change: Parameters<typeof preferences.choose>[0]): void {
  preferences.choose(change);
  session?.followLanguage();
  update();
}

function update(): void {
  const { language } = gallery;
  const text = strings[language];
  const [other, otherName] = OTHER_LANGUAGE[language];
  const isDark = preferences.isDark();
  const page = currentPage();
  const pageLink = (name: Page): TemplateResult =>
    html`<a href=${PAGES[name]} aria-current=${name === page}>${text[name]}</a>`;
  const sectionLink = (section: Section): TemplateResult =>
    html`<a href=${hashOf(section)}>${section.strings[language].title}</a>`;
  document.documentElement.lang = text.tag;
  document.documentElement.dataset.theme = isDark ? 'dark' : 'light';
  render(
    html`
      <header>
        <h1><img src="icon.svg" alt="" width="22" height="22" />dsh-review-kit</h1>
        <nav class="pages" aria-label=${text.pages}>${(Object.keys(PAGES) as Page[]).map(pageLink)}</nav>
        <nav class="sections" aria-label=${text.sections} ?hidden=${page !== 'tour'}>${sections.map(sectionLink)}</nav>
        <button aria-pressed=${isDark} @click=${() => choose({ theme: isDark ? 'light' : 'dark' })}>
          ${text.dark}
        </button>
        <button lang=${strings[other].tag} @click=${() => choose({ language: other })}>${otherName}</button>
      </header>
      ${cache(renderPage(page))}
    `,
    document.body,
  );
}

addEventListener('hashchange', () => {
  update();
  // The browser looked for the section before it was back in the page.
  requestAnimationFrame(() => (document.getElementById(location.hash.slice(1)) ?? document.body).scrollIntoView());
});
preferences.darkScheme.addEventListener('change', update);
update();
