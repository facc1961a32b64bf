// Which stars and underscores belong to a glob or a name, and so begin or end no emphasis.
import { CJK, codeSpansIn } from './rule.js';
import { SPECIAL_NAME } from './special-names.js';

/** `name`: never emphasis. `either`: emphasis only together with a `mark`, as in `**src/**` and `*.env*`. */
type Reading = 'name' | 'either' | 'mark';

interface Run {
  start: number;
  marks: string;
}

const RUN = /\*+|_+/g;
/** As much of a run's surroundings as tells what it is. */
const REACH = 48;
const LETTER = new RegExp(`[A-Za-z\\d${CJK}]`);
/** More stars further on in a path. */
const REST_OF_GLOB = new RegExp(`^/(?:[^\\s*]+/)?\\*\\*?(?![*A-Za-z\\d${CJK}])`);
/** `60*60`, `width*height`, `(a+b)*c` or `x**2`. Two stars between letters are bold within a word. */
function isOperator(marks: string, before: string, after: string): boolean {
  if (marks === '**') return /[A-Za-z\d)]$/.test(before) && /^(?:\d|[a-z]\b|\(\w+[-+/])/.test(after);
  return marks === '*' && /[A-Za-z\d)\]%]$/.test(before) && /^(?:[A-Za-z\d]|\(\w)/.test(after);
}

