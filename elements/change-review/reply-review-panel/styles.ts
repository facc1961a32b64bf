import { css } from 'lit';
import { sheetStyles } from '../../feedback/markdown/styles.js';
import { feedbackStyles } from '../../feedback/styles/index.js';
import { frameStyles } from '../../feedback/styles/frame.js';

const ownStyles = css`
  :host([fills-page]) {
    height: 100%;
  }
  .header {
    display: flex;
    align-items: center;
    gap: 4px;
    padding: 10px 12px 10px 20px;
  }
  h2 {
    flex: 1;
    min-width: 0;
    margin: 0;
    font-size: 15px;
    font-weight: 600;
  }
  .send {
    flex: none;
    margin-right: 4px;
  }
  .body {
    border-top: 1px solid var(--_border);
  }
  @container (width < 620px) {
    .header {
      padding-inline: 14px 8px;
    }
    .keys {
      display: none;
    }
  }
`;

export const replyStyles = [feedbackStyles, sheetStyles, frameStyles, ownStyles];
