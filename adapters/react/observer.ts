import { createComponent } from './create-component.js';

export const YskNote = createComponent('ysk-note', { onNoteAction: 'note-action', onNoteChat: 'note-chat' } as const);
export const YskHistory = createComponent('ysk-history', {
  onNoteCheck: 'note-check',
  onObserverResume: 'observer-resume',
} as const);
export const YskSettings = createComponent('ysk-settings', {
  onObserverResume: 'observer-resume',
  onObserverSettingsChange: 'observer-settings-change',
  onTopicRemove: 'topic-remove',
} as const);
