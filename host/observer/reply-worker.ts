import { withinTime } from '../reading/within-time.js';
import { serve } from '../storage/worker-server.js';
import { parseExplanation, parseFinding, type Finding } from './reply.js';

export const replyReading = {
  finding: (reply: string, conversation: string[]): Finding | undefined =>
    withinTime(() => parseFinding(reply, conversation)),
  explanation: (reply: string): string | undefined => withinTime(() => parseExplanation(reply)),
};

serve(replyReading);
