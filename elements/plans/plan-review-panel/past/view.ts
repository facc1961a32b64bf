import type { Shortcut } from '../../../feedback/keyboard.js';
import type { RecordStrings } from '../../record-strings.js';
import type { PanelModel } from '../panel-model.js';
import type { PanelStrings } from '../strings.js';
import type { PastController } from './past-controller.js';
import type { PastPlan } from './past-plan.js';

/** What the views of a read-only panel are drawn from. */
export interface PastView {
  model: PanelModel;
  past: PastController;
  plan: PastPlan;
  strings: PanelStrings;
  words: RecordStrings;
}

const FOR_READING = ['block', 'nextComment', 'view', 'change', 'outline', 'expand', 'escape', 'help'];

/** The keys that do something while nothing can be written. */
export function readingKeys<Meaning extends string>(all: readonly Shortcut<Meaning>[]): Shortcut<Meaning>[] {
  return all.filter(({ meaning }) => FOR_READING.includes(meaning));
}
