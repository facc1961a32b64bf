import type { AgentNote } from '../contract/answer.js';
import { oldestFirst, type GivenMemory, type Memory } from '../contract/memory/index.js';
import { listItem } from '../contract/quote.js';
import type { AgentMemory } from '../ports.js';
import type { Conversation, Message } from '../sessions/conversation.js';

const HEADING = '# Long-term memories';
/** An item's further lines are indented, so only an item begins this way. */
const ITEM_START = '\n- ';

/** The memories as a note, unless the agent's last one already says exactly this. */
export function memoryNote(given: Memory[], seen: AgentMemory): AgentNote | undefined {
  const earlier = seen.lastNote(HEADING);
  if (given.length === 0 && earlier === undefined) return undefined;
  const items = new Set(given.toSorted(oldestFirst).map(({ text }) => listItem(text)));
  const body =
    items.size > 0
      ? `The user approved these for this project, oldest first. This list replaces any earlier one. What the user says now overrides it. Nothing joins it without the user's approval.\n\n${[...items].join('\n')}`
      : 'None apply any longer. Disregard the earlier list.';
  const text = `${HEADING}\n\n${body}`;
  return text === earlier ? undefined : { summary: `Memories (${items.size})`, text };
}

export function isMemoryNote({ kind, text }: Message): boolean {
  return kind === 'kit' && text.startsWith(HEADING);
}

/** What the session's log says that its agent was last given. `applying` are the memories that it is given now. */
export function givenIn({ turns }: Conversation, applying: Memory[]): GivenMemory[] {
  const note = turns.flatMap(({ messages }) => messages).findLast(isMemoryNote);
  const byItem = new Map(applying.map(({ id, text }) => [listItem(text), { id, text }]));
  const items = note?.text.split(ITEM_START).slice(1) ?? [];
  return items.map((item) => byItem.get(`- ${item}`) ?? { text: item.replaceAll('\n  ', '\n') });
}
