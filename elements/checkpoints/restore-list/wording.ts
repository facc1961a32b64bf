import type { RestoreItem } from '../../../host/contract/checkpoints/restores.js';
import type { Gap } from '../../../host/contract/checkpoints/turns.js';
import { spelledOut } from '../../markdown/code/visible-text.js';
import { isRefusal } from '../refusals.js';
import type { Hold } from './selection.js';
import type { ListStrings } from './strings.js';

const octal = (mode: number): string => mode.toString(8).padStart(3, '0');

/** What restoring does to a path. */
export function wordEffect({ now, wanted }: RestoreItem, { effects }: ListStrings): string {
  if (wanted.kind === 'absent') return effects.deleted;
  if (wanted.kind === 'skipped') return '';
  if (wanted.kind === 'link') return effects.link(spelledOut(wanted.target));
  if (now.kind === 'absent') return effects.recreated;
  if (now.kind !== wanted.kind) return effects[wanted.kind];
  const isRewritten = now.kind === 'file' && wanted.kind === 'file' && now.hash !== wanted.hash;
  const mode = now.mode !== wanted.mode && effects.mode(octal(now.mode), octal(wanted.mode));
  return [isRewritten && effects.rewritten, mode].filter(Boolean).join(' · ');
}

/** Why a path is kept, cannot be restored or needs care. Undefined if nothing speaks against restoring it. */
export function wordReason(item: RestoreItem, hold: Hold | undefined, strings: ListStrings): string | undefined {
  const { now, wanted, obstacle, concern } = item;
  const skipped = [wanted, now].find((state) => state.kind === 'skipped');
  if (obstacle === 'not-saved' && skipped) return strings.skipped[skipped.reason];
  const cause = obstacle ?? hold;
  if (cause) return strings.reasons[cause];
  if (!concern) return item.isReworked && strings.reworked;
  return wanted.kind === 'absent' ? `${strings.reasons[concern]} ${strings.ifTickedDeleted}` : strings.reasons[concern];
}

/** Such as "1–3, 7". */
function asRanges(turns: number[]): string {
  const all = new Set(turns);
  const lastFrom = (first: number): number => {
    let last = first;
    while (all.has(last + 1)) last++;
    return last;
  };
  const firsts = [...all].filter((turn) => !all.has(turn - 1)).sort((a, b) => a - b);
  return firsts.map((first) => (all.has(first + 1) ? `${first}–${lastFrom(first)}` : first)).join(', ');
}

/** One sentence for each reason. If the folder's refusal is all there is to say, the turns are not named. */
export function wordGaps(gaps: Gap[], hasRows: boolean, strings: ListStrings): { text: string; detail: string }[] {
  return [...new Set(gaps.map(({ reason }) => reason))].map((reason) => {
    const alike = gaps.filter((gap) => gap.reason === reason);
    const turns = alike.map(({ turn }) => turn);
    const why = strings.gaps[reason];
    return {
      text: !hasRows && isRefusal(reason) ? strings.refused(why) : strings.gap(asRanges(turns), turns.length, why),
      detail: alike.find(({ detail }) => detail)?.detail ?? '',
    };
  });
}
