import { printOf, type Printed } from './messages.js';

type Pair = [known: number, given: number];

export interface Alignment {
  /** For each given message, its place among the known ones, or -1 if it is new. */
  places: number[];
  /** The given messages that could as well be those of another turn. */
  guesses: Set<number>;
}

const BLANK_PRINT = printOf({ role: 'assistant' }).print;

const lastPromptOf = (list: readonly Printed[]): number => list.findLastIndex(({ role }) => role === 'user');

/** Whether the person's last message has no reply yet. An empty one is still to be filled. */
function endsWaiting(list: readonly Printed[]): boolean {
  const isReply = ({ role, print }: Printed): boolean => role === 'assistant' && print !== BLANK_PRINT;
  return !list.slice(lastPromptOf(list) + 1).some(isReply);
}

/** By print, the place of each message whose print occurs once. */
function uniquePlaces(list: readonly Printed[]): Map<string, number | undefined> {
  const places = new Map<string, number | undefined>();
  list.forEach(({ print }, place) => places.set(print, places.has(print) ? undefined : place));
  return places;
}

/** The messages that occur once in each list, and in the same order. Repeated ones, such as "ok", would mislead. */
function anchorsOf(known: readonly Printed[], given: readonly Printed[]): Pair[] {
  const knownPlaces = uniquePlaces(known);
  const anchors: Pair[] = [];
  uniquePlaces(given).forEach((place, print) => {
    const knownPlace = knownPlaces.get(print);
    if (place !== undefined && knownPlace !== undefined && knownPlace > (anchors.at(-1)?.[0] ?? -1))
      anchors.push([knownPlace, place]);
  });
  // The person's newest words may only repeat those of a turn that was dropped.
  const [at, to] = anchors.at(-1) ?? [];
  if (to === lastPromptOf(given) && at !== lastPromptOf(known) && endsWaiting(given)) anchors.pop();
  return anchors;
}

/** How many messages the given list begins with that the known one ends with. This is Knuth, Morris and Pratt's table. */
function overlapOf(known: readonly Printed[], given: readonly Printed[]): number {
  const prints = [...given, undefined, ...known].map((message) => message?.print);
  const lengths = [0];
  let length = 0;
  for (const print of prints.slice(1)) {
    while (length > 0 && print !== prints[length]) length = lengths[length - 1] ?? 0;
    if (print === prints[length]) length++;
    lengths.push(length);
  }
  return length;
}

/** Matches the messages between two anchors. It narrows both stretches from their ends, the surest matches first. */
class Gap {
  #at: number;
  #to: number;
  #atEnd: number;
  #toEnd: number;

