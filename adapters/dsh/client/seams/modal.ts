import {
  createElement as h,
  useLayoutEffect,
  useRef,
  type KeyboardEvent,
  type PointerEvent,
  type ReactElement,
  type ReactNode,
  type SyntheticEvent,
} from 'react';
import { rescueFocus } from './composer-focus.js';

const DIALOG_CSS = `
  [data-review-kit-surface] {
    box-sizing: border-box;
    width: min(100% - 48px, 1800px);
    max-width: none;
    height: calc(100% - 48px);
    max-height: none;
    margin: auto;
    padding: 0;
    overflow: clip;
    border: 1px solid var(--dsw-alias-border-l2, GrayText);
    border-radius: 20px;
    outline: none;
    background: var(--dsw-specific-input-major, Canvas);
    box-shadow: var(--dsw-shadow-lv2, none);
    pointer-events: auto;
    -webkit-app-region: no-drag;
  }
  [data-review-kit-surface='list'] {
    width: min(100% - 48px, 560px);
    height: fit-content;
  }
  [data-review-kit-surface='reply'],
  [data-review-kit-surface='plan'] {
    width: min(100% - 48px, 1080px);
    max-height: 860px;
  }
  [data-review-kit-surface]::backdrop {
    background: var(--dsw-alias-bg-mask-1, #0000003d);
  }
  @media (width < 720px), (height < 520px) {
    [data-review-kit-surface][open] {
      width: 100%;
      height: 100%;
      max-height: none;
      border: 0;
      border-radius: 0;
    }
  }
`;

interface ModalProps {
  /** What it holds, which sets its size. */
  kind: 'changes' | 'reply' | 'plan' | 'list';
  label: string;
  onClose: () => void;
  children?: ReactNode;
}

/** A surface over the conversation and its composer, which stay as they are behind it. */
export function Modal({ kind, label, onClose, children }: ModalProps): ReactElement {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    return () => {
      // Closing gives focus back, which removal alone does not.
      dialog?.close();
      // The control that opened it may be gone, as a notice of unsent feedback is.
      rescueFocus();
    };
  }, []);

  const isOwn = ({ target, currentTarget }: SyntheticEvent): boolean => target === currentTarget;
  return h(
    'dialog',
    {
      ref,
      'data-review-kit-surface': kind,
      'aria-label': label,
      onCancel: (event: SyntheticEvent) => isOwn(event) && onClose(),
      // Not a click, which a selection that is dragged out of the panel also ends in.
      onPointerDown: (event: PointerEvent) => isOwn(event) && onClose(),
      // DSH may take Escape to mean "stop the agent".
      onKeyDown: (event: KeyboardEvent) => event.stopPropagation(),
    },
    h('style', null, DIALOG_CSS),
    children,
  );
}
