import { html, type TemplateResult } from 'lit';
import type { DirectiveResult } from 'lit/directive.js';

export const ICON_PATHS = {
  close: 'M4 4l8 8M12 4l-8 8',
  expand: 'M9.5 2.5h4v4M13.5 2.5L9.3 6.7M6.5 13.5h-4v-4M2.5 13.5l4.2-4.2',
  collapse: 'M13.5 6.5h-4v-4M9.5 6.5l4-4M2.5 9.5h4v4M6.5 9.5l-4 4',
  outline: 'M2.5 4h11M5.5 8h8M5.5 12h8',
  keyboard: 'M2 4h12v8H2zM4.5 6.5h.1M7 6.5h.1M9.3 6.5h.1M11.5 6.5h.1M5.5 9.5h5',
  up: 'M4 10l4-4 4 4',
  down: 'M4 6l4 4 4-4',
  edit: 'M2 14l.7-3.4L10.9 2.4a1.3 1.3 0 0 1 1.8 0l.9.9a1.3 1.3 0 0 1 0 1.8l-8.2 8.2zM9.6 3.8l2.6 2.6',
  question: 'M8 1.7a6.3 6.3 0 1 0 0 12.6A6.3 6.3 0 0 0 8 1.7zM6.1 6.4A1.9 1.9 0 1 1 8.9 8c-.6.4-.9.7-.9 1.3M8 11.4v.1',
  checklist: 'M1.8 4.2L3 5.4l2.2-2.5M1.8 10.7L3 11.9l2.2-2.5M8 4.5h6M8 11h6',
  review:
    'M4.2 1.8h7.6c.8 0 1.4.6 1.4 1.4v9.6c0 .8-.6 1.4-1.4 1.4H4.2c-.8 0-1.4-.6-1.4-1.4V3.2c0-.8.6-1.4 1.4-1.4zM5.5 5h5M5.5 8h5M5.5 11h2.5',
  plan: 'M1.8 4l4.1-1.7 4.2 1.7 4.1-1.7V12l-4.1 1.7L5.9 12l-4.1 1.7zM5.9 2.3V12M10.1 4v9.7',
  previous: 'M10 4L6 8l4 4',
  next: 'M6 4l4 4-4 4',
  retry: 'M13.9 9.6A6.1 6.1 0 1 1 12.6 4L14 5.6M14.2 1.9v3.9h-3.9',
  rewind: 'M2.1 9.6A6.1 6.1 0 1 0 3.4 4L2 5.6M1.8 1.9v3.9h3.9M8 5.2v3.1l2 1.3',
  undo: 'M5.5 2.8L2.3 6l3.2 3.2M2.6 6h7.3a3.6 3.6 0 0 1 0 7.2H6.5',
  diff: 'M4.2 1.8h5l4 4v7c0 .8-.6 1.4-1.4 1.4H4.2c-.8 0-1.4-.6-1.4-1.4V3.2c0-.8.6-1.4 1.4-1.4zM8 5v4M6 7h4M6 11.3h4',
  plus: 'M8 3.5v9M3.5 8h9',
  comment: 'M2.5 3h11v8H8l-3 2.5V11H2.5z',
  trash: 'M3 4.5h10M6.3 4.5v-2h3.4v2M4.3 4.5l.6 9h6.2l.6-9',
  copy: 'M5.5 5.5h8v8h-8zM10.5 5.5v-3h-8v8h3',
  changed: 'M8 3l5.5 10h-11z',
  removed: 'M3.5 8h9',
  unchanged: 'M3.5 6h9M3.5 10h9',
  applied: 'M3 8.5l3.3 3.3L13 4.7',
  answered: 'M2.5 3h11v8H8l-3 2.5V11H2.5zM5.7 7l1.6 1.6 3-3.2',
  asked: 'M5.2 5.6A2.8 2.8 0 1 1 9.3 8C8.5 8.6 8 9 8 10M8 12.9v.1',
  waiting: 'M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2zM8 5v3l2 1.5',
} as const;

export type IconName = keyof typeof ICON_PATHS;

export function icon(name: IconName): TemplateResult {
  return html`<svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d=${ICON_PATHS[name]} /></svg>`;
}

export function iconButton(name: IconName, label: string | DirectiveResult, onClick: () => void): TemplateResult {
  return html`<button class="icon" aria-label=${label} title=${label} @click=${onClick}>${icon(name)}</button>`;
}
