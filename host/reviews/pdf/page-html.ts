import type { Review } from '../../contract/reviews/index.js';

/** Only the kit's own scripts run, and nothing else is loaded. */
const POLICY = "default-src 'none'; script-src 'self'; style-src 'unsafe-inline'; font-src data:";

const STYLE = `
  html { color-scheme: light; scrollbar-width: none; }
  body {
    --review-kit-font: system-ui, 'Segoe UI', 'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', sans-serif;
    margin: 0; color: #0f1115; font: 10.5pt/1.6 var(--review-kit-font);
  }
  header { margin-bottom: 14pt; padding-bottom: 8pt; border-bottom: 0.5pt solid #c4c8cd; overflow-wrap: anywhere; }
  h1 { margin: 0; font-size: 18pt; line-height: 1.3; }
  p { margin: 2pt 0 0; color: #585d63; font-size: 9pt; }`;

function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** The page that a review is printed from, with its heading. `paper.js` fills in its text. */
export function pageHtml({ title, sessionId, project, createdAt, text }: Review): string {
  const heading = escapeHtml(title || sessionId);
  // The Swedish form is year first, and reads the same in any language.
  const time = new Date(createdAt).toLocaleString('sv', { dateStyle: 'short', timeStyle: 'short' });
  // A Chinese review is full of English names, so a tenth is enough.
  const isChinese = (text.match(/\p{Script=Han}/gu)?.length ?? 0) * 10 > text.length;
  return `<!doctype html><html lang="${isChinese ? 'zh-CN' : 'en'}"><meta charset="utf-8">
<meta http-equiv="content-security-policy" content="${POLICY}">
<title>${heading}</title><style>${STYLE}</style><script type="module" src="paper.js"></script>
<header><h1>${heading}</h1><p>${escapeHtml([time, project].filter(Boolean).join(' · '))}</p></header>`;
}
