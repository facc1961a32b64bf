import type { CallFollower } from '../../host/checkpoints/port.js';
import type { MainRequest } from '../../host/observer/port.js';
import type { LogEntry } from '../../host/sessions/log.js';
import type { GatePort, InformOptions, InstructionPort, QuestionOutcome } from '../../host/sessions/ports.js';
import { Listeners } from './listeners.js';
import type { ChatSnapshot } from './side-call.js';

interface Section {
  order: number;
  text: (sessionId: string) => string;
  aboutTool: string | undefined;
}

interface Informer extends InformOptions {
  note: Parameters<InstructionPort['keepInformed']>[0];
}

/** Everything that the host's features have asked to hear of, or to have a say in. */
export class Hooks {
  readonly entries = new Listeners<(sessionId: string, entry: LogEntry) => void>();
  readonly idle = new Listeners<(sessionId: string) => void>();
  readonly closed = new Listeners<(sessionId: string) => void>();
  readonly sections = new Listeners<Section>();
  readonly informers = new Listeners<Informer>();
  readonly requests = new Listeners<(request: MainRequest<ChatSnapshot>) => void>();
  readonly holds = new Listeners<Parameters<NonNullable<GatePort['holdCalls']>>[0]>();
  readonly guards = new Listeners<Parameters<GatePort['guard']>[0]>();
  readonly followers = new Listeners<CallFollower>();
  readonly asking = new Listeners<(sessionId: string, isAsking: boolean) => void>();
  readonly outcomes = new Listeners<(outcome: QuestionOutcome) => void>();
  readonly turnEnds = new Listeners<(sessionId: string) => Promise<void>>();
}
