import type { Memory } from '../contract/memory/index.js';
import { safeJson } from '../contract/quote.js';
import type { SearchedReviews } from '../contract/reviews/searched.js';
import { matches, parseQuery, snippetOf, type Query } from '../contract/search/index.js';
import { wholeCharacterCut } from '../contract/text.js';
import { forEachInSlices } from '../storage/slices.js';
import { applyingIn, type Projects } from './projects.js';

/** The whole result as JSON, and the share of it that memories may take. DSH shortens a result over 8,192. */
const MAX_RESULT_LENGTH = 8000;
const MAX_MEMORIES_LENGTH = 6400;
const MAX_MEMORIES = 10;
const MAX_REVIEWS = 5;
/** More are read than shown, since a match among a review's candidates does not count. */
const REVIEWS_READ = 30;
const MAX_TITLE_LENGTH = 100;
const MAX_LOOSE_WORDS = 8;

interface FoundReview {
  title: string;
  date: string;
  summary: string;
  excerpt: string;
}

/** A project's reviews are stored under these folders, which may have been another project's before or since. */
interface OwnReviews {
  folders: string[];
  isOwn: (folder: string, storedAt: number) => boolean;
}

export interface SearchResult {
  query: string;
  memories: { text: string; scope: 'project' | 'everywhere' }[];
  /** How many further memories match. */
  moreMemories: number;
  reviews: FoundReview[];
}

/** The longest words of a question, each as a query. */
function looseWordsOf(search: string): Query[] {
  const segments = [...new Intl.Segmenter('zh', { granularity: 'word' }).segment(search)].map(({ segment }) => segment);
  const words = [...new Set(segments)].filter((word) => /^(?:\p{Script=Han}{2}|[\p{L}\p{N}]{3})/u.test(word));
  return words
    .sort((a, b) => b.length - a.length)
    .slice(0, MAX_LOOSE_WORDS)
    .map(parseQuery);
}

/** Those that hold at least `least` of the queries, those with the most first. */
async function holding(memories: Memory[], queries: Query[], least: number): Promise<Memory[]> {
  const found: { memory: Memory; held: number }[] = [];
  await forEachInSlices(memories, (memory) => {
    const text = memory.text.replaceAll('`', '');
    const held = queries.filter((query) => matches(query, text)).length;
    if (held >= least) found.push({ memory, held });
  });
  return found.sort((a, b) => b.held - a.held).map(({ memory }) => memory);
}

/** Models ask in sentences, so where no memory has all the words, half of them will do. */
async function findMemories(memories: Memory[], search: string): Promise<Memory[]> {
  const exact = await holding(memories, [parseQuery(search)], 1);
  const words = exact.length > 0 ? [] : looseWordsOf(search);
  return words.length > 1 ? holding(memories, words, words.length / 2) : exact;
}

async function findReviews(reviews: SearchedReviews, search: string, own: OwnReviews): Promise<FoundReview[]> {
  const query = parseQuery(search);
  const found: FoundReview[] = [];
  for (const review of await reviews.search(search, own.folders, REVIEWS_READ)) {
    if (!own.isOwn(review.project, review.createdAt)) continue;
    const text = await reviews.withoutCandidates(review);
    if (!matches(query, `${review.title}\n${text}`)) continue;
    const wordsAround = (sought: Query): string =>
      snippetOf(sought, text)
        .map((part) => part.text)
        .join('');
    const title = review.title.slice(0, wholeCharacterCut(review.title, MAX_TITLE_LENGTH));
    // A time out of range has no JSON.
    const date = (new Date(review.createdAt).toJSON() as string | null)?.slice(0, 10) ?? '';
    if (found.push({ title, date, summary: wordsAround([]), excerpt: wordsAround(query) }) === MAX_REVIEWS) break;
  }
  return found;
}

/** The first items, for as long as their JSON fits. */
function fitting<Item>(items: Item[], room: number): Item[] {
  let used = 0;
  return items.filter((item) => {
    used += safeJson(item).length + 1;
    return used <= room;
  });
}

/** Finds what applies in a folder's project. A review of unknown project is nobody's, and is never found. */
export async function searchFor(
  folder: string,
  query: string,
  projects: Projects,
  reviews: SearchedReviews,
): Promise<SearchResult> {
  const stored = await reviews.projects();
  const { memories, whereabouts } = await projects.settle(folder, stored);
  const project = whereabouts.projectOf(folder);
  const isOwn = (name: string, storedAt: number): boolean =>
    project !== '' && whereabouts.ownerOf(name, storedAt) === project;
  const folders = stored.filter((each) => isOwn(each, 0) || isOwn(each, Infinity));
  const found = await findMemories(applyingIn(project, memories), query);
  const first = found
    .slice(0, MAX_MEMORIES)
    .map(({ text, project: scope }) => ({ text, scope: scope ? ('project' as const) : ('everywhere' as const) }));
  const shown = fitting(first, MAX_MEMORIES_LENGTH);
  const result = { query, memories: shown, moreMemories: found.length - shown.length, reviews: [] };
  const room = MAX_RESULT_LENGTH - safeJson(result).length;
  if (folders.length === 0) return result;
  return { ...result, reviews: fitting(await findReviews(reviews, query, { folders, isOwn }), room) };
}
