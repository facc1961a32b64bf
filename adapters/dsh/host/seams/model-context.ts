import type { AgentMemory } from '../../../../host/sessions/ports.js';
import { inputOf } from '../../../../host/sessions/tool-input.js';
import { authorOf, textOf, type Block, type Message } from './messages.js';

function* stringsIn(value: unknown): Generator<string> {
  if (typeof value === 'string') yield value;
  else if (typeof value === 'object' && value) for (const inner of Object.values(value)) yield* stringsIn(inner);
}

export function* textsIn(blocks: readonly Block[]): Generator<string> {
  for (const block of blocks) {
    if (block.type === 'text') yield block.text ?? '';
    else if (block.type === 'tool-call') yield* stringsIn([block.arguments, inputOf(block.arguments)]);
    // 0.1 wraps a tool's result in a block. From session format 4 the message is the result.
    else if (block.type === 'tool-result') yield* textsIn(block.content ?? []);
  }
}

/** What a request shows the model. The log cannot say that, since compaction and pruning take parts of it away. */
export class ModelContext implements AgentMemory {
  readonly #messages: () => readonly Message[];

  /** `messages` is called only when something is asked. */
  constructor(messages: () => readonly Message[]) {
    this.#messages = messages;
  }

  lastNote(heading: string): string | undefined {
    const note = this.#messages().findLast(
      (message) => authorOf(message) === 'kit' && textOf(message).startsWith(heading),
    );
    return note && textOf(note);
  }

  hasResult(wanted: string): boolean {
    return this.#messages().some(
      ({ source, content }) => source.kind === 'tool' && [...textsIn(content)].some((text) => text.includes(wanted)),
    );
  }

  /** What was said, and what tools were given and returned. Not reasoning, nor the system prompt, which 0.2 lists too. */
  *texts(): Generator<string> {
    for (const { role, content } of this.#messages()) {
      if (role !== 'system' && role !== 'developer') yield* textsIn(content);
    }
  }
}
