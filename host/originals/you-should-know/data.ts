// The topics, notes and configuration of dsh-you-should-know.
import * as v from 'valibot';
import { OBSERVER_RANGES, type Note, type ObserverSettings } from '../../contract/observer/index.js';
import { identifier, wholeIn } from '../../contract/schemas.js';
import type { ObserverFeature } from '../../observer/index.js';
import { domainRecord } from '../import/domain.js';
import { digest, list, parse, settingsIn, wellFormed } from '../import/parsing.js';
import type { RowConfig } from '../import/patch-rows.js';
import type { Complain, ImportItem } from '../import/source.js';
import type { Successors } from '../successors.js';
import { adoptInto, type ObserverImport } from './adopt.js';

const LANGUAGES = { 'zh-CN': 'zh', 'en-US': 'en' } as const;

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

function adopt(observer: ObserverFeature, data: ObserverImport): Promise<void> {
  return observer.change((records) => adoptInto(records, data));
}

function toNote({ id, line, tag, explanation, shownAt, origin, ...old }: v.InferOutput<typeof entry>): Note {
  const language = old.language && LANGUAGES[old.language];
  return {
    id,
    line,
    shownAt,
    origin,
    language,
    explanationLanguage: language,
    tag: tag === 'Heads up' ? 'heads-up' : 'know',
    explanation: explanation ?? undefined,
  };
}

function notesOf(
  { id, view, history }: v.InferOutput<typeof session>,
  observer: ObserverFeature,
  complain: Complain,
): ImportItem[] {
  // The note on screen comes first, as it may have an explanation that its copy in the history lacks.
  const entries = wellFormed([...(view ? [view] : []), ...history], entry, (problem) => complain(`${id}: ${problem}`));
  return entries.map(({ record }) => {
    // `asked` was dismissed, and only awaited feedback.
    const isOpen = record.kind !== undefined && record.kind !== 'asked';
    const stage = record.kind === 'explained' && record.explanation ? 'explained' : 'offer';
    const open = isOpen ? ({ noteId: record.id, stage } as const) : undefined;
    return {
      key: `${id}/${record.id}`,
      adopt: () => adopt(observer, { sessions: [{ sessionId: id, notes: [toNote(record)], open }] }),
    };
  });
}

export function observerNotes(text: string, complain: Complain, { observer }: Successors): ImportItem[] {
  const sessions = wellFormed(parse(state, domainRecord(text)).sessions, session, complain);
  return sessions.flatMap(({ record }) => notesOf(record, observer, complain));
}

export function observerTopics(text: string, complain: Complain, { observer }: Successors): ImportItem[] {
  const stored = parse(state, domainRecord(text));
  return (['seen', 'known'] as const).flatMap((name) =>
    wellFormed(stored[name], v.string(), (problem) => complain(`${name}: ${problem}`))
      // Each goes in front of the list, so the newest goes first.
      .reverse()
      .map(({ record }) => ({
        key: `${name}/${digest(record)}`,
        adopt: () => adopt(observer, { topics: { [name]: [record] } }),
      })),
  );
}

export function observerSettings(config: RowConfig, complain: Complain, successors: Successors): ImportItem[] {
  const { modelMode, provider, model } = config;
  const take = settingsIn({ ...config, model: modelMode === 'custom' ? { provider, model } : undefined }, complain);
  if (modelMode !== undefined && modelMode !== 'custom' && modelMode !== 'follow')
    complain('The model was not imported: modelMode must be "follow" or "custom".');
  const choose = (settings: Partial<ObserverSettings>): Promise<void> => adopt(successors.observer, { settings });
  return [
    ...take('language', v.picklist(['auto', 'zh-CN', 'en-US']), (name) =>
      choose({ language: name === 'auto' ? name : LANGUAGES[name] }),
    ),
    ...take('model', v.object({ provider: identifier, model: identifier }), (chosen) => choose({ model: chosen })),
    ...take('checkEvery', wholeIn(OBSERVER_RANGES.interval), (interval) => choose({ interval })),
    ...take('maxChecksPerTurn', wholeIn(OBSERVER_RANGES.checksPerTurn), (checksPerTurn) => choose({ checksPerTurn })),
    // Last, because a feature that is off imports nothing.
    ...take('enabled', v.boolean(), (isOn) => successors.settings.adopt({ observer: isOn })),
  ];
}
