import { decodePlan, DEFAULT_MAX_PLAN_BYTES, HostClient, KitError, type Verdict } from 'dsh-review-kit/elements';
import { demoStrings } from './strings.js';

const SESSION_KEY = 'dsh-review-kit-demo-session';
const SNIPPET =
  '## Cache\n\nEntries expire after **30 days**.\n\n- [x] Measure the hit rate\n- [ ] Choose a size\n\n缓存在三十天后过期。\n';

function find<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, id = ''): HTMLElementTagNameMap[Tag] {
  return document.querySelector(id ? `${tag}#${id}` : tag) as HTMLElementTagNameMap[Tag];
}

const root = document.documentElement;
const panel = find('plan-review-panel');
const client = new HostClient({ token: new URLSearchParams(location.search).get('token') ?? undefined });
let language: 'en' | 'zh' = navigator.language.startsWith('zh') ? 'zh' : 'en';
let showing: 'sample' | 'revision' | 'own file' = 'sample';
let verdict: Verdict | undefined;

function showProblem(text: string): void {
  Object.assign(find('p', 'problem'), { textContent: text, hidden: text === '' });
}

function offersRevision(): boolean {
  return showing === 'sample' && verdict === 'revise';
}

function refresh(): void {
  const strings = demoStrings[language];
  root.lang = language === 'zh' ? 'zh-CN' : 'en';
  for (const element of document.querySelectorAll<HTMLElement>('[data-text]'))
    element.textContent = strings[element.dataset.text as keyof typeof strings];
  find('button', 'theme').ariaPressed = String(root.dataset.theme === 'dark');
  find('button', 'next').textContent = offersRevision() ? strings.showRevision : strings.startOver;
  find('p', 'next-step').hidden = verdict === undefined && showing === 'sample';
}

function show(what: typeof showing, plan: { sessionId: string; path: string; markdown: string }): void {
  [showing, verdict] = [what, undefined];
  Object.assign(panel, plan);
  find('plan-draft-notice').sessionId = plan.sessionId;
  refresh();
}

function samplePath(): string {
  return `rate-limits${language === 'zh' ? '.zh' : ''}.md`;
}

/** The session outlives a reload, so that the draft does too. */
async function showSample(): Promise<void> {
  const sessionId = localStorage.getItem(SESSION_KEY) ?? `demo-${Date.now()}`;
  localStorage.setItem(SESSION_KEY, sessionId);
  const { markdown } = await client.get('plans/file', { path: samplePath() });
  show('sample', { sessionId, path: samplePath(), markdown });
}

/** No model runs here: the "agent" answers with a revision that was written beforehand. */
async function showNext(): Promise<void> {
  if (offersRevision()) {
    const { markdown } = await client.get('plans/file', { path: panel.path.replace('.', '.revised.') });
    show('revision', { sessionId: panel.sessionId, path: panel.path, markdown });
  } else {
    localStorage.removeItem(SESSION_KEY);
    await showSample();
  }
}

async function openFile(file: File): Promise<void> {
  if (file.size > DEFAULT_MAX_PLAN_BYTES)
    throw new KitError('PLAN_TOO_LARGE', `${file.name} is over the limit of ${DEFAULT_MAX_PLAN_BYTES} bytes.`);
  const markdown = decodePlan(new Uint8Array(await file.arrayBuffer()), file.name);
  show('own file', { sessionId: `demo-file-${file.name}`.slice(0, 200), path: '', markdown });
}

function attempt(work: Promise<void>): void {
  showProblem('');
  work.catch((error: unknown) => showProblem((error as Error).message));
}

for (const type of ['plan-decision', 'plan-close', 'settings-change']) {
  document.addEventListener(type, (event) => {
    const { detail } = event as CustomEvent<unknown>;
    find('p', 'no-events').hidden = true;
    find('div', 'events').prepend(
      Object.assign(document.createElement('pre'), {
        textContent: `${type} ${detail ? JSON.stringify(detail, null, 2) : ''}`,
      }),
    );
  });
}
panel.addEventListener('plan-decision', (event) => {
  event.waitUntil(Promise.resolve());
  ({ verdict } = event);
  refresh();
});

const fileInput = find('input', 'file');
find('button', 'open').onclick = () => fileInput.click();
fileInput.onchange = () => {
  const [file] = fileInput.files ?? [];
  if (file) attempt(openFile(file));
  // So that choosing the same file again, edited, shows its next round.
  fileInput.value = '';
};
find('button', 'next').onclick = () => attempt(showNext());
find('button', 'theme').onclick = () => {
  root.dataset.theme = root.dataset.theme === 'dark' ? 'light' : 'dark';
  refresh();
};
find('button', 'language').onclick = () => {
  language = language === 'en' ? 'zh' : 'en';
  if (showing === 'sample' && verdict === undefined) attempt(showSample());
  refresh();
};

const source = find('textarea', 'source');
source.oninput = () => (find('markdown-view', 'preview').markdown = find('markdown-diff').markdown = source.value);
find('markdown-diff').previous = SNIPPET;
source.value = SNIPPET.replace('30', '7').replace('三十天后过期', '七天后失效');
source.dispatchEvent(new Event('input'));

root.dataset.theme = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
find('review-kit-provider').client = client;
refresh();
attempt(showSample());
