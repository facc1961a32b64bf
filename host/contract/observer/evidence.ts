import type { ChangeLocation } from '../change-review/index.js';
import type { Note } from './notes.js';

/** A message to the agent, a reply of one step, or what a tool was given or returned. */
export type ConversationPlace = { turn: number } & (
  | { kind: 'message'; messageId: string }
  | { kind: 'reply'; messageId: string; step: number }
  /** `messageId` is that of the message which holds the call or its result, where the runtime has such messages. */
  | { kind: 'tool-call' | 'tool-result'; callId: string; messageId?: string }
);

/** Lines that a turn added or removed. */
export interface ChangesPlace {
  kind: 'changes';
  turn: number;
  location: ChangeLocation;
}

/** Where a note's evidence can be read. */
export type EvidencePlace = ConversationPlace | ChangesPlace;

/** A note as an element takes it. With no `places`, a provided host is asked for them. */
export interface PlacedNote extends Note {
  places?: EvidencePlace[] | undefined;
}
