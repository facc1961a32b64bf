import { normalizeText } from '../text.js';
import { withoutWrappingFence, type IsAnswer } from './fences.js';
import { withoutReasoning } from './reasoning.js';

/** What a model meant to be read: its reply without reasoning or a wrapping fence. Needs no parser. */
export function answerIn(reply: string, isAnswer?: IsAnswer): string {
  const said = withoutReasoning(normalizeText(reply));
  const unfenced = withoutWrappingFence(said, isAnswer);
  return unfenced === said ? said : withoutReasoning(unfenced);
}
