import { wholeCharacterCut } from '../contract/text.js';
import { withinTime } from '../reading/within-time.js';
import { serve } from '../storage/worker-server.js';
import { readCheck, readExplanation, type Reading } from './reply.js';
import { maskSecrets } from './secrets.js';

const MAX_EXPLANATION = 6000;

/** Takes masked text, since a cut could leave half a key that no longer looks like one. */
function shortened(masked = ''): string | undefined {
  if (masked.length > MAX_EXPLANATION) return `${masked.slice(0, wholeCharacterCut(masked, MAX_EXPLANATION))}…`;
  return masked === '' ? undefined : masked;
}

export const replyReading = {
  /** A note comes masked. */
  async check(reply: string, conversation: string[]): Promise<Reading> {
    const reading = withinTime(() => readCheck(reply, conversation)) ?? { kind: 'unreadable', words: '' };
    if (reading.kind !== 'note') return reading;
    const { finding } = reading;
    const [line = '', explanation, evidence] = await maskSecrets([
      finding.line,
      finding.explanation ?? '',
      finding.evidence ?? '',
    ]);
    return {
      kind: 'note',
      finding: { line, tag: finding.tag, explanation: shortened(explanation), evidence: finding.evidence && evidence },
    };
  },
  async explanation(reply: string): Promise<string | undefined> {
    const [masked] = await maskSecrets([withinTime(() => readExplanation(reply)) ?? '']);
    return shortened(masked);
  },
  mask: maskSecrets,
};

serve(replyReading);
