// Puts the kit's words into a request, without touching the application's own messages.
import type { AgentMemory } from '../../host/sessions/ports.js';
import { alignEnds } from './alignment.js';
import type { Mark, Said } from './journal.js';
import { callsOf, isInstruction, textOf, type Printed } from './messages.js';
import type { ChatMessage } from './types.js';

const NO_RESULT = 'Error: the turn was stopped before this call had a result. It may or may not have run.';

/** Finds the place of each note among the messages that are about to be sent, which may be trimmed or reworded. */
export class Weaver implements AgentMemory {
  readonly #messages: readonly ChatMessage[];
  /** By id, where each of the conversation's messages is in the request. */
  readonly #places = new Map<string | undefined, number>();
  readonly #marks: () => readonly Mark[];

  /** `prints` are those of `messages`. */
  constructor(
    messages: readonly ChatMessage[],
    prints: readonly Printed[],
    session: { said: readonly Said[]; marks: readonly Mark[] },
  ) {
    this.#messages = messages;
    this.#marks = () => session.marks;
    const known = session.said.filter((said) => !isInstruction(said));
    const given = prints.filter((print) => !isInstruction(print));
    const indexes = prints.map((print, index) => (isInstruction(print) ? -1 : index)).filter((index) => index >= 0);
    // Only a note needs the place of a message, and a new note follows the last.
    const followed = new Set(this.#anchoredNotes().map(({ neighbour }) => neighbour)).add(session.said.at(-1));
    alignEnds(known, given).forEach((place, index) => {
      const said = known[place];
      if (said && followed.has(said)) this.#places.set(said.id, indexes[index] ?? 0);
    });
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
    for (let index = 0; index <= this.#messages.length; index++) {
      const message = this.#messages[index];
      for (const note of notesBefore.get(index) ?? []) waiting.push(note);
      if (message?.role === 'tool') {
        const answered = unanswered.indexOf(message.tool_call_id ?? '');
        if (answered >= 0) unanswered.splice(answered, 1);
      } else {
        // Nothing may stand between a call and its result.
        for (const id of unanswered) woven.push({ role: 'tool', tool_call_id: id, content: NO_RESULT });
        if (waiting.length > 0) woven.push(...waiting.splice(0));
        unanswered = message ? callsOf(message).map(({ id }) => id) : [];
      }
      if (message) woven.push(message);
    }
    return woven;
  }

  /** Each note, with the message that it followed. One that `isNew` has had no reply. */
  #anchoredNotes(): { text: string; neighbour: Said | undefined; isNew: boolean }[] {
    const marks = this.#marks();
    const lastReply = marks.findLastIndex((mark) => mark.type === 'said' && mark.role === 'assistant');
    const notes = [];
    let neighbour: Said | undefined;
    for (let index = 0; index < marks.length; index++) {
      const mark = marks[index];
      if (mark?.type === 'said') neighbour = mark;
      if (mark?.type === 'note') notes.push({ text: mark.text, neighbour, isNew: index > lastReply });
    }
    return notes;
  }

  /** A note stays beside the message that it followed, so the provider's cache holds, and goes when that is left out. */
  #notes(): { text: string; before: number }[] {
    return this.#anchoredNotes().flatMap(({ text, neighbour, isNew }) => {
      const place = this.#places.get(neighbour?.id);
      if (place === undefined) return isNew ? { text, before: this.#messages.length } : [];
      // The person's words come last, since they override any note.
      return { text, before: neighbour?.role === 'user' ? place : place + 1 };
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
