import { invisibleRuns, standInFor } from '../../host/contract/invisible.js';

/** Prose may hold these, but a name would hide them. A lone surrogate stands for a byte that is not UTF-8. */
const HIDDEN_IN_NAMES = /[\t\n]|\p{Cs}|(?<=^|\/) | (?=$|\/)/gu;

/** A file's name, with a stand-in for each character that draws nothing or reorders its neighbours. */
export function visibleName(name: string): string {
  let shown = '';
  let end = 0;
  for (const { index, characters } of invisibleRuns(name)) {
    shown += name.slice(end, index) + Array.from(characters, standInFor).join('');
    end = index + characters.length;
  }
  return (shown + name.slice(end)).replace(HIDDEN_IN_NAMES, standInFor);
}
