import type { AgentNote } from '../contract/answer.js';
import { hasEffects, type SideEffects } from '../contract/branches/index.js';
import { inQuotes, oneLine } from '../contract/quote.js';

/** A runtime cuts a longer title, and the number with it. */
const MAX_TITLE_BYTES = 80;
const MAX_FILES_TOLD = 100;

/** The title of a family's nth branch. A parent that is a branch gives up its own number. */
export function branchTitle(parentTitle: string, isParentBranch: boolean, number: number): string {
  const suffix = ` (${number})`;
  const base = isParentBranch ? parentTitle.replace(/\s*[(（]\d+[)）]$/, '') : parentTitle;
  const { read } = new TextEncoder().encodeInto(base, new Uint8Array(MAX_TITLE_BYTES - suffix.length));
  return `${base.slice(0, read).trimEnd()}${suffix}`;
}

/** Tells a branch's agent what is left of turns that it cannot see. It quotes nothing from them but file names. */
export function diskNote(effects: SideEffects, isSourceRunning: boolean): AgentNote | undefined {
  if (!hasEffects(effects) && !isSourceRunning) return undefined;
  const { files, commands, tools } = effects;
  const untold = files.length - MAX_FILES_TOLD;
  const lines = [
    'This session is a branch. Turns that followed this point in the original were dropped from your history, but the disk was not rewound.',
    files.length > 0 && 'They wrote these files, which keep their changes:',
    ...files.slice(0, MAX_FILES_TOLD).map((path) => `- ${inQuotes(path)}`),
    untold > 0 && `- and ${untold} more`,
    commands > 0 && `They ran ${commands === 1 ? 'a command' : `${commands} commands`}, whose effects remain.`,
    tools.length > 0 && `They used tools that may have changed things: ${oneLine(tools.join(', '))}.`,
    isSourceRunning && 'The original session was still working in the same workspace when this branch began.',
    'Check the present state of the workspace before you rely on it.',
  ];
  return { summary: 'The disk was not rewound', text: lines.filter(Boolean).join('\n') };
}