function readStars(marks: string, before: string, after: string): Reading {
  const followsSeparator = /[/\\]$/.test(before);
  const isBeforeSeparator = /^(?:\/|\\[\w*])/.test(after);
  if (followsSeparator && isBeforeSeparator) return 'name';
  // `COUNT(*)`, `items[*]` and `"*"`.
  if (marks === '*' && /^(?:\(\)|\[\]|""|'')$/.test(before.slice(-1) + after.charAt(0)) && !/[^\s([]["']$/.test(before))
    return 'name';
  if (/^(?:kw)?args\b/.test(after) && !/\w$/.test(before)) return 'either';
  // A pointer in C.
  if (/\b(?:char|int|void|\w_t) $/.test(before) && /^[a-z]\w*(?![\w*])/.test(after)) return 'name';
  if (isOperator(marks, before, after)) return 'either';
  if (marks.length > 1) {
    if (!/\w$/.test(before) && REST_OF_GLOB.test(after)) return 'name';
    if (/\*\/[^\s*]+\/$/.test(before) && !LETTER.test(after.charAt(0))) return 'name';
    const standsAlone = followsSeparator ? !LETTER.test(after.charAt(0)) : isBeforeSeparator && !/\w$/.test(before);
    return standsAlone ? 'either' : 'mark';
  }
  const isBeforeExtension = /^\.[a-z{*[]/.test(after);
  if (isBeforeExtension && /[/\\_.-]$/.test(before)) return 'name';
  // In `*.log and temp*` the last star ends no emphasis, as it does in `*.env*`.
  if (isBeforeExtension && /(?:^|\s)$/.test(before) && !/^\S+\*/.test(after)) return 'name';
  if (followsSeparator && /^_[A-Za-z\d]+\.\w/.test(after)) return 'name';
  const isBeforeName = isBeforeExtension || /^(?:~(?!~)|-\w|_[A-Za-z\d]+\.\w|_[A-Z]+\b)/.test(after);
  return followsSeparator || isBeforeSeparator || isBeforeName || /[A-Za-z\d*?][-_.:]$/.test(before)
    ? 'either'
    : 'mark';
}

/** Whether the underscores on both sides of `name` are part of it. */
function isWrappedName(marks: string, name: string, before: string, after: string): boolean {
  if (marks === '__' && SPECIAL_NAME.test(name)) return true;
  // `_yes_/_no_` is a choice, not a path.
  if (/(?:^|\s)_[^\s_]+_\/$/.test(before) || /^\/_[^\s_]+_(?![\w/.])/.test(after)) return false;
  return /(?:[/\\]|[\w)]\.)$/.test(before) || /^(?:[/\\]|\.[a-z]|\((?:\)|self))/.test(after);
}

function readUnderscores(marks: string, before: string, after: string): Reading {
  const [opened, nextName = '', closing] = /^([A-Za-z\d]+(?:[_-][A-Za-z\d]+)*)(_+)/.exec(after) ?? [];
  if (opened && closing === marks && isWrappedName(marks, nextName, before, after.slice(opened.length))) return 'name';
  const [closed, opening, lastName = ''] = /(?<![A-Za-z\d_])(_+)([A-Za-z\d]+(?:[_-][A-Za-z\d]+)*)$/.exec(before) ?? [];
  if (closed && opening === marks && isWrappedName(marks, lastName, before.slice(0, -closed.length), after))
    return 'name';
  if (/\*$/.test(before) && /^[A-Za-z\d]+\.\w/.test(after)) return 'name';
  if (/\w$/.test(before) && after.startsWith('*')) return 'either';
  if (marks === '__' && /^(?:dirname|filename)\b/.test(after)) return 'name';
  const beginsName = /(?:[/\\]|\w\.)$/.test(before)
    ? LETTER.test(after.charAt(0))
    : /^[\w-]+(?<!_)(?:\.[a-z]|[/\\])/.test(after);
  return beginsName || (/\w$/.test(before) && /^(?:[/\\]|\.[a-z])/.test(after)) ? 'either' : 'mark';
}

/** Finds the marks of names in the lines of one paragraph, which must be given in order. */
export class NameMarks {
  readonly #kept: Set<number>;
  /** For `*` and `_`, the runs that could still begin an emphasis. */
  readonly #open = new Map<string, Record<'mark' | 'either', Run[]>>();
  /** What ended the last emphasis, if a later mark may prove it a glob, as in `**Empty dist/** first**`. */
  #doubtfulEnd: Run | undefined;

  /** `kept` holds the offsets of path separators, and gets those of the marks. */
  constructor(kept: Set<number>) {
    this.#kept = kept;
  }

  endParagraph(): void {
    this.#open.clear();
    this.#doubtfulEnd = undefined;
  }

  read(line: string, lineStart: number): void {
    const code = line.includes('`') ? codeSpansIn(line).reverse() : [];
    for (const run of line.matchAll(RUN)) {
      const isEscaped = line[run.index - 1] === '\\' && !this.#kept.has(lineStart + run.index - 1);
      const marks = run[0].slice(Number(isEscaped));
      const index = run.index + Number(isEscaped);
      while ((code.at(-1)?.end ?? Infinity) <= index) code.pop();
      if (marks === '' || (code.at(-1)?.start ?? Infinity) < index) continue;
      const start = lineStart + index;
      const end = index + marks.length;
      const before = line.slice(Math.max(0, index - REACH), index);
      const after = line.slice(end, end + REACH);
      const isUnderscore = marks.startsWith('_');
      const isInWord = LETTER.test(before.slice(-1)) && LETTER.test(after.charAt(0));
      if (isUnderscore && isInWord) continue;
      const reading = (isUnderscore ? readUnderscores : readStars)(marks, before, after);
      if (reading !== 'mark') this.#keep({ start, marks }, true);
      if (reading !== 'name') this.#pair({ start, marks }, reading, before.slice(-1), after.charAt(0));
    }
  }

  #pair(run: Run, reading: 'mark' | 'either', before: string, after: string): void {
    const kind = run.marks.charAt(0);
    const open = this.#open.get(kind) ?? { mark: [], either: [] };
    this.#open.set(kind, open);
    const canClose = /\S/.test(before) && !(kind === '_' && LETTER.test(after));
    const fits = (opener: Run | undefined): boolean =>
      opener !== undefined && opener.marks.length + run.marks.length !== 3;
    const candidates = reading === 'mark' ? [open.mark, open.either] : [open.mark];
    const opener = canClose ? candidates.find((runs) => fits(runs.at(-1)))?.pop() : undefined;
    if (opener) {
      this.#keep(opener, false);
      this.#keep(run, false);
      this.#doubtfulEnd = reading === 'either' ? run : undefined;
    } else if (canClose && reading === 'mark' && !LETTER.test(after) && this.#doubtfulEnd?.marks === run.marks) {
      this.#keep(this.#doubtfulEnd, true);
      this.#doubtfulEnd = undefined;
    } else if (/\S/.test(after) && !(reading === 'either' && /[\w/\\]/.test(before) && !/\w/.test(after))) {
      open[reading].push(run);
    }
  }

  #keep({ start, marks }: Run, isKept: boolean): void {
    for (let offset = start; offset < start + marks.length; offset++) {
      if (isKept) this.#kept.add(offset);
      else this.#kept.delete(offset);
    }
  }
}
