import type { TemplateResult } from 'lit';
import type { Language } from '../../../foundation/language.js';
import { TextBoxSizer } from '../../../foundation/text-box-sizer.js';
import { requirementStrings } from '../../strings.js';
import { Editor, type Card, type Records } from './editor.js';
import { renderEditableRecord, type EditableRecord } from './list-view.js';
import { editingStrings } from './strings.js';
import { editingStyles } from './styles.js';

export type RenderEditable = (record: EditableRecord, language: Language) => TemplateResult;

/** Gives a card what it needs to edit its record. The card loads this only once it is opened. */
export function startEditing(card: Card, records: Records): RenderEditable {
  const editor = new Editor(card, records);
  card.addController(new TextBoxSizer(card));
  if (editingStyles.styleSheet) card.shadowRoot?.adoptedStyleSheets.push(editingStyles.styleSheet);
  return (record, language) =>
    renderEditableRecord({ editor, strings: requirementStrings[language], words: editingStrings[language] }, record);
}
