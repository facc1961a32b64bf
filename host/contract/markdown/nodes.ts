// What the dialect adds to a Markdown tree.
import type * as Md from 'mdast';
import type { Span } from '../text.js';

interface Formula extends Md.Literal {
  /** The TeX with its delimiters or its fence. `value` is the TeX alone. */
  written: string;
  /** Whether it stands on a line of its own. */
  isDisplay: boolean;
}

export interface MathBlock extends Formula {
  type: 'math';
}

export interface InlineMath extends Formula {
  type: 'inlineMath';
}

/** A section that can be folded. Its summary, if it has one, comes first. */
export interface Details extends Md.Parent {
  type: 'details';
  children: Md.RootContent[];
}

/** Blocks between a pair of tags that says nothing more of them, such as `<div>`. */
export interface Group extends Md.Parent {
  type: 'group';
  children: Md.RootContent[];
}

/** Outside a `details` node it is only a title: its section has no end within reach. */
export interface Summary extends Md.Parent {
  type: 'summary';
  children: Md.PhrasingContent[];
}

/** Harmless inline HTML that Markdown has no node for. `ul`, `ol` and `li` occur only in table cells. */
export interface Styled extends Md.Parent {
  type: 'styled';
  tag: 'code' | 'kbd' | 'li' | 'mark' | 'ol' | 'sub' | 'sup' | 'u' | 'ul';
  children: Md.PhrasingContent[];
}

/** The attributes of a tag. They are shown in small type, and not applied. */
export interface Aside extends Md.Literal {
  type: 'aside';
}

export type AlertKind = 'note' | 'tip' | 'important' | 'warning' | 'caution';

declare module 'mdast' {
  interface BlockContentMap {
    details: Details;
    group: Group;
    math: MathBlock;
    summary: Summary;
  }
  interface PhrasingContentMap {
    aside: Aside;
    inlineMath: InlineMath;
    styled: Styled;
  }
  interface RootContentMap {
    aside: Aside;
    details: Details;
    group: Group;
    inlineMath: InlineMath;
    math: MathBlock;
    styled: Styled;
    summary: Summary;
  }
  interface BlockquoteData {
    alert?: AlertKind;
  }
  interface ParagraphData {
    /** The word of an alert's `[!WARNING]`. */
    isAlertTitle?: boolean;
    /** A line that begins with a tag such as `<details>`. */
    isTagLine?: boolean;
  }
  interface ListData {
    /** A list of `<li>`s, whose items have no numbers of their own. */
    isHtml?: boolean;
  }
  interface LinkData {
    /** For an `<a>`: its attributes as they are written. They stand before its text. */
    attributes?: Aside;
  }
  interface ImageData {
    /** For an `<img>`: its attributes as they are written. */
    attributes?: Aside;
  }
  interface RootData {
    /** If more text followed, the blocks from this offset on could read differently: a formula or a tag is open. */
    unsettledFrom?: number;
  }
}

export type Position = NonNullable<Md.Node['position']>;
export type Point = Position['start'];

export function spanOf(node: Md.Node): Span {
  return { start: node.position?.start.offset ?? 0, end: node.position?.end.offset ?? 0 };
}

/** From the start of one parsed node to the end of another. */
export function positionOver(first: Md.Node, last: Md.Node = first): Position {
  return { start: (first.position as Position).start, end: (last.position as Position).end };
}

/** The point after `text`, which is the source from `point` on. */
export function pointAfter({ line, column, offset = 0 }: Point, text: string): Point {
  const lines = text.split('\n');
  const width = lines.at(-1)?.length ?? 0;
  return {
    line: line + lines.length - 1,
    column: (lines.length > 1 ? 1 : column) + width,
    offset: offset + text.length,
  };
}
