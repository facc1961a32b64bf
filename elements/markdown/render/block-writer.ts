import { invisibleRuns, standInFor } from '../../../host/contract/invisible.js';
import type { Span } from '../../../host/contract/text.js';
import type { Block, Run } from '../blocks.js';
import { entityAt } from './entities.js';
import { LimitReached, MAX_ELEMENTS } from './limits.js';
import { withStandIns, type StandIn } from './stand-ins.js';

const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => ESCAPES[character] ?? character);
}

export type Attributes = Record<string, string | number | undefined>;

/** Builds one block's HTML together with the map from its text back to the source. */
export class BlockWriter {
  #html = '';
  #text = '';
  /** The length of the text before stand-ins, which is what `#runs` count in until the block is finished. */
  #parsedLength = 0;
  #elementCount = 0;
  readonly #standIns: StandIn[] = [];
  readonly #runs: Run[] = [];
  readonly #leaves: Span[] = [];
  readonly #source: string;
  readonly #base: number;
  readonly #maxHtmlLength: number;

  /** Spans given to the writer index `source`, which begins at `base` in the whole document. */
  constructor(source: string, base: number, maxHtmlLength = Infinity) {
    this.#source = source;
    this.#base = base;
    this.#maxHtmlLength = maxHtmlLength;
  }

  element(tag: string, attributes: Attributes, content?: () => void): void {
    this.#html += `<${tag}`;
    for (const [name, value] of Object.entries(attributes)) {
      if (value !== undefined) this.#html += ` ${name}="${escapeHtml(String(value))}"`;
    }
    this.#html += '>';
    if (++this.#elementCount > MAX_ELEMENTS || this.#html.length > this.#maxHtmlLength) throw new LimitReached('size');
    if (!content) return;
    content();
    this.#html += `</${tag}>`;
  }

  /** Marks what `content` writes as something that can be picked whole. */
  leaf(content: () => void): void {
    const first = this.#runs.length;
    content();
    const start = this.#runs[first]?.start;
    const end = this.#runs.at(-1)?.end;
    if (start !== undefined && end !== undefined) this.#leaves.push({ start, end });
  }

  /** Text that is shown without having a source of its own, such as the break between two blocks. */
  write(text: string): void {
    let position = 0;
    for (const { index, characters } of invisibleRuns(text)) {
      this.#append(text.slice(position, index));
      this.#writeInvisible(characters);
      position = index + characters.length;
    }
    this.#append(text.slice(position));
  }

  /** Writes a stretch of the source as it is. */
  verbatim(span: Span): void {
    this.text(this.#source.slice(span.start, span.end), span);
  }

  /** Writes text that came from `span`, which may also hold escapes, entities and quote marks. */
  text(value: string, span: Span, decoded = false): void {
    this.map(value, span, decoded);
    this.write(value);
  }

  /** Records the source of `value`, which must be the next text written. */
  map(value: string, span: Span, decoded = false): void {
    const source = this.#source;
    const textStart = this.#parsedLength;
    if (value.length === span.end - span.start && source.startsWith(value, span.start)) {
      this.#addRun(textStart, value.length, span.start, span.end, false);
      return;
    }
    let index = 0;
    let position = span.start;
    while (index < value.length && position < span.end) {
      const [length, width] = this.#step(value, index, position, decoded);
      if (length > 0 && width > 0) this.#addRun(textStart + index, length, position, position + width, index > 0);
      index += length;
      position += width;
    }
  }

  finish(type: string, span: Span): Block {
    const start = this.#base + span.start;
    const end = this.#base + span.end;
    const runs = this.#standIns.length > 0 ? withStandIns(this.#runs, this.#standIns) : this.#runs;
    return { type, start, end, html: this.#html, text: this.#text, runs, leaves: this.#leaves };
  }

  #append(text: string, parsedLength = text.length): void {
    this.#html += escapeHtml(text);
    this.#text += text;
    this.#parsedLength += parsedLength;
  }

  #writeInvisible(characters: string): void {
    const codes = Array.from(characters, (character) => character.codePointAt(0)).join(' ');
    this.element('span', { class: 'invisible', 'data-codes': codes }, () => {
      for (const character of characters) {
        const standIn = standInFor(character);
        this.#standIns.push({ at: this.#parsedLength, width: character.length, length: standIn.length });
        this.#append(standIn, character.length);
      }
    });
  }

  /** How many characters of the value and of the source the next piece takes. */
  #step(value: string, index: number, position: number, decoded: boolean): [length: number, width: number] {
    const shown = value.charAt(index);
    const written = this.#source.charAt(position);
    if (decoded && written === '\\' && /[!-/:-@[-`{-~]/.test(shown) && this.#source[position + 1] === shown)
      return [1, 2];
    const entity = decoded && written === '&' ? entityAt(this.#source, position, value, index) : undefined;
    if (entity) return [entity.length, entity.width];
    if (shown === written || written === '\0') return [1, 1];
    // Part of a tab can become spaces, and a line never borrows from the next.
    return (shown === ' ' && written !== '>') || written === '\n' ? [1, 0] : [0, 1];
  }

  #addRun(at: number, length: number, from: number, to: number, mayJoin: boolean): void {
    const start = this.#base + from;
    const end = this.#base + to;
    const last = this.#runs.at(-1);
    const isLiteral = length === end - start;
    if (
      mayJoin &&
      isLiteral &&
      last?.end === start &&
      last.at + last.length === at &&
      last.length === last.end - last.start
    ) {
      last.length += length;
      last.end = end;
    } else if (length > 0) {
      this.#runs.push({ at, length, start, end });
    }
  }
}
