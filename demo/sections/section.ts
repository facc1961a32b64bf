import type { HostClient } from 'dsh-review-kit/elements';
import type { TemplateResult } from 'lit';
import type { Exhibits, Language } from './exhibit.js';

export type { Language };

/** What the page gives a section. */
export interface Gallery {
  readonly language: Language;
  /** Renders the page again. */
  update(): void;
}

/** One part of the gallery. To add one, write a file in this folder and export it from `index.ts`. */
export interface Section {
  /** Its place on the page, lowest first. */
  order: number;
  /** Its elements, each in all its states. The first one's tag is the section's `#fragment`. */
  exhibits: Exhibits;
  /** The events to log beneath it. */
  events: (keyof HTMLElementEventMap)[];
  strings: Record<Language, { title: string; intro: string }>;
  /** Runs once, and returns what renders the section at each update. */
  start(gallery: Gallery, client: HostClient): () => TemplateResult;
}
