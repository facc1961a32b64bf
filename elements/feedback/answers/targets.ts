import type { FeedbackComment } from '../../../host/contract/feedback/comments.js';
import { wordsOf } from '../../../host/contract/plans/likeness.js';
import { collapse } from '../../markdown/compare/growth.js';
import { asksSomething, namesTheQuestion } from './cues.js';
import { referencesIn, type Reference } from './labels.js';
import { mentionsIn } from './mentions.js';
import type { Part } from './parts.js';

/** Shorter words turn up in sentences that are not about them. */
const TELLING_LENGTH = 12;
const STEM_LENGTH = 5;
const FILLERS = new Set(
  'about also been but could did does how now our should than there they too was were what which why would you your 什么 为什 怎么 是否 可以 需要 这个 这里 我们 一下'.split(
    ' ',
  ),
);

/** What the agent may say of any deletion. */
const DELETION_WORDS = 'removed deleted dropped 删除 删掉 移除 去掉';

/** Words in quotation marks, bold, italics or code. */
const MARKED =
  /["“「『《]([^"”」』》\n]{1,300})["”」』》]|(?<!\w)['‘]([^'’\n]{1,300})['’](?!\w)|\*([^*\n]+)\*|`([^`\n]+)`/g;
/** Words that open a line as its subject. */
const OPENING =
  /^[>#]+ ?(.+)|^\| ?([^|\n]+)|^(?:(?:as for|regarding|about|re:?|on) |关于|至于)?([^:：—–\n]{1,40})[:：—–]|^(?:(?:as for|regarding|about) |关于|至于)([^,，\n]{1,40})[,，]/gim;

/** A comment, as an answer may name it. */
export interface Target {
  id: string;
  isQuestion: boolean;
  path: string | undefined;
  quote: string;
  /** The person's words, unless they are a replacement. */
  text: string;
  /** Undefined for a whole file. */
  lines: [number, number] | undefined;
  stems: Set<string>;
}

/** A part of the answer, and the comment that it is about. */
export type Match = [Part, Target];

function plain(text: string): string {
  const folded = collapse(text.normalize('NFKC').toLowerCase().replaceAll('’', "'").replace(/[*`]/g, ''));
  return folded.replace(/^["“'.]+ ?|[ .,:;!?。"”']{1,6}$/g, '');
}

/** A Chinese character says about as much as two letters. */
function isTelling(text: string): boolean {
  return text.replace(/\p{sc=Han}/gu, '..').length >= TELLING_LENGTH;
}

function stemsOf(text: string): Set<string> {
  const words = [
    ...wordsOf(text).filter((word) => !FILLERS.has(word) && !/^[a-z]{1,2}$/.test(word)),
    ...(text.match(/\d+/g) ?? []),
  ];
  return new Set(words.map((word) => word.replace(/s$/, '').slice(0, STEM_LENGTH)));
}

function targetOf(comment: FeedbackComment): Target {
  const { id, kind, text, anchor } = comment;
  return {
    id,
    isQuestion: asksSomething(comment),
    path: anchor.document?.path,
    quote: plain(anchor.quote),
    text: kind === 'replace' ? '' : plain(text),
    lines: anchor.whole ? undefined : anchor.lines,
    stems: stemsOf(`${anchor.quote}\n${text}\n${kind === 'delete' ? DELETION_WORDS : ''}`),
  };
}

/** Those whose words a part repeats. Words that only stand inside another's longer ones do not count. */
function repeatedIn({ words, markdown }: Part, targets: readonly Target[], field: 'quote' | 'text'): Target[] {
  const setOff = [...markdown.matchAll(MARKED), ...markdown.matchAll(OPENING)].map((groups) =>
    plain(groups.slice(1).join('')),
  );
  const found = new Set<string>();
  let rest = plain(words);
  for (const text of targets.map((target) => target[field]).sort((a, b) => b.length - a.length)) {
    if (text === '' || !rest.includes(text) || !(isTelling(text) || setOff.includes(text))) continue;
    found.add(text);
    rest = rest.replaceAll(text, '\0');
  }
  const excerpts = setOff.filter((excerpt) => isTelling(excerpt) && rest.includes(excerpt));
  return targets.filter((target) => found.has(target[field]) || excerpts.some((one) => target[field].includes(one)));
}

/** The comments of a round, and the ways in which a part of the answer can point at them. */
export class Targets {
  readonly all: Target[];
  readonly questions: Target[];
  readonly hasNote: boolean;
  readonly #named = new Map<Part, Target[]>();
  readonly #paths: string[];
  readonly #noteStems: Set<string>;

  constructor(
    comments: readonly FeedbackComment[],
    note: string,
    private readonly mayGoByOrder: boolean,
  ) {
    this.all = comments.map(targetOf);
    this.questions = this.all.filter(({ isQuestion }) => isQuestion);
    this.#paths = [...new Set(this.all.flatMap(({ path }) => path ?? []))];
    this.hasNote = note.trim() !== '';
    this.#noteStems = stemsOf(note);
  }

  /** The comments that a part may be about. Empty if it names none. */
  namedBy(part: Part): Target[] {
    const named = this.#named.get(part) ?? (this.#isOnlyAHolder(part) ? [] : this.#find(part));
    this.#named.set(part, named);
    return named;
  }

  /** The same, for a part's words before any list that it holds. */
  namedByOpening(part: Part): Target[] {
    const [firstLine = ''] = part.markdown.split('\n', 1);
    return part.lead === undefined
      ? this.namedBy(part)
      : this.#find({ ...part, words: part.lead, markdown: firstLine });
  }

  /** Whether a part says no more than a comment or its passage did. */
  isEcho({ words }: Part, { text, quote }: Target): boolean {
    const rest = plain(words).replace(text, '').replace(quote, '');
    return rest !== plain(words) && !/\p{L}/u.test(rest.replace(/^(?:q|question|re|on|about|问题?|关于)/, ''));
  }

  /** By comment, how many of these words are shared with it and with no other. The overall note's are under `undefined`. */
  affinitiesOf(words: string): Map<Target | undefined, number> {
    const counts = new Map<Target | undefined, number>();
    for (const stem of stemsOf(words.replace(/(?<!\S)\S+\.[a-z]{1,4}\b/g, ''))) {
      const holders = this.all.filter(({ stems }) => stems.has(stem));
      if (holders.length + Number(this.#noteStems.has(stem)) !== 1) continue;
      counts.set(holders[0], (counts.get(holders[0]) ?? 0) + 1);
    }
    return counts;
  }

  /** One item's subject is not that of its whole list. */
  #isOnlyAHolder(part: Part): boolean {
    return part.lead !== undefined && this.namedByOpening(part).length === 0;
  }

  #find(part: Part): Target[] {
    const placed = this.#byPlace(part);
    const numbered = this.mayGoByOrder ? referencesIn(part.words).flatMap((one) => this.#byNumber(one, placed)) : [];
    if (numbered.length > 0)
      return [...new Set(placed.some((one) => numbered.includes(one)) ? numbered : [...numbered, ...placed])];
    return placed.length === 0 && this.questions.length === 1 && namesTheQuestion(part.words) ? this.questions : placed;
  }

  /** "Question 2" is the second comment or the second question. Where both are questions, the passage has to tell. */
  #byNumber({ number, isQuestion }: Reference, placed: readonly Target[]): Target[] {
    const nth = this.all.slice(number - 1, number);
    if (!isQuestion || this.questions.length === 0) return nth;
    const readings = [
      ...new Set([...nth.filter((one) => one.isQuestion), ...this.questions.slice(number - 1, number)]),
    ];
    const confirmed = readings.filter((one) => placed.includes(one));
    return confirmed.length > 0 ? confirmed : readings;
  }

  #byPlace(part: Part): Target[] {
    const paths = this.#paths;
    const own = mentionsIn(part.words, paths);
    const files = own.paths.size > 0 || own.namesOtherFile ? own : mentionsIn(part.context, paths);
    if (files.paths.size === 0 && files.namesOtherFile && paths.length > 0) return [];
    const inFiles = this.all.filter(({ path = '' }) => files.paths.size === 0 || files.paths.has(path));
    if (own.paths.size > 1) return inFiles;

    const echoed = repeatedIn(part, inFiles, 'text');
    // The person's own words tell two comments on one passage apart.
    const isOutbid = (target: Target): boolean =>
      !echoed.includes(target) && echoed.some(({ quote }) => quote === target.quote);
    const quoted = [...repeatedIn(part, inFiles, 'quote').filter((target) => !isOutbid(target)), ...echoed];
    // With no path among the comments, the lines of a file that the agent names are not theirs.
    const ownLines = paths.length === 0 && own.namesOtherFile ? [] : own.lines;
    const onLines = inFiles.filter(
      ({ lines }) => lines && ownLines.some(([first, last]) => first <= lines[1] && last >= lines[0]),
    );
    const agreed = onLines.filter((target) => quoted.includes(target));
    if (agreed.length > 0 && ownLines.length === 1) return agreed;
    // Lines that match no comment may be another place in the file, so then the file's name says nothing.
    const isFileAlone = own.paths.size === 1 && !own.namesOtherFile && own.lines.length + quoted.length === 0;
    return isFileAlone ? inFiles : [...new Set([...quoted, ...onLines])];
  }
}
