import { messageOf, type KitError } from '../errors.js';
import { describeKeptFile, type Diagnosis, type KeptFile } from '../status.js';
import type { NotTextError } from '../text-encoding.js';
import { causeWords, wordsOf } from './index.js';
import { planReasons } from './plan-reasons.js';
import { joinWords, type Words } from './words.js';

/** Something that went wrong with no request to fail, and so is told in Settings. */
export interface Problem {
  /** English, with the raw cause. */
  message: string;
  words: Words;
}

/** `what` says what did not happen, with no full stop. */
export function problemOf(what: Words, cause?: unknown): Problem {
  const sentence = { en: `${what.en}.`, zh: `${what.zh}。` };
  if (cause === undefined) return { message: sentence.en, words: sentence };
  return { message: `${what.en}: ${messageOf(cause)}`, words: joinWords(sentence, causeWords(cause)) };
}

/** For an error that says all there is to say. */
export function problemFrom(error: KitError): Problem {
  return { message: error.message, words: wordsOf(error) };
}

/** As a status holds them. */
export function listProblems(all: Iterable<Problem>): Pick<Diagnosis, 'problems' | 'problemWords'> {
  const entries = [...all].map(({ message, words }) => [message, words] as const);
  const problems = entries.map(([message]) => message);
  return problems.length > 0 ? { problems, problemWords: Object.fromEntries(entries) } : { problems };
}

const KEPT_IN_CHINESE: Record<KeptFile['kind'], string> = {
  damaged: '有一个文件已损坏，已另存为',
  merged: '已合并一份冲突副本，它已另存为',
  'unused-copy': '这份记录副本未被使用：',
};

export function keptFileProblem(kept: KeptFile): Problem {
  const message = describeKeptFile(kept);
  return { message, words: { en: message, zh: `${KEPT_IN_CHINESE[kept.kind]} ${kept.file}` } };
}

export function encodingProblemOf({ message, line }: NotTextError, path: string): Problem {
  const { zh } =
    line === undefined ? planReasons['wrong-encoding']({ path }) : planReasons['holds-nul']({ path, line });
  return { message, words: { en: message, zh } };
}
