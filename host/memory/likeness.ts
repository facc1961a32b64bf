import { readFile, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Candidate, Memory } from '../contract/memory.js';

/** One statement from a file of instructions. */
export interface Instruction {
  file: string;
  text: string;
}

/** What DSH reads in each folder from a repository's root down to the session's. */
const INSTRUCTION_FILES = ['AGENTS.md', 'CLAUDE.md', 'AGENTS.local.md', 'CLAUDE.local.md'];
const MAX_INSTRUCTION_BYTES = 1_000_000;
const FILLER = new Set([
  'a',
  'an',
  'the',
  'is',
  'are',
  'be',
  'to',
  'of',
  'in',
  'on',
  'for',
  'and',
  'this',
  'that',
  'it',
  'we',
  'always',
  'please',
  'project',
]);
const NEGATION = /\b(?:not|never|no|avoid|without)\b|n['’]t|[不别勿禁]|避免/i;
const SAME = 0.8;
const SIMILAR = 0.33;

/** English words without their endings, and pairs of Chinese characters. */
function termsOf(text: string): Set<string> {
  const runs =
    text
      .normalize('NFKC')
      .toLowerCase()
      .match(/\p{Script=Han}+|(?:(?!\p{Script=Han})[\p{L}\p{N}])+/gu) ?? [];
  const terms = runs.flatMap((run) => {
    if (!/^\p{Script=Han}/u.test(run)) return FILLER.has(run) ? [] : [run.replace(/(?<=\p{L}{3})s$/u, '')];
    const characters = Array.from(run);
    return characters.length === 1
      ? characters
      : characters.slice(1).map((character, index) => `${characters[index] ?? ''}${character}`);
  });
  return new Set(terms);
}

/** How much of each the two texts share, and whether they can be saying the same thing. */
function compare(candidate: string, wanted: Set<string>, known: string): { overlap: number; isRepeat: boolean } {
  const terms = termsOf(known);
  const shared = [...wanted].filter((term) => terms.has(term));
  const hasSameFacts =
    NEGATION.test(candidate) === NEGATION.test(known) &&
    [...wanted].every((term) => !/\d/.test(term) || terms.has(term));
  return {
    overlap: shared.length / (wanted.size + terms.size - shared.length || 1),
    // A longer statement can hold the whole of a shorter one, but one shared word proves nothing.
    isRepeat: hasSameFacts && shared.length >= Math.max(wanted.size * SAME, Math.min(2, terms.size), 1),
  };
}

/** Whatever already says what a candidate says, else the memory most like it, which it may be meant to replace. */
export function matchOf(text: string, memories: Memory[], instructions: Instruction[]): Candidate['match'] {
  const wanted = termsOf(text);
  const ranked = memories
    .map((memory) => ({ memory, ...compare(text, wanted, memory.text) }))
    .sort((a, b) => b.overlap - a.overlap);
  const repeated = ranked.find(({ isRepeat }) => isRepeat)?.memory;
  if (repeated) return { kind: 'repeat', id: repeated.id, text: repeated.text };
  const instruction = instructions.find((known) => compare(text, wanted, known.text).isRepeat);
  if (instruction) return { kind: 'instructions', ...instruction };
  const [best] = ranked;
  return best && best.overlap >= SIMILAR ? { kind: 'similar', id: best.memory.id, text: best.memory.text } : undefined;
}

async function exists(path: string): Promise<boolean> {
  return (await stat(path).catch(() => undefined)) !== undefined;
}

async function foldersOf(project: string): Promise<string[]> {
  const folders = [project];
  for (let folder = project; !(await exists(join(folder, '.git'))); folders.push((folder = dirname(folder)))) {
    if (dirname(folder) === folder) return [project];
  }
  return folders;
}

/** The statements of a project's instruction files. One that cannot be read is one that the agent is not given either. */
export async function instructionsOf(project: string): Promise<Instruction[]> {
  const read = async (folder: string, file: string): Promise<Instruction[]> => {
    const stats = await stat(join(folder, file));
    const content =
      stats.isFile() && stats.size <= MAX_INSTRUCTION_BYTES ? await readFile(join(folder, file), 'utf8') : '';
    // A statement may be wrapped over lines, and a line may hold several.
    const statements = content
      .replace(/\r\n?/g, '\n')
      .split(/\n(?=[ \t]*(?:[-*+#|>\n]|\d+[.)]))|(?<=^#.{0,200})\n|(?<=[.!?;])\s|(?<=[。！？；])/m);
    return statements
      .map((text) => ({
        file,
        text: text
          .replace(/^[\s\-*+#>]+/, '')
          .replace(/\s+/g, ' ')
          .trim(),
      }))
      .filter(({ text }) => text);
  };
  const folders = project ? await foldersOf(project) : [];
  return (
    await Promise.all(folders.flatMap((folder) => INSTRUCTION_FILES.map((file) => read(folder, file).catch(() => []))))
  ).flat();
}
