import { Kept } from '../../foundation/kept.js';
import type { Scope } from '../scope-options.js';

/** A memory being written. A new one has no id. */
export interface Edit {
  id?: string | undefined;
  text: string;
  project: Scope;
}

function keptUnder(version: string): Kept<Edit[]> {
  return new Kept(`memory-edits-${version}`, (stored) => stored.every((edit) => typeof edit?.text === 'string'));
}

/** In the older format a new memory began as one for everywhere, so that was not the person's choice. */
function migrated(edit: Edit): Edit {
  return edit.id === undefined && edit.project === '' ? { ...edit, project: undefined } : edit;
}

/** The unsaved edits that this browser holds. */
export function readEdits(): Edit[] {
  return keptUnder('v2').read() ?? keptUnder('v1').read()?.map(migrated) ?? [];
}

export function keepEdits(edits: Edit[]): void {
  const kept = keptUnder('v2');
  kept.write(edits.length > 0 ? edits : undefined);
  if (!kept.isAtRisk) keptUnder('v1').write(undefined);
}
