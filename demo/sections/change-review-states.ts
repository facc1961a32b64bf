import type { Criterion, GivenFile } from 'dsh-review-kit/elements';
import {
  empty,
  error,
  exhibit,
  loading,
  SAMPLE_TIME,
  SESSION,
  unread,
  type Exhibits,
  type Translate,
} from './exhibit.js';

const lines = (...texts: string[]): string => texts.map((text) => `${text}\n`).join('');

const OLD_SERVER = lines(
  "import { createServer } from 'node:http';",
  '',
  'export const server = createServer((request, response) => {',
  '  response.end(route(request));',
  '});',
);
const NEW_SERVER = lines(
  "import { createServer } from 'node:http';",
  "import { allows } from './limit.js';",
  '',
  'export const server = createServer((request, response) => {',
  '  if (!allows(request.headers.authorization)) response.statusCode = 429;',
  '  else response.end(route(request));',
  '});',
);
const LIMIT = lines(
  'const counts = new Map();',
  'const LIMIT = 1000;',
  '',
  'export function allows(token) {',
  '  console.log(token);',
  '  counts.set(token, (counts.get(token) ?? 0) + 1);',
  '  return counts.get(token) <= LIMIT;',
  '}',
);

export function sampleFiles(): GivenFile[] {
  return [
    { path: 'src/limit.js', after: LIMIT },
    { path: 'src/server.js', before: OLD_SERVER, after: NEW_SERVER },
    { path: '.env', before: 'PORT=80\n', after: 'PORT=80\nRATE_LIMIT=on\n', isPrivate: true },
    { path: 'TODO.md', before: '- Limit the rate of requests.\n' },
  ];
}

export function sampleCriteria(t: Translate): Criterion[] {
  const says = (isMet: boolean, evidence: string): Pick<Criterion, 'claim'> => ({
    claim: { isMet, evidence, turn: 1 },
  });
  return [
    {
      id: 'status',
      text: t('A request over the limit gets status 429.', '超过限额的请求得到 429 状态码。'),
      source: 'person',
      ...says(true, t('src/server.js, line 5. I tried it with curl.', '见 src/server.js 第 5 行，我已用 curl 试过。')),
    },
    {
      id: 'window',
      text: t('The count starts again each minute.', '计数每分钟重新开始。'),
      source: 'agent',
      isConfirmed: true,
      ...says(false, t('The counts are never cleared.', '计数从未被清零。')),
    },
    { id: 'logs', text: t('No token is written to the log.', '日志中不出现任何令牌。'), source: 'agent' },
  ];
}

const fileState = (hash: string): object => ({ kind: 'file', hash, size: LIMIT.length, mode: 0o644 });

function sampleComment(line: number, kind: string, text: string): { id: string } & Record<string, unknown> {
  const quote = LIMIT.split('\n')[line - 1] ?? '';
  const start = LIMIT.indexOf(quote);
  const place = { start, end: start + quote.length, lines: [line, line], prefix: '', suffix: '', repeated: false };
  const document = { path: 'src/limit.js', side: 'after' };
  return { id: `line-${line}`, kind, text, anchor: { version: 'limit', document, quote, exact: quote, ...place } };
}

/** A host with one added file. It takes whatever is written. */
function sampleHost(changes: object = {}): Record<string, object> {
  const added = { path: 'src/limit.js', status: 'added', added: 8, removed: 0 };
  const files = [{ ...added, before: { kind: 'absent' }, after: fileState('limit') }];
  return {
    'change-review': { turns: [{ turn: 1, files: 1, added: 8, removed: 0 }], scopes: ['session'] },
    'change-review/changes': { files, skipped: [], gaps: [], ...changes },
    'change-review/pin': {},
    'checkpoints/content': { content: { kind: 'text', text: LIMIT, encoding: 'utf-8' } },
    'feedback/rounds': { rounds: [] },
    'feedback/snapshot': { snapshot: '' },
    requirements: { current: null, previous: null, items: [], removed: [] },
    drafts: { entries: [] },
    'drafts/save': {},
  };
}

