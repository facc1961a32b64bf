import type { Candidate, Memory } from '../contract/memory/index.js';
import { forEachInSlices, Slices } from '../storage/slices.js';
import type { Instruction } from './instruction-files.js';
import { hasDigit, termsOf } from './terms.js';

const NEGATION = /\b(?:not|never|no|avoid|without)\b|n['’]t|[不别勿禁]|避免/i;
const SAME = 0.8;
const SIMILAR = 0.33;

interface Statement {
  /** Ascending, and each once. */
  terms: Float64Array;
  /** The first term after a negation, or undefined if there is none. */
  denied: number | undefined;
}

interface Comparison {
  /** How much of each the two share. */
  overlap: number;
  /** Whether they can be saying the same thing. */
  isRepeat: boolean;
  /** Whether one holds all of the other. */
  isWithin: boolean;
}

const statements = new WeakMap<object, Statement>();

/** Read once for each memory or instruction, however many candidates it is compared with. */
function statementOf(source: { text: string }): Statement {
  const known = statements.get(source);
  if (known) return known;
  const negation = NEGATION.exec(source.text);
  const [denied = 0] = termsOf(
    negation ? source.text.slice(negation.index + negation[0].length).replace(/^[要得能止]/, '') : '',
  );
  const sorted = Float64Array.from(termsOf(source.text)).sort();
  const terms = sorted.filter((term, index) => term !== sorted[index + 1]);
  const statement = { terms, denied: negation ? denied : undefined };
  statements.set(source, statement);
  return statement;
}

function compare(wanted: Statement, known: Statement): Comparison {
  const [wantedCount, knownCount] = [wanted.terms.length, known.terms.length];
  let shared = 0;
  let lacksNumber = false;
  let place = 0;
  for (const term of wanted.terms) {
    while (place < knownCount && (known.terms[place] as number) < term) place++;
    if (known.terms[place] === term) shared++;
    else lacksNumber ||= hasDigit(term);
  }
  const hasSameFacts = wanted.denied === known.denied && !lacksNumber;
  return {
    overlap: shared / (knownCount + wantedCount - shared || 1),
    // A longer statement can hold the whole of a shorter one, but one shared word proves nothing.
    isRepeat: hasSameFacts && shared >= Math.max(wantedCount * SAME, Math.min(2, knownCount), 1),
    isWithin: shared === wantedCount || shared === knownCount,
  };
}

async function compareWithEach<Known extends { text: string }>(
  wanted: Statement,
  sources: Known[],
): Promise<(Comparison & { known: Known })[]> {
  const comparisons: (Comparison & { known: Known })[] = [];
  await forEachInSlices(sources, (known) => comparisons.push({ known, ...compare(wanted, statementOf(known)) }));
  return comparisons;
}

async function matchOf(text: string, memories: Memory[], instructions: Instruction[]): Promise<Candidate['match']> {
  const wanted = statementOf({ text });
  const ranked = (await compareWithEach(wanted, memories)).sort((a, b) => b.overlap - a.overlap);
  // One word in place of another may be the very correction.
  const repeated = ranked.find(({ isRepeat, isWithin }) => isRepeat && isWithin)?.known;
  if (repeated) return { kind: 'repeat', id: repeated.id, text: repeated.text };
  const instruction = (await compareWithEach(wanted, instructions)).find(({ isRepeat }) => isRepeat)?.known;
  if (instruction) return { kind: 'instructions', ...instruction };
  const [best] = ranked;
  return best && best.overlap >= SIMILAR ? { kind: 'similar', id: best.known.id, text: best.known.text } : undefined;
}

/** For each text, whatever already says what it says, else the memory most like it, which it may be meant to replace. */
export async function matchesOf(
  texts: string[],
  memories: Memory[],
  instructions: Instruction[],
): Promise<Candidate['match'][]> {
  const matches: Candidate['match'][] = [];
  const slices = new Slices();
  for (const text of texts) {
    matches.push(await matchOf(text, memories, instructions));
    await slices.pause();
  }
  return matches;
}
