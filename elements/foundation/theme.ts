import { css } from 'lit';

/** Each token is the embedder's `--review-kit-*`, else DSH's, else our own for the page's `color-scheme`. */
export const theme = css`
  :host {
    --_font: var(--review-kit-font, var(--dsw-font-family, system-ui, 'PingFang SC', 'Microsoft YaHei', sans-serif));
    --_font-code: var(--review-kit-font-code, var(--ds-font-family-code, ui-monospace, Menlo, Consolas, monospace));
    --_text-size: var(--review-kit-text-size, var(--dsh-content-font-size, 14px));
    --_text: var(--review-kit-text, var(--dsw-alias-label-primary, light-dark(#0f1115, #f9fafb)));
    --_text-muted: var(--review-kit-text-muted, var(--dsw-alias-label-secondary, light-dark(#585d63, #c4c8cd)));
    --_text-faint: var(--review-kit-text-faint, var(--dsw-alias-label-tertiary, light-dark(#81858c, #adb2b8)));
    --_surface: var(--review-kit-surface, var(--dsw-specific-input-major, light-dark(#fff, #232325)));
    --_border: var(--review-kit-border, var(--dsw-alias-border-l2, light-dark(#0000001a, #ffffff1f)));
    --_hover: var(--review-kit-hover, var(--dsw-alias-interactive-bg-hover, light-dark(#2631480f, #ffffff14)));
    --_code: var(--review-kit-code, var(--dsw-alias-markdown-code-block, light-dark(#f9fafb, #1b1b1c)));
    --_accent: var(--review-kit-accent, var(--dsw-alias-state-business-primary, light-dark(#4176e6, #679efe)));
    --_danger: var(--review-kit-danger, var(--dsw-alias-state-error-primary, light-dark(#ec1313, #f25a5a)));
    --_warning: var(--review-kit-warning, var(--dsw-alias-state-warn-primary, #f59e0b));
    --_success: var(--review-kit-success, var(--dsw-alias-state-success-primary, #22c55e));
    --_primary: var(--review-kit-primary, var(--dsw-alias-button-primary-fill, light-dark(#0f1115, #f9fafb)));
    --_on-primary: var(--review-kit-on-primary, var(--dsw-alias-label-primary-foreground, light-dark(#fff, #0f1115)));
    --_shadow: var(--review-kit-shadow, var(--dsw-shadow-lv2, 0 2px 12px #00000014));

    /* DSH's status colours are too pale for text, so they are pulled toward the text colour. */
    --_accent-text: color-mix(in srgb, var(--_accent) 70%, var(--_text));
    --_danger-text: color-mix(in srgb, var(--_danger) 65%, var(--_text));
    --_warning-text: color-mix(in srgb, var(--_warning) 45%, var(--_text));
    --_success-text: color-mix(in srgb, var(--_success) 45%, var(--_text));
    --_accent-tint: color-mix(in srgb, var(--_accent) 13%, transparent);
    --_danger-tint: color-mix(in srgb, var(--_danger) 14%, transparent);
    --_warning-tint: color-mix(in srgb, var(--_warning) 14%, transparent);
    --_success-tint: color-mix(in srgb, var(--_success) 19%, transparent);
    --_inline-code: color-mix(in srgb, var(--_text) 7%, transparent);

    color: var(--_text);
    font-family: var(--_font);
    font-size: 14px;
    line-height: 1.5;
  }
  :host([hidden]),
  [hidden] {
    display: none !important;
  }
  *,
  *::before,
  *::after {
    box-sizing: border-box;
  }
`;

export const controls = css`
  :focus-visible {
    outline: 2px solid var(--_accent);
    outline-offset: 1px;
  }

  button {
    display: inline-flex;
    align-items: center;
    justify-content: center;
    gap: 5px;
    min-height: 32px;
    padding: 0 14px;
    border: 1px solid var(--_border);
    border-radius: 16px;
    background: transparent;
    color: inherit;
    font: inherit;
    font-size: 13px;
    cursor: pointer;
  }
  button:hover {
    background: var(--_hover);
  }
  button:disabled,
  button[aria-disabled='true'] {
    opacity: 0.5;
    cursor: default;
  }
  button.primary {
    border-color: transparent;
    background: var(--_primary);
    color: var(--_on-primary);
  }
  button.primary:hover {
    background: color-mix(in srgb, var(--_primary) 85%, var(--_surface));
  }
  button.small,
  button.quiet {
    min-height: 28px;
    padding: 0 10px;
    font-size: 12px;
  }
  button.quiet,
  button.icon {
    border-color: transparent;
    color: var(--_text-muted);
  }
  button.icon {
    flex: none;
    width: 28px;
    min-height: 28px;
    padding: 0;
  }
  button.quiet:hover,
  button.icon:hover,
  button.icon[aria-expanded='true'] {
    background: var(--_hover);
    color: var(--_text);
  }
  svg.icon {
    flex: none;
    width: 16px;
    height: 16px;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.4;
    stroke-linecap: round;
    stroke-linejoin: round;
  }

  textarea,
  select {
    border: 1px solid color-mix(in srgb, var(--_text) 22%, transparent);
    border-radius: 8px;
    background: var(--_surface);
    color: inherit;
    font: inherit;
    font-size: 13px;
  }
  textarea {
    display: block;
    width: 100%;
    max-height: 40vh;
    padding: 6px 9px;
    resize: none;
    field-sizing: content;
  }
  textarea::placeholder {
    color: var(--_text-muted);
    opacity: 1;
  }
  textarea:focus-visible {
    outline-offset: -1px;
  }

  .notice {
    padding: 6px 12px;
    border-radius: 8px;
    background: var(--_warning-tint);
    color: var(--_text);
    font-size: 13px;
    overflow-wrap: anywhere;
  }
  .notice.error {
    background: var(--_danger-tint);
  }
  .notice.info {
    background: var(--_accent-tint);
  }
  details.raw {
    color: var(--_text-muted);
    font-size: 12px;
    overflow-wrap: anywhere;
  }
  details.raw > summary {
    all: revert;
    width: fit-content;
    line-height: 24px;
    cursor: pointer;
  }
  .muted {
    color: var(--_text-muted);
  }
  .visually-hidden {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
    white-space: nowrap;
  }
`;
