import type { Candidate, Memory } from '../contract/memory/index.js';
import type { Instruction } from './instruction-files.js';

const FILLER = new Set([
  'a',
  'an',
  'the',
  'is',
  'are',
  'be',
  'to',
  'of',
  'in',
  'on',
  'for',
  'and',
  'this',
  'that',
  'it',
  'we',
  'always',
  'please',
  'project',
]);
const NEGATION = /\b(?:not|never|no|avoid|without)\b|n['’]t|[不别勿禁]|避免/i;
const SAME = 0.8;
const SIMILAR = 0.33;

/** English words without their endings, and pairs of Chinese characters. */
function termsOf(text: string): Set<string> {
  const runs =
    text
      .normalize('NFKC')
      .toLowerCase()
      .match(/\p{Script=Han}+|(?:(?!\p{Script=Han})[\p{L}\p{N}])+/gu) ?? [];
  const terms = runs.flatMap((run) => {
    if (!/^\p{Script=Han}/u.test(run)) return FILLER.has(run) ? [] : [run.replace(/(?<=\p{L}{3})s$/u, '')];
    const characters = Array.from(run);
    return characters.length === 1
      ? characters
      : characters.slice(1).map((character, index) => `${characters[index] ?? ''}${character}`);
  });
  return new Set(terms);
}

interface Statement {
  terms: Set<string>;
  /** The first term after a negation, or undefined if there is none. */
  denied: string | undefined;
}

const statements = new WeakMap<object, Statement>();

/** Read once for each memory or instruction, however many candidates it is compared with. */
function statementOf(source: { text: string }): Statement {
  const known = statements.get(source);
  if (known) return known;
  const negation = NEGATION.exec(source.text);
  const [denied = ''] = termsOf(
    negation ? source.text.slice(negation.index + negation[0].length).replace(/^[要得能止]/, '') : '',
  );
  const statement = { terms: termsOf(source.text), denied: negation ? denied : undefined };
  statements.set(source, statement);
  return statement;
}

/** How much of each the two share, whether they can be saying the same thing, and whether one holds all of the other. */
function compare(wanted: Statement, known: Statement): { overlap: number; isRepeat: boolean; isWithin: boolean } {
  const missing = [...wanted.terms].filter((term) => !known.terms.has(term));
  const shared = wanted.terms.size - missing.length;
  const hasSameFacts = wanted.denied === known.denied && !missing.some((term) => /\d/.test(term));
  return {
    overlap: shared / (known.terms.size + missing.length || 1),
    // A longer statement can hold the whole of a shorter one, but one shared word proves nothing.
    isRepeat: hasSameFacts && shared >= Math.max(wanted.terms.size * SAME, Math.min(2, known.terms.size), 1),
    isWithin: missing.length === 0 || shared === known.terms.size,
  };
}

/** Whatever already says what a candidate says, else the memory most like it, which it may be meant to replace. */
export function matchOf(text: string, memories: Memory[], instructions: Instruction[]): Candidate['match'] {
  const wanted = statementOf({ text });
  const ranked = memories
    .map((memory) => ({ memory, ...compare(wanted, statementOf(memory)) }))
    .sort((a, b) => b.overlap - a.overlap);
  // One word in place of another may be the very correction.
  const repeated = ranked.find(({ isRepeat, isWithin }) => isRepeat && isWithin)?.memory;
  if (repeated) return { kind: 'repeat', id: repeated.id, text: repeated.text };
  const instruction = instructions.find((known) => compare(wanted, statementOf(known)).isRepeat);
  if (instruction) return { kind: 'instructions', ...instruction };
  const [best] = ranked;
  return best && best.overlap >= SIMILAR ? { kind: 'similar', id: best.memory.id, text: best.memory.text } : undefined;
}
