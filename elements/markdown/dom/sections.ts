import type { Labels } from './labels.js';
import { chromeElement } from './text-nodes.js';

/** Gives a section a title if it has none, and lets the words of its title be selected. */
export function decorateSection(section: HTMLElement, labels: Labels): void {
  let summary = section.querySelector<HTMLElement>(':scope > summary');
  if (!summary) {
    summary = chromeElement('summary', '');
    labels.bind(summary, 'textContent', (strings) => strings.details);
    section.prepend(summary);
  }
  let pressedAt = 0;
  summary.addEventListener('pointerdown', ({ clientX }) => (pressedAt = clientX));
  summary.addEventListener('click', (event) => {
    const endsDrag = event.detail > 0 && Math.abs(event.clientX - pressedAt) > 4;
    if (endsDrag) event.preventDefault();
  });
}

/** Opens the sections that a node is folded away in. */
export function openSectionsAround(node: Node): void {
  const inTitle = node.parentElement?.closest('summary');
  const section = (inTitle?.parentElement ?? node).parentElement?.closest('details');
  if (!section) return;
  section.open = true;
  openSectionsAround(section);
}
