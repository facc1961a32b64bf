import type { RequirementsReading, TaskContract } from '../../contract/requirements/index.js';
import type { RequirementsFeature } from '../../requirements/index.js';
import { callMood, type MoodResult } from './call.js';

/** dsh-mood's service `aiMood`. */
export interface MoodService {
  /** A copy, or undefined if there is none or it cannot be read. For a session that is not loaded, it is never stale. */
  getContract(sessionId: string): TaskContract | undefined;
  /** Works for sessions that are not loaded too. */
  read(sessionId: string): Promise<RequirementsReading>;
  record(sessionId: string, input: unknown, signal?: AbortSignal): Promise<RequirementsReading>;
  call(endpoint: string, payload: unknown): Promise<MoodResult>;
  /** Waits for the writes under way. It ends nothing: only the person switches the feature off. */
  dispose(): Promise<void>;
}

/** Frozen, because every plugin is handed the same object. */
export function moodService(requirements: RequirementsFeature): Readonly<MoodService> {
  return Object.freeze<MoodService>({
    getContract: (sessionId) => requirements.current(sessionId),
    read: (sessionId) => requirements.read(sessionId),
    record: (sessionId, input, signal) => requirements.record(sessionId, input, signal),
    call: (endpoint, payload) => callMood(requirements, endpoint, payload),
    dispose: () => requirements.idle(),
  });
}
