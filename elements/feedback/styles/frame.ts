import { css } from 'lit';

export const frameStyles = css`
  :host {
    display: block;
    height: var(--review-kit-panel-height, min(80vh, 760px));
  }
  .frame {
    container-type: inline-size;
    display: flex;
    flex-direction: column;
    width: 100%;
    height: 100%;
    overflow: clip;
    border: 1px solid var(--_border);
    border-radius: 20px;
    outline: none;
    background: var(--_surface);
    color: inherit;
    box-shadow: var(--_shadow);
  }
  .frame[popover] {
    margin: 0;
    padding: 0;
    border: 0;
    border-radius: 0;
    -webkit-app-region: no-drag;
  }
  :host([fills-page]) {
    height: 100dvh;
  }
  :host([fills-page]) .frame {
    border: 0;
    border-radius: 0;
    box-shadow: none;
  }
`;
