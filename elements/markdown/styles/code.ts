import { css } from 'lit';

/** The colours of the highlighter's kinds. */
export const codeColourStyles = css`
  .code-keyword {
    color: light-dark(#a3219b, #e3a0f0);
  }
  .code-string,
  .code-added {
    color: light-dark(#14692f, #8fd8a4);
  }
  .code-class,
  .code-entity {
    color: light-dark(#1a56c4, #8ab8ff);
  }
  .code-comment {
    color: var(--_text-muted);
    font-style: italic;
  }
  .code-removed {
    color: var(--_danger-text);
  }
`;

/** What stands for a character that a reader would not see. */
export const invisibleStyles = css`
  .invisible {
    padding: 0 0.2em;
    border: 1px dashed var(--_danger-text);
    border-radius: 4px;
    color: var(--_danger-text);
    font-family: var(--_font-code);
    font-size: var(--_small, 12px);
    unicode-bidi: isolate;
    direction: ltr;
  }
`;
