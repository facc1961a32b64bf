import type { Query, Term } from '../../contract/search/query.js';
import type { BlockReader } from './block-reader.js';
import type { Catalogue } from './catalogue.js';
import { passHolders, passJoined, passPhrase, passRuns, type Lists } from './lists.js';
import { Marks, MOST_MARKS } from './marks.js';
import { Phrase, type Step } from './phrase.js';
import { soughtIn, type SoughtToken } from './tokens.js';
import type { Tokens, Vocabulary } from './vocabulary.js';

/** What a search needs of a segment. Documents are known by their numbers in it. */
export interface Searchable {
  catalogue: Pick<Catalogue, 'count' | 'documentStarts'>;
  postings: BlockReader;
  sequences: BlockReader;
  vocabulary(): Vocabulary;
  /** What a search reads is only good until it ends, since the next segment may use the same memory. */
  lendTo<Result>(search: () => Result): Result;
}

/** Called before each part of a search, with about how many steps it can take. It may throw to give up. */
export type Foresee = (steps: number) => void;

type SizedStep = Step & { size: number };

/** A phrase that a document is likely to hold so often is found sooner by reading on from the document's start. */
const FREQUENT_USES = 6;
const MOST_JOINED_SHARE = 1 / 3;

const documentStates = new Marks();

function allTokensOf(steps: Step[]): Tokens {
  const all = new Uint32Array(steps.reduce((count, { tokens }) => count + tokens.length, 0));
  let end = 0;
  for (const { tokens } of steps) {
    all.set(tokens, end);
    end += tokens.length;
  }
  return all.sort();
}

/** Finds a query in one segment after another, without reading any text. */
export class Finder {
  readonly #query: Query;
  readonly #foresee: Foresee | undefined;
  readonly #soughtByText = new Map<string, SoughtToken[]>();

  constructor(query: Query, foresee?: Foresee) {
    this.#query = query;
    this.#foresee = foresee;
    for (const { text } of query.flatMap(({ pieces }) => pieces)) this.#soughtByText.set(text, soughtIn(text));
  }

  /** Those of the documents that hold every term. */
  find(segment: Searchable, among: number[]): number[] {
    const search = new SegmentSearch(segment, this.#soughtByText, this.#foresee);
    return segment.lendTo(() => {
      let left = among;
      for (const term of this.#query) if (left.length > 0) left = search.withTerm(term, left);
      return left;
    });
  }
}

class SegmentSearch {
  constructor(
    private readonly segment: Searchable,
    private readonly soughtByText: Map<string, SoughtToken[]>,
    private readonly foresee: Foresee | undefined,
  ) {}

  withTerm({ pieces, end }: Term, among: number[]): number[] {
    const reached: number[][] = [among];
    for (const { from, to, text } of pieces) {
      const known = reached[to];
      const open = known ? this.#without(reached[from] ?? [], known) : (reached[from] ?? []);
      if (open.length === 0) continue;
      const found = this.#withTokens(this.soughtByText.get(text) ?? [], open);
      reached[to] = known ? known.concat(found) : found;
      // These need no other way.
      if (to === end && pieces.length > 1) reached[from] = this.#without(open, found);
    }
    return reached[end] ?? [];
  }

  #withTokens(sought: SoughtToken[], among: number[]): number[] {
    const [first] = sought;
    if (!first) return among;
    return sought.length === 1 ? this.#withToken(first, among) : this.#withPhrase(sought, among);
  }

  /** Tries the cheapest tokens first, as the word itself often settles every document. */
  #withToken(sought: SoughtToken, among: number[]): number[] {
    const vocabulary = this.segment.vocabulary();
    this.foresee?.(among.length + vocabulary.listStarts.length);
    const open = this.#open(among);
    let lacking = among.length;
    lacking -= this.#passHolders(vocabulary.beginningAs({ ...sought, mayHaveAfter: false }), open, lacking);
    if (lacking > 0 && sought.mayHaveAfter) lacking -= this.#passHolders(vocabulary.beginningAs(sought), open, lacking);
    if (lacking > 0 && sought.mayHaveBefore) {
      for (const tokens of vocabulary.commonThenRare(vocabulary.goingOnWith(sought.key), among.length))
        if (lacking > 0) lacking -= this.#passHolders(tokens, open, lacking);
    }
    return lacking === 0 ? among : this.#inState(among, open + 1);
  }

