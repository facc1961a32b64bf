// How each element meets its host. A sample's data holds `«word»` wherever the element will show it.

const USAGE = { calls: 0, input: 0, cached: 0, output: 0 };
const SETTINGS = { language: 'auto', model: null, interval: 6, checksPerTurn: 0, dailyCalls: 50, timeoutSeconds: 60 };
const NO_EFFECTS = { files: [], commands: 0, tools: [] };

const mark = (word) => `«${word}»`;
const note = (word) => ({ id: word, tag: 'know', line: mark(word), shownAt: 0 });
const places = (word) => [{ kind: 'changes', turn: 1, location: { path: mark(word) } }];
const memory = (word) => ({ id: word, text: mark(word), project: '', createdAt: 0, updatedAt: 0 });
const offer = (word) => ({
  reviewId: word,
  title: mark(word),
  project: '/p',
  candidates: [{ text: 'x' }],
  existing: [],
});
const review = (word) => ({
  id: word,
  sessionId: 's',
  title: mark(word),
  project: '',
  createdAt: 0,
  summary: '',
  text: 'x',
});
const status = (word) => ({ settings: {}, seams: [], off: {}, problems: [mark(word)] });
const imports = (word) => [{ kind: 'reviews', from: mark(word), count: 1, values: [], problems: [] }];
const account = { today: USAGE, dailyCalls: 50 };
const session = (word) => ({
  ...account,
  usage: USAGE,
  isChecking: false,
  failure: { at: 0, kind: 'error', detail: mark(word) },
});
const overview = (word) => ({
  ...account,
  settings: SETTINGS,
  topics: { seen: [mark(word)], known: [], irrelevant: [], unclear: [] },
});
const models = (word) => [
  { provider: 'p', providerName: 'P', model: word, name: mark(word), acceptsImages: true, efforts: [] },
];
const record = (word) => ({
  revision: 1,
  readiness: 'ready',
  goal: mark(word),
  ...Object.fromEntries(
    ['deliverables', 'constraints', 'assumptions', 'questions', 'inScope', 'outOfScope', 'acceptance', 'evidence'].map(
      (list) => [list, []],
    ),
  ),
});
const requirementItems = (word) => [
  { id: 'goal', part: 'goal', text: mark(word), source: 'agent', isConfirmed: false },
  { id: 'criterion', part: 'acceptance', text: mark(`criterion ${word}`), source: 'agent', isConfirmed: false },
];
const preview = (word) => ({
  messageId: word,
  text: 'x',
  images: [],
  uncarried: [mark(word)],
  steering: [],
  laterTurns: 0,
  effects: NO_EFFECTS,
  restore: { target: RESTORE_TARGET, uncovered: [] },
  model: { provider: 'p', model: 'current' },
});
const newFolder = (word) => ({
  path: mark(word),
  status: 'added',
  before: { kind: 'absent' },
  after: { kind: 'folder', mode: 0o755 },
  added: 0,
  removed: 0,
});
const changedTurns = (count) => ({
  turns: Array.from({ length: count }, (_, index) => ({ turn: index + 1, files: count, added: 1, removed: 1 })),
  scopes: ['session'],
});
const marks = (word) => Array.from({ length: word === 'a' ? 2 : 3 }, (_, index) => `${mark(word)}${index}`);
const restorePreview = (word) => ({
  id: word,
  items: marks(word).map((path) => ({ path, now: { kind: 'link', target: 'x' }, wanted: { kind: 'absent' } })),
  gaps: [],
});
const receipt = (word) => ({ id: word, kind: 'before', written: marks(word), removed: [], kept: [] });
const interrupted = (word) => [{ id: word, root: mark(word), at: 0, pathCount: 1 }];
const diskUse = (word) => ({ projects: [{ root: mark(word), bytes: 1, turns: 1, lastUsedAt: 0 }], maxBytes: 1 });
const reviewedPlan = (word) => ({ id: word, title: mark(word), rounds: [{ revision: word, shownAt: 0 }] });
const ask = (word) => ({ id: word, callId: word, questions: [{ id: 'q', question: '?', header: mark(word) }] });
const RESTORE_TARGET = { kind: 'before', sessionId: 'a', turn: 1 };

