import {
  ALL_WELL,
  CLAUSE_END,
  CONTRAST,
  DENIAL,
  FILLER,
  GENERAL_CHINESE,
  GENERAL_WORDS,
  NO_NOTE_ON_SOMETHING,
  OMISSION,
  OUTRIGHT,
  REMAINDER,
  SCOPE,
} from './phrases.js';

/** `general` names nothing, and `specific` is any clause that does. */
type Sense = 'no-note' | 'all-well' | 'filler' | 'general' | 'specific';

/** No way of saying "nothing" is longer, and the patterns are slow on long clauses. */
const MAX_CLAUSE = 200;

function clausesOf(text: string): string[] {
  return text
    .toLowerCase()
    .replace(/n['’]t\b/g, ' not')
    .replace(/['’](?:ve|m|d)\b/g, '')
    .split(CLAUSE_END)
    .map((clause) => clause.replace(/[^\p{L}\d]+/gu, ' ').trim())
    .filter((clause) => clause !== '');
}

function isGeneral(clause: string): boolean {
  const words = clause.replace(GENERAL_CHINESE, ' ').split(' ');
  return words.every((word) => word === '' || GENERAL_WORDS.has(word));
}

function senseOf(whole: string): Sense {
  const clause = whole.replace(/^(?:but|so) /, '').replace(SCOPE, '');
  if (clause.length > MAX_CLAUSE) return 'specific';
  if (clause === 'n a' || NO_NOTE_ON_SOMETHING.test(clause)) return 'no-note';
  if (FILLER.test(clause)) return 'filler';
  if (!isGeneral(clause) || OMISSION.test(clause)) return 'specific';
  if (ALL_WELL.test(clause)) return 'all-well';
  return DENIAL.test(clause) ? 'no-note' : 'general';
}

/**
 * Whether some words say that there is nothing to tell, with or without the reason.
 * Words that come with evidence or an explanation are `isBacked`, and count only if they open with it outright.
 */
export function saysNothing(text: string, isBacked = false): boolean {
  const clauses = clausesOf(text);
  const senses = clauses.map(senseOf);
  const firstSpecific = senses.indexOf('specific');
  const deniesNote = (sense: Sense | undefined): boolean => sense === 'no-note' || sense === 'all-well';
  if (firstSpecific < 0)
    return senses.some(deniesNote) || (senses.length > 0 && senses.every((sense) => sense === 'filler'));

  const isTakenBack = (index: number): boolean =>
    clauses.some((clause, at) => at > index && senses[at] === 'specific' && CONTRAST.test(clause));
  const opening = senses.slice(0, firstSpecific);
  // In "None. The test is gone, but the user asked for that", the contrast is within the reason.
  if (!isBacked && opening.includes('no-note')) return !CONTRAST.test(clauses[firstSpecific] ?? '');
  if (opening.some(deniesNote)) return !isTakenBack(0) && (!isBacked || opening.includes('no-note'));
  const closing = senses.lastIndexOf('no-note');
  return !isBacked && closing >= 0 && !isTakenBack(closing) && !REMAINDER.test(clauses[closing] ?? '');
}

/** Whether some words deny a note so plainly that no warning beside them makes them one. */
export function deniesOutright(text: string): boolean {
  return clausesOf(text).some((clause) => OUTRIGHT.test(clause) || senseOf(clause) === 'all-well');
}
