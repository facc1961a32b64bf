import type { Review } from '../../contract/reviews/index.js';
import { bodyHtml, escapeHtml } from './body-html.js';

const STYLE = `
  body { margin: 0; color: #0f1115; font: 10.5pt/1.6 system-ui, 'Segoe UI', 'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', sans-serif; overflow-wrap: anywhere; }
  header { margin-bottom: 14pt; padding-bottom: 8pt; border-bottom: 0.5pt solid #c4c8cd; }
  header h1 { margin: 0; font-size: 18pt; }
  header p { margin: 2pt 0 0; color: #585d63; font-size: 9pt; }
  h1, h2, h3, h4 { margin: 14pt 0 4pt; line-height: 1.3; break-after: avoid; }
  h1, h2 { font-size: 13pt; }
  h3, h4 { font-size: 11pt; }
  p, ul, ol, pre, table, blockquote { margin: 0 0 7pt; }
  code { font: 9pt ui-monospace, Menlo, Consolas, monospace; }
  pre { padding: 6pt 8pt; background: #f4f5f7; white-space: pre-wrap; }
  blockquote { padding-left: 9pt; border-left: 2pt solid #c4c8cd; color: #585d63; }
  table { border-collapse: collapse; }
  th, td { padding: 3pt 7pt; border: 0.5pt solid #c4c8cd; text-align: start; }
  tr { break-inside: avoid; }
  small { color: #585d63; font-size: 9pt; }
  a { color: #2f5fc9; }`;

/** A review as a page to print. It can run and fetch nothing. */
export function pageHtml({ title, sessionId, project, createdAt, text }: Review): string {
  const heading = escapeHtml(title || sessionId);
  // The Swedish form is year first, and reads the same in any language.
  const time = new Date(createdAt).toLocaleString('sv', { dateStyle: 'short', timeStyle: 'short' });
  return `<!doctype html><html lang="${/\p{Script=Han}/u.test(text) ? 'zh-CN' : 'en'}"><meta charset="utf-8">
<meta http-equiv="content-security-policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${heading}</title><style>${STYLE}</style>
<header><h1>${heading}</h1><p>${escapeHtml([time, project].filter(Boolean).join(' · '))}</p></header>${bodyHtml(text)}`;
}
