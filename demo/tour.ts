import { HostClient, launchToken } from 'dsh-review-kit/elements';
import { html, nothing, type TemplateResult } from 'lit';
import { addressOf } from './catalogue.js';
import { EventLog } from './event-log.js';
import { clientOf } from './page-client.js';
import type { Gallery, Section } from './sections/section.js';

/** `serve` marks its page, which has a host behind it. Any other server has only files. */
const isServed = 'served' in document.documentElement.dataset;
const token = isServed ? await launchToken() : undefined;

function connect(): HostClient {
  if (isServed) return new HostClient({ token });
  return clientOf(import('./machine/tour-host.js').then(({ startTourHost }) => startTourHost()));
}

function startSection(section: Section, gallery: Gallery, client: HostClient): () => TemplateResult {
  const { exhibits, events } = section;
  const renderContent = section.start(gallery, client);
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

/** Each feature on its own, with the events that it sends. Returns what renders it at each update. */
export function startTour(gallery: Gallery, sections: Section[]): () => TemplateResult {
  const client = connect();
  const views = sections.map((section) => startSection(section, gallery, client));
  return () =>
    html`<review-kit-provider .client=${client}><main>${views.map((view) => view())}</main></review-kit-provider>`;
}
