import { answerIn } from '../../contract/reading/answer.js';
import type { IsAnswer } from '../../contract/reading/fences.js';
import { normalizeText } from '../../contract/text.js';
import type { Line } from '../../reading/line.js';
import { linesOf } from '../../reading/lines.js';
import { candidatesIn } from './candidates.js';
import { lastVersion, outlineOf, type Outline } from './sections.js';
import { asMarkdown } from './structured.js';
import { summaryOf } from './summary.js';
import { verdictOf, type Verdict } from './verdict.js';

export interface ReviewReading {
  verdict: Verdict;
  /** The reply without reasoning or a wrapping fence. */
  text: string;
  summary: string;
  candidates: string[];
}

const OPENING_TAG = /^<(?!details|center|blockquote|table|strong|title)([\w:-]{4,40}|\p{Script=Han}{2,10})[ >]/iu;
const UNENDED_REASONING = /^\s*<[^<>\n]{1,40}>/;

function hasSections(text: string): boolean {
  return new Set(outlineOf(linesOf(text)).sections.map(({ name }) => name)).size > 1;
}

/** Whatever a tag is called, it holds no part of a review that is whole without it. */
function withoutOpeningTag(answer: string): string {
  const [, name] = OPENING_TAG.exec(answer) ?? [];
  const end = name === undefined ? -1 : answer.indexOf(`</${name}>`);
  if (end < 0) return answer;
  const rest = answer.slice(answer.indexOf('>', end) + 1).trim();
  const { sections } = outlineOf(linesOf(asMarkdown(rest) ?? rest));
  return sections.length > 1 && sections.some((section) => section.name === 'summary') ? rest : answer;
}

/** A reply without what a model puts around a review. */
export function reviewIn(reply: string): string {
  const isReview: IsAnswer = (inside, outside) => !hasSections(outside) && hasSections(asMarkdown(inside) ?? inside);
  const answer = withoutOpeningTag(answerIn(reply, isReview));
  const converted = asMarkdown(answer);
  return converted !== undefined && hasSections(converted) ? converted : answer;
}

function openingOf(lines: Line[], { sections }: Outline): Line[] {
  const summary = lastVersion(sections).find(({ name, lines }) => name === 'summary' && lines.length > 0);
  return summary?.lines ?? lines.filter(({ kind }) => kind !== 'heading');
}

/** Reads words from which {@link reviewIn} has taken all that was not meant. */
export function readAnswer(text: string): ReviewReading {
  const lines = linesOf(text);
  const outline = outlineOf(lines);
  const memories = lastVersion(outline.sections).filter(({ name }) => name === 'memories');
  return {
    verdict: verdictOf(lines, outline),
    text,
    summary: summaryOf(openingOf(lines, outline)),
    candidates: [...new Set(memories.flatMap((section) => candidatesIn(section.lines)))],
  };
}

/** Reads a reply to the request for a review, as models write it, in English or Chinese. */
export function readReview(reply: string): ReviewReading {
  const text = reviewIn(reply);
  if (text !== '' || !UNENDED_REASONING.test(reply) || /<\/[^<>\n]{1,40}>\s*$/.test(reply.slice(-99)))
    return readAnswer(text);
  // The model may only have forgotten to end its reasoning before the review.
  const said = normalizeText(reply);
  const [first] = outlineOf(linesOf(said)).sections;
  const draft = readAnswer(
    first ? said.split('\n').slice(first.head.row).join('\n').replace(UNENDED_REASONING, '').trim() : '',
  );
  return draft.verdict === 'review' ? { ...draft, verdict: 'unclear' } : readAnswer('');
}
