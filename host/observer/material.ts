import { wholeCharacterCut } from '../contract/text.js';
import type { Conversation } from '../sessions/conversation.js';
import type { Snapshot } from './port.js';
import type { Capture } from './snapshots.js';

/** No cache serves this text, so there is less of it. */
export const MAX_UNSENT = 48_000;

/** What the model is given to read. */
export interface Material {
  snapshot: Snapshot | undefined;
  /** What the snapshot lacks: the replies since or, with no snapshot, the end of the whole conversation. */
  unsent: string;
  turn: number | undefined;
  /** Where evidence is looked for. */
  texts: Iterable<string>;
}

export function materialOf(capture: Capture | undefined, conversation?: Conversation): Material {
  const turns = conversation?.turns ?? [];
  const said = turns
    .flatMap(({ messages, replies }) => [
      ...messages.flatMap(({ kind, seq, text }) => (kind === 'injected' ? [] : { speaker: 'User', seq, text })),
      ...replies.map((reply) => ({ speaker: 'Agent', ...reply })),
    ])
    .filter(({ seq, text }) => seq > (capture?.seq ?? -Infinity) && text.trim() !== '')
    .sort((a, b) => a.seq - b.seq);
  const whole = said.map(({ speaker, text }) => `${speaker}: ${text}`).join('\n\n');
  const cut = wholeCharacterCut(whole, whole.length - MAX_UNSENT);
  return {
    snapshot: capture?.snapshot,
    unsent: cut > 0 ? `[The start is left out.] ${whole.slice(cut)}` : whole,
    turn: turns.at(-1)?.number ?? capture?.turn,
    texts: {
      *[Symbol.iterator]() {
        for (const { text } of said) yield text;
        yield* capture?.snapshot.texts() ?? [];
      },
    },
  };
}
