import { html } from 'lit';
import { settingsExhibits } from './settings-states.js';
import type { Section } from './section.js';

export const settings: Section = {
  order: 100,
  exhibits: settingsExhibits,
  events: ['settings-change'],
  strings: {
    en: { title: 'Settings', intro: "These switches are live: they change this page's host." },
    zh: { title: '设置', intro: '这些开关会真实地作用于本页的服务端。' },
  },
  start: () => () => html`<review-kit-settings class="box"></review-kit-settings>`,
};
