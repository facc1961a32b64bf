import { dirname } from 'node:path';
import type { WorkspacePort } from '../../../host/ports.js';

/** Markdown may have escaped an address's marks, or spelled them as entities. */
const unescaped = (text: string): string => text.replace(/\\|&(?:amp;)?/g, '');

/**
 * Where the command may read a file that its plan links to: the working directory and the plan's folder.
 * Either may be the whole home, so only an address that stands in the plan is followed.
 */
export function linkedPlaces(planPath: string, readPlan: () => Promise<string>): WorkspacePort['forLink'] {
  const directory = process.cwd();
  const places = { roots: () => [directory, dirname(planPath)], sessionDirectory: () => directory };
  return async (address) => (unescaped(await readPlan()).includes(unescaped(address)) ? places : undefined);
}
