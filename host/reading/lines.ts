import type * as Md from 'mdast';
import type { Styled, Summary } from '../contract/markdown/nodes.js';
import { parseMarkdown } from '../contract/markdown/parse.js';
import { textOf } from '../contract/markdown/shown-text.js';
import { withLooseMarker, type Line } from './line.js';

const FINISHED = /[.。!！?？]$/;
/** Models indent freely, and start lines with `[Label]:`. Neither may hide a line's structure or words. */
const MISLEADING = ['codeIndented', 'definition', 'gfmFootnoteDefinition'];

/** Some models escape the underscores of a name. In a Windows path, the backslash is meant. */
const withoutEscapes = (text: string): string => (/\\[^_*]/.test(text) ? text : text.replaceAll('\\_', '_'));

type Shape = Pick<Line, 'kind' | 'level' | 'marker' | 'number'>;

const rowOf = (node: Md.Nodes): number => (node.position?.start.line ?? 1) - 1;

const lastRowOf = (node: Md.Nodes): number => (node.position?.end.line ?? 1) - 1;

function indentOf(line: string): number {
  return line
    .replace(/^(?:\s{0,3}> ?)+/, '')
    .replaceAll('\t', '    ')
    .search(/\S|$/);
}

class LineWriter {
  readonly lines: Line[] = [];
  readonly #source: string;
  readonly #indents: number[];
  #open: Line | undefined;

  constructor(source: string, indents: number[]) {
    this.#source = source;
    this.#indents = indents;
  }

  blocks(nodes: readonly Md.RootContent[], firstShape?: Shape): void {
    for (const [index, node] of nodes.entries()) this.#block(node, index === 0 ? firstShape : undefined);
  }

  #block(node: Md.RootContent, shape: Shape | undefined): void {
    const row = rowOf(node);
    if (node.type === 'paragraph') this.#leaf(node, shape ?? { kind: 'text' });
    else if (node.type === 'heading') this.#heading(node);
    else if (node.type === 'thematicBreak') this.#add({ kind: 'rule' }, row);
    else if (node.type === 'code')
      Object.assign(this.#add({ kind: 'code' }, row), { text: node.value, language: node.lang?.toLowerCase() ?? '' });
    else if (node.type === 'table') for (const each of node.children) this.#row(each, each === node.children[0]);
    else if (node.type === 'list') {
      const marker = node.ordered ? 'number' : 'bullet';
      for (const [index, item] of node.children.entries())
        this.blocks(item.children, { kind: 'item', marker, number: (node.start ?? NaN) + index });
    } else if (node.type === 'summary') this.#leaf(node, { kind: 'heading', level: 3 });
    else if (node.type === 'html') this.#rawLines(node);
    else if (node.type === 'math') this.#add({ kind: 'text' }, row).text = node.written.replaceAll('\n', ' ');
    else if ('children' in node) this.blocks(node.children, shape);
  }

  /** A rule that a model puts right under a paragraph makes a heading of it, which was not meant. */
  #heading(node: Md.Heading): void {
    const lastRow = lastRowOf(node);
    const isUnderlined = lastRow > rowOf(node) && this.#source[node.position?.start.offset ?? 0] !== '<';
    this.#leaf(node, isUnderlined ? { kind: 'text' } : { kind: 'heading', level: node.depth });
    const last = this.lines.at(-1);
    if (!isUnderlined || !last) return;
    if (FINISHED.test(last.text)) this.#add({ kind: 'rule' }, lastRow);
    else Object.assign(last, { kind: 'heading', level: node.depth });
  }

  #row(node: Md.TableRow, isHeader: boolean): void {
    const cells = node.children.map((cell) => {
      const writer = new LineWriter(this.#source, this.#indents);
      writer.#leaf(cell, { kind: 'text' });
      return writer.lines.map((line) => ({ ...line, text: line.text.replaceAll('\\|', '|') }));
    });
    const text = cells.map((cell) => cell.map((line) => line.text).join(' ')).join(' ');
    Object.assign(this.#add({ kind: 'row' }, rowOf(node)), { cells, isHeader, text });
  }

  #leaf(node: Md.Paragraph | Md.Heading | Md.TableCell | Summary, shape: Shape): void {
    this.#start(shape, rowOf(node));
    for (const child of node.children) this.#inline(child);
    this.#finish();
  }

  #inline(node: Md.PhrasingContent): void {
    const written = this.#source.slice(node.position?.start.offset, node.position?.end.offset);
    if (node.type === 'strong' || node.type === 'emphasis') this.#emphasis(node, written);
    else if (node.type === 'break') this.#start({ kind: 'text' }, lastRowOf(node), true);
    else if (node.type === 'styled' && /^(?:[uo]l|li)$/.test(node.tag)) this.#listInCell(node);
    else if (node.type === 'styled' && node.tag === 'code') this.#write(`\`${textOf(node)}\``);
    else if (node.type !== 'text') this.#write(written.replace(/\n[ \t>]*/g, ' '));
    else {
      for (const [index, piece] of written.split(/\n[ \t>]*/).entries()) {
        if (index > 0) this.#start({ kind: 'text' }, rowOf(node) + index, true);
        this.#write(withoutEscapes(piece));
      }
    }
  }

  /** The marks of a glob, a power or a name such as `__init__` are part of the words. */
  #emphasis(node: Md.Strong | Md.Emphasis, written: string): void {
    const marks = written.slice(0, node.type === 'strong' ? 2 : 1);
    const before = this.#source.charAt((node.position?.start.offset ?? 0) - 1);
    const isLiteral =
      (marks.startsWith('*') && /[A-Za-z\d/]/.test(before)) || /^\*+[/.]|\/\*+$|^_+[a-z\d_]+$/.test(written);
    const line = this.#open;
    const from = line?.text.length ?? 0;
    if (isLiteral) this.#write(marks);
    for (const child of node.children) this.#inline(child);
    if (isLiteral) this.#write(marks);
    else if (line && from < 8 && !/\p{L}/u.test(line.text.slice(0, from))) line.lead = line.text.slice(from).trim();
  }

  #listInCell(node: Styled): void {
    if (node.tag === 'li') this.#start({ kind: 'item', marker: 'bullet' }, rowOf(node));
    for (const child of node.children) this.#inline(child);
  }

  /** The lines from a tag that the dialect does not know to the next blank one. */
  #rawLines(node: Md.Html): void {
    for (const [index, text] of node.value.split('\n').entries()) {
      this.#start({ kind: 'text' }, rowOf(node) + index, index > 0);
      this.#write(text);
    }
    this.#finish();
  }

  #add(shape: Shape, row: number, follows = false): Line {
    const line = { ...shape, text: '', lead: '', row, indent: this.#indents[row] ?? 0, follows };
    this.lines.push(line);
    return line;
  }

  #start(shape: Shape, row: number, follows = false): void {
    this.#finish();
    this.#open = this.#add(shape, row, follows);
  }

  #write(text: string): void {
    if (this.#open) this.#open.text += text;
  }

  #finish(): void {
    const line = this.#open;
    if (!line) return;
    this.#open = undefined;
    this.lines.pop();
    const finished = withLooseMarker({ ...line, text: line.text.trim() });
    if (finished.text !== '') this.lines.push(finished);
  }
}

/** An answer as lines that know what they are part of. The parser is slow on some inputs, so call it in a worker. */
export function linesOf(answer: string): Line[] {
  const writer = new LineWriter(answer, answer.split('\n').map(indentOf));
  writer.blocks(parseMarkdown(answer, { extensions: [{ disable: { null: MISLEADING } }] }).children);
  return writer.lines;
}
