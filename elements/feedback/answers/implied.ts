import { givesReason, isBesideThePoint, opensAsAnswer, reportsEdit } from './cues.js';
import type { Part } from './parts.js';
import type { Match, Target, Targets } from './targets.js';

/** So many words that a part shares with one comment alone make it the answer. */
const TELLING_AFFINITY = 2;
/** A heading, a row's first cell, bold words, or words before a colon or a dash. */
const TITLE = /^#+ (.+)|\n\| ?([^|\n]+)\|.*$|^\*\*([^*\n]+)\*\*|^([^:：—–\n.。,，]{1,40})[:：—–]/;
const OTHER_TITLE = /^#+ .*(?:change|next|summary|改动|变更|接下来)/i;

/** The only comment that shares words with a text, and how many. */
function kinOf(words: string, targets: Targets): { target?: Target | undefined; count: number } | 'several' {
  const [[target, count] = [undefined, 0], ...others] = targets.affinitiesOf(words);
  return others.length > 0 ? 'several' : { target, count };
}

function targetOf({ words, markdown, numbers }: Part, targets: Targets): Target | undefined {
  if (isBesideThePoint(words)) return undefined;
  const kin = kinOf(words, targets);
  const isEdit = reportsEdit(words) && !givesReason(words);
  const [sole] = targets.all.length === 1 && !targets.hasNote ? targets.all : [];
  if (sole) return (isEdit || OTHER_TITLE.test(markdown)) && targets.affinitiesOf(words).size === 0 ? undefined : sole;
  if (numbers.length > 0) return undefined;

  const titled = kinOf(TITLE.exec(markdown)?.slice(1).join('') ?? '', targets);
  if (titled !== 'several' && titled.target) return titled.target;
  if (kin === 'several') return undefined;
  const { target, count } = kin;
  if (target) return (target.isQuestion ? !isEdit : isEdit) || count >= TELLING_AFFINITY ? target : undefined;
  const isForOnlyQuestion = count === 0 && targets.questions.length === 1 && opensAsAnswer(words) && givesReason(words);
  return isForOnlyQuestion ? targets.questions[0] : undefined;
}

/** The comment that a part which names none is plainly about, or else those that its sentences are. */
export function impliedBy(part: Part, targets: Targets): Match[] {
  const target = targetOf(part, targets);
  if (target) return [[part, target]];
  const isMixed = kinOf(part.words, targets) === 'several';
  return isMixed ? (part.sentences ?? []).flatMap((sentence) => impliedBy(sentence, targets)) : [];
}
