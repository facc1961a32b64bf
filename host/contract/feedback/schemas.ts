import * as v from 'valibot';
import { identifier, wholeNumber } from '../schemas.js';
import { COMMENT_KINDS } from './comments.js';
import { MESSAGE_SUBJECT_KINDS } from './subjects.js';

const pathText = v.pipe(v.string(), v.excludes('\0', 'holds a zero byte'));

export const path = v.pipe(pathText, v.nonEmpty('must not be empty'), v.maxLength(4096, 'is over 4096 characters'));
export const revision = v.pipe(v.string(), v.regex(/^[\da-f]{64}$/, 'must be a SHA-256 digest'));

const comment = v.object({
  id: identifier,
  kind: v.picklist(COMMENT_KINDS),
  text: v.string(),
  anchor: v.object({
    document: v.optional(v.object({ path, side: v.optional(v.picklist(['before', 'after'])) })),
    whole: v.optional(v.literal(true)),
    criterion: v.optional(v.literal(true)),
    version: v.string(),
    start: wholeNumber,
    end: wholeNumber,
    quote: v.string(),
    lines: v.strictTuple([wholeNumber, wholeNumber]),
    occurrence: v.optional(wholeNumber),
    exact: v.string(),
    prefix: v.string(),
    suffix: v.string(),
    repeated: v.boolean(),
  }),
  orphaned: v.optional(v.boolean()),
  sentAbout: v.optional(v.string()),
  replyTo: v.optional(v.object({ id: identifier, asked: v.string(), answer: v.string() })),
});

export const feedback = v.object({ comments: v.array(comment), note: v.string() });
export const round = v.object({
  revision,
  shownAt: wholeNumber,
  said: v.optional(v.string()),
  feedback: v.optional(feedback),
  label: v.optional(v.string()),
  answeredAt: v.optional(wholeNumber),
  answer: v.optional(v.string()),
  packed: v.optional(v.object({ revision, comments: wholeNumber, hasNote: v.boolean() })),
  decisionId: v.optional(v.string()),
  inDoubt: v.optional(v.boolean()),
  message: v.optional(
    v.object({
      kind: v.picklist(MESSAGE_SUBJECT_KINDS),
      subjectId: v.string(),
      requestId: v.string(),
      digest: v.string(),
      copyId: v.optional(v.string()),
      isReturned: v.optional(v.boolean()),
    }),
  ),
});

export const draftEntry = v.object({
  plan: v.pipe(pathText, v.maxLength(4200, 'is over 4200 characters')),
  id: identifier,
  at: wholeNumber,
  value: v.union([
    v.null(),
    v.string(),
    v.object({ ...comment.entries, saved: v.boolean(), typing: v.optional(v.string()) }),
  ]),
});

export const messageSubject = v.object({
  sessionId: identifier,
  kind: v.picklist(MESSAGE_SUBJECT_KINDS),
  id: identifier,
});

export const message = v.strictObject({
  subject: messageSubject,
  /** A second request with this id sends nothing. */
  id: identifier,
  /** The version that the feedback is about, as the subject writes it down. */
  snapshot: v.string(),
  feedback,
  timeZone: v.optional(identifier),
});