  #withPhrase(phrase: SoughtToken[], among: number[]): number[] {
    const vocabulary = this.segment.vocabulary();
    this.foresee?.(among.length + (phrase[0]?.mayHaveBefore ? vocabulary.listStarts.length : 0));
    const steps: SizedStep[] = [];
    for (const [offset, sought] of phrase.entries()) {
      const tokens = sought.mayHaveBefore ? vocabulary.endingWith(sought.key) : vocabulary.beginningAs(sought);
      if (tokens.length === 0) return [];
      steps.push({ tokens, offset, size: vocabulary.sizeOf(tokens) });
    }
    const rarestFirst = steps.toSorted((a, b) => a.size - b.size);
    const lead = rarestFirst[0] as SizedStep;
    this.foresee?.(steps.reduce((sum, { size }) => sum + size + lead.size, 0));
    if (this.#expectedUses(steps) >= FREQUENT_USES) {
      const frequent = this.#phraseIn(among, steps);
      return among.filter((document) => frequent.isIn(document));
    }
    const hasOpenEnds = steps.some(({ tokens }) => tokens.length > 1);
    if (hasOpenEnds && !this.#isWorthJoining(steps, lead)) return this.#withOpenEnds(steps, lead, among);
    const open = this.#open(among);
    const lists = this.#listsOf(allTokensOf(steps));
    if (hasOpenEnds) passJoined(lists, rarestFirst, this.segment.catalogue.documentStarts, open);
    else passRuns(lists, rarestFirst, open);
    return this.#inState(among, open + 1);
  }

  /** Where an end of the phrase can be any of many words, only the places of its rarest step are looked at. */
  #withOpenEnds(steps: Step[], lead: Step, among: number[]): number[] {
    const holding = this.#open(among);
    this.#passHolders(lead.tokens, holding, among.length);
    const holders = this.#inState(among, holding + 1);
    if (holders.length === 0) return holders;
    const open = this.#open(holders);
    passPhrase(this.#listsOf(lead.tokens), lead, this.#phraseIn(holders, steps), open, holders.length);
    return this.#inState(holders, open + 1);
  }

  /** A lead that most documents hold would have nearly all sequences read, which takes longer than a few short lists. */
  #isWorthJoining(steps: SizedStep[], lead: SizedStep): boolean {
    const { count, documentStarts } = this.segment.catalogue;
    const size = steps.reduce((sum, step) => sum + step.size, 0);
    return steps.length <= MOST_MARKS && lead.size >= count && size <= (documentStarts[count] ?? 0) * MOST_JOINED_SHARE;
  }

  /** How often a document would hold the phrase, if its tokens stood in no order. */
  #expectedUses(steps: SizedStep[]): number {
    const { count, documentStarts } = this.segment.catalogue;
    const wholeSize = this.segment.vocabulary().listStarts.at(-1) ?? 0;
    const meanLength = (documentStarts[count] ?? 0) / count;
    return steps.reduce((uses, { size }) => (uses * size) / wholeSize, meanLength);
  }

  #phraseIn(documents: number[], steps: Step[]): Phrase {
    const { documentStarts } = this.segment.catalogue;
    const tokens = this.segment.sequences.read(documentStarts, new Uint32Array(documents));
    return new Phrase(steps, this.segment.vocabulary().listStarts.length, { tokens, documentStarts });
  }

  #passHolders(tokens: Tokens, open: number, most: number): number {
    if (tokens.length === 0) return 0;
    const withoutPositions = 1 + 2 * this.segment.catalogue.count;
    return passHolders(this.#listsOf(tokens, withoutPositions), tokens, open, most);
  }

  #without(documents: number[], others: number[]): number[] {
    const open = this.#open(documents);
    const states = documentStates.values;
    for (const document of others) states[document] = 0;
    return this.#inState(documents, open);
  }

  /** Gives the documents a state above every other's. The next one is free for those that pass. */
  #open(documents: number[]): number {
    const open = documentStates.reserve(this.segment.catalogue.count, 2);
    const states = documentStates.values;
    for (let index = 0; index < documents.length; index++) states[documents[index] as number] = open;
    return open;
  }

  #inState(documents: number[], state: number): number[] {
    const states = documentStates.values;
    return documents.filter((document) => states[document] === state);
  }

  /** Only the lists of these tokens are sure to have been read, each up to `most` numbers. */
  #listsOf(tokens: Tokens, most?: number): Lists {
    const { listStarts } = this.segment.vocabulary();
    return {
      postings: this.segment.postings.read(listStarts, tokens, most),
      listStarts,
      states: documentStates.values,
    };
  }
}
