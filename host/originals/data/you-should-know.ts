import * as v from 'valibot';
import type { Note, ObserverImport } from '../../contract/observer/index.js';
import { identifier } from '../../contract/schemas.js';
import { domainFiles, domainRecord } from './domain.js';
import { digest, list, parse, wellFormed, type Complain, type Item, type Source } from './source.js';

type Adopt = (data: ObserverImport) => Promise<void>;

export const LANGUAGES = { 'zh-CN': 'zh', 'en-US': 'en' } as const;

const lists = v.entriesFromList(['seen', 'known', 'sessions'], v.optional(list, []));
const state = v.optional(v.object(lists), {});
const session = v.object({ id: identifier, view: v.optional(v.unknown()), history: v.optional(list, []) });
const entry = v.object({
  id: identifier,
  line: v.string(),
  tag: v.optional(v.unknown()),
  explanation: v.nullish(v.string()),
  shownAt: v.pipe(v.number(), v.minValue(0, 'must be a time'), v.maxValue(8.64e15, 'must be a time')),
  language: v.fallback(v.optional(v.picklist(['zh-CN', 'en-US'])), undefined),
  origin: v.fallback(v.picklist(['auto', 'manual']), 'auto'),
  /** Only the note on screen has one. */
  kind: v.fallback(v.optional(v.string()), undefined),
});

function toNote({ id, line, tag, explanation, shownAt, origin, ...old }: v.InferOutput<typeof entry>): Note {
  const language = old.language && LANGUAGES[old.language];
  return {
    ...{ id, line, shownAt, origin, language, explanationLanguage: language },
    tag: tag === 'Heads up' ? 'heads-up' : 'know',
    explanation: explanation ?? undefined,
  };
}

function notesOf({ id, view, history }: v.InferOutput<typeof session>, adopt: Adopt, complain: Complain): Item[] {
  // The note on screen comes first, as it may have an explanation that its copy in the history lacks.
  const entries = wellFormed([...(view ? [view] : []), ...history], entry, (problem) => complain(`${id}: ${problem}`));
  return entries.map(({ record }) => {
    // `asked` was dismissed, and only awaited feedback.
    const isOpen = record.kind !== undefined && record.kind !== 'asked';
    const stage = record.kind === 'explained' && record.explanation ? 'explained' : 'offer';
    const open = isOpen ? ({ noteId: record.id, stage } as const) : undefined;
    return {
      key: `${id}/${record.id}`,
      adopt: () => adopt({ sessions: [{ sessionId: id, notes: [toNote(record)], open }] }),
    };
  });
}

/** The topics and notes of dsh-you-should-know. */
export function youShouldKnowSources(adopt: Adopt): Source[] {
  const common = { features: ['observer' as const], files: domainFiles('you_should_know') };
  return [
    {
      ...common,
      kind: 'topics',
      read(text, complain) {
        const stored = parse(state, domainRecord(text));
        const items = (['seen', 'known'] as const).flatMap((name) =>
          wellFormed(stored[name], v.string(), (problem) => complain(`${name}: ${problem}`))
            // Each goes in front of the list, so the newest goes first.
            .reverse()
            .map(({ record }) => ({
              key: `${name}/${digest(record)}`,
              adopt: () => adopt({ topics: { [name]: [record] } }),
            })),
        );
        return { items };
      },
    },
    {
      ...common,
      kind: 'notes',
      read(text, complain) {
        const sessions = wellFormed(parse(state, domainRecord(text)).sessions, session, complain);
        return { items: sessions.flatMap(({ record }) => notesOf(record, adopt, complain)) };
      },
    },
  ];
}
