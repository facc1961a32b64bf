import { css } from 'lit';

export const headerStyles = css`
  .header {
    display: flex;
    align-items: center;
    gap: 8px 10px;
    padding: 12px 12px 8px 20px;
  }
  .titles {
    flex: 1;
    min-width: 0;
  }
  .title {
    display: flex;
    align-items: center;
    gap: 8px;
    font-size: 15px;
    font-weight: 600;
    white-space: nowrap;
  }
  .subtitle {
    display: -webkit-box;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    overflow: hidden;
    font-size: 12px;
    overflow-wrap: anywhere;
  }
  .decisions {
    display: flex;
    flex-wrap: wrap;
    justify-content: flex-end;
    gap: 6px;
    max-width: 70%;
  }
  .decisions button {
    overflow-wrap: anywhere;
  }
  .refused {
    color: var(--_text-muted);
  }
  .window {
    display: flex;
  }

  .toolbar {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 4px 8px;
    padding: 0 12px 6px;
    border-bottom: 1px solid var(--_border);
    font-size: 12px;
  }
  .toolbar select {
    min-height: 28px;
    padding: 0 4px;
    border-color: var(--_border);
    font-size: 12px;
  }
  .section {
    flex: 1 1 0;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .views,
  .stepper {
    display: flex;
    align-items: center;
  }
  .views {
    border-radius: 14px;
    background: var(--_hover);
  }
  .views [aria-pressed='true'] {
    border-color: var(--_border);
    background: var(--_surface);
    color: var(--_text);
  }
  .stepper > span {
    margin-left: 4px;
  }
  .keys {
    margin-left: auto;
  }

  @container (width < 620px) {
    .header {
      flex-wrap: wrap;
      padding: 10px 8px 8px 14px;
    }
    .decisions {
      order: 1;
      width: 100%;
      max-width: none;
      padding-right: 4px;
    }
    .decisions button {
      flex: auto;
      padding: 0 8px;
    }
    .toolbar {
      gap: 4px;
      padding-inline: 8px;
    }
  }
`;
