import type { ImportSummary } from '../../../host/contract/originals/index.js';
import { FEATURE_IDS, type Status } from '../../../host/contract/status.js';
import { offWords } from '../../../host/contract/wording/off.js';

/** Plain text for a bug report, so always in English. */
export function statusReport({ settings, seams, off, problems }: Status, imports: ImportSummary[]): string {
  const featureLine = (id: (typeof FEATURE_IDS)[number]): string => `${id}: ${off[id] ? offWords(off[id]).en : 'on'}`;
  const sections: [string, string[]][] = [
    ['Features', FEATURE_IDS.map(featureLine)],
    ['Settings', Object.entries(settings).map(([name, value]) => `${name}: ${String(value)}`)],
    ['Seams', seams.map(({ name, found, detail }) => `${name}: ${found ? 'found' : 'missing'} (${detail})`)],
    ['Imported', imports.map(({ kind, count, from }) => `${kind}: ${count} from ${from}`)],
    [
      'Problems',
      [...problems, ...imports.flatMap((each) => each.problems.map((problem) => `${each.from}: ${problem}`))],
    ],
  ];
  const lines = sections.flatMap(([title, items]) =>
    items.length > 0 ? ['', title, ...items.map((item) => `- ${item}`)] : [],
  );
  return ['dsh-review-kit status', ...lines].join('\n');
}
