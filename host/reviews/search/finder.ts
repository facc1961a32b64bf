import type { Query, Term } from '../../contract/search/query.js';
import { advancePlaces, markPlaces, passHolders, passRuns, type Lists, type Step } from './lists.js';
import { Marks } from './marks.js';
import type { PostingsReader } from './postings-reader.js';
import { soughtIn, type SoughtToken } from './tokens.js';
import type { Vocabulary } from './vocabulary.js';

/** What a search needs of a segment. Documents are known by their numbers in it. */
export interface Searchable {
  documentStarts: Uint32Array;
  vocabulary(): Vocabulary;
  postingsReader(): PostingsReader;
}

const documentStates = new Marks();
const placeMarks = new Marks();

/** Finds a query in one segment after another, from the postings alone. */
export class Finder {
  readonly #query: Query;
  readonly #soughtByText = new Map<string, SoughtToken[]>();

  constructor(query: Query) {
    this.#query = query;
    for (const { text } of query.flatMap(({ pieces }) => pieces)) this.#soughtByText.set(text, soughtIn(text));
  }

  /** Those of the documents that hold every term. */
  find(segment: Searchable, among: number[]): number[] {
    const search = new SegmentSearch(segment, this.#soughtByText);
    let left = among;
    for (const term of this.#query) if (left.length > 0) left = search.withTerm(term, left);
    return left;
  }
}

class SegmentSearch {
  #reader: PostingsReader | undefined;

  constructor(
    private readonly segment: Searchable,
    private readonly soughtByText: Map<string, SoughtToken[]>,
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

  #withToken(sought: SoughtToken, among: number[]): number[] {
    const vocabulary = this.segment.vocabulary();
    const open = this.#open(among, 1);
    const pass = (tokens: number[], most: number): number =>
      tokens.length === 0 ? 0 : passHolders(this.#listsOf(tokens), tokens, open, most);
    const lacking = among.length - pass(vocabulary.beginningAs(sought), among.length);
    if (lacking === 0) return among;
    pass(vocabulary.goingOnAs(sought), lacking);
    return this.#inState(among, open + 1);
  }

  #withPhrase(phrase: SoughtToken[], among: number[]): number[] {
    const vocabulary = this.segment.vocabulary();
    const steps: (Step & { size: number })[] = [];
    for (const [offset, sought] of phrase.entries()) {
      const tokens = vocabulary.beginningAs(sought).concat(vocabulary.goingOnAs(sought));
      if (tokens.length === 0) return [];
      steps.push({ tokens, offset, size: vocabulary.sizeOf(tokens) });
    }
    steps.sort((a, b) => a.size - b.size);
    if (steps.some(({ tokens }) => tokens.length > 1)) return this.#withSteps(steps, among);
    const open = this.#open(among, 1);
    passRuns(this.#listsOf(steps.flatMap(({ tokens }) => tokens)), steps, open);
    return this.#inState(among, open + 1);
  }

  /** Where a step can be any of many words, their lists are gone through one by one. */
  #withSteps(steps: Step[], among: number[]): number[] {
    const open = this.#open(among, steps.length);
    const mark = placeMarks.reserve(this.segment.documentStarts.at(-1) ?? 0, steps.length);
    const marks = placeMarks.values;
    const lead = steps[0] as Step;
    let passed = markPlaces(this.#listsOf(lead.tokens), lead, open, { marks, mark }, steps.length);
    for (let index = 1; index < steps.length && passed > 0; index++) {
      const step = steps[index] as Step;
      const most = index === steps.length - 1 ? passed : undefined;
      passed = advancePlaces(this.#listsOf(step.tokens), step, open + index, { marks, mark: mark + index - 1 }, most);
    }
    return this.#inState(among, open + steps.length);
  }

  #without(documents: number[], others: number[]): number[] {
    const open = this.#open(documents, 0);
    const states = documentStates.values;
    for (const document of others) states[document] = 0;
    return this.#inState(documents, open);
  }

  /** Gives the documents a state above every other's, with room for so many steps. */
  #open(documents: number[], steps: number): number {
    const open = documentStates.reserve(this.segment.documentStarts.length, 1 + steps);
    const states = documentStates.values;
    for (const document of documents) states[document] = open;
    return open;
  }

  #inState(documents: number[], state: number): number[] {
    const states = documentStates.values;
    const found: number[] = [];
    for (const document of documents) if (states[document] === state) found.push(document);
    return found;
  }

  /** Only the lists of these tokens are sure to have been read. */
  #listsOf(tokens: number[]): Lists {
    const { documentStarts } = this.segment;
    const { listStarts } = this.segment.vocabulary();
    this.#reader ??= this.segment.postingsReader();
    this.#reader.readLists(tokens);
    return { postings: this.#reader.postings, listStarts, documentStarts, states: documentStates.values };
  }
}
