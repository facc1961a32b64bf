import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from '../support/paths.js';
import { passageOf, reviewOf, writeArchive } from './support/archives.js';
import { gainRow, interleave } from './support/rows.js';
import { startTimedHost } from './support/timed-host.js';

/** From one match to all, short misses, common words that never stand together, and pasted sentences. */
const QUERIES = {
  English: [
    ...['ticket-7777x', 'flamingo', 'the', 'e', 'z', 'ion', 'xylophone', 'qz', '龘', '"the the"', '"of and"', '"is a"'],
    ...['e.g.', '"e s"', '"e th"', 'session tool error', 'the of and to in is a', '"candidate long-term memories"'],
  ],
  Chinese: [
    ...['火烈鸟', '的', '龘', 'qz', 'e', '的的', '"工具的会话"', '会话', '数据库迁移', '工具调用的结果', 'agent会话'],
    ...['模型，请求，上下文', '“建议写入长期记忆的条目”', '建议写入长期记忆的条目'],
  ],
};

function queriesIn(language) {
  const pasted = passageOf(language, 8, 190).replace(/["`*“”]/g, '');
  return [...QUERIES[language], pasted, `"${pasted}"`];
}

function timeToScan(dataDir, query) {
  const start = performance.now();
  const folder = join(dataDir, 'reviews');
  readdirSync(folder).filter((name) =>
    JSON.parse(readFileSync(join(folder, name), 'utf8'))
      .data.text.toLowerCase()
      .includes(query),
  );
  return performance.now() - start;
}

async function slowestOf(queries, samples, timeOf) {
  const times = await interleave(samples, ...queries.map((query) => () => timeOf(query)));
  return queries[times.indexOf(Math.max(...times))];
}

async function* rowsFor(language) {
  const dataDir = writeArchive(scratch(), 10_000, (number) => reviewOf(language, number));
  const archive = `10,000 reviews in ${language}`;
  const queries = queriesIn(language);
  const timeIn = async (host, search) => (await host.get('reviews', { search })).time;

  async function inNewHost(use) {
    const host = await startTimedHost({ dataDir, print: { browser: false } });
    return use(host).finally(host.stop);
  }

  /** The slowest query is found first, and then measured afresh beside the baseline. */
  async function rowOf(when, gain, samples, timeOf) {
    const query = await slowestOf(queries, samples, timeOf);
    const times = await interleave(
      7,
      () => timeOf(query),
      () => timeToScan(dataDir, query),
    );
    const work = `The slowest search of ${archive}, ${when}: \`${query.length > 40 ? 'a pasted sentence' : query}\``;
    return gainRow(work, times, { against: 'reading and scanning the files', times: gain, word: 'faster' });
  }

  const indexing = await inNewHost((host) => timeIn(host, 'flamingo'));
  yield { work: `Indexing ${archive}, once`, kit: `${Math.round(indexing).toLocaleString('en-US')} ms` };
  const [warm, { memory }] = await inNewHost(async (host) => [
    await rowOf('warm', 20, 7, (search) => timeIn(host, search)),
    await host.get('reviews'),
  ]);
  yield warm;
  yield await rowOf('as the first after a start', 2, 3, (search) => inNewHost((host) => timeIn(host, search)));
  yield {
    work: `Memory for searching ${archive}`,
    kit: `${(memory / 1e6).toFixed(0)} MB`,
    budget: 'under 200 MB',
    isMet: memory < 200e6,
  };
  rmSync(dataDir, { recursive: true });
}

export default async function* () {
  for (const language of Object.keys(QUERIES)) yield* rowsFor(language);
}
