import type { Span } from '../../../host/contract/text.js';
import type { Work } from '../../markdown/work.js';
import { findEcho, shareGone, strengthOf, strengthOfSeam } from './moves.js';
import { requestOf } from './request.js';
import { Revision } from './revision.js';
import { Site } from './site.js';
import { hasSuccessor, SHORT_PASSAGE } from './successor.js';
import { copiesOf, countBefore, holds, keysOf, type Reading, type Token, type Wording } from './wording.js';

/** So many of its old neighbours, in a row, mark a passage that has moved. */
const TELLING_ECHO = 3;
/** A suggestion of so many tokens does not turn up by chance. */
const TELLING_LENGTH = 4;
const MOSTLY_GONE = 0.5;
const NEGATION = /^(?:not|never|no|don['’]t|[不别勿非])$/i;

const lengthOf = ({ start, end }: Span): number => end - start;

/** One suggestion, against one revision. Spans count tokens. */
class Check {
  readonly #words: string[];

  constructor(
    private readonly revision: Revision,
    private readonly passage: Span,
    private readonly site: Site | undefined,
  ) {
    this.#words = keysOf(revision.old.tokens.slice(passage.start, passage.end));
  }

  get isDeleted(): boolean {
    const { revision, passage, site } = this;
    if (this.#standsInPlace() || revision.keepsLinesOf(passage)) return false;
    const elsewhere = this.#strengthElsewhere();
    const isClosedUp = strengthOfSeam(revision, passage) > elsewhere;
    if (isClosedUp && lengthOf(passage) <= SHORT_PASSAGE) return true;
    const gone = shareGone(revision, passage);
    if (gone >= MOSTLY_GONE && site?.lacksOnly(lengthOf(passage))) return true;
    if (gone <= MOSTLY_GONE) return false;
    return isClosedUp || (elsewhere < TELLING_ECHO && !(site && hasSuccessor(revision, passage, site.gap)));
  }

  /** Where the wanted words have taken the passage's place. */
  replacedBy(wanted: string[]): Span | undefined {
    const copy = this.#findInPlace(wanted) ?? this.#findElsewhere(wanted);
    return copy && !this.#standsInPlace(copy) ? copy : undefined;
  }

  /** Whether the passage is still there, other than as a part of its replacement. */
  #standsInPlace(replacement?: Span): boolean {
    const { site } = this;
    if (!site) return false;
    // On a tie, a neighbour that reads alike would explain the copy as well.
    const needed = site.best + (this.revision.keepsLinesOf(this.passage) ? 0 : 1);
    return site
      .copiesOf(this.#words)
      .some((copy) => !(replacement && holds(replacement, copy)) && site.fitOf(copy) + lengthOf(copy) >= needed);
  }

  #strengthElsewhere(replacement?: Span): number {
    const echo = findEcho(this.revision, this.passage, this.#words);
    return !echo || (replacement && holds(replacement, echo.span)) ? 0 : strengthOf(echo);
  }

  #findInPlace(wanted: string[]): Span | undefined {
    const { site } = this;
    if (!site) return undefined;
    const copies = site.copiesOf(wanted);
    const exact = copies.find((copy) => site.fitOf(copy) === site.best);
    // A suggestion may repeat words from beside the passage, which the agent then writes only once.
    return exact ?? (site.hasGained(wanted) ? copies.find((copy) => site.bestWithin(copy) === site.best) : undefined);
  }

  #findElsewhere(wanted: string[]): Span | undefined {
    const { revision, passage } = this;
    const echo = findEcho(revision, passage, wanted);
    if (!echo || (strengthOf(echo) < TELLING_ECHO && revision.keepsLinesOf(passage))) return undefined;
    const isNew = copiesOf(wanted, revision.fresh.tokens).length > copiesOf(wanted, revision.old.tokens).length;
    const isAmongNeighbours = strengthOf(echo) >= TELLING_ECHO && (isNew || (echo.before > 0 && echo.after > 0));
    const isTelling = isAmongNeighbours || (isNew && wanted.length >= TELLING_LENGTH);
    return isTelling && this.#strengthElsewhere(echo.span) <= strengthOf(echo) / 2 ? echo.span : undefined;
  }
}

/** The part of a passage that is to go, if the wanted words are just its beginning or its end. */
function cutOf({ old }: Revision, passage: Span, wanted: readonly string[]): Span | undefined {
  if (wanted.length >= lengthOf(passage)) return undefined;
  const standsAt = (start: number): boolean => wanted.every((key, index) => old.tokens[start + index]?.key === key);
  if (standsAt(passage.start)) return { start: passage.start + wanted.length, end: passage.end };
  return standsAt(passage.end - wanted.length) ? { start: passage.start, end: passage.end - wanted.length } : undefined;
}

/** Whether a negation touches a stretch of tokens, on either side. A mark between them, as in "A, not B", parts them. */
function isNegated({ text, tokens }: Wording, { start, end }: Span): boolean {
  const negates = (at: number, left: Token | undefined, right: Token | undefined): boolean =>
    NEGATION.test(tokens[at]?.key ?? '') && /^[ *_`]*$/.test(text.slice(left?.end, right?.start));
  return negates(start - 1, tokens[start - 1], tokens[start]) || negates(end, tokens[end - 1], tokens[end]);
}

/** Tells which suggestions on one version of a text the next has carried out. In doubt, one has not been. */
export class SuggestionChecker {
  readonly #revisions = new Map<Reading, Revision>();

  constructor(
    private readonly before: string,
    private readonly after: string,
  ) {}

  /** Where the replacement stands, or undefined if it was not made. A deletion has `''` for one, and leaves an empty span. */
  *find(span: Span, replacement: string): Work<Span | undefined> {
    const request = this.before === this.after ? undefined : yield* requestOf(this.before, span, replacement);
    if (!request) return undefined;
    const { reading, wanted } = request;
    const revision = this.#revisions.get(reading) ?? (yield* Revision.between(this.before, this.after, reading));
    this.#revisions.set(reading, revision);
    const { old, fresh } = revision;
    const passage = { start: countBefore(old, request.passage.start), end: countBefore(old, request.passage.end) };
    const site = yield* Site.of(revision, passage);
    const check = new Check(revision, passage, site);
    const offsetOf = (token: number): number => fresh.tokens[token]?.start ?? this.after.length;

    if (wanted.length === 0) {
      const position = offsetOf((site?.gap ?? revision.around(passage).fresh).start);
      return check.isDeleted ? { start: position, end: position } : undefined;
    }
    const copy = check.replacedBy(wanted);
    if (!copy || (isNegated(fresh, copy) && !isNegated(old, passage))) return undefined;
    const cut = cutOf(revision, passage, wanted);
    if (cut && !new Check(revision, cut, yield* Site.of(revision, cut)).isDeleted) return undefined;
    return { start: offsetOf(copy.start), end: fresh.tokens[copy.end - 1]?.end ?? this.after.length };
  }
}