/** What a host answers. `word` is the session that was asked about, or `a` for a route that takes none. */
export function repliesFor(word) {
  const isA = word === 'a';
  const comment = { plan: `${mark(word)}.md`, id: 'note', value: 'x', at: Date.now() };
  return {
    branches: { points: [{ turn: 1, sessions: isA ? ['a', 'b'] : ['x', 'y', word] }], fixedTurns: [] },
    'branches/models': { models: models(`other ${word}`) },
    'branches/preview': preview(word),
    'change-review': changedTurns(isA ? 2 : 3),
    'chat/asks': { asks: [ask(word)] },
    'chat/session': { isRunning: false, turns: [], messages: [], asks: [] },
    checkpoints: { turns: [] },
    'checkpoints/interrupted': { restores: interrupted(word) },
    'checkpoints/preview': restorePreview(word),
    'checkpoints/restores': { restores: [receipt(word)] },
    'checkpoints/usage': diskUse(`project ${word}`),
    'change-review/changes': { files: [newFolder(word)], skipped: [], gaps: [] },
    clarify: { enabled: isA, waitingFor: [mark(word)] },
    drafts: { entries: [comment, { ...comment, plan: '\n\nreply\none', value: mark(`reply ${word}`) }] },
    'feedback/messages': { messages: [] },
    'feedback/reply': { markdown: mark(word) },
    'feedback/rounds': { rounds: [] },
    'gone-sessions': { sessions: [{ sessionId: mark(word), kinds: ['plans'], changedAt: 0 }] },
    imports: { imports: imports(`imported ${word}`) },
    memories: { memories: [memory(`memory ${word}`)], budget: 100, usage: [], projects: [] },
    'memories/given': { given: [{ text: mark(`given ${word}`) }] },
    'memory-candidates': { offer: offer(word), waiting: 1, refusals: [] },
    observer: { ...session(`session ${word}`), view: { note: note(word), stage: 'offer' } },
    'observer/models': { models: models(`model ${word}`) },
    'observer/evidence': { places: places(word) },
    'observer/notes': { notes: [note(word)] },
    'observer/overview': overview(word),
    plans: { rounds: isA ? [{ planId: word, number: 1 }] : [] },
    'plans/history': { plans: [reviewedPlan(word)] },
    'plans/file': { path: 'plan.md', markdown: mark(word) },
    'plans/shown': { rounds: [], series: word },
    requirements: { current: record(word), previous: null, items: requirementItems(word), removed: [] },
    review: { stage: isA ? 'stalled' : 'idle', hasTurns: true, outcome: { kind: 'archived', detail: mark(word) } },
    reviews: { rows: [{ ...review(`review ${word}`), length: 1, file: 'md' }], total: 1, projects: [] },
    status: status(`status ${word}`),
  };
}

const own = (property, value) => ({ property, value, shows: mark('own') });
const CRITERIA_READ = {
  route: 'requirements',
  shows: mark('criterion a'),
  given: own('criteria', [{ id: 'own', text: mark('own') }]),
};
const MEMORY_READS = [
  { route: 'memories', shows: mark('memory a'), given: own('memories', [memory('own')]), isSessionless: true },
  { route: 'memories/given', topic: 'memories-given', shows: mark('given a') },
];

/**
 * By tag:
 * - `reads`: each route that it reads, what then `shows` for the session `a`, and the property that is `given` in its place.
 *   A read's `topic` is its route unless it names one. One that `isPinned` is not read again.
 * - `action`: the button to `press`, and the route or the event that the press waits for.
 * - `properties`: what it needs besides a `sessionId`. `opener`: a button to press first.
 */
