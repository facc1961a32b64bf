import { endOf, readReply } from '../../../../host/sessions/asking.js';
import type { QuestionEnd } from '../../../../host/sessions/log.js';
import { inputOf } from '../../../../host/sessions/tool-input.js';
import { wasTurnedAway } from './tool-calls.js';

function endOfFailure(text: string): QuestionEnd {
  if (wasTurnedAway(text)) return 'not-shown';
  return /cancel|abort|dismiss|interrupt|timed? ?out/i.test(text) ? 'unanswered' : 'failed';
}

/** How a question ended, from the text of its logged result or late answer. */
export function readEnd(
  text: string,
  isError = false,
): { end: QuestionEnd; answeredIds: string[]; staysOpen: boolean } {
  if (isError) return { end: endOfFailure(text), answeredIds: [], staysOpen: false };
  const value = inputOf(text);
  // A result that is too long to log whole is no JSON, and only an answer is that long.
  if (value === undefined)
    return { end: text.startsWith('{"answers"') ? 'answered' : 'failed', answeredIds: [], staysOpen: false };
  const { answers, staysOpen } = readReply(value);
  return { ...endOf(answers), staysOpen };
}
