const FENCE = '```';
const LONG =
  'It would need a second scheduler, a lock that every host honours, and an alert for the nights when it does not run at all.';

/** A review with one of everything that the page renders. */
export const everyConstruct = `## Session summary

We kept **bold**, *italic*, ~~struck~~ and \`code\`, src/**/*.ts, __init__.py and C:\\Users\\ci\\.sdk. Press <kbd>Ctrl</kbd> for H<sub>2</sub>O.[^1]
See [the guide](https://example.com/guide), [the store](src/store.ts) and ![a chart](docs/chart.png). A hidden\u202e mark.

**Goal:** one line.
**Risk:** another.

| Option | Verdict | Why |
|---|---|---|
| Cron | Rejected | ${LONG} |
| 定时任务 | 已否决 | ${'它需要第二个调度器，还需要所有主机都遵守的锁。'.repeat(3)} |
| Webhook | Chosen | https://example.com/${'very-long-path/'.repeat(9)} |

| ${Array.from({ length: 12 }, (_, index) => `Quarterly${index}`).join(' | ')} |
|${'---|'.repeat(12)}
| ${Array.from({ length: 12 }, (_, index) => `Value${index}`).join(' | ')} |

> [!WARNING]
> The migration locks the table.

The wait is $t_n = 2^n$, and it costs $5 to $10.

$$
\\sum_{i=1}^{n} \\frac{1}{i^2} ${'+ \\alpha_{i} '.repeat(30)}+ \\omega
$$

- [x] Done
- [ ] Open
  1. Nested
  30. Own number

<details><summary>The log</summary>

Folded words.

</details>

${FENCE}ts title="store.ts"
export const limit = 'five'; // ${'a long comment '.repeat(9)}ends here
${FENCE}

${FENCE}mermaid
graph LR
  Queue --> Worker --> Database --> Replica --> Warehouse --> Dashboard --> Alerting --> Pager
${FENCE}

${FENCE}mermaid
graph TD
  ${Array.from({ length: 16 }, (_, index) => `Step${index}`).join(' --> ')}
${FENCE}

${FENCE}mermaid
not a diagram
${FENCE}

<script>alert(1)</script>

[^1]: A footnote.
`;
