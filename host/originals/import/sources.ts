import { FEATURES } from '../../contract/features.js';
import type { Successors } from '../successors.js';
import type * as Parsers from './parsers.js';
import { patchRow } from './patch-files.js';
import type { ImportSource } from './source.js';

/** The files in which DSH can keep a storage domain's one record. The layout with a file per record is the later. */
function domainFiles(domain: string, tableName?: string): string[] {
  return [`storages/${domain}/${tableName ? `${tableName}/` : ''}global.json`, `storages/${domain}.json`];
}

/**
 * Where each original's data lies, and what takes it. What an agent's first step needs comes first.
 * A parser is loaded only once there is something new for it, so most starts load none.
 */
export function importSources(home: string, successors: Successors): ImportSource[] {
  const { plans, clarify, requirements, reviews, memory, observer } = FEATURES;
  const parsers = (): Promise<typeof Parsers> => import('./parsers.js');
  return [
    {
      kind: 'planSettings',
      features: [plans.id],
      ...patchRow(home, 'plan-review', async (config, complain) =>
        (await parsers()).planSettings(config, complain, successors),
      ),
    },
    {
      kind: 'observerSettings',
      features: [observer.id],
      ...patchRow(home, 'dsh-you-should-know', async (config, complain) =>
        (await parsers()).observerSettings(config, complain, successors),
      ),
    },
    {
      kind: 'clarify',
      features: [clarify.id],
      files: ['dsh-thinking-review/state.json', 'dsh-clarify/state.json'],
      read: async (text) => (await parsers()).clarifySwitches(text, successors),
    },
    {
      kind: 'requirements',
      features: [requirements.id],
      files: domainFiles('dsh_editor_mood', 'state'),
      read: async (text, complain) => (await parsers()).requirementRecords(text, complain, successors),
    },
    {
      kind: 'topics',
      features: [observer.id],
      files: domainFiles('you_should_know'),
      read: async (text, complain) => (await parsers()).observerTopics(text, complain, successors),
    },
    {
      kind: 'notes',
      features: [observer.id],
      files: domainFiles('you_should_know'),
      read: async (text, complain) => (await parsers()).observerNotes(text, complain, successors),
    },
    {
      kind: 'reviews',
      features: [reviews.id],
      readsSessions: true,
      files: ['dsh-thinking-review/reviews.json'],
      read: async (text, complain) => (await parsers()).archivedReviews(text, complain, successors, home),
    },
    {
      kind: 'lessons',
      // While the original is installed, its lessons are still its own.
      features: [reviews.id, memory.id],
      readsSessions: true,
      files: ['dsh-thinking-review/lessons.json'],
      read: async (text, complain) => (await parsers()).lessons(text, complain, successors),
    },
  ];
}
