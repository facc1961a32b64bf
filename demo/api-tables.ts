import api from 'demo:api';
import translations from 'demo:api-in-chinese';
import { html, nothing, type TemplateResult } from 'lit';
import type { Language, Tag } from './sections/exhibit.js';

type Table = 'properties' | 'methods' | 'events' | 'slots' | 'parts' | 'cssProperties';

/** Each table's title, and then its columns. */
const headings: Record<Language, Record<Table, [string, ...string[]]>> = {
  en: {
    properties: ['Properties', 'Property', 'Attribute', 'Type', 'Default', 'Meaning'],
    methods: ['Methods', 'Method', 'Does'],
    events: ['Events', 'Event', 'detail', 'waitUntil', 'When'],
    slots: ['Slots', 'Slot', 'Holds'],
    parts: ['Parts', 'Part', 'Is'],
    cssProperties: ['Custom properties', 'Property', 'Default', 'Sets'],
  },
  zh: {
    properties: ['属性', '属性', 'HTML 特性', '类型', '默认值', '说明'],
    methods: ['方法', '方法', '说明'],
    events: ['事件', '事件', 'detail', 'waitUntil', '触发时机'],
    slots: ['插槽', '插槽', '说明'],
    parts: ['部件', '部件', '说明'],
    cssProperties: ['CSS 自定义属性', '属性', '默认值', '说明'],
  },
};

function withCode(text: string): unknown[] {
  return text.split('`').map((piece, index) => (index % 2 === 1 ? html`<code>${piece}</code>` : piece));
}

/** The last cell is the element's own comment. The others are code. */
function renderRow([name, ...cells]: string[], language: Language): TemplateResult {
  const english = cells.at(-1) ?? '';
  const chinese = language === 'zh' ? translations[english] : undefined;
  return html`
    <tr>
      <th scope="row"><code>${name}</code></th>
      ${cells.slice(0, -1).map((cell) => html`<td>${cell ? html`<code>${cell}</code>` : nothing}</td>`)}
      <td lang=${chinese ? 'zh-CN' : 'en'}>${withCode(chinese ?? english)}</td>
    </tr>
  `;
}

export function renderApi(tag: Tag, language: Language): TemplateResult[] {
  const tables = Object.entries(api[tag] ?? {}) as [Table, string[][]][];
  return tables.map(([table, rows]) => {
    const [title, ...columns] = headings[language][table];
    return html`
      <div class="frame">
        <div class="bar"><h3 id="api-${table}" class="caption">${title}</h3></div>
        <div class="api" tabindex="0" role="group" aria-labelledby="api-${table}">
          <table aria-labelledby="api-${table}">
            <thead>
              <tr>
                ${columns.map((column) => html`<th scope="col">${column}</th>`)}
              </tr>
            </thead>
            <tbody>
              ${rows.map((row) => renderRow(row, language))}
            </tbody>
          </table>
        </div>
      </div>
    `;
  });
}
