import type { Printed } from './messages.js';

type Pair = [known: number, given: number];

/** By print, the place of each message whose print occurs once. */
function uniquePlaces(list: readonly Printed[], from: number): Map<string, number | undefined> {
  const places = new Map<string, number | undefined>();
  for (let place = from; place < list.length; place++) {
    const { print } = list[place] as Printed;
    places.set(print, places.has(print) ? undefined : place);
  }
  return places;
}

/** The messages that occur once in each list, and in the same order. Repeated ones, such as "ok", would mislead. */
function anchorsOf(known: readonly Printed[], given: readonly Printed[], from: number): Pair[] {
  const knownPlaces = uniquePlaces(known, from);
  const anchors: Pair[] = [];
  for (const [print, place] of uniquePlaces(given, from)) {
    const knownPlace = knownPlaces.get(print);
    if (place !== undefined && knownPlace !== undefined && knownPlace > (anchors.at(-1)?.[0] ?? -1))
      anchors.push([knownPlace, place]);
  }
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

/**
 * For each given message, its place among the known ones, or -1 if it is new. An application may add, drop and reword
 * messages anywhere. One that stands where another of its role stood is that one, reworded. Linear in time.
 */
export function align(known: readonly Printed[], given: readonly Printed[]): number[] {
  const places = given.map(() => -1);
  const isSame = (at: number, to: number): boolean => known[at]?.print === given[to]?.print;
  const hasRole = (at: number, to: number): boolean => known[at]?.role === given[to]?.role;

  function fillGap([at, to]: Pair, [atEnd, toEnd]: Pair): void {
    while (at < atEnd && to < toEnd && isSame(at, to)) places[to++] = at++;
    // Older messages were dropped, and whatever follows the last known one is new, even if it repeats another.
    const overlap = atEnd === known.length ? overlapOf(known.slice(at), given.slice(to)) : 0;
    if (overlap > 0) [at, toEnd] = [atEnd - overlap, to + overlap];
    while (at < atEnd && to < toEnd && isSame(atEnd - 1, toEnd - 1)) places[--toEnd] = --atEnd;
    const pairFromEnd = (): void => {
      while (at < atEnd && to < toEnd && hasRole(atEnd - 1, toEnd - 1)) places[--toEnd] = --atEnd;
    };
    // Where nothing comes before, it is most likely the oldest messages that were dropped.
    if (to === 0) pairFromEnd();
    while (at < atEnd && to < toEnd && hasRole(at, to)) places[to++] = at++;
    pairFromEnd();
  }

  let shared = 0;
  while (shared < known.length && shared < given.length && isSame(shared, shared)) places[shared] = shared++;
  let start: Pair = [shared, shared];
  for (const anchor of anchorsOf(known, given, shared)) {
    fillGap(start, anchor);
    places[anchor[1]] = anchor[0];
    start = [anchor[0] + 1, anchor[1] + 1];
  }
  fillGap(start, [known.length, given.length]);
  return places;
}

/** As {@link align}, for a list that ends with the newest of the known messages, as a request does. */
export function alignEnds(known: readonly Printed[], given: readonly Printed[]): number[] {
  const shared: number[] = [];
  let [at, to] = [known.length, given.length];
  for (; at > 0 && to > 0 && known[at - 1]?.print === given[to - 1]?.print; to--) shared.push(--at);
  return [...align(known.slice(0, at), given.slice(0, to)), ...shared.reverse()];
}
