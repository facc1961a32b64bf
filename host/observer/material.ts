import { blockQuote, oneLine, withoutFrames } from '../contract/quote.js';
import { wholeCharacterCut } from '../contract/text.js';
import type { Turn } from '../sessions/conversation.js';
import type { Snapshot } from './port.js';
import type { KeptRequest } from './snapshots.js';

/** No cache serves this text, so there is less of it. */
export const MAX_UNSENT = 48_000;
const START_LEFT_OUT = '[The start is left out.]';

export interface Speech {
  speaker: 'User' | 'Agent';
  text: string;
}

/** What the model is given to read. */
export interface Material {
  snapshot: Snapshot | undefined;
  /** What the snapshot lacks, quoted: the replies since or, with no snapshot, the end of the whole conversation. */
  unsent: string;
  turn: number | undefined;
  /** Where evidence is looked for. */
  texts: Iterable<string>;
}

/** Only the kit's own labels start a line. Every further line of a message is in a block quote. */
function quoteSpeech({ speaker, text }: Speech): string {
  const line = oneLine(text);
  const hasOneLine = line === withoutFrames(text);
  return hasOneLine ? `${speaker}: ${line}` : `${speaker}:\n${blockQuote(text)}`;
}

/** The last `limit` characters of what was said. They are cut before they are quoted, so no cut can undo a quote. */
export function transcriptOf(said: Speech[], limit: number = MAX_UNSENT): string {
  const newestFirst: string[] = [];
  let room = limit;
  for (const { speaker, text } of said.toReversed()) {
    if (text.length > room) {
      const end = text.slice(wholeCharacterCut(text, text.length - room));
      if (end.trim() !== '') newestFirst.push(quoteSpeech({ speaker, text: end }));
      newestFirst.push(START_LEFT_OUT);
      break;
    }
    newestFirst.push(quoteSpeech({ speaker, text }));
    room -= text.length;
  }
  return newestFirst.reverse().join('\n\n');
}

export function materialOf(kept: KeptRequest | undefined, turns: Turn[] = []): Material {
  const said = turns
    .flatMap(({ messages, replies }): (Speech & { seq: number })[] => [
      ...messages.flatMap(({ kind, seq, text }) =>
        kind === 'injected' ? [] : { speaker: 'User' as const, seq, text },
      ),
      ...replies.map(({ seq, text }) => ({ speaker: 'Agent' as const, seq, text })),
    ])
    .filter(({ seq, text }) => seq > (kept?.seq ?? -Infinity) && text.trim() !== '')
    .sort((a, b) => a.seq - b.seq);
  return {
    snapshot: kept?.snapshot,
    unsent: transcriptOf(said),
    turn: turns.at(-1)?.number ?? kept?.turn,
    texts: {
      *[Symbol.iterator]() {
        for (const { text } of said) yield text;
        yield* kept?.snapshot.texts() ?? [];
      },
    },
  };
}
