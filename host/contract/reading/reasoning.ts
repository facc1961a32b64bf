import { closes, fenceLineOf, type FenceLine } from './fences.js';
import { REASONING_LABEL, withoutLabelledReasoning } from './reasoning-labels.js';

const NAME = String.raw`(?:[a-z]{1,12}[:_-]|ant)?(?:think(?:ing)?|thoughts?|reason(?:ing)?|reflection|analysis|scratch_?pad|monologue|chain[_-]of[_-]thought|cot)(?:[_-](?:process|content|block))?|(?:深度)?思考(?:过程)?|思维链|推理(?:过程)?`;
const END_TAG = String.raw`(?:<|&lt;|◁|\[|【|<\|)/(?:${NAME})\s?(?:\|>|>|&gt;|▷|\]|】)`;
const END_TOKEN = String.raw`<[|｜](?:end[_▁](?:of[_▁])?(?:${NAME})|(?:${NAME})[_▁]end)[|｜]>`;
const FINAL_CHANNEL = String.raw`(?:<\|end\|>\s*)?(?:<\|start\|>assistant)?<\|channel\|>final<\|message\|>`;

interface Marking {
  open: RegExp;
  /** What ends it, given the opening's groups. */
  close(opening: RegExpExecArray): string;
  /** What ends it if that never comes. */
  orElse?: string;
  /** Whether it is also used for other things, so that it counts only once it is closed. */
  mustClose?: boolean;
}

const at = (source: string): RegExp => new RegExp(source, 'iuy');

const MARKINGS: Marking[] = [
  {
    open: at(String.raw`<(${NAME})(?:\s[^<>\n]{0,200})?>`),
    close: ([, name = '']) => String.raw`</${name}\s?>`,
    orElse: END_TAG,
  },
  { open: at(String.raw`(?:&lt;|◁|<\|)(?:${NAME})(?:&gt;|▷|\|>)`), close: () => `${END_TAG}|${END_TOKEN}` },
  { open: at(String.raw`[\[【](?:${NAME})[\]】]`), close: () => END_TAG, mustClose: true },
  {
    open: at(String.raw`<[|｜](?:(?:begin|start)[_▁](?:of[_▁])?(?:${NAME})|(?:${NAME})[_▁](?:start|begin))[|｜]>`),
    close: () => END_TOKEN,
  },
  { open: at(String.raw`(?:<\|start\|>assistant)?<\|channel\|>analysis<\|message\|>`), close: () => FINAL_CHANNEL },
  { open: at(String.raw`<\|im_start\|>think`), close: () => String.raw`<\|im_start\|>answer` },
  { open: at(String.raw`<\|channel>thought`), close: () => String.raw`<channel\|>` },
  { open: /analysis(?=[A-Z\p{Script=Han}])/uy, close: () => 'assistantfinal', mustClose: true },
  { open: at(String.raw`Thinking\.{3}(?=\n)`), close: () => String.raw`\.{3}done thinking\.`, mustClose: true },
  {
    open: at(String.raw`\[(?:begin|start)[ _](?:of[ _])?(?:${NAME})\]`),
    close: () => String.raw`\[end[ _](?:of[ _])?(?:${NAME})\]`,
    mustClose: true,
  },
  { open: at('Here are my reasoning steps:'), close: () => String.raw`(?=\[BEGIN FINAL RESPONSE\])`, mustClose: true },
  { open: at(String.raw`<!--\s{0,9}(?:${NAME})(?![a-z])`), close: () => '-->', mustClose: true },
  {
    open: at(
      String.raw`<details[^<>]{0,200}>\s{0,9}<summary>(?:<\w+>|[^\p{L}<]){0,9}(?:${REASONING_LABEL})[^\p{L}<]{0,9}</`,
    ),
    close: () => '</details>',
    mustClose: true,
  },
  {
    open: at(String.raw`(\x60{3,9}|~{3,9}) ?(?:${NAME})(?= *\n)`),
    close: ([, marks = '']) => String.raw`\n${marks}(?= *(?:\n|$))`,
  },
];

/** Where a marking may open: at the start of a line, or as a tag after a sentence. */
const OPENINGS = /^ {0,3}(?=\S)|(?<=[^\d][.!?。！？]) ?(?=[<◁])/g;
/** Some chat templates write the opening tag themselves. A closing one in mid-sentence is only spoken of. */
const LONE_END = new RegExp(
  String.raw`(?:^ {0,3}|(?<=[.!?。！？]) ?)(?:${END_TAG}|${END_TOKEN})(?! ?[a-z]+ | ?标签)|(?<=[a-z])</think>$`,
  'u',
);
/** What follows a tag that is the subject of a sentence. */
const SPOKEN_OF = /^(?: [a-z]| ?(?:标签|标记|块|和|与))/;
const ANSWER_NAME = 'answer|final(?:[_-]answer)?|response|output|solution|result|review|回答|答案';
const ANSWER_START = new RegExp(
  String.raw`^(?:<(?:${ANSWER_NAME})>(?! [a-z])|<\|(?:begin_of|start)_(?:${ANSWER_NAME}|box)\|>|${FINAL_CHANNEL}|\[BEGIN FINAL RESPONSE\])`,
  'i',
);
const ANSWER_END = new RegExp(String.raw`(?:</(?:${ANSWER_NAME})>|\[END FINAL RESPONSE\])(?=\n|$)`, 'i');
const LAST_TOKEN = /<[|｜](?:end|return|im_end|eot)[\w▁]{0,20}[|｜]>$/i;

