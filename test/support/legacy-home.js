// Data in the formats of the plugins that the kit replaces. All of it is invented.
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { scratch } from './paths.js';

export const PDF = '%PDF-1.4\n% a printed review\n%%EOF\n';
export const ROTA = '## Session summary\nThe greenhouse rota now skips public holidays.';
export const WATERING = '## 会话摘要\n浇水提醒改为按温室当地时间发送。';

export const oldReview = (id, text, more) => ({
  id,
  sessionId: 'session-rota',
  title: 'Greenhouse rota',
  createdAt: '2026-03-04T05:06:07.000Z',
  summary: 'As it was summed up.',
  text,
  chars: text.length,
  ...more,
});

export const oldContract = (sessionId, more) => ({
  id: `contract-${sessionId}`,
  sessionId,
  sourceVersion: 'message-1',
  revision: 3,
  goal: 'Skip public holidays in the rota',
  deliverables: ['rota.csv'],
  ...{ inScope: [], outOfScope: ['Pay'], constraints: [], acceptance: [], questions: [] },
  assumptions: ['Holidays are national ones'],
  evidence: [{ sessionId, seq: 4, kind: 'user', excerpt: 'Nobody works on holidays.' }],
  readiness: 'user-confirmed',
  updatedAt: 1_772_600_000_000,
  ...more,
});

export const moodState = (sessionId = 'session-rota', contract) => ({
  settings: { revision: 2, mode: 'strict', model: { provider: 'sample', model: 'small' } },
  sessions: {
    [sessionId]: {
      contract: oldContract(sessionId, contract),
      clarification: [{ id: 'q1', question: 'Which country?', status: 'answered', answer: 'Ireland' }],
      pendingManual: false,
      projectId: '/srv/greenhouse',
    },
    'session-held': {
      clarification: [],
      pendingManual: true,
      heldRequest: { sourceVersion: 'message-9', trigger: 'risk', messages: [{ text: '删除旧的排班表' }] },
    },
  },
});

export const domain = (name, version, global, tables = {}) => ({ unit: { name, version }, global, tables });
export const moodFile = (state, version = 2) => domain('dsh_editor_mood', version, null, { state: { global: state } });
export const oldNote = (id, line, more) => ({ id, line, tag: 'Heads up', shownAt: 1_772_600_000_000, ...more });

export const PATCH = `- id: dsh-you-should-know
  config: { language: zh-CN, modelMode: custom, provider: sample, model: small, checkEvery: 9, maxChecksPerTurn: 2 }
- id: plan-review
  config:
    maxPlanBytes: 1234
`;

/** The newest format of each plugin, with one session that has something in all of them. */
export const everything = (sessionId = 'session-rota', contract) => ({
  'dsh-thinking-review/state.json': {
    version: 2,
    sessions: { [sessionId]: true, 'session-off': 'true' },
    experience: {},
  },
  'dsh-clarify/state.json': { sessions: { 'session-outdated': true } },
  'dsh-thinking-review/reviews.json': {
    version: 1,
    reviews: [
      oldReview('session-rota', `# Greenhouse rota\n\n## Latest\n\n${WATERING}`, {
        sessionId,
        createdAt: '2026-03-06T00:00:00.000Z',
        auto: true,
        sections: [{ kind: 'latest', label: 'Latest', at: '', text: WATERING }],
        file: 'D:\\elsewhere\\session-rota.md',
        kind: 'md',
      }),
      oldReview('mmbkd2ko-pdf001', ROTA, {
        sessionId,
        auto: false,
        sections: [],
        file: '/elsewhere/a.pdf',
        kind: 'pdf',
      }),
    ],
  },
  'dsh-thinking-review/reviews/session-rota.md': `# Greenhouse rota\n\n## Latest\n\n${WATERING}`,
  'dsh-thinking-review/reviews/mmbkd2ko-pdf001.pdf': PDF,
  'dsh-thinking-review/lessons.json': {
    version: 1,
    lessons: [
      { id: 'l1', text: 'Holidays come from holidays.json.', kind: 'memory', hits: 2, sources: ['mmbkd2ko-pdf001'] },
      { id: 'l2', text: '提醒按当地时间发送。', kind: 'decision', hits: 1, sources: ['session-rota'] },
      { id: 'l3', text: 'Try a rota on one week first.', kind: 'lesson', hits: 1, sources: ['gone-review'] },
    ],
  },
  'storages/dsh_editor_mood.json': moodFile(moodState(sessionId, contract)),
  'storages/you_should_know.json': domain('you_should_know', 1, {
    seen: ['Frost days are not holidays.', '周日没有人值班。'],
    known: ['Frost days are not holidays.'],
    sessions: [
      {
        id: sessionId,
        view: oldNote('n2', '周日没有人值班。', { kind: 'offer', explanation: '周日被当作假日。', language: 'zh-CN' }),
        history: [
          oldNote('n1', 'Frost days are not holidays.', { tag: 'You should know', shownAt: 1, origin: 'manual' }),
          oldNote('n2', '周日没有人值班。'),
        ],
      },
    ],
    ignored: 0,
    skip: 0,
  }),
  'profiles/old/cordis.patch.yml': PATCH,
});

export function writeHome(files, home = scratch()) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(home, name)), { recursive: true });
    const isRaw = typeof content === 'string' || Buffer.isBuffer(content);
    writeFileSync(join(home, name), isRaw ? content : JSON.stringify(content, null, 2));
  }
  return home;
}

/** The content and time of each file under a folder, or of those named. */
export function fingerprint(folder, names = readdirSync(folder, { recursive: true })) {
  const files = names.filter((name) => statSync(join(folder, name)).isFile());
  const print = (path) => `${createHash('sha256').update(readFileSync(path)).digest('hex')} ${statSync(path).mtimeMs}`;
  return Object.fromEntries(files.map((name) => [name, print(join(folder, name))]));
}
