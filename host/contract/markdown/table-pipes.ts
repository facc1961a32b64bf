import { gfm } from 'micromark-extension-gfm';
import type { Code, Construct, State } from 'micromark-util-types';
import type { Span } from '../text.js';
import { inlineFormulaAt } from './formula-spans.js';
import { codeSpansIn, type Rule } from './rule.js';

const DELIMITER_ROW = /^(?=[^|]*\|)(?=[^-]*-)[-|: \t>]+$/;
const CONTAINER_MARKS = /^(?:[ \t>]|[-+*] |\d{1,9}[.)] )*/;
const BLANK = /^[ \t>]*$/;
const CODE_IN_TAGS = /<(code|kbd)>[^<]*<\/\1>/g;
const PIPE = 124;
const LETTER = 120;

/** A line of a table. Offsets count from its first character. */
class Row {
  /** The pipes that GFM takes for the edges of cells. */
  readonly #pipes: number[];
  readonly #line: string;

  constructor(line: string) {
    this.#line = line;
    this.#pipes = [...line.matchAll(/\\[\\|]|\|/g)].flatMap(({ 0: mark, index }) => (mark === '|' ? [index] : []));
  }

  get cellCount(): number {
    const content = this.#line.replace(CONTAINER_MARKS, '').trimEnd();
    const hasLastEdge = this.#pipes.at(-1) === this.#line.trimEnd().length - 1;
    return this.#pipes.length + 1 - Number(content.startsWith('|')) - Number(hasLastEdge);
  }

  /** The pipes that are content. The table's width tells code with a pipe from two cells with a backtick each. */
  innerPipes(columns: number, isHeader: boolean): number[] {
    const surplus = this.cellCount - columns;
    const inTags = [...this.#line.matchAll(CODE_IN_TAGS)].map(({ 0: { length }, index }) => ({
      start: index,
      end: index + length,
    }));
    const code = [...codeSpansIn(this.#line), ...inTags];
    const snug = code.filter(({ start, end }) => /^`+[^\s`|](?:.*[^\s`|])?`+$/.test(this.#line.slice(start, end)));
    if (surplus <= 0) return isHeader ? [] : this.#pipesWithin(snug);
    const formulas = this.#formulas();
    const choices = [[...code, ...formulas], code, [...snug, ...formulas]].map((spans) => this.#pipesWithin(spans));
    return choices.find((pipes) => pipes.length <= surplus) ?? this.#pipesWithin(snug);
  }

  #formulas(): Span[] {
    const spans: Span[] = [];
    for (const { index: start } of this.#line.matchAll(/\$|\\[([]/g)) {
      const written = start >= (spans.at(-1)?.end ?? 0) && inlineFormulaAt(this.#line, start);
      if (written) spans.push({ start, end: start + written.length });
    }
    return spans;
  }

  #pipesWithin(spans: readonly Span[]): number[] {
    const isWithin = new Uint8Array(this.#line.length);
    for (const { start, end } of spans) isWithin.fill(1, start, end);
    return this.#pipes.filter((pipe) => isWithin[pipe]);
  }
}

function innerPipes(text: string): Set<number> {
  const pipes = new Set<number>();
  const lines = text.split('\n');
  let columns = 0;
  let start = 0;
  lines.forEach((line, index) => {
    if (BLANK.test(line) || /^#{1,6}\s/.test(line)) columns = 0;
    const next = lines[index + 1] ?? '';
    const isHeader = columns === 0 && line.includes('|') && DELIMITER_ROW.test(next);
    if (isHeader) columns = next.match(/-+/g)?.length ?? 0;
    if (columns > 0 && /[`$\\<]/.test(line))
      for (const pipe of new Row(line).innerPipes(columns, isHeader)) pipes.add(start + pipe);
    start += line.length + 1;
  });
  return pipes;
}

/** GFM's own table, which is shown a letter in place of each of these pipes. */
function tableBlindTo(pipes: ReadonlySet<number>): Construct {
  const [table] = gfm().flow?.null as [Construct];
  return {
    ...table,
    name: 'tableWithInnerPipes',
    tokenize(effects, ok, nok) {
      let actual: Code;
      let isOver = false;
      const leave =
        (exit: State): State =>
        () => {
          isOver = true;
          return exit(actual);
        };
      let state = table.tokenize.call(
        this,
        { ...effects, consume: () => effects.consume(actual) },
        leave(ok),
        leave(nok),
      );
      const step: State = (code) => {
        actual = code;
        state = state(code === PIPE && pipes.has(this.now().offset) ? LETTER : code) as State;
        return isOver ? state : step;
      };
      return step;
    },
  };
}

/** A pipe in a code span or a formula does not end a table's cell. */
export function tablePipes(text: string): Rule | undefined {
  const pipes = /-:? ?\||\| ?:?-/.test(text) ? innerPipes(text) : undefined;
  if (!pipes?.size) return undefined;
  return { syntax: { flow: { null: tableBlindTo(pipes) }, disable: { null: ['table'] } } };
}
