import type { Anchor } from '../../host/contract/feedback/comments.js';
import type { Span } from '../../host/contract/text.js';
import { createAnchor, type SourceText } from '../markdown/compare/anchor.js';
import { Relocator, relocateWithoutSource, type Placement } from '../markdown/compare/relocate.js';
import { runInSlices, type Work } from '../markdown/work.js';
import { SuggestionChecker } from './suggestions/checker.js';
import type { Subject } from './subject.js';

export type Texts = Pick<Subject, 'textOf' | 'loadText'>;

/** A passage to follow from one version of its document into another. */
export interface Search {
  anchor: Anchor;
  replacement: string | undefined;
  /** What the agent was asked to put in the passage's place, which is '' for a deletion. */
  sentSuggestion: string | undefined;
  /** The version that the comment was sent about, if that is later than its anchor's. */
  via: string | undefined;
  to: string;
}

/** `span` holds the replacement, or is empty where the passage was deleted. */
export interface Applied {
  status: 'applied';
  span: Span;
}

/** `unreadable`: the document has changed, and its new text cannot be had. */
type Finding = Placement | Applied | 'unreadable';

/** Each keystroke in another tab brings a new copy of the comment's anchor. */
function keyOf({ anchor: { version, start, end }, replacement, sentSuggestion, via, to }: Search): string {
  return JSON.stringify([version, start, end, via, to, replacement, sentSuggestion !== undefined]);
}

function versionsOf({ anchor, via, to }: Search): string[] {
  return via === undefined ? [anchor.version, to] : [anchor.version, via, to];
}

/**
 * Follows each passage once, however often it is asked for, and in slices, since a long text with many edits
 * takes seconds. It looks again when a text arrives that it had to do without.
 */
export class PassageFinder {
  readonly #relocators = new Map<string, Relocator>();
  readonly #checkers = new Map<string, SuggestionChecker>();
  readonly #findings = new Map<string, { lacking: string[]; finding: Finding }>();
  readonly #waiting = new Map<string, Search>();
  #following: Promise<void> | undefined;

  constructor(
    private readonly texts: Texts,
    private readonly onFound: () => void,
  ) {}

  /** Resolves once no search is pending. */
  get settled(): Promise<void> {
    return this.#following ?? Promise.resolve();
  }

  find(search: Search): Finding | 'pending' {
    const { version, start, end } = search.anchor;
    if (version === search.to && search.via === undefined)
      return { status: 'unchanged', span: { start, end }, intact: { start, end } };
    const key = keyOf(search);
    const known = this.#findings.get(key);
    if (known?.lacking.every((name) => !this.texts.textOf(name))) return known.finding;

    this.#waiting.set(key, search);
    this.#following ??= this.#followWaiting();
    return 'pending';
  }

  async #followWaiting(): Promise<void> {
    // The render that asked has more anchors to add.
    await Promise.resolve();
    while (this.#waiting.size > 0) {
      const searches = new Map(this.#waiting);
      const lacking = new Set([...searches.values()].flatMap((search) => this.#lacking(search)));
      // Without its earlier text a passage is still found by its quote.
      await Promise.allSettled([...lacking].map(async (version) => this.texts.loadText?.(version)));
      await runInSlices(this.#follow(searches));
    }
    this.#following = undefined;
    this.onFound();
  }

  #lacking(search: Search): string[] {
    return versionsOf(search).filter((version) => !this.texts.textOf(version));
  }

  *#follow(searches: ReadonlyMap<string, Search>): Work {
    for (const [key, search] of searches) {
      const lacking = this.#lacking(search);
      this.#findings.set(key, { lacking, finding: yield* this.#find(search) });
      this.#waiting.delete(key);
      yield;
    }
  }

  *#find(search: Search): Work<Finding> {
    const { anchor, replacement } = search;
    const from = this.texts.textOf(anchor.version);
    const via = search.via === undefined ? undefined : this.texts.textOf(search.via);
    const to = this.texts.textOf(search.to);
    if (!to) return 'unreadable';
    const applied = from && (yield* this.#findApplied(search, from, to));
    // What was so already when the comment was sent is not the agent's doing.
    if (applied && !(via && (yield* this.#findApplied(search, from, via)))) return applied;
    if (!via) return yield* this.#carry(anchor, replacement, from, to);

    const sent = yield* this.#carry(anchor, replacement, from, via);
    if (sent.status === 'removed') {
      const now = yield* this.#carry(anchor, replacement, from, to);
      // Words that have come back are a change to the version that lacked them.
      return now.status === 'removed' ? now : { ...now, status: 'changed' };
    }
    const now = yield* this.#carry(createAnchor(via, sent.intact ?? sent.span), replacement, via, to);
    return now.status === 'removed' || sent.intact ? now : { status: now.status, span: now.span };
  }

  *#findApplied({ anchor, sentSuggestion }: Search, from: SourceText, to: SourceText): Work<Applied | undefined> {
    if (sentSuggestion === undefined) return undefined;
    const key = `${from.version}:${to.version}`;
    const checker = this.#checkers.get(key) ?? new SuggestionChecker(from.text, to.text);
    this.#checkers.set(key, checker);
    const span = yield* checker.find(anchor, sentSuggestion);
    return span && { status: 'applied', span };
  }

  *#carry(
    anchor: Anchor,
    replacement: string | undefined,
    from: SourceText | undefined,
    to: SourceText,
  ): Work<Placement> {
    if (!from) return relocateWithoutSource(anchor, to, replacement);
    const key = `${from.version}:${to.version}`;
    const relocator = this.#relocators.get(key) ?? (yield* Relocator.between(from, to));
    this.#relocators.set(key, relocator);
    return relocator.place(anchor, replacement);
  }
}
