import { html, nothing, type TemplateResult } from 'lit';
import type { Gallery } from './sections/section.js';

const MAX_LOGGED = 20;

const strings = {
  en: { events: 'Events', none: 'None yet.' },
  zh: { events: '事件', none: '暂无。' },
};

function renderEvent(event: Event): TemplateResult {
  const { detail } = event as CustomEvent<unknown>;
  return html`<pre class="box"><b>${event.type}</b> ${detail ? JSON.stringify(detail, null, 2) : nothing}</pre>`;
}

/** The events that leave the part of the page with some id, newest first. */
export class EventLog {
  #logged: Event[] = [];

  constructor(
    private readonly gallery: Gallery,
    private readonly id: string,
    types: string[],
  ) {
    for (const type of types) document.addEventListener(type, (event) => this.#add(event));
  }

  clear(): void {
    this.#logged = [];
  }

  render(): TemplateResult {
    const text = strings[this.gallery.language];
    return html`
      <div class="log">
        <h3 id="${this.id}-events" class="caption">${text.events}</h3>
        ${this.#logged.length === 0 ? html`<p>${text.none}</p>` : nothing}
        <div role="log" aria-labelledby="${this.id}-events">${this.#logged.map(renderEvent)}</div>
      </div>
    `;
  }

  #add(event: Event): void {
    if (!event.composedPath().some((node) => node instanceof Element && node.id === this.id)) return;
    this.#logged = [event, ...this.#logged].slice(0, MAX_LOGGED);
    this.gallery.update();
  }
}
