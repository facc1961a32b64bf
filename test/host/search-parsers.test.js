import * as assert from 'uvu/assert';
import { shownText as onThePage } from '../../host/contract/markdown/shown-text.ts';
import { shownText as inTheIndex } from '../../host/reviews/search/shown-text.ts';
import { readReview } from '../../host/reviews/reading/read-review.ts';
import { cases } from '../support/markdown-outline.js';
import { everyConstruct } from '../support/printed-sample.js';
import { candidates } from '../support/review-shapes/candidates.js';
import { habits } from '../support/review-shapes/habits.js';
import { sections } from '../support/review-shapes/sections.js';
import { wholeReplies } from '../support/review-shapes/whole-replies.js';
import { suite } from '../support/suite.js';

const test = suite("the index's parser beside the page's");

/** A footnote's mark is no word. */
const wordsIn = (text) => (text.replace(/\[\^\w+\]/g, '').match(/[\p{L}\p{N}]+/gu) ?? []).join(' ');
const spaced = (text) => text.replace(/\s+/g, ' ').trim();

function disagreements(documents, compared) {
  const readings = documents.map((text) => ({ page: compared(onThePage(text)), index: compared(inTheIndex(text)) }));
  return readings.filter(({ page, index }) => page !== index);
}

test('both give the same words for reviews of every shape, and for all that the page renders', () => {
  const reviews = [...wholeReplies, ...habits, ...candidates, ...sections].map(([, reply]) => readReview(reply).text);
  assert.equal(disagreements([everyConstruct, ...reviews], wordsIn), []);
});

test('both keep and drop the same marks', () => {
  // In this template ´ stands for a backtick.
  const samples = cases`
    The [rate *limiter*](https://example.com/a_b) uses **token⏎buckets** &amp; ´redis´, ~~not~~ ~5 min
    修复**“数据库”**的[迁移](x)脚本，共**3**处
    D:\shop\_old, \\server\share, ..\.cache, __init__.py, src/**/*.ts, snake\_case and __bold words__
    It costs $5 to $10, and $a_1 * b_2$ or \(x_i\) more
    List<String>, <placeholder>, <kbd>Ctrl</kbd>+<b>C</b> and a<br>b
    <details><summary>Rejected</summary>⏎⏎- Cron⏎⏎</details>
    > [!WARNING]⏎> This drops **the** table.
    > [!警告]此操作会删除表。
    - [x] Done⏎- [ ] Open⏎  1. Nested
    | a | b |⏎|-|-|⏎| ´x | y´ | $|z|$ |
    > | a |⏎> |-|⏎> | ´x | y´ |
    | a | b |⏎|-|-|⏎| c | d | *past* | the end |
    a | b⏎-|-⏎c | d \| e | past
    ´´´js⏎const **kwargs = a[0];⏎´´´
  `.map(([source]) => source);
  assert.equal(disagreements(samples, spaced), []);
});

test.run();
