import { opensAsAnswer, reportsWork, speaksOfQuestions, topicOf } from './cues.js';
import type { Part } from './parts.js';
import type { Target, Targets } from './targets.js';

/** Numbered parts that count up, and what stands before them. */
interface Run {
  introduction: Part | undefined;
  entries: { part: Part; number: number }[];
}

/** A numbered part, and what its words say of the comment that has its number. */
interface Item {
  part: Part;
  target: Target | undefined;
  evidence: 'names-it' | 'shares-words' | 'reads-as-answer' | 'none' | 'reads-as-step' | 'denies-it';
}

const isProved = ({ evidence }: Item): boolean => evidence === 'names-it' || evidence === 'shares-words';
const isSupported = (item: Item): boolean => isProved(item) || item.evidence === 'reads-as-answer';
const isDenied = ({ evidence }: Item): boolean => evidence === 'denies-it';

function evidenceOf(part: Part, target: Target | undefined, targets: Targets): Item['evidence'] {
  const named = targets.namedBy(part);
  if (named.length > 0 && !named.some((one) => one === target)) return 'denies-it';
  if (named.length === 1) return 'names-it';
  const words = part.isListItem ? part.words : part.words.replace(/^[^\p{L}]+/u, '');
  const affinities = targets.affinitiesOf(words);
  const own = affinities.get(target) ?? 0;
  const rival = Math.max(0, ...[...affinities].flatMap(([other, count]) => (other === target ? [] : count)));
  if (own !== rival) return own > rival ? 'shares-words' : 'denies-it';
  if (opensAsAnswer(words)) return 'reads-as-answer';
  return reportsWork(words) ? 'reads-as-step' : 'none';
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
    return { part, target, evidence: evidenceOf(part, target, targets) };
  });
}

/** The last item may be for the overall note. */
function isComplete(items: readonly Item[], { all, hasNote }: Targets): boolean {
  const answers = items.filter(({ target }) => target);
  return answers.length === all.length && items.length <= all.length + Number(hasNote);
}

/** A report of work answers a request well enough, but not a question. */
function mayBeSteps(items: readonly Item[]): boolean {
  const steps = items.filter(({ evidence }) => evidence === 'reads-as-step');
  return steps.some(({ target }) => target?.isQuestion) || steps.length > items.length / 2;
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
  const topic = topicOf(opening);
  const isWithinOneAnswer =
    introduction?.numbers.length === 0 && topic !== 'answers' && targets.namedByOpening(introduction).length === 1;
  if (isWithinOneAnswer) return [];
  const items = itemsOf(run, all, targets);
  const isSound = !items.some(isDenied);
  if (isSound && isComplete(items, targets)) {
    if (topic === 'other') return items.every(isProved) ? items : [];
    return topic === 'answers' || (isOnlyRun && !mayBeSteps(items)) ? items : items.filter(isProved);
  }
  if (topic === 'other') return [];
  const skipsSome = items.every(({ target }) => target) && items.some(({ target }, index) => target !== all[index]);
  if (isSound && skipsSome && isOnlyRun) return items;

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
export function byOrder(parts: readonly Part[], targets: Targets, wasAsked: boolean): [Part, Target][] {
  const runs = runsOf(parts);
  return runs
    .flatMap((run) => (wasAsked ? answersByRequest(run, targets, runs.length === 1) : answersByProof(run, targets)))
    .flatMap(({ part, target }): [Part, Target][] => (target ? [[part, target]] : []));
}
