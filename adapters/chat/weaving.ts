// Puts the kit's words into a request, without touching the application's own messages.
import type { AgentMemory } from '../../host/sessions/ports.js';
import { alignEnds } from './alignment.js';
import type { Mark, Said } from './journal.js';
import { callsOf, isInstruction, printOf, textOf } from './messages.js';
import type { ChatMessage } from './types.js';

const NO_RESULT = 'Error: the turn was stopped before this call had a result. It may or may not have run.';

/** Finds the place of each note among the messages that are about to be sent, which may be trimmed or reworded. */
export class Weaver implements AgentMemory {
  readonly #messages: readonly ChatMessage[];
  /** Where each of the conversation's messages is in the request. */
  readonly #places = new Map<Said | undefined, number>();
  readonly #marks: () => readonly Mark[];

  constructor(messages: readonly ChatMessage[], session: { said: readonly Said[]; marks: readonly Mark[] }) {
    this.#messages = messages;
    this.#marks = () => session.marks;
    const known = session.said.filter((said) => !isInstruction(said));
    const given = [...messages.entries()].filter(([, message]) => !isInstruction(message));
    const prints = given.map(([, message]) => printOf(message));
    for (const [index, place] of alignEnds(known, prints).entries()) {
      if (place >= 0) this.#places.set(known[place], given[index]?.[0] ?? 0);
    }
  }

  lastNote(heading: string): string | undefined {
    return this.#notes().findLast(({ text }) => text.startsWith(heading))?.text;
  }

  hasResult(text: string): boolean {
    return this.#messages.some((message) => message.role === 'tool' && textOf(message).includes(text));
  }

  /** The messages with the notes among them, and with a result for each call that lacks one, as providers demand. */
  weave(): ChatMessage[] {
    const notesBefore = new Map<number, ChatMessage[]>();
    for (const { before, text } of this.#notes())
      notesBefore.set(before, [...(notesBefore.get(before) ?? []), { role: 'user', content: text }]);

    const woven: ChatMessage[] = [];
    const waiting: ChatMessage[] = [];
    let unanswered: string[] = [];
    for (const [index, message] of [...this.#messages, undefined].entries()) {
      waiting.push(...(notesBefore.get(index) ?? []));
      if (message?.role === 'tool') {
        const answered = unanswered.indexOf(message.tool_call_id ?? '');
        if (answered >= 0) unanswered.splice(answered, 1);
      } else {
        // Nothing may stand between a call and its result.
        woven.push(...unanswered.map((id) => ({ role: 'tool', tool_call_id: id, content: NO_RESULT })));
        woven.push(...waiting.splice(0));
        unanswered = message ? callsOf(message).map(({ id }) => id) : [];
      }
      if (message) woven.push(message);
    }
    return woven;
  }

  /** A note stays beside the message that it followed, so the provider's cache holds, and goes when that is left out. */
  #notes(): { text: string; before: number }[] {
    const marks = this.#marks();
    const lastReply = marks.findLastIndex((mark) => mark.type === 'said' && mark.role === 'assistant');
    let neighbour: Said | undefined;
    return marks.flatMap((mark, index) => {
      if (mark.type === 'said') neighbour = mark;
      if (mark.type !== 'note') return [];
      const place = this.#places.get(neighbour);
      if (place === undefined) return index > lastReply ? { text: mark.text, before: this.#messages.length } : [];
      // The person's words come last, since they override any note.
      return { text: mark.text, before: neighbour?.role === 'user' ? place : place + 1 };
    });
  }
}

/** Adds to the application's own system message, since some providers take only one. */
export function withInstructions(messages: ChatMessage[], text: string): ChatMessage[] {
  if (text === '') return messages;
  const [first] = messages;
  if (!first || !isInstruction(first)) return [{ role: 'system', content: text }, ...messages];
  const own = first.content ?? '';
  const content = typeof own === 'string' ? `${own}\n\n${text}`.trimStart() : [...own, { type: 'text', text }];
  return messages.with(0, { ...first, content });
}
