import type { AgentNote } from '../contract/answer.js';
import { hasEffects, type GivenAnswer } from '../contract/branches/index.js';
import { inQuotes, oneLine } from '../contract/quote.js';
import type { Activity } from './activity.js';
import type { Leftovers } from './leftovers.js';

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

/** What the person says to a branch from an approval, if they add nothing. It asks for nothing new. */
export const GO_AHEAD = 'Go ahead.';

export const APPROVAL_NOTE: AgentNote = {
  summary: 'Redo from the approved plan',
  text: [
    'This session is a branch that begins where the user approved the plan above. Carry that plan out now, with any notes on it.',
    "The user's answers and approval stand: do not ask those questions again, and do not put the plan up for review again.",
    "If the user's next message asks for something, it overrides the plan where the two differ.",
  ].join('\n'),
};

export function answersNote(given: GivenAnswer[]): AgentNote | undefined {
  if (given.length === 0) return undefined;
  const lineOf = ({ question, answers, isOnPlan }: GivenAnswer): string =>
    `- ${isOnPlan ? 'On a plan that you proposed' : inQuotes(question)}: ${answers.map(inQuotes).join(', ')}`;
  const intro =
    "The user gave these answers in an earlier attempt at this turn, and they stand. Do not ask for them again. The user's message overrides them where the two differ.";
  return { summary: 'Answers carried over', text: [intro, ...given.map(lineOf)].join('\n') };
}

function filesOutcome({ effects, wasRestored }: Leftovers): { summary: string; clause: string } {
  if (!wasRestored) return { summary: 'The disk was not rewound', clause: 'but the disk was not rewound' };
  if (effects.files.length > 0)
    return {
      summary: 'Some files were not restored',
      clause: 'and only some of the files that they changed were restored',
    };
  return {
    summary: 'What the dropped turns left',
    clause: 'and the files that they are known to have changed were restored',
  };
}

/** Tells a branch's agent what is left of turns that it cannot see. It quotes nothing from them but file names. */
export function diskNote(left: Leftovers, { isRunning, background }: Activity): AgentNote | undefined {
  const hasSubagents = Boolean(background?.subagents);
  if (!hasEffects(left.effects) && !isRunning && !hasSubagents) return undefined;
  const { files, commands, tools } = left.effects;
  const { summary, clause } = filesOutcome(left);
  const untold = files.length - MAX_FILES_TOLD;
  const remains = left.wasRestored ? 'whose other effects remain' : 'whose effects remain';
  const lines = [
    `This session is a branch. Turns that followed this point in the original were dropped from your history, ${clause}.`,
    files.length > 0 && 'They wrote these files, which keep their changes:',
    ...files.slice(0, MAX_FILES_TOLD).map((path) => `- ${inQuotes(path)}`),
    untold > 0 && `- and ${untold} more`,
    commands > 0 && `They ran ${commands === 1 ? 'a command' : `${commands} commands`}, ${remains}.`,
    tools.length > 0 && `They used tools that may have changed things: ${oneLine(tools.join(', '))}.`,
    isRunning && 'The original session was still working in the same workspace when this branch began.',
    hasSubagents &&
      'A subagent of the original session was still working in the same workspace when this branch began.',
    'Check the present state of the workspace before you rely on it.',
  ];
  return { summary, text: lines.filter(Boolean).join('\n') };
}
