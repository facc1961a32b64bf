import * as v from 'valibot';
import type { TaskContract } from '../../contract/requirements/index.js';
import { domainFiles, domainRecord } from './domain.js';
import { parse, table, wellFormed, type Source } from './source.js';

export interface MoodTarget {
  contractSchema: v.GenericSchema<unknown, TaskContract>;
  /** `original` is the session's whole row, with the fields that nothing acts on. */
  adopt(sessionId: string, contract: TaskContract | undefined, original: unknown): Promise<void>;
}

const state = v.optional(v.object({ settings: v.optional(v.unknown()), sessions: table }), { sessions: {} });

/** The records of @klarkxy/dsh-mood. */
export function moodSource(target: MoodTarget): Source {
  return {
    kind: 'requirements',
    features: ['requirements'],
    files: domainFiles('dsh_editor_mood', 'state'),
    read(text, complain) {
      const { settings, sessions } = parse(state, domainRecord(text, 'state'));
      const rows = wellFormed(sessions, v.object({ contract: v.nullish(target.contractSchema) }), complain);
      const items = rows.map(({ name, raw, record }) => ({
        key: name,
        adopt: () => target.adopt(name, record.contract ?? undefined, raw),
      }));
      return { items, kept: { settings } };
    },
  };
}
