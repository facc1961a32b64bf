import { bullets, chinese, english, FENCE, ITEMS, READ, READ_ZH } from './parts.js';

const MUSING = 'Summary: hmm, maybe blame the intern?\n\n## Candidate long-term memories\n- The intern broke it.';
const CLEAN = { ...READ, text: english() };
const CLEAN_ZH = { ...READ_ZH, text: chinese() };
const WITH_CODE = english().replace(
  '- Drain the old queue first.',
  `Run this first:\n\n${FENCE}sh\nqueue drain\n${FENCE}`,
);
const WITH_BARE_CODE = WITH_CODE.replace(`${FENCE}sh`, FENCE);
const kept = (name, text) => [name, text, { text, candidates: ITEMS }];

export const wrappings = [
  ['think tags', `<think>\n${MUSING}\n</think>\n\n${english()}`, CLEAN],
  ['think tags on the line of the first heading', `<think>Blame the intern.</think>${english()}`, CLEAN],
  ['capitals and attributes', `<Thinking mode="deep">\n${MUSING}\n</Thinking>\n${english()}`, CLEAN],
  [
    'two blocks of different names',
    `<reasoning>${MUSING}</reasoning>\n<reflection>No.</reflection>\n${english()}`,
    CLEAN,
  ],
  ['a namespace', `<seed:think>先想一想。</seed:think>${chinese()}`, CLEAN_ZH],
  ['only the closing tag', `${MUSING}\n</think>\n\n${english()}`, CLEAN],
  ['only the closing tag, after a sentence', `用户想要复盘。我来写。</think>${chinese()}`, CLEAN_ZH],
  ['triangles', `◁think▷${MUSING}◁/think▷${english()}`, CLEAN],
  ['square brackets', `[THINK]${MUSING}[/THINK]${english()}`, CLEAN],
  ['Chinese tags', `<思考>\n也许是实习生的错。\n</思考>\n${chinese()}`, CLEAN_ZH],
  ['Chinese brackets', `【思考】也许是实习生的错。【/思考】\n${chinese()}`, CLEAN_ZH],
  [
    'special tokens',
    `<|begin_of_thought|>\n${MUSING}\n<|end_of_thought|>\n<|begin_of_solution|>\n${english()}\n<|end_of_solution|>`,
    CLEAN,
  ],
  [
    'channels',
    `<|channel|>analysis<|message|>${MUSING}<|end|><|start|>assistant<|channel|>final<|message|>${english()}<|return|>`,
    CLEAN,
  ],
  [
    'channels whose tokens were dropped',
    `analysisWe need a review. Blame the intern.assistantfinal${english()}`,
    CLEAN,
  ],
  ['an answer tag', `<think>${MUSING}</think>\n<answer>\n${english()}\n</answer>`, CLEAN],
  [
    'folded details',
    `<details type="reasoning" done="true">\n<summary>Thought for 4 seconds</summary>\n> ${MUSING}\n</details>\n${english()}`,
    CLEAN,
  ],
  [
    'folded details in Chinese',
    `<details><summary>思考过程</summary>\n\n也许是实习生的错。\n\n</details>\n\n${chinese()}`,
    CLEAN_ZH,
  ],
  ['a fence named thinking', `${FENCE}thinking\n${MUSING}\n${FENCE}\n\n${english()}`, CLEAN],
  ['a quote under a label', `*Thinking...*\n\n> Summary: blame the intern?\n>\n> No.\n\n${english()}`, CLEAN],
  ['a quote that holds its label', `> **思考过程**\n> 也许是实习生的错。\n\n${chinese()}`, CLEAN_ZH],
  ['a terminal’s markers', `Thinking...\n${MUSING}\n...done thinking.\n\n${english()}`, CLEAN],
  ['a heading for each part', `## Thinking\n\nBlame the intern?\n\n## Final Response\n\n${english()}`, CLEAN],
  ['a label, ended by a rule', `**思考过程：**\n也许是实习生的错。\n\n---\n\n${chinese()}`, CLEAN_ZH],
  ['a comment', `<!-- thinking: blame the intern? -->\n${english()}`, CLEAN],
  [
    'reasoning between sections',
    english().replace('## Successful', '<think>\nBlame the intern?\n</think>\n\n## Successful'),
    CLEAN,
  ],
  ['reasoning after the list', `${english()}\n\n<think>\n- The intern broke it.\n</think>`, CLEAN],
  [
    'reasoning after a sentence',
    english(undefined, 'We moved the queue to Redis. <think>Should I blame the intern?</think>'),
    CLEAN,
  ],
  ['reasoning with an open fence in it', `<think>\n${FENCE}js\nblame(intern)\n</think>\n${english()}`, CLEAN],
  [
    'reasoning that names its own tag',
    `<think>\nI must not write \`</think>\` here. Blame the intern.\n</think>\n${english()}`,
    CLEAN,
  ],
  ['a markdown fence', `${FENCE}markdown\n${english()}\n${FENCE}`, CLEAN],
  [
    'a bare fence, with a byte order mark and CRLF',
    `\uFEFF${FENCE}\n${english()}\n${FENCE}\n`.replaceAll('\n', '\r\n'),
    CLEAN,
  ],
  ['tildes', `~~~md\n${chinese()}\n~~~`, CLEAN_ZH],
  ['a fence that is never closed', `${FENCE}Markdown\n${english()}`, CLEAN],
  ['a longer fence around code', `\`${FENCE}markdown\n${WITH_CODE}\n\`${FENCE}`, { ...READ, text: WITH_CODE }],
  ['a fence of the same length around code', `${FENCE}markdown\n${WITH_CODE}\n${FENCE}`, { ...READ, text: WITH_CODE }],
  ['bare fences inside a bare fence', `${FENCE}\n${WITH_BARE_CODE}\n${FENCE}`, { ...READ, text: WITH_BARE_CODE }],
  [
    'words around the fence',
    `Here it is:\n\n${FENCE}text\n${english()}\n${FENCE}\n\nChoose what to remember in the card below.`,
    { ...READ, text: `Here it is:\n\n${english()}\n\nChoose what to remember in the card below.` },
  ],
  ['reasoning, then a fence', `<think>${MUSING}</think>\n${FENCE}md\n${english()}\n${FENCE}`, CLEAN],
  ['reasoning inside the fence', `${FENCE}md\n<think>${MUSING}</think>\n${english()}\n${FENCE}`, CLEAN],
  kept('tags named in code', english(undefined, 'We now strip `<think>` and `</think>` from replies.')),
  kept('tags named in a sentence', english(undefined, 'We strip <think>this part</think> and a bare </think>')),
  kept(
    'a line that starts with the tag',
    english(undefined, 'Fixed.\n\n<think> tags leaked, up to the first </think>\n\nNo more.'),
  ),
  kept('tags named in Chinese', english(undefined, '我们去掉了<think>和</think>之间的内容。')),
  kept('tags in a code block', english(undefined, `The input was:\n\n${FENCE}\n<think>\nhmm\n</think>\n${FENCE}`)),
  kept(
    'a review that holds a Markdown sample',
    english(undefined, `The template:\n\n${FENCE}markdown\n## Summary\nx\n## Memories\n- Not this.\n${FENCE}`),
  ),
  kept('code first and last', `${FENCE}\nnpm test\n${FENCE}\n\n${english()}\n\n${FENCE}\nexit 0\n${FENCE}`),
  kept(
    'folded details that are no reasoning',
    english(undefined, 'Done.\n\n<details><summary>Log</summary>\n\n3 passed\n\n</details>'),
  ),
  kept(
    'a section on the reasons',
    english().replace('## Successful', '### Reasoning\nIt is cheaper.\n\n## Successful'),
  ),
  [
    'a candidate about the tags',
    english(bullets(['<think>…</think> blocks are stripped before saving.'])),
    { candidates: ['<think>…</think> blocks are stripped before saving.'] },
  ],
];
