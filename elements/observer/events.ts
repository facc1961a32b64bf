import type {
  DamageKind,
  EvidencePlace,
  Note,
  NoteAction,
  ObserverSettings,
  TopicList,
} from '../../host/contract/observer/index.js';
import { AwaitableEvent, KitEvent } from '../foundation/kit-event.js';

/** The person acted on a note, and the host, if there is one, has accepted it. */
export class NoteActionEvent extends KitEvent<{ note: Note; action: NoteAction }> {
  constructor(note: Note, action: NoteAction) {
    super('note-action', { note, action });
  }
}

/** Asks for `text` to be put into the composer, unsent. The note closes once a listener's `waitUntil` resolves. */
export class NoteChatEvent extends AwaitableEvent<{ note: Note; text: string }> {
  /** A listener sets this if the composer is hidden for now. The element then says where the text went. */
  isOutOfSight = false;

  constructor(note: Note, text: string) {
    super('note-chat', { note, text });
  }
}

/** Asks for the place of a note's evidence to be shown. A listener that goes there says so with `waitUntil`. */
export class EvidenceOpenEvent extends AwaitableEvent<{ sessionId: string; note: Note; place: EvidencePlace }> {
  constructor(sessionId: string, note: Note, place: EvidencePlace) {
    super('evidence-open', { sessionId, note, place });
  }
}

/** The person asked for a check. A provided host has been asked too. */
export class NoteCheckEvent extends KitEvent<null> {
  constructor() {
    super('note-check', null);
  }
}

/** These settings changed, and the host, if there is one, has saved them. */
export class ObserverSettingsChangeEvent extends KitEvent<Partial<ObserverSettings>> {
  constructor(detail: Partial<ObserverSettings>) {
    super('observer-settings-change', detail);
  }
}

/** The person ended a pause that damage had caused, and the host, if there is one, has saved that. */
export class ObserverResumeEvent extends KitEvent<{ kind: DamageKind }> {
  constructor(kind: DamageKind) {
    super('observer-resume', { kind });
  }
}

/** A topic was removed from a list, for one `project` if that is given. With no `topic`, the list was cleared. */
export class TopicRemoveEvent extends KitEvent<{ list: TopicList; topic?: string | undefined; project?: string }> {
  constructor(list: TopicList, topic?: string, project?: string) {
    super('topic-remove', project === undefined ? { list, topic } : { list, topic, project });
  }
}
