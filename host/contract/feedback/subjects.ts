/** The subjects whose feedback goes to the agent as a message from the person. */
export const MESSAGE_SUBJECT_KINDS = ['changes', 'reply'] as const;
export type MessageSubjectKind = (typeof MESSAGE_SUBJECT_KINDS)[number];

export type SubjectKind = 'plan' | MessageSubjectKind;

/** Names something that takes comments, through all of its versions. */
export interface SubjectRef<Kind extends SubjectKind = SubjectKind> {
  sessionId: string;
  kind: Kind;
  /** Tells it from the session's other subjects of that kind. */
  id: string;
}

/** A plan's draft is named by its path, and no path begins with an empty line. */
const DRAFT_KEY_PREFIX = '\n\n';

export function draftKeyOf({ kind, id }: Omit<SubjectRef<MessageSubjectKind>, 'sessionId'>): string {
  return `${DRAFT_KEY_PREFIX}${kind}\n${id}`;
}

export function kindOfDraft(key: string): string {
  return key.startsWith(DRAFT_KEY_PREFIX) ? (key.split('\n')[2] ?? '') : 'plan';
}

/** Undefined for a plan's draft. */
export function subjectOfDraft(key: string): Omit<SubjectRef<MessageSubjectKind>, 'sessionId'> | undefined {
  const kind = MESSAGE_SUBJECT_KINDS.find((known) => known === kindOfDraft(key));
  return kind && { kind, id: key.slice(draftKeyOf({ kind, id: '' }).length) };
}

/** How each message of feedback begins. Anyone can type it, so it only says which messages are worth looking up. */
export const MESSAGE_START = '# Feedback on your ';
