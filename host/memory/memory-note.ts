import type { AgentNote } from '../contract/answer.js';
import type { Memory } from '../contract/memory/index.js';
import { listItem } from '../contract/quote.js';
import type { AgentMemory } from '../ports.js';

const HEADING = '# Long-term memories';

/** The memories as a note, unless the agent's last one already says exactly this. */
export function memoryNote(given: Memory[], seen: AgentMemory): AgentNote | undefined {
  const earlier = seen.lastNote(HEADING);
  if (given.length === 0 && earlier === undefined) return undefined;
  const items = given.toSorted((a, b) => a.updatedAt - b.updatedAt).map(({ text }) => listItem(text));
  const body =
    given.length > 0
      ? `The user approved these for this project, oldest first. This list replaces any earlier one. What the user says now overrides it. You cannot add to it: only the user can.\n\n${items.join('\n')}`
      : 'None apply any longer. Disregard the earlier list.';
  const text = `${HEADING}\n\n${body}`;
  return text === earlier ? undefined : { summary: `Memories (${given.length})`, text };
}