export const SAMPLES = {
  'acceptance-criteria': { reads: [CRITERIA_READ] },
  'agent-question': {
    reads: [{ route: 'chat/asks', topic: 'chat', shows: mark('a'), given: own('ask', ask('own')) }],
    action: { press: 'Close without answering', route: 'chat/dismiss' },
  },
  'branch-notice': { reads: [] },
  'branch-pager': {
    reads: [
      {
        route: 'branches',
        shows: 'Branch 1 of 2',
        given: { property: 'sessions', value: ['w', 'x', 'y', 'a'], shows: 'Branch 4 of 4' },
      },
    ],
    action: { press: 'Previous branch', event: 'branch-select' },
  },
  'change-review-panel': {
    reads: [
      {
        route: 'change-review/changes',
        isPinned: true,
        shows: mark('a'),
        given: own('files', [{ path: mark('own'), after: '' }]),
      },
      CRITERIA_READ,
    ],
  },
  'changes-button': {
    reads: [
      {
        route: 'change-review',
        shows: 'in 2 turns',
        given: { property: 'summary', value: changedTurns(5), shows: 'in 5 turns' },
      },
    ],
  },
  'checkpoint-gap': { reads: [] },
  'checkpoint-usage': {
    reads: [{ route: 'checkpoints/usage', shows: mark('project a'), given: own('usage', diskUse('own')) }],
  },
  'clarify-toggle': {
    reads: [
      {
        route: 'clarify',
        shows: 'aria-checked=true',
        given: { property: 'enabled', value: false, shows: 'aria-checked=false' },
      },
    ],
    action: { press: 'Follow-up clarification', route: 'clarify/switch' },
  },
  'clarify-waiting': {
    reads: [{ route: 'clarify', shows: mark('a'), given: own('questions', [mark('own')]) }],
    action: { press: 'Use defaults', route: 'clarify/defaults' },
  },
  'code-diff': { reads: [] },
  'edit-message-button': { reads: [], action: { press: 'Edit message', event: 'edit-request' } },
  'feedback-draft-notice': { reads: [{ route: 'drafts', shows: mark('reply a'), isBackup: true }] },
  'markdown-diff': { reads: [] },
  'markdown-view': { reads: [] },
  'memory-candidates': {
    reads: [{ route: 'memory-candidates', shows: mark('a'), given: own('offer', offer('own')) }],
    action: { press: 'Write all', route: 'memory-candidates/answer', reply: { written: 1, leftOut: [] } },
  },
  'memory-list': { reads: MEMORY_READS },
  'message-edit-dialog': {
    properties: { target: { sessionId: 'a' }, open: true },
    reads: [
      { route: 'branches/preview', shows: `over: ${mark('a')}`, given: own('preview', preview('own')) },
      { route: 'branches/models', shows: mark('other a'), given: own('models', models('own')) },
      { route: 'checkpoints/preview', shows: `${mark('a')}0`, given: own('restorePreview', restorePreview('own')) },
    ],
  },
  'plan-draft-notice': { reads: [{ route: 'drafts', shows: mark('a'), isBackup: true }] },
  'plan-list': { reads: [{ route: 'plans/history', shows: mark('a'), given: own('plans', [reviewedPlan('own')]) }] },
  'plan-review-panel': {
    properties: { path: 'plan.md' },
    reads: [{ route: 'plans/file', shows: mark('a'), given: { ...own('markdown', mark('own')), unset: '' } }],
  },
  'plans-button': {
    reads: [{ route: 'plans', shows: '1 plan in', given: { property: 'count', value: 5, shows: '5 plans in' } }],
  },
  'reply-comment-button': {
    properties: { messageId: 'one' },
    reads: [{ route: 'drafts', shows: 'Unsent feedback', isBackup: true }],
  },
  'reply-review-panel': {
    properties: { messageId: 'two' },
    reads: [{ route: 'feedback/reply', shows: mark('a'), given: { ...own('markdown', mark('own')), unset: '' } }],
  },
  'requirements-card': { reads: [{ route: 'requirements', shows: mark('a'), given: own('record', record('own')) }] },
  'restore-button': { reads: [] },
  'restore-dialog': {
    properties: { target: RESTORE_TARGET, open: true },
    reads: [{ route: 'checkpoints/preview', shows: mark('a'), given: own('preview', restorePreview('own')) }],
  },
  'restore-list': {
    properties: { target: RESTORE_TARGET },
    reads: [{ route: 'checkpoints/preview', shows: mark('a'), given: own('preview', restorePreview('own')) }],
  },
  'restore-notice': {
    reads: [
      {
        route: 'checkpoints/restores',
        shows: 'Restored 2 files',
        given: { property: 'receipt', value: receipt('own'), shows: 'Restored 3 files' },
      },
    ],
    action: { press: 'Undo restore', route: 'checkpoints/undo', reply: { receipt: receipt('undo') } },
  },
  'restore-offer': {
    properties: { target: RESTORE_TARGET },
    reads: [
      {
        route: 'checkpoints/preview',
        isSessionless: true,
        shows: '2 files on disk',
        given: { property: 'preview', value: restorePreview('own'), shows: '3 files on disk' },
      },
    ],
  },
  'restore-recovery': {
    reads: [{ route: 'checkpoints/interrupted', shows: mark('a'), given: own('restores', interrupted('own')) }],
  },
  'retry-button': { reads: [], action: { press: 'Retry', event: 'retry-request' } },
  'review-archive-list': {
    reads: [{ route: 'reviews', shows: mark('review a'), given: own('reviews', [review('own')]) }],
  },
  // These four only put others together.
  'review-kit-dialogs': { reads: [] },
  'review-kit-dock': { reads: [] },
  'review-kit-message': { reads: [] },
  'review-kit-provider': { reads: [] },
  'review-kit-settings': {
    reads: [
      { route: 'status', shows: mark('status a'), given: own('status', status('own')) },
      { route: 'imports', shows: mark('imported a'), given: own('imports', imports('own')) },
      { route: 'gone-sessions', shows: mark('a') },
      { route: 'checkpoints/usage', shows: mark('project a') },
    ],
  },
  'review-kit-toolbar': { reads: [] },
  'review-notice': {
    reads: [{ route: 'review', shows: mark('a'), given: own('outcome', { kind: 'stopped', detail: mark('own') }) }],
    action: { press: 'Got it', route: 'review/dismiss' },
  },
  'review-session-button': {
    reads: [{ route: 'review', shows: 'still queued' }],
    action: { press: 'Review session', route: 'review/request' },
  },
  'reviews-page': {
    properties: { tab: 'memories' },
    reads: [
      { route: 'reviews', shows: mark('review a'), given: own('reviews', [review('own')]), isSessionless: true },
      ...MEMORY_READS,
    ],
  },
  'sent-feedback': { reads: [] },
  'turn-changes': {
    reads: [
      {
        route: 'change-review',
        shows: '2 files changed',
        given: { property: 'summary', value: changedTurns(5), shows: '5 files changed' },
      },
    ],
  },
  'ysk-evidence': {
    properties: { note: note('quoted') },
    reads: [{ route: 'observer/evidence', shows: mark('a'), given: own('places', places('own')) }],
  },
  'ysk-history': {
    opener: 'You should know',
    reads: [
      { route: 'observer', shows: mark('session a'), given: own('session', session('own')) },
      { route: 'observer/notes', shows: mark('a'), given: own('notes', [note('own')]) },
    ],
    action: { press: 'Check now', route: 'observer/check' },
  },
  'ysk-note': {
    reads: [{ route: 'observer', shows: mark('a'), given: own('note', note('own')) }],
    action: { press: 'Learn more', route: 'observer/act', reply: { accepted: true } },
  },
  'ysk-settings': {
    reads: [
      { route: 'observer/overview', shows: mark('a'), given: own('overview', overview('own')) },
      { route: 'observer/models', shows: mark('model a'), given: own('models', models('own')) },
    ],
  },
};
