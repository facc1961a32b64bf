import fc from 'fast-check';

/** Each § is a place for a word. */
const INLINES = [
  '§',
  '*§* **§** ~~§~~ `§`',
  '[§](§)',
  '[§](https://example.com/§?§=§#§ "§ §")',
  "[§](<§ §> '§')",
  '[§](javascript:§ (§))',
  '[](§)',
  '[§](§ §.md) ![§](§/§ §.png) §*§*§',
  '[§](#§)',
  '![§](§ "§")',
  '![](§)',
  '![§ [§](§ "§") *§*](§)',
  '[![§](§)](§)',
  '[§][ref] [ref][] [ref] ![§][ref] ![][ref]',
  '[§][§]',
  '<https://example.com/§> www.example.com/§ §@example.com',
  '<!-- § --> <span hidden class="§" style="display:none">§</span> <?§ ?> <![CDATA[§]]>',
  '§[^note] [^§]',
  '&NotEqualTilde; § &fjlig; § &#x200B; § &#0; § &amp; § \\* §',
  '§\u202e § \u200b\u2066 § \u{e0041} § \u0007 §',
  '**风险：**§ https://example.com/§，§',
  '$\\phantom{§} §$ \\(§ % §^2\\) $$\\color{white} §$$ $5 § $10',
  'D:\\§\\.§\\_§ \\\\§\\_§ §/__init__.py §/**/*.§ \\* §',
  '<b>§</b> <kbd>§</kbd><sub>§<sub>§</sub></sub><br>§ <sup>§</sup> <small>§</small> <mark>§</mark> <b class="§">§</b>',
  '<a href="/§" title="§">§</a> <img src="§.png" alt="§"> List<§> <u>§',
];

/** Each ¶ is a place for inline Markdown. */
const LEAVES = [
  '¶',
  '¶  \n¶\\\n¶',
  '## ¶ ##',
  '###### ¶',
  '¶\n===',
  '[//]: # (§ §)',
  '[§]: <§> "§"',
  '[§ §]:\n§\n"§\n§"',
  '[ref]: § "§"\n[ref]: § (§)',
  '[ref]: /§\n¶',
  '```§ § title="§"\n§\n```',
  '~~~js §\n// §\nconst § = "§";\n~~~',
  '```x&#32;removed&#32;§\n§\n```',
  '``` §\n```',
  `\`\`\`sh\n§${' '.repeat(300)}§\n\`\`\``,
  '    §\n    §',
  '<!--\n§\n\n§\n-->',
  '<details><summary>§</summary>\n§\n</details>',
  '<style>p { § }</style>',
  '| ¶ | § |\n|:-|-:|\n| § |\n| § | § | ¶ | § |',
  '¶\n\n***',
  '$$\n\\tiny §\n\n- §\n$$',
  '\\begin{align}\n§ &= § \\\\\n- §\n\\end{align}',
  '<table border="§"><tr><td hidden="§">§</td></tr></table>',
  '```math\n§ \\href{§}{§}\n```',
  '| `§ | §` | § |\n|-|-|\n| § | `§|§` |',
  '> [!WARNING] §\n> ¶',
  '> [!§]\n> ¶',
  '**§:** ¶\n**§：**§\n¶',
  '<details hidden class="§">\n<summary title="§">§</summary>\n¶\n\n## §\n</details>',
  '<p align="§">¶</p>\n<ol><li value="§">§</li></ol>\n<h3 hidden="§">§</h3>',
  '<table>\n<tr><th>§</th></tr>\n<tr><td>§</td><td>§</td></tr>\n</table>',
  '<table><tr><td colspan="§">§</td></tr></table>',
];

const prefixed = (first, later) => (text) => first + text.replaceAll('\n', `\n${later}`);
const CONTAINERS = [
  prefixed('> ', '> '),
  prefixed('- ', '  '),
  prefixed('- [x] §\n\n  ', '  '),
  prefixed('1. §\n1. ', '   '),
  prefixed('1. §\n70707. ', '       '),
  prefixed('[^note]: ', '    '),
  prefixed('[^§]: §\n\n    ', '    '),
  (text) => `<details>\n\n${text}\n\n</details>`,
];
const FRONT_MATTERS = ['', '', '---\n§: §\n# §\n§:\n  - §\n---\n\n'];

export const WORD = /w\d+x/g;

function fill(template, inlines) {
  let count = 0;
  return template.replace(/¶/g, () => inlines.next().value).replace(/§/g, () => `w${count++}x`);
}

/** Documents made of all of the syntax, nested at random, in which every word is different. */
export function anyDocument(maxBlocks = 6) {
  const block = fc
    .tuple(fc.constantFrom(...LEAVES), fc.array(fc.constantFrom(...CONTAINERS), { maxLength: 4 }))
    .map(([leaf, containers]) => containers.reduce((text, contain) => contain(text), leaf));
  return fc
    .tuple(
      fc.constantFrom(...FRONT_MATTERS),
      fc.array(block, { minLength: 1, maxLength: maxBlocks }),
      fc.infiniteStream(fc.constantFrom(...INLINES)),
    )
    .map(([frontMatter, blocks, inlines]) => fill(frontMatter + blocks.join('\n\n'), inlines));
}

/** One document with each piece of syntax once, and with nesting as deep as is still formatted. */
export function everySyntax() {
  const deep = (contain) => Array.from({ length: 30 }).reduce(contain, '§ `§` [§](§) §[^note]');
  const blocks = [
    ...INLINES,
    ...LEAVES.map((leaf) => leaf.replaceAll('¶', '§')),
    ...CONTAINERS.map((contain) => `# §\n\n${contain('§')}`),
    ...[0, 1, 5].map((index) => `# §\n\n${deep((text) => CONTAINERS[index](text))}`),
  ];
  return fill(FRONT_MATTERS.at(-1) + blocks.join('\n\n'));
}
