import { stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { normalizeText } from '../contract/text.js';
import { problemOf } from '../contract/wording/problems.js';
import type { Storage } from '../storage/collection.js';
import { isAbsent, readTextFile } from '../storage/text-file.js';

/** One statement from a file of instructions. */
export interface Instruction {
  file: string;
  text: string;
}

type Reporter = Pick<Storage, 'report' | 'withdraw'>;

/** What DSH reads in each folder from a repository's root down to the session's. */
const INSTRUCTION_FILES = ['AGENTS.md', 'CLAUDE.md', 'AGENTS.local.md', 'CLAUDE.local.md'];
const MAX_INSTRUCTION_BYTES = 1_000_000;
/** A statement may be wrapped over lines, and a line may hold several. */
const STATEMENT_BREAK = /\n(?=[ \t]*(?:[-*+#|>\n]|\d+[.)]))|(?<=^#.{0,200})\n|(?<=[.!?;])\s|(?<=[。！？；])/m;

async function exists(path: string): Promise<boolean> {
  return (await stat(path).catch(() => undefined)) !== undefined;
}

/** The project and its parents up to the repository's root. Outside a repository, the project alone. */
async function foldersOf(project: string): Promise<string[]> {
  const folders = [project];
  let folder = project;
  while (!(await exists(join(folder, '.git')))) {
    if (dirname(folder) === folder) return [project];
    folder = dirname(folder);
    folders.push(folder);
  }
  return folders;
}

function statementsIn(content: string): string[] {
  return normalizeText(content)
    .split(STATEMENT_BREAK)
    .map((text) =>
      text
        .replace(/^[\s\-*+#>]+/, '')
        .replace(/\s+/g, ' ')
        .trim(),
    )
    .filter(Boolean);
}

async function instructionsIn(folder: string, file: string, problems: Reporter): Promise<Instruction[]> {
  const path = join(folder, file);
  const subject = `read ${path}`;
  let content = '';
  try {
    content = await readTextFile(path, MAX_INSTRUCTION_BYTES);
  } catch (error) {
    if (!isAbsent(error)) {
      problems.report(
        problemOf(
          { en: `Memory candidates were not compared with ${file}`, zh: `未能将候选记忆与 ${file} 比对` },
          error,
        ),
        subject,
      );
      return [];
    }
  }
  problems.withdraw?.(subject);
  return statementsIn(content).map((text) => ({ file, text }));
}

/** The statements of a project's instruction files. A file that cannot be read is reported in Settings. */
export async function instructionsOf(project: string, problems: Reporter): Promise<Instruction[]> {
  const folders = project ? await foldersOf(project) : [];
  const readings = folders.flatMap((folder) => INSTRUCTION_FILES.map((file) => instructionsIn(folder, file, problems)));
  return (await Promise.all(readings)).flat();
}
