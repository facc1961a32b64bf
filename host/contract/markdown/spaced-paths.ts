import { labelEnd } from 'micromark-core-commonmark';
import type { Construct, Effects, Event, State, TokenType } from 'micromark-util-types';
import { matchAt, type Rule } from './rule.js';

/** The end of a link to a file whose path has a space: an extension, and perhaps its lines, but no title. */
const TAIL =
  /\]\((?![a-z]{3,}:\/\/[^/])((?=[^ )]{0,200} )[^\s()<>[\]"'`|](?:[^\t\n()<>[\]"'`|]|\([\w ]{1,20}\)){1,260}\.[A-Za-z]\w{0,7}(?:[#:：][\w:-]{1,20})?)\)/;
const TAIL_HERE = new RegExp(TAIL, 'y');
const RIGHT_BRACKET = 93;

/** Whether a `[` is still open, and may begin a link. */
function hasOpenLabel(events: readonly Event[]): boolean {
  const start = events.findLast(([, token]) => /^label(?:Link|Image)$/.test(token.type) && !token._balanced);
  return start !== undefined && !start[1]._inactive;
}

/** Consumes `length` characters as tokens that each lie within the one before. */
function take(effects: Effects, types: readonly TokenType[], length: number, next: State): State {
  let taken = 0;
  const step: State = (code) => {
    if (taken === 0)
      for (const type of types) effects.enter(type, type === 'chunkString' ? { contentType: 'string' } : {});
    effects.consume(code);
    if (++taken < length) return step;
    for (const type of types.toReversed()) effects.exit(type);
    return next;
  };
  return step;
}

/** `[notes](my notes.md)` is a link, though CommonMark wants `<…>` around an address with a space. */
export function spacedPaths(text: string): Rule | undefined {
  if (!TAIL.test(text)) return undefined;
  const spacedEnd: Construct = {
    ...labelEnd,
    name: 'spacedLabelEnd',
    tokenize(effects, ok, nok) {
      const path = matchAt(TAIL_HERE, text, this.now().offset)?.[1];
      if (!path || !hasOpenLabel(this.events)) return nok;
      const closing = take(effects, ['resourceMarker'], 1, (code) => {
        effects.exit('resource');
        return ok(code);
      });
      const address = take(
        effects,
        ['resourceDestination', 'resourceDestinationRaw', 'resourceDestinationString', 'chunkString'],
        path.length,
        closing,
      );
      return take(effects, ['labelEnd', 'labelMarker'], 1, (code) => {
        effects.enter('resource');
        return take(effects, ['resourceMarker'], 1, address)(code);
      });
    },
  };
  return { syntax: { text: { [RIGHT_BRACKET]: spacedEnd } } };
}
