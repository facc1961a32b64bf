import { css } from 'lit';

export const diffStyles = css`
  .chunk {
    padding-inline-start: 10px;
    margin-inline-start: -10px;
  }
  ins.change,
  del.change {
    border-radius: 3px;
    color: var(--_text);
    -webkit-box-decoration-break: clone;
    box-decoration-break: clone;
  }
  ins.change {
    background: var(--_success-tint);
    text-decoration-line: underline;
    text-decoration-thickness: 1px;
    text-decoration-color: var(--_success-text);
    text-underline-offset: 3px;
  }
  del.change {
    background: var(--_danger-tint);
    text-decoration-color: var(--_danger-text);
  }
  del.change + ins.change {
    margin-inline-start: 2px;
  }
  .added ins.change {
    text-decoration: none;
  }
  .removed,
  del.change {
    -webkit-user-select: text;
    user-select: text;
  }
  .address {
    margin-inline-start: 4px;
    font-size: var(--_small);
  }
  ol > li.removed {
    display: block;
  }
  .restyled {
    background: var(--_accent-tint);
  }
  .changed {
    position: relative;
  }
  .changed::after {
    content: '';
    position: absolute;
    inset: 0 auto 0 -10px;
    border-left: 3px solid var(--_border);
    border-radius: 2px;
  }
  .table.changed {
    padding-left: 10px;
    margin-left: -10px;
  }
  .table.changed::after {
    left: 0;
  }
  .changed.current::after {
    border-color: var(--_accent);
  }
  .current-edit {
    border-radius: 3px;
    outline: 1px solid var(--_accent);
  }
  .current-edit:is(.added, .removed, .changed) {
    outline-offset: -1px;
  }
  .comparing {
    background: none;
    color: var(--_text-muted);
    text-align: center;
  }
  .fold {
    width: 100%;
    margin: 0 0 0.85em;
    border-style: dashed;
    border-radius: 8px;
    color: var(--_text-muted);
  }
`;
