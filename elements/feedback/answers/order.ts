import { opensAsAnswer, reportsWork, topicOf } from './cues.js';
import type { Part } from './parts.js';
import type { Target, Targets } from './targets.js';

/** A numbered part, and what its words say of the comment that has its number. */
interface Item {
  part: Part;
  target: Target | undefined;
  evidence: 'names-it' | 'suits-it' | 'none' | 'denies-it';
  reportsWork: boolean;
}

/** Numbered parts that count up, and the words before them. */
interface Run {
  introduction: string;
  items: Item[];
}

function itemOf(part: Part, target: Target | undefined, targets: Targets): Item {
  const words = part.isListItem ? part.words : part.words.replace(/^[^\p{L}]+/u, '');
  const item = { part, target, reportsWork: reportsWork(words) };
  const named = targets.namedBy(part);
  if (named.length > 0 && !named.some((one) => one === target)) return { ...item, evidence: 'denies-it' };
  if (named.length === 1) return { ...item, evidence: 'names-it' };
  const affinities = targets.affinitiesOf({ ...part, words });
  const own = (target && affinities.get(target)) ?? 0;
  const rival = Math.max(0, ...[...affinities].flatMap(([other, count]) => (other === target ? [] : count)));
  if (rival > own) return { ...item, evidence: 'denies-it' };
  return { ...item, evidence: own > rival || opensAsAnswer(words) ? 'suits-it' : 'none' };
}

function runsOf(parts: readonly Part[], targets: Targets): Run[] {
  const runs: Run[] = [];
  let last = Infinity;
  for (const [index, part] of parts.entries()) {
    for (const number of part.numbers) {
      const before = parts[index - 1];
      if (number <= last) runs.push({ introduction: before?.lead ?? before?.words ?? part.context, items: [] });
      runs.at(-1)?.items.push(itemOf(part, targets.all[number - 1], targets));
      last = number;
    }
  }
  return runs;
}

const isSupported = ({ evidence }: Item): boolean => evidence === 'names-it' || evidence === 'suits-it';

/** Without proof, a list may as well be one of steps. An agent that was asked to answer by number needs less. */
function answersAmong({ introduction, items }: Run, targets: Targets, wasAsked: boolean, isOnlyRun: boolean): Item[] {
  if (items.some(({ evidence }) => evidence === 'denies-it')) return [];
  const isComplete = items.length === targets.all.length && items.every(({ target }) => target);
  if (!wasAsked) return isComplete && items.some(({ evidence }) => evidence === 'names-it') ? items : [];
  const topic = topicOf(introduction);
  const answers = items.filter(({ target }) => target);
  if (topic === 'other') return items.every(isSupported) && isComplete ? items : [];
  const skipsSome = answers.length === items.length && items.some(({ target }, index) => target !== targets.all[index]);
  const mayBeSteps = !isOnlyRun || items.some((item) => item.reportsWork && !isSupported(item));
  if ((isComplete && (topic === 'answers' || !mayBeSteps)) || (skipsSome && isOnlyRun)) return items;
  return isComplete || topic === 'answers' || answers.every(isSupported) ? answers.filter(isSupported) : [];
}

/** The parts that answer a comment by its number, each with the comments that it is for. */
export function byOrder(parts: readonly Part[], targets: Targets, wasAsked: boolean): [Part, Target][] {
  const runs = runsOf(parts, targets);
  return runs
    .flatMap((run) => answersAmong(run, targets, wasAsked, runs.length === 1))
    .flatMap(({ part, target }): [Part, Target][] => (target ? [[part, target]] : []));
}
