import { css, html, type TemplateResult } from 'lit';

const CODE_SPAN = /(?<!`)(`{1,2})([^`\n]+)\1(?!`)/g;

export const inlineCodeStyles = css`
  code {
    padding: 1px 4px;
    border-radius: 5px;
    background: var(--_inline-code);
    font-family: var(--_font-code);
    font-size: 0.92em;
    -webkit-box-decoration-break: clone;
    box-decoration-break: clone;
  }
`;

export function withoutBackticks(text: string): string {
  return text.replace(CODE_SPAN, '$2');
}

/** A memory is plain text, in which only what stands in backticks is set apart. */
export function withCode(text: string): (string | TemplateResult)[] {
  // Each span adds two parts: its backticks, and its code.
  return text.split(CODE_SPAN).map((part, place) => {
    if (place % 3 === 0) return part;
    return place % 3 === 2 ? html`<code>${part}</code>` : '';
  });
}
