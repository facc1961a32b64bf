import { parseFragment } from 'parse5';
import { renderHtml } from './markdown.js';

const attribute = (node, wanted) => node.attrs?.find(({ name }) => name === wanted)?.value;

function outline(node) {
  if (node.nodeName === '#text') return node.value;
  const inner = node.childNodes.map(outline).join('');
  const gap = node.tagName === 'p' ? '\n' : '';
  const classes = attribute(node, 'class')?.split(' ') ?? [];
  if (classes.includes('formula'))
    return (classes.includes('display') ? '⟪§⟫' : '⟦§⟧').split('§').join(attribute(node, 'data-tex')) + gap;
  if (node.tagName === 'br') return '↵';
  const name = attribute(node, 'data-alert') ?? node.tagName;
  return !name || /^(?:span|p|div|thead|tbody)$/.test(name) ? inner + gap : `${name}{${inner.trim()}}`;
}

/** A document in brief: `strong{bold}`, `⟦inline TeX⟧`, `⟪display TeX⟫`, `↵` for a break, and spaces for other gaps. */
export async function outlineOf(source) {
  return outline(parseFragment(await renderHtml(source)))
    .replace(/\s+/g, ' ')
    .replaceAll('↵ ', '↵')
    .trim();
}

/** Cases from a template, one a line: `source ⇒ outline`, or a source alone that is shown as written. `⏎` is a line break. */
export function cases({ raw: [text] }) {
  return text
    .replaceAll('´', '`')
    .replaceAll('＄', '$')
    .split('\n')
    .filter((line) => line.trim() !== '')
    .map((line) => {
      const [source, expected = source.replace(/⏎+/g, ' ')] = line.trim().split(' ⇒ ');
      return [source.replaceAll('⏎', '\n'), expected];
    });
}

/** The cases that are not shown as expected, with what was shown. */
export async function mismatches(list) {
  const found = [];
  for (const [source, expected] of list) {
    const shown = await outlineOf(source);
    if (shown !== expected) found.push({ source, expected, shown });
  }
  return found;
}
