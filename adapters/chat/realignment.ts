import { align } from './alignment.js';
import type { ChatLog } from './chat-log.js';
import type { Copy } from './copies.js';
import { isGoAhead, type Mark, type Said } from './journal.js';

export interface RealignmentOptions {
  said: readonly Said[];
  marks: readonly Mark[];
  messages: readonly Copy[];
  isRunning: boolean;
  /** An empty one, since the host reads each entry of a log only once. */
  log: ChatLog;
  newId: () => string;
}

/**
 * Moves a journal's marks to where their messages now are. Turns stay, with their numbers, even once their messages are
 * gone, since what they did to the files has not gone. A mark that has not changed stays the same object.
 */
export class Realignment {
  readonly marks: Mark[] = [];
  readonly said: Said[] = [];
  readonly #options: RealignmentOptions;
  /** For each known message, where it now is, or -1. */
  readonly #indexes: number[];
  readonly #guesses: ReadonlySet<number>;
  /** The person has not spoken since this mark, so a later question may still want its answer. */
  readonly #lastHeard: Mark | undefined;
  #saidCount = 0;
  #keepsNotes = true;
  #hasKeptAny = false;

  constructor(options: RealignmentOptions) {
    const { said, marks, messages, isRunning } = options;
    const { places, guesses } = align(said, messages);
    // Other words of the person's, with nothing after them that is known, begin another turn.
    const lastSame = places.findLastIndex((place, index) => said[place]?.print === messages[index]?.print);
    const renewed = messages.findIndex(({ role }, index) => index > lastSame && role === 'user' && !isRunning);
    this.#options = options;
    this.#guesses = guesses;
    this.#indexes = said.map(() => -1);
    places.forEach((place, index) => {
      if (place >= 0 && (renewed < 0 || index < renewed)) this.#indexes[place] = index;
    });
    this.#lastHeard = marks.findLast((mark) => mark.type === 'heard' || isGoAhead(mark));
  }

  /** Does the work, and yields after each mark that it keeps. */
  *steps(): Generator<void> {
    const { marks } = this.#options;
    // A summary of what was dropped belongs to no turn, so every branch keeps it.
    const firstKnown = this.#indexes.find((index) => index >= 0) ?? 0;
    while (this.said.length < firstKnown) yield this.#keep(this.#inserted(marks[0] as Mark));
    for (const mark of marks) yield* this.#move(mark);
  }

  *#move(mark: Mark): Generator<void> {
    const { seq, time } = mark;
    if (mark.type !== 'said') {
      if (mark.type === 'note' ? !this.#keepsNotes : mark.type === 'heard' && mark !== this.#lastHeard) return;
      if (mark.type === 'call' && seq > (this.#lastHeard?.seq ?? -1)) this.#options.log.recallQuestion(mark);
      yield this.#keep(mark);
      return;
    }
    const index = this.#indexes[this.#saidCount++] ?? -1;
    // A note goes with the message that it follows. One that came with the person's is about all that went before.
    this.#keepsNotes = index >= 0 || (mark.role === 'user' && this.#hasKeptAny);
    this.#hasKeptAny ||= index >= 0;
    if (index < 0 && mark === this.#lastHeard) yield this.#keep({ type: 'heard', seq, time });
    while (this.said.length < index) yield this.#keep(this.#inserted(mark));
    if (index >= 0) yield this.#keep(this.#updated(mark));
  }

  get #message(): Copy {
    return this.#options.messages[this.said.length] as Copy;
  }

  /** No person sends a message into the past. */
  #inserted({ seq, time }: Mark): Said {
    const { role, print } = this.#message;
    const origin = role === 'user' ? 'application' : undefined;
    return { seq, time, type: 'said', id: this.#options.newId(), role, print, origin };
  }

  #updated(known: Said): Said {
    const { print, isInjected } = this.#message;
    const isGuessed = this.#guesses.has(this.said.length) && !known.isGuessed;
    const isDisowned = isInjected && known.origin !== 'application';
    if (print === known.print && !isGuessed && !isDisowned) return known;
    return { ...known, print, ...(isGuessed && { isGuessed }), ...(isDisowned && { origin: 'application' }) };
  }

  #keep(mark: Mark): void {
    this.#options.log.add(mark, mark.type === 'said' ? this.#message : undefined);
    this.marks.push(mark);
    if (mark.type === 'said') this.said.push(mark);
  }
}
