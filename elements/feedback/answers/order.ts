import { opensAsAnswer, readsAsChore, reportsEdit, speaksOfQuestions, topicOf } from './cues.js';
import type { Part } from './parts.js';
import type { Match, Target, Targets } from './targets.js';

/** Numbered parts that count up, and what stands before them. */
interface Run {
  introduction: Part | undefined;
  entries: { part: Part; number: number }[];
}

/** A numbered part, and what its words say of the comment that has its number. */
interface Item {
  part: Part;
  target: Target | undefined;
  evidence: Proof | 'reads-as-answer' | 'none' | 'reads-as-edit' | 'reads-as-chore' | Objection;
  /** The comments that its words point at instead. */
  rivals?: (Target | undefined)[];
}

type Proof = 'names-it' | 'shares-words';
type Objection = 'hints-at-other' | 'points-at-other';

/** In a list this long, one word in common with another comment is chance. */
const LONG_LIST = 3;

const isProved = ({ evidence }: Item): boolean => evidence === 'names-it' || evidence === 'shares-words';
const isSupported = (item: Item): boolean => isProved(item) || item.evidence === 'reads-as-answer';
const isDenied = ({ rivals }: Item): boolean => rivals !== undefined;

function evidenceOf(part: Part, target: Target | undefined, targets: Targets): Pick<Item, 'evidence' | 'rivals'> {
  const named = targets.namedBy(part);
  if (named.length > 0 && !named.some((one) => one === target)) return { evidence: 'points-at-other', rivals: named };
  if (named.length === 1) return { evidence: 'names-it' };
  const words = part.isListItem ? part.words : part.words.replace(/^[^\p{L}]+/u, '');
  const affinities = targets.affinitiesOf(words);
  const own = affinities.get(target) ?? 0;
  const most = Math.max(0, ...[...affinities].flatMap(([other, count]) => (other === target ? [] : count)));
  if (own > most) return { evidence: 'shares-words' };
  const rivals = [...affinities].filter(([, count]) => count > own).map(([other]) => other);
  if (own < most) return { evidence: most - own > 1 ? 'points-at-other' : 'hints-at-other', rivals };
  if (opensAsAnswer(words)) return { evidence: 'reads-as-answer' };
  if (reportsEdit(words)) return { evidence: 'reads-as-edit' };
  return { evidence: readsAsChore(words) ? 'reads-as-chore' : 'none' };
}

/** Whether a list is in another order than the comments. An answer may well mention a comment that has its own. */
function isOutOfOrder(items: readonly Item[]): boolean {
  const proved = new Set(items.filter(isProved).map(({ target }) => target));
  const [first, ...others] = items.filter(({ rivals }) => rivals?.some((rival) => !proved.has(rival)));
  const isChance = others.length === 0 && first?.evidence === 'hints-at-other' && items.length >= LONG_LIST;
  return first !== undefined && !isChance;
}

function runsOf(parts: readonly Part[]): Run[] {
  const runs: Run[] = [];
  let last = Infinity;
  for (const [index, part] of parts.entries()) {
    const [first] = part.numbers;
    if (first === undefined) continue;
    if (first <= last) runs.push({ introduction: parts[index - 1], entries: [] });
    runs.at(-1)?.entries.push(...part.numbers.map((number) => ({ part, number })));
    last = first;
  }
  return runs;
}

/** The run's items, if its numbers count the given comments. */
function itemsOf({ entries }: Run, counted: readonly Target[], targets: Targets): Item[] {
  return entries.map(({ part, number }) => {
    const target = counted[number - 1];
    return { part, target, ...evidenceOf(part, target, targets) };
  });
}

/** The last item may be for the overall note. */
function isComplete(items: readonly Item[], { all, hasNote }: Targets): boolean {
  const answers = items.filter(({ target }) => target);
  return answers.length === all.length && items.length <= all.length + Number(hasNote);
}

/** A report of an edit answers a request well enough, but not a question. */
function mayBeSteps(items: readonly Item[]): boolean {
  const chores = items.filter(({ evidence }) => evidence === 'reads-as-chore');
  const edits = items.filter(({ evidence }) => evidence === 'reads-as-edit');
  const leavesQuestion = [...chores, ...edits].some(({ target }) => target?.isQuestion);
  return chores.length > items.length / 2 || (leavesQuestion && !items.some(isSupported));
}

/** An agent may number its answers to the questions alone. */
function countsQuestions(
  items: readonly Item[],
  byComment: readonly Item[],
  { questions }: Targets,
  isSaid: boolean,
): boolean {
  if (items.length !== questions.length || items.some(isDenied)) return false;
  return isSaid || (byComment.some(isDenied) && items.some(isProved));
}

/** An agent that was asked to answer by number has done so, unless something speaks against it. */
function answersByRequest(run: Run, targets: Targets, isOnlyRun: boolean): Item[] {
  const { all, questions } = targets;
  const { introduction } = run;
  const opening = introduction?.lead ?? introduction?.words ?? '';
  const topic = topicOf(opening, introduction?.lead !== undefined || /[:：]$/.test(opening));
  const isWithinOneAnswer =
    introduction?.numbers.length === 0 && topic !== 'answers' && targets.namedByOpening(introduction).length === 1;
  if (isWithinOneAnswer) return [];
  const items = itemsOf(run, all, targets);
  if (isComplete(items, targets) && !isOutOfOrder(items)) {
    if (topic === 'other') return items.every(isProved) ? items : [];
    return topic === 'answers' || (isOnlyRun && !mayBeSteps(items)) ? items : items.filter(isProved);
  }
  if (topic === 'other') return [];
  const isSound = !items.some(isDenied);
  const skipsSome = items.every(({ target }) => target) && items.some(({ target }, index) => target !== all[index]);
  // A list of one is no list of steps.
  const answersFirst = items.length === 1 && items[0]?.target === (questions[0] ?? all[0]) && !mayBeSteps(items);
  if (isSound && (skipsSome || answersFirst) && isOnlyRun) return items;

  const ofQuestions = itemsOf(run, questions, targets);
  if (countsQuestions(ofQuestions, items, targets, topic === 'answers' && speaksOfQuestions(opening)))
    return ofQuestions;
  // Where both ways of counting agree, an item need only read as an answer.
  const isSure = (item: Item, index: number): boolean =>
    isProved(item) || (isSupported(item) && item.target === questions[index]);
  return isSound && (topic === 'answers' || items.every(isSupported)) ? items.filter(isSure) : [];
}

/** Otherwise a list needs proof, since it may as well be one of steps. */
function answersByProof(run: Run, targets: Targets): Item[] {
  const items = itemsOf(run, targets.all, targets);
  const isNamed = items.some(({ evidence }) => evidence === 'names-it');
  return isNamed && isComplete(items, targets) && !items.some(isDenied) ? items : [];
}

/** The parts that answer a comment by its number, each with that comment. */
export function byOrder(parts: readonly Part[], targets: Targets, wasAsked: boolean): Match[] {
  const runs = runsOf(parts);
  return runs
    .flatMap((run) => (wasAsked ? answersByRequest(run, targets, runs.length === 1) : answersByProof(run, targets)))
    .flatMap(({ part, target }): Match[] => (target ? [[part, target]] : []));
}
