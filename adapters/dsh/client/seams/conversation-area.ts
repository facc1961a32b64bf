/**
 * The part of the page that holds a session's conversation and composer. 0.2 names it, and can show a side
 * conversation beside its source. 0.1 shows one conversation.
 */
export function areaOf(sessionId: string): ParentNode {
  return document.querySelector(`[data-conversation-session="${CSS.escape(sessionId)}"]`) ?? document;
}