  constructor(
    private readonly known: readonly Printed[],
    private readonly given: readonly Printed[],
    private readonly found: Alignment,
    [start, end]: [Pair, Pair],
  ) {
    [this.#at, this.#to] = start;
    [this.#atEnd, this.#toEnd] = end;
  }

  fill(): void {
    const isLast = this.#atEnd === this.known.length;
    this.#completeAnchoredTurns();
    const front = this.#sharedAtFront();
    if (this.#at + front === this.#atEnd) return this.#takeFront(front);

    // Older messages were dropped, and whatever follows the last known one is new, even if it repeats another.
    if (isLast) this.#leaveOutNew(front);
    const cuts = this.#possibleCuts();
    // It is most often the oldest that were dropped, but nothing says so.
    const [first = this.#to, last = first] = [cuts[0], cuts.at(-1)];
    if (this.#promptsIn(this.#at, this.#atEnd) > 1)
      for (let index = first; index < last; index++) this.found.guesses.add(index);
    this.#takeFront(cuts.length > 0 ? first - this.#to : this.#sharedAtFront());
    this.#takeBack(this.#sharedAtBack());
    this.#pairReworded();
  }

  get #room(): number {
    return Math.min(this.#atEnd - this.#at, this.#toEnd - this.#to);
  }

  /** A message that occurs once vouches for the repeated ones of its turn. */
  #completeAnchoredTurns(): void {
    const continuesTurn = (at: number): boolean => at < this.known.length && this.known[at]?.role !== 'user';
    while (this.#to > 0 && this.#room > 0 && continuesTurn(this.#at) && this.#fits('print', this.#at, this.#to))
      this.#takeFront(1);
    while (this.#room > 0 && continuesTurn(this.#atEnd) && this.#fits('role', this.#atEnd - 1, this.#toEnd - 1))
      this.#takeBack(1);
  }

  /** Each place among the given messages at which a run of whole turns could have been dropped, with no other change. */
  #possibleCuts(): number[] {
    const cuts = [];
    const last = this.#to + this.#sharedAtFront();
    for (let cut = this.#toEnd - this.#sharedAtBack(); cut <= last; cut++)
      if (cut === this.#to || cut === this.#toEnd || this.given[cut]?.role === 'user') cuts.push(cut);
    return cuts;
  }

  #leaveOutNew(front: number): void {
    const overlapPast = (count: number): number =>
      overlapOf(this.known.slice(this.#at + count), this.given.slice(this.#to + count));
    const [to, toEnd, lastPrompt] = [this.#to, this.#toEnd, lastPromptOf(this.given)];
    const [overlap, rest] = [overlapPast(0), overlapPast(front)];
    const isWaiting = endsWaiting(this.given);
    // A turn that has a reply is not new, if the front explains it.
    const known = Math.min((isWaiting ? lastPrompt : lastPrompt + 1) - to, front);
    const ends = [overlap >= known ? to + overlap : to, rest > 0 ? to + front + rest : to];
    this.#toEnd = Math.max(to, lastPrompt);
    if (isWaiting && this.#possibleCuts().some((cut) => cut < lastPrompt)) ends.push(lastPrompt);
    const end = Math.max(...ends);
    this.#toEnd = end > to ? end : toEnd;
  }

  /** One that stands where another of its role stood is that one, reworded. */
  #pairReworded(): void {
    const [to, toEnd] = [this.#to, this.#toEnd];
    const prompts = this.#promptsIn(this.#at, this.#atEnd);
    const pairFromEnd = (): void => {
      while (this.#room > 0 && this.#fits('role', this.#atEnd - 1, this.#toEnd - 1)) this.#takeBack(1);
    };
    // Where nothing comes before, it is most likely the oldest messages that were dropped.
    if (to === 0) pairFromEnd();
    while (this.#room > 0 && this.#fits('role', this.#at, this.#to)) this.#takeFront(1);
    pairFromEnd();
    if (prompts < 2 || this.#promptsIn(this.#at, this.#atEnd) === 0) return;
    for (let index = to; index < toEnd; index++)
      if (this.given[index]?.role === 'user' && this.found.places[index] !== -1) this.found.guesses.add(index);
  }

  #fits(field: keyof Printed, at: number, to: number): boolean {
    return this.known[at]?.[field] === this.given[to]?.[field];
  }

  #promptsIn(at: number, atEnd: number): number {
    return this.known.slice(at, atEnd).filter(({ role }) => role === 'user').length;
  }

  #sharedAtFront(): number {
    let count = 0;
    while (count < this.#room && this.#fits('print', this.#at + count, this.#to + count)) count++;
    return count;
  }

  #sharedAtBack(): number {
    let count = 0;
    while (count < this.#room && this.#fits('print', this.#atEnd - count - 1, this.#toEnd - count - 1)) count++;
    return count;
  }

  #takeFront(count: number): void {
    for (let left = count; left > 0; left--) this.found.places[this.#to++] = this.#at++;
  }

  #takeBack(count: number): void {
    for (let left = count; left > 0; left--) this.found.places[--this.#toEnd] = --this.#atEnd;
  }
}

/** Whether the given list is the known one, with nothing but new messages after it. */
export function goesOn(known: readonly Printed[], given: readonly Printed[]): boolean {
  return known.every(({ print }, index) => given[index]?.print === print);
}

/** Finds the known messages again. An application may add, drop and reword messages anywhere. Linear in time. */
export function align(known: readonly Printed[], given: readonly Printed[]): Alignment {
  const guesses = new Set<number>();
  if (goesOn(known, given))
    return { places: given.map((_each, index) => (index < known.length ? index : -1)), guesses };
  const found = { places: given.map(() => -1), guesses };
  let start: Pair = [0, 0];
  for (const anchor of anchorsOf(known, given)) {
    if (anchor[1] > start[1]) new Gap(known, given, found, [start, anchor]).fill();
    found.places[anchor[1]] = anchor[0];
    start = [anchor[0] + 1, anchor[1] + 1];
  }
  new Gap(known, given, found, [start, [known.length, given.length]]).fill();
  return found;
}

/** The places of {@link align}, for a list that ends with the newest of the known messages, as a request does. */
export function alignEnds(known: readonly Printed[], given: readonly Printed[]): number[] {
  const shared: number[] = [];
  let [at, to] = [known.length, given.length];
  for (; at > 0 && to > 0 && known[at - 1]?.print === given[to - 1]?.print; to--) shared.push(--at);
  const earlier = to > 0 ? align(known.slice(0, at), given.slice(0, to)).places : [];
  return earlier.concat(shared.reverse());
}
