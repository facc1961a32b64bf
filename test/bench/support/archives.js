import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sampleReview } from '../../support/reviews.js';
import { linesOfProse } from './prose.js';

const HEADINGS = {
  English: ['Session summary', 'Conclusions and decisions', 'Successful practices', 'Candidate long-term memories'],
  Chinese: ['本次对话总结', '结论与决定', '成功的做法', '建议写入长期记忆的条目'],
};

/** So many characters of real prose in a language, from the start of a line. Each `number` begins at another. */
export function passageOf(language, number, length) {
  const lines = linesOfProse(language);
  let text = '';
  for (let line = number * 7919; text.length < length; line++) text += `${lines[line % lines.length]}\n\n`;
  return text.slice(0, length);
}

/** Four sections of prose under a review's headings, with a word that is in one review and one that is in 1 of 500. */
export function reviewOf(language, number, length = 4000) {
  const sections = HEADINGS[language].map(
    (heading, index) => `## ${heading}\n\n${passageOf(language, number * 4 + index, length / 4)}\n\n`,
  );
  const text = `${sections.join('')}ticket-${number}x ${number % 500 === 0 ? 'flamingo 火烈鸟' : ''}`;
  return sampleReview(number, { text, summary: passageOf(language, number, 160), project: `/work/${number % 20}` });
}

/** Writes the files directly, since 10,000 synced saves take minutes. There is no index yet. */
export function writeArchive(dataDir, count, reviewAt) {
  for (const folder of ['reviews', 'review-files']) mkdirSync(join(dataDir, folder), { recursive: true });
  for (let number = 0; number < count; number++) {
    const data = reviewAt(number);
    writeFileSync(join(dataDir, 'reviews', `${data.id}.json`), JSON.stringify({ version: 1, data }));
    writeFileSync(join(dataDir, 'review-files', `${data.id}.md`), '');
  }
  return dataDir;
}
