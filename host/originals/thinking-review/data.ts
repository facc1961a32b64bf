// The files of dsh-thinking-review. Their version numbers do not track their shapes, so only fields are looked at.
import { lstat, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as v from 'valibot';
import { messageOf } from '../../contract/errors.js';
import { REVIEW_ID } from '../../contract/reviews/index.js';
import { digest, list, parse, table, wellFormed } from '../import/parsing.js';
import type { Complain, ImportItem } from '../import/source.js';
import type { Successors } from '../successors.js';

interface ReviewFile {
  kind: 'pdf' | 'md';
  content: Buffer;
}

const FOLDER = 'dsh-thinking-review';
const MAX_TIME = 8.64e15;

const lenientText = v.fallback(v.string(), '');
const section = v.object({ label: lenientText, text: v.string() });
const oldReview = v.object({
  id: v.string(),
  text: v.string(),
  ...v.entriesFromList(['sessionId', 'title', 'createdAt', 'summary', 'kind'], lenientText),
  sections: v.nullish(v.array(section), []),
});
type OldReview = v.InferOutput<typeof oldReview>;
const lesson = v.object({
  text: v.pipe(v.string(), v.trim(), v.nonEmpty('must not be empty')),
  sources: v.fallback(v.array(v.string()), []),
});

const reviewIdOf = (oldId: string): string => (REVIEW_ID.test(oldId) ? oldId : `imported-${digest(oldId)}`);

/** A session's archive was cut to its last 80,000 characters, while its sections stayed whole. */
function wholeText({ text, title, sections }: OldReview): string {
  if (sections.every((each) => text.includes(each.text.trim()))) return text;
  const parts = [...(title ? [`# ${title}`] : []), ...sections.map((each) => `## ${each.label}\n\n${each.text}`)];
  const rebuilt = parts.join('\n\n');
  const squeezed = (words: string): string => words.replace(/\s+/g, '');
  return squeezed(rebuilt).includes(squeezed(text)) ? rebuilt : `${rebuilt}\n\n---\n\n${text}`;
}

/** Most ids begin with their time, in base 36. */
function timeOf({ createdAt, id }: OldReview): number {
  const times = [Date.parse(createdAt), parseInt(/^[a-z\d]{8}(?=-)/.exec(id)?.[0] ?? '', 36)];
  return times.find((time) => Math.abs(time) <= MAX_TIME) ?? Date.now();
}

/** Found by id and kind. The stored path may be another machine's, or lead anywhere. */
async function fileOf(home: string, { id, kind }: OldReview, complain: Complain): Promise<ReviewFile | undefined> {
  if ((kind !== 'pdf' && kind !== 'md') || !/^[\w-]{1,100}$/.test(id)) return undefined;
  const path = join(home, FOLDER, 'reviews', `${id}.${kind}`);
  try {
    if (!(await lstat(path)).isFile()) throw new Error('it is not a plain file.');
    const content = await readFile(path);
    const isWhole = kind === 'md' || (content.subarray(0, 1024).includes('%PDF-') && content.includes('%%EOF'));
    if (content.length === 0 || !isWhole) throw new Error('it is damaged.');
    return { kind, content };
  } catch (error) {
    const cause = (error as NodeJS.ErrnoException).code === 'ENOENT' ? 'it is missing.' : messageOf(error);
    complain(`reviews/${id}.${kind} will be made again from the review's text, as ${cause}`);
    return undefined;
  }
}

export function clarifySwitches(json: string, { clarify }: Successors): ImportItem[] {
  const { sessions } = parse(v.object({ sessions: table }), JSON.parse(json));
  const enabled = Object.keys(sessions).filter((key) => sessions[key] === true);
  return enabled.map((key) => ({ key, adopt: () => clarify.adopt(key, true) }));
}

export function archivedReviews(
  json: string,
  complain: Complain,
  { reviews, sessions }: Successors,
  home: string,
): ImportItem[] {
  async function projectOf(sessionId: string, reviewId: string): Promise<string> {
    try {
      return (await sessions.find(sessionId))?.project ?? '';
    } catch (error) {
      complain(`The review ${reviewId} has no project, as its session could not be read: ${messageOf(error)}`);
      return '';
    }
  }

  const texts = new Map<string, string>();
  const found = wellFormed(parse(v.object({ reviews: list }), JSON.parse(json)).reviews, oldReview, complain);
  return found.map(({ record }) => {
    const { sessionId, title, summary } = record;
    const text = wholeText(record);
    // Two different reviews under one id are both kept.
    const isClash = (texts.get(record.id) ?? text) !== text;
    if (!isClash) texts.set(record.id, text);
    const id = reviewIdOf(isClash ? `${record.id}\n${text}` : record.id);
    const adopt = async (): Promise<void> => {
      const project = await projectOf(sessionId, id);
      const file = isClash || text !== record.text ? undefined : await fileOf(home, record, complain);
      await reviews.adopt({ id, sessionId, title, project, createdAt: timeOf(record), summary, text }, file);
    };
    return { key: id, adopt };
  });
}

export function lessons(json: string, complain: Complain, { reviews, memory }: Successors): ImportItem[] {
  const found = wellFormed(parse(v.object({ lessons: list }), JSON.parse(json)).lessons, lesson, complain);
  return found.map(({ record: { text, sources } }) => {
    const adopt = (): Promise<void> => {
      const known = sources.flatMap((id) => reviews.archive.find(reviewIdOf(id)) ?? []);
      const [first] = known;
      // A lesson from several projects belongs to none of them.
      const isOfOneProject = new Set(known.map(({ project }) => project)).size === 1;
      return memory.adoptCandidate(text, first && (isOfOneProject ? first : { ...first, project: '' }));
    };
    // Each digest numbered the lessons anew, so only the words name one.
    return { key: digest(text), adopt };
  });
}
