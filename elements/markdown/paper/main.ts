// The script of the page that a PDF is printed from. It uses the element that shows Markdown on screen, so the two agree.
import { nextFrame } from '../../foundation/scheduling.js';
import { MarkdownView } from '../markdown-view/index.js';
import { fitToPaper } from './fit.js';
import { paperStyles } from './styles.js';

async function until(isDone: () => boolean): Promise<void> {
  while (!isDone()) await nextFrame();
}

async function drawAll(root: HTMLElement): Promise<void> {
  await until(() => root.querySelector('.formula:not(.as-source, :has(> .typeset))') === null);
  // A diagram is drawn when it comes into view.
  for (const block of root.querySelectorAll('pre:has(> code.mermaid)')) {
    block.scrollIntoView();
    await until(() => block.matches('[data-diagram], :has(> .notice)'));
  }
}

/** Adds a document to the page. Resolves to all the words that will be printed, once everything is drawn. */
async function putOnPaper(markdown: string): Promise<string> {
  const view = document.body.appendChild(Object.assign(new MarkdownView(), { markdown }));
  await view.renderComplete;
  const shadow = view.shadowRoot as ShadowRoot;
  shadow.adoptedStyleSheets.push(paperStyles.styleSheet as CSSStyleSheet);
  const root = shadow.querySelector('.document') as HTMLElement;
  const failure = root.querySelector(':scope > [role=alert]');
  if (failure) throw new Error(failure.textContent);

  for (const section of root.querySelectorAll('details')) section.open = true;
  // Such a link would lead to the address that this page is served from.
  for (const link of root.querySelectorAll('a[href^="#"]')) link.removeAttribute('href');
  await drawAll(root);
  fitToPaper(root);
  const labels = [...root.querySelectorAll('.diagram')].map((canvas) => canvas.shadowRoot?.textContent);
  return [root.innerText, ...labels].join('\n');
}

Object.assign(window, { putOnPaper });
