import * as v from 'valibot';
import { taskContract } from '../../requirements/stored.js';
import { domainRecord } from '../import/domain.js';
import { parse, table, wellFormed } from '../import/parsing.js';
import type { Complain, ImportItem } from '../import/source.js';
import type { Successors } from '../successors.js';

const state = v.optional(v.object({ sessions: table }), { sessions: {} });
const session = v.object({ contract: v.nullish(taskContract) });

/** The records of `@klarkxy/dsh-mood`. Its settings, old answers and held requests stay in its own file. */
export function requirementRecords(text: string, complain: Complain, { requirements }: Successors): ImportItem[] {
  const { sessions } = parse(state, domainRecord(text, 'state'));
  return wellFormed(sessions, session, complain).flatMap(({ name, record: { contract } }) =>
    contract ? [{ key: name, adopt: () => requirements.adopt(name, contract) }] : [],
  );
}
