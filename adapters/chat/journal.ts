// What the kit knows of a session beyond the application's messages, whose words it does not copy.
import * as v from 'valibot';

const effect = v.union([
  v.object({ kind: v.picklist(['none', 'command', 'unknown']) }),
  v.object({ kind: v.literal('files'), paths: v.array(v.string()) }),
]);
const answer = v.object({ id: v.string(), selected: v.array(v.string()), custom: v.optional(v.string()) });
const note = { id: v.string(), summary: v.string(), text: v.string() };
const place = { seq: v.number(), time: v.number() };

const mark = v.variant('type', [
  v.object({ ...place, type: v.literal('turn'), number: v.number() }),
  v.object({ ...place, type: v.literal('end'), isComplete: v.boolean() }),
  /** One for each of the application's messages, in their order. One with a summary is the kit's. */
  v.object({
    ...place,
    type: v.literal('said'),
    id: v.string(),
    role: v.string(),
    print: v.string(),
    summary: v.optional(v.string()),
    /** Of a user message that is not the person's, or may not be. */
    origin: v.optional(v.picklist(['application', 'unknown'])),
    /** Others were dropped, and this one could as well be that of another turn. */
    isGuessed: v.optional(v.boolean()),
  }),
  /** Stands for the person's last message, once that is dropped. */
  v.object({ ...place, type: v.literal('heard') }),
  /** Shown to the model and not to the application. */
  v.object({ ...place, type: v.literal('note'), ...note }),
  v.object({ ...place, type: v.literal('call'), callId: v.string(), name: v.string(), effect }),
  v.object({
    ...place,
    type: v.literal('result'),
    callId: v.string(),
    outcome: v.picklist(['done', 'failed', 'not-run']),
    answers: v.optional(v.array(answer)),
  }),
  v.object({
    ...place,
    type: v.picklist(['queued', 'withdrawn']),
    messageId: v.string(),
    requestId: v.optional(v.string()),
    /** Tells the kit's own words again, should they turn up after it has given up on them. */
    own: v.optional(v.object({ print: v.string(), summary: v.string() })),
  }),
]);

export const journal = v.object({
  marks: v.array(mark),
  /** Notes that wait for the next step. */
  told: v.array(v.object(note)),
  /** Counts the application's messages, dropped ones too, so that no id is used twice. */
  messageCount: v.optional(v.number(), 0),
  /** That of the last step, or the one that was chosen for a branch. */
  model: v.optional(v.string()),
});

export type Mark = v.InferOutput<typeof mark>;
export type MarkOf<Type> = Extract<Mark, { type: Type }>;
export type Said = MarkOf<'said'>;
export type Journal = v.InferOutput<typeof journal>;

type Unplaced<Placed> = Placed extends Mark ? Omit<Placed, 'seq' | 'time'> : never;
export type NewMark = Unplaced<Mark>;

export const isSaid = (each: Mark): each is Said => each.type === 'said';

/** Whether it is a message that is known to be the person's. */
export function isGoAhead(each: Mark): boolean {
  return isSaid(each) && each.role === 'user' && each.summary === undefined && each.origin === undefined;
}
