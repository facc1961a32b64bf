/**
 * The part of the page that holds a session's conversation and composer. 0.2 names it, and can show a side
 * conversation beside its source. 0.1 shows one conversation.
 */
export function areaOf(sessionId: string): ParentNode {
  return document.querySelector(`[data-conversation-session="${CSS.escape(sessionId)}"]`) ?? document;
}

let lastUsed: Element | null = null;

/** The area in which the person last did something. A dialog counts as part of the one that it was opened from. */
export function lastUsedArea(): ParentNode {
  return lastUsed?.isConnected ? lastUsed : document;
}

/** Returns a function that stops following. */
export function followUsedArea(): () => void {
  const onUse = ({ target }: Event): void => {
    // The header lies outside every area, and belongs to the page's first.
    if (target instanceof Element && !target.closest('dialog'))
      lastUsed = target.closest('[data-conversation-session]');
  };
  const listening = new AbortController();
  for (const type of ['pointerdown', 'focusin'])
    document.addEventListener(type, onUse, { capture: true, signal: listening.signal });
  return () => listening.abort();
}
