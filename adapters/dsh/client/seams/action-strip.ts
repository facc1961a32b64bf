import type { ChatTurn } from './chat-rows.js';

/** The line of icons under a turn's answer. */
export const ACTION_STRIP = 'conversation.chat.assistant-actions';

/** For `useSurroundings`, since a strip's entry is told only of its message. */
export function turnOfStrip(marker: HTMLElement): number | undefined {
  return Number(marker.closest<HTMLElement>('[data-turn-tail]')?.dataset.turnTail) || undefined;
}

/** A turn that ends without a finished answer has no action strip. */
export function lacksStrip(turn: ChatTurn): boolean {
  return turn.data.get('turn-tail')?.closing?.finalNode.messageId === undefined;
}
