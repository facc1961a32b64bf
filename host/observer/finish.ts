import type { Generation } from './port.js';

/** Servers spell their reasons in many ways, so each kind is known by its words. The first that matches counts. */
const KINDS: [RegExp, Generation['finish']][] = [
  [/filter|safety|sensitive|moderat|censor|guardrail|block|prohibit|recitation|spii|refus|policy|violat/, 'error'],
  [/error|fail|exception|malformed|invalid|unexpected|insufficient|overload|unavailable|quota|ratelimit/, 'error'],
  [/abort|cancel|interrupt|disconnect|timeout|timedout|timelimit|maxtime|deadline|expired/, 'error'],
  [/incomplete|unfinished|notfinished|partial|pause|repetition/, 'error'],
  [/length|max.*token|limit|exceed|truncat|cutoff|contextwindow/, 'max-tokens'],
  [/tool|function/, 'tool-calls'],
];

/** What a server's finish reason means. One that names no fault, such as `eos` or `end_turn`, is an ordinary end. */
export function finishOf(reason: string): Generation['finish'] {
  const letters = reason
    .slice(0, 200)
    .toLowerCase()
    .replace(/[^a-z]/g, '');
  return KINDS.find(([words]) => words.test(letters))?.[1] ?? 'stop';
}