/** No model marks its reasoning in more ways than this in one reply. */
const MAX_ENDINGS = 16;

/** Finds reasoning line by line, so that what is in a code block stays. */
class Scan {
  /** The last search for each ending. Searching again for each opening would be quadratic. */
  readonly #endings = new Map<string, { pattern: RegExp; found: RegExpExecArray | null }>();
  readonly #text: string;
  #kept = '';
  /** Where the text that is neither kept nor dropped yet begins. */
  #from = 0;
  #hasDropped = false;

  constructor(text: string) {
    this.#text = text;
  }

  run(): string {
    const text = this.#text;
    let fence: FenceLine | undefined;
    let end = -1;
    for (let start = 0; start < text.length;) {
      const lineBreak = end < start ? text.indexOf('\n', start) : end;
      end = lineBreak < 0 ? text.length : lineBreak;
      const line = text.slice(start, end);
      const resume = fence ? undefined : this.#dropFrom(line, start);
      if (resume === undefined) fence = fence ? (closes(line, fence) ? undefined : fence) : fenceLineOf(line);
      start = resume ?? end + 1;
    }
    return this.#kept + text.slice(this.#from);
  }

  /** Drops reasoning that opens or ends on this line, and says where the answer goes on. */
  #dropFrom(line: string, lineStart: number): number | undefined {
    for (const { index, 0: space } of line.matchAll(OPENINGS)) {
      const start = lineStart + index;
      const end = this.#endOfReasoning(start + space.length, start);
      if (end !== undefined) return this.#drop(start, end, index === 0);
    }
    const loneEnd = this.#hasDropped ? null : LONE_END.exec(line);
    if (!loneEnd || /<think/i.test(line.slice(0, loneEnd.index))) return undefined;
    return this.#drop(0, lineStart + loneEnd.index + loneEnd[0].length, true);
  }

  #drop(start: number, end: number, startsLine: boolean): number {
    const gap = /\s*/y;
    gap.lastIndex = end;
    gap.test(this.#text);
    const isBetweenBlocks = start === this.#from || this.#text.startsWith('\n\n', start - 2);
    this.#kept += this.#text.slice(this.#from, start);
    this.#from = startsLine && isBetweenBlocks ? gap.lastIndex : end;
    this.#hasDropped = true;
    return this.#from;
  }

  #endOfReasoning(position: number, start: number): number | undefined {
    const text = this.#text;
    const isFirst = this.#kept === '' && start === this.#from;
    for (const marking of MARKINGS) {
      marking.open.lastIndex = position;
      const opening = marking.open.exec(text);
      if (!opening) continue;
      const inside = marking.open.lastIndex;
      const isSpokenOf = opening[0].endsWith('>') && SPOKEN_OF.test(text.slice(inside, inside + 3));
      if (isSpokenOf && !isFirst) return undefined;
      const end = this.#closeOf(marking, opening, inside);
      if (end === undefined) return isFirst && !isSpokenOf && !marking.mustClose ? text.length : undefined;
      if (isFirst || /^ {0,9}(?:\n|$|[A-Z#])/.test(text.slice(end, end + 10))) return end;
    }
    return undefined;
  }

  #closeOf(marking: Marking, opening: RegExpExecArray, inside: number): number | undefined {
    const ending = marking.close(opening);
    const end = this.#find(ending, inside);
    if (end === undefined) return marking.orElse === undefined ? undefined : this.#find(marking.orElse, inside);
    // Only a reply's opening thought is looked into, which keeps the scan linear.
    const isNested = opening.index === 0 && this.#text.slice(inside, end).includes(`\n${opening[0]}`);
    return isNested ? (this.#find(ending, end) ?? end) : end;
  }

  #find(ending: string, from: number): number | undefined {
    const last = this.#endings.get(ending);
    if (!last && this.#endings.size === MAX_ENDINGS) return undefined;
    // One in backticks or quotes is spoken of.
    const pattern = last?.pattern ?? new RegExp(String.raw`(?:${ending})(?![\x60"'”](?!\x60\x60))`, 'giu');
    const isStillAhead = last !== undefined && (last.found === null || last.found.index >= from);
    pattern.lastIndex = from;
    const found = isStillAhead ? last.found : pattern.exec(this.#text);
    this.#endings.set(ending, { pattern, found });
    return found ? found.index + found[0].length : undefined;
  }
}

function withoutAnswerTags(text: string): string {
  const opened = text.replace(ANSWER_START, '');
  return (opened === text ? text : opened.replace(ANSWER_END, '')).replace(LAST_TOKEN, '').trim();
}

/**
 * A reply without the model's reasoning, however it is marked. A tag that is only spoken of, or is in code, stays.
 * Reasoning that opens a reply and never ends leaves nothing. Lines must end in `\n`.
 */
export function withoutReasoning(reply: string): string {
  return withoutAnswerTags(withoutLabelledReasoning(new Scan(reply.trim()).run().trim()));
}
