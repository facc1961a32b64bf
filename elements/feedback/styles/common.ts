import { css } from 'lit';

/** Declarations for a box that scrolls without moving the page around it. */
export const scrollsVertically = css`
  overflow: hidden auto;
  overscroll-behavior: contain;
  scrollbar-width: thin;
`;

/** `.body` holds a surface and the rail. An element around it has to be a size container. */
export const commonStyles = css`
  ul {
    margin: 0;
    padding: 0;
    list-style: none;
  }
  .hint {
    margin: 4px 4px 12px;
    font-size: 12px;
  }

  .notices .notice {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 4px 8px;
    margin: 0 12px 6px;
  }
  .notices .notice > span {
    flex: 1 1 240px;
  }

  .badge {
    display: inline-flex;
    flex: none;
    align-items: center;
    gap: 3px;
    height: 20px;
    padding: 0 7px;
    border-radius: 10px;
    background: var(--_hover);
    color: var(--_text-muted);
    font-size: 11px;
    font-weight: 500;
    white-space: nowrap;
  }
  .badge svg.icon {
    width: 12px;
    height: 12px;
    stroke-width: 1.7;
  }
  .badge.changed,
  .badge.applied,
  .badge.answered {
    background: var(--_success-tint);
    color: var(--_success-text);
  }
  .badge.removed {
    background: var(--_accent-tint);
    color: var(--_accent-text);
  }
  .badge.unchanged,
  .badge.own {
    background: var(--_warning-tint);
    color: var(--_warning-text);
  }

  .body {
    position: relative;
    display: flex;
    flex: 1;
    min-height: 0;
  }
  @container (width < 620px) {
    .body {
      flex-direction: column;
    }
    .hint {
      margin-block: 0 2px;
    }
  }
`;
