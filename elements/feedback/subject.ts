import type { DocumentRef, Feedback, FeedbackComment } from '../../host/contract/feedback/comments.js';
import type { Round } from '../../host/contract/feedback/rounds.js';
import type { SubjectKind } from '../../host/contract/feedback/subjects.js';
import type { SourceText } from '../markdown/compare/anchor.js';
import type { Talk } from './answers/talk.js';
import type { DraftAddress } from './draft-book.js';

export interface SubjectDocument {
  /** Absent where the subject is a single text. */
  readonly ref?: DocumentRef | undefined;
  /** Its path in earlier versions, if it was renamed. */
  readonly formerPath?: string | undefined;
  /** Names its content. Equal contents have equal names, so a document that did not change is never read. */
  readonly version: string;
}

/** One state of a subject. It never changes: the next state is another object. */
export interface Version {
  readonly id: string;
  /** In reading order. A comment on a document that is not listed counts as removed. */
  readonly documents: readonly SubjectDocument[];
}

/** The feedback that was last sent on a subject. */
export interface SentRound {
  /** Counted from 1. */
  number: number;
  feedback: Feedback;
  /** What it was sent about. Undefined if that cannot be read. */
  version: Version | undefined;
  isLoading: boolean;
}

/** How far the agent has got with a round. */
export interface Progress {
  state: 'queued' | 'working' | 'answered' | 'interrupted';
  /** Its whole answer, in Markdown. */
  answer?: string | undefined;
}

/** Where a subject's draft is kept. It may move while the subject finds out what it is. */
export interface DraftHome {
  readonly address: DraftAddress | undefined;
  /** Whether the address is settled, and what was stored there has been read. */
  readonly isFound: boolean;
  /** Settles once what was stored has been read. */
  readonly loaded: Promise<void>;
  noteWasTyped?(): void;
}

/** Feedback on its way out. */
export interface Parcel {
  /** The same for each attempt to send the same draft, from any page. */
  id: string;
  feedback: Feedback;
  /** Call just before the feedback leaves. False if another version has come on screen, and it must stay. */
  handOver(): boolean;
}

/** A way for feedback to reach the agent. */
export interface Delivery<Refusal = never> {
  /** Whether it means something without any feedback, as an approval does. */
  readonly allowsEmpty?: boolean;
  /** Whether nothing more can be sent on this version afterwards, as with the answer to a question. */
  readonly isFinal?: boolean;
  /** Resolves to a reason not to send, if there is one. */
  check?(feedback: Feedback): Promise<Refusal | undefined>;
  /** Resolves to whether the feedback is known to have arrived. Rejects if it did not, or may not have. */
  deliver(parcel: Parcel): Promise<boolean>;
}

/** Something that takes comments: it has an identity, versions and a way to deliver feedback. */
export interface Subject {
  readonly kind: SubjectKind;
  readonly draftHome: DraftHome;
  /** On screen. Undefined while it is loading, or if it cannot be shown. */
  readonly version: Version | undefined;
  /** Oldest first. */
  readonly rounds: readonly Round[];
  readonly lastSent: SentRound | undefined;
  /** Settles once the version and the rounds have loaded, or failed to. Each new version has a new promise. */
  readonly loaded: Promise<void>;
  readonly delivery: Delivery<unknown>;
  /** Whether the last message was taken back before the agent read it, so that its comments are in the draft again. */
  readonly wasWithdrawn?: boolean;
  /** Set for a version that is only being read again: what was sent on it. Nothing can then be written or sent. */
  readonly answered?: Feedback | undefined;
  /** The sent comments to show, if they are not simply those of {@link lastSent}. */
  readonly standing?: readonly FeedbackComment[];
  /** Present where the person can reply to the agent's answers. */
  readonly talk?: Talk;
  /** Undefined if the runtime cannot tell. */
  progressOf?(round: Round): Progress | undefined;
  /** The part of the agent's answer that is about a sent comment, in Markdown. */
  answerTo?(commentId: string): string | undefined;
  /** Reads the rounds again before a send, in case one whose reply was lost did arrive. */
  refreshRounds?(): Promise<void>;
  /** A document's text, of this version or an earlier one, if it is at hand. */
  textOf(version: string): SourceText | undefined;
  /** Makes a text available to {@link textOf}. Called only for changed documents that have comments. */
  loadText?(version: string): Promise<unknown>;
}

/** The version of a subject that is one text. Its fingerprint waits until it is needed, which is after the first screen. */
export function singleText(text: SourceText): Version {
  const document = {
    get version(): string {
      return text.version;
    },
  };
  return {
    documents: [document],
    get id(): string {
      return text.version;
    },
  };
}