const panel = exhibit(
  'change-review-panel',
  "Read an agent's changes, comment on their lines, see what became of each comment, and revert.",
  '阅读智能体的改动、按行添加批注、查看每条批注的结果，并可还原。',
).in((t: Translate) => {
  const hosted = (name: string): { sessionId: string } => ({ sessionId: `sample-${name}-${t('en', 'zh')}` });
  const comment = sampleComment(5, 'comment', t('This prints a secret.', '这里会打印出机密。'));
  const sent = (progress: object): Record<string, object> => ({
    ...sampleHost(),
    'feedback/rounds': {
      rounds: [{ revision: 'first', shownAt: SAMPLE_TIME, feedback: { comments: [comment], note: '' }, progress }],
    },
  });
  const draft = { ...sampleComment(2, 'replace', 'const LIMIT = 100;'), saved: true };
  // Dated now, so that it comes back after it was discarded.
  const entries = [{ plan: '\n\nchanges\nsession', id: draft.id, at: Date.now(), value: draft }];
  const ignored = { kind: 'skipped', reason: 'ignored' };
  const incomplete = {
    skipped: [{ path: 'dist/server.js', before: ignored, after: ignored }],
    gaps: [{ turn: 2, reason: 'too-slow' }],
  };
  const files = sampleFiles().slice(1, 2);
  return [
    { name: t('Reading', '阅读中'), properties: { files: sampleFiles() } },
    { name: t('With criteria', '带验收标准'), properties: { files, criteria: sampleCriteria(t) } },
    { name: t('Commented', '有批注'), properties: hosted('draft'), host: { ...sampleHost(), drafts: { entries } } },
    { name: t('Waiting', '等待处理'), properties: hosted('waiting'), host: sent({ state: 'working', turn: 2 }) },
    {
      name: t('Answered', '已回答'),
      properties: hosted('answered'),
      host: sent({ state: 'answered', turn: 2, answer: t('I left the log in.', '我保留了这条日志。') }),
    },
    { name: t('Incomplete', '不完整'), properties: hosted('incomplete'), host: sampleHost(incomplete) },
    { name: t('Reverted', '已还原'), properties: { files }, press: '.revert' },
    {
      name: t('Not reverted', '还原失败'),
      properties: { files },
      listener: ['changes-revert', 'failing'],
      press: '.revert',
    },
    { ...loading(t), properties: SESSION },
    { ...empty(t), properties: { files: [] } },
    { ...error(t), properties: SESSION, host: {} },
  ];
});

const checklist = exhibit(
  'acceptance-criteria',
  'The acceptance criteria, with what the agent claims of each. Only you tick one off.',
  '验收标准，以及智能体对每一条的说法。只有你能勾选。',
).in((t: Translate) => {
  const criteria = sampleCriteria(t);
  const drafted = criteria.slice(1, 2).map(({ text }) => text);
  return [
    { name: t('Reported', '已报告'), properties: { criteria, commentable: true } },
    { name: t('Older claims', '较早的说法'), properties: { criteria, turn: 2, stale: true } },
    { name: t('In the feedback', '已加入意见'), properties: { criteria, commentable: true, drafted } },
    { name: t('Ticked', '已勾选'), properties: { criteria: criteria.map((one) => ({ ...one, isTicked: true })) } },
    { name: t('Collapsed', '已折叠'), properties: { criteria, collapsed: true } },
    {
      name: t('Not saved', '保存失败'),
      properties: { criteria },
      listener: ['criterion-tick', 'failing'],
      press: 'input',
    },
    { ...empty(t), properties: { criteria: [] }, isBlank: true },
    unread(t),
  ];
});

export const changeReviewExhibits: Exhibits = [panel, checklist];
