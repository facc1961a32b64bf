import { createElement as h, useLayoutEffect, useState, type ReactNode } from 'react';
import { createPortal } from 'react-dom';
import type { ChatTurn, RowProps } from './chat-rows.js';

/** Only 0.1's snapshot of a session holds its chat. */
interface Snapshot {
  running: boolean;
  chat?: { locations: { getTurn(turn: number): readonly string[] } };
}

interface OpenTurnProps extends Pick<RowProps, 'useSession'> {
  turn: ChatTurn;
  children?: ReactNode;
}

/**
 * On 0.1, a turn that is stopped before a step's first byte stays open for good, and has no tail. This puts its
 * children under the last row of such a turn, from wherever it is rendered.
 */
export function AtEndOfOpenTurn({ turn, useSession, children }: OpenTurnProps): ReactNode {
  const lastKey = useSession(({ running, chat }: Snapshot) => {
    const isOver = !running || Boolean(chat?.locations.getTurn(turn.turn + 1).length);
    return isOver ? chat?.locations.getTurn(turn.turn).at(-1) : undefined;
  });
  const [row, setRow] = useState<Element | null>(null);
  useLayoutEffect(
    () =>
      setRow(lastKey === undefined ? null : document.querySelector(`[data-chat-flow-key="${CSS.escape(lastKey)}"]`)),
    [lastKey],
  );
  return row && createPortal(h('div', { style: { marginTop: 16 } }, children), row);
}
