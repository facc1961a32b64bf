import * as assert from 'uvu/assert';
import { headingsOf } from '../../elements/markdown/blocks.ts';
import { shownText } from '../../host/contract/markdown/shown-text.ts';
import { renderBlocks, renderHtml, renderInOnePass } from '../support/markdown.js';
import { cases, mismatches, outlineOf } from '../support/markdown-outline.js';
import { suite } from '../support/suite.js';

const test = suite('tables, alerts, harmless HTML and labelled lines');
// In these templates ´ stands for a backtick.

test('a pipe in code or in a formula stays in its cell', async () => {
  const found = await mismatches(cases`
    | F | T | R |⏎|---|---|---|⏎| owner | ´string | null´ | no | ⇒ table{tr{th{F}th{T}th{R}}tr{td{owner}td{code{string | null}}td{no}}}
    | 字段 | 类型 |⏎|:-:|--|⏎|状态|´"开"|"关"´或´a || b´| ⇒ table{tr{th{字段}th{类型}}tr{td{状态}td{code{"开"|"关"}或code{a || b}}}}
    | ´a | b´ | c |⏎|-|-|⏎| ´|´ | ´´x ´ | y´´ | ⇒ table{tr{th{code{a | b}}th{c}}tr{td{code{|}}td{code{x ´ | y}}}}
    a | b⏎-|-⏎´ls | wc´ | ´x \| y | z´ ⇒ table{tr{th{a}th{b}}tr{td{code{ls | wc}}td{code{x | y | z}}}}
    | a | b |⏎|-|-|⏎| $|x|$ | \(P(A|B)\) | ⇒ table{tr{th{a}th{b}}tr{td{⟦|x|⟧}td{⟦P(A|B)⟧}}}
    | a | b |⏎|-|-|⏎|$5|$10|⏎| $ | $ |⏎| ´ | ´ | ⇒ table{tr{th{a}th{b}}tr{td{$5}td{$10}}tr{td{$}td{$}}tr{td{´}td{´}}}
    | a | b |⏎|-|-|⏎| press ´ | then ´ again | ⇒ table{tr{th{a}th{b}}tr{td{press ´}td{then ´ again}}}
    | a | b | c |⏎|-|-|-|⏎| x | ´y | z´ | ⇒ table{tr{th{a}th{b}th{c}}tr{td{x}td{code{y | z}}td{}}}
    | a | b |⏎|-|-|⏎| <code>x | y</code> | <kbd>|</kbd> | ⇒ table{tr{th{a}th{b}}tr{td{code{x | y}}td{kbd{|}}}}
    > | a |⏎> |-|⏎> | ´x | y´ | ⇒ blockquote{table{tr{th{a}}tr{td{code{x | y}}}}}
    - | a |⏎  |-|⏎  | ´x | y´ | ⇒ ul{li{table{tr{th{a}}tr{td{code{x | y}}}}}}
    | a |⏎|-|⏎| b |⏎> q⏎⏎| c | d |⏎|-|-|⏎| ´e|f´ | g | ⇒ table{tr{th{a}}tr{td{b}}}blockquote{q}table{tr{th{c}th{d}}tr{td{code{e|f}}td{g}}}
  `);
  assert.equal(found, []);
});

test('an alert is a quote that begins with its kind', async () => {
  const found = await mismatches(cases`
    > [!WARNING]⏎> This drops **the** table. ⇒ warning{WARNING This drops strong{the} table.}
    > [!note] On one line ⇒ note{note On one line}
    >[!TIP]  ⏎>´code´ first ⇒ tip{TIP code{code} first}
    > [!IMPORTANT]⏎>⏎> - a ⇒ important{IMPORTANT ul{li{a}}}
    > [!CAUTION] ⇒ caution{CAUTION}
    > **[!WARNING]**⏎> **Risk:** high ⇒ warning{WARNING strong{Risk:} high}
    > [!danger]- Folded⏎> Still shown ⇒ caution{danger Folded↵Still shown}
    > [!警告]此操作会删除表。 ⇒ warning{警告 此操作会删除表。}
    - a⏎  > [!NOTE]⏎  > b ⇒ ul{li{a note{NOTE b}}}
    > **Warning:** hot ⇒ warning{strong{Warning:} hot}
    > ⚠️ **注意**：会停机 ⇒ warning{⚠️ strong{注意}：会停机}
    > **Warning: it drops the table.** ⇒ warning{strong{Warning: it drops the table.}}
    > ⚠️ Caution: hot ⇒ caution{⚠️ Caution: hot}
    > 注意：会停机 ⇒ warning{注意：会停机}
    > 【提示】先备份 ⇒ tip{【提示】先备份}
    > Note that it is hot ⇒ blockquote{Note that it is hot}
    > "Note: quoted" ⇒ blockquote{"Note: quoted"}
    > [!UNHEARD]⏎> a ⇒ blockquote{[!UNHEARD] a}
    > Say [!NOTE] ⇒ blockquote{Say [!NOTE]}
    > [!NOTE](https://a.example) ⇒ blockquote{a{!NOTE} (https://a.example)}
    > **Bold** words ⇒ blockquote{strong{Bold} words}
    [!NOTE] outside a quote
  `);
  assert.equal(found, []);
});

test('harmless HTML is applied, with the Markdown in it', async () => {
  const found = await mismatches(cases`
    <details>⏎<summary>Rejected</summary>⏎⏎- Cron⏎⏎</details> ⇒ details{summary{Rejected} ul{li{Cron}}}
    <details open><summary><b>备选</b> *方案*</summary>用 **定时任务**</details> ⇒ details{summary{strong{备选} em{方案}} 用 strong{定时任务}}
    Text⏎<details>⏎    <summary>⏎A⏎</summary>⏎- b⏎´´´⏎</details>⏎´´´⏎</details>⏎After ⇒ Text details{summary{A} ul{li{b}} pre{code{</details>}}}After
    <DETAILS>⏎<summary><h3>A</h3></summary>⏎<p>⏎⏎b⏎⏎</p>⏎c</DETAILS> ⇒ details{summary{A} b c}
    <details><summary>A</summary>⏎<details><summary>B</summary>⏎c⏎</details>⏎</details> ⇒ details{summary{A} details{summary{B} c}}
    - a⏎  <details><summary>B</summary>⏎⏎  c⏎  </details> ⇒ ul{li{a details{summary{B} c}}}
    <details>⏎  <summary>A</summary>⏎⏎- b⏎  </details> ⇒ details{summary{A} ul{li{b}}}
    <details>⏎<summary>A</summary>⏎⏎- b</details> ⇒ details{summary{A} ul{li{b}}}
    <details>⏎<summary>No end</summary>⏎⏎b ⇒ No end b
    a<br>b<br/>c<BR />d</br>e ⇒ a↵b↵c↵d↵e
    <kbd>Ctrl</kbd>+<kbd>C</kbd>, H<sub>2</sub>O, x<sup>*n*</sup> ⇒ kbd{Ctrl}+kbd{C}, Hsub{2}O, xsup{em{n}}
    <b>a</b> <i>b</i> <u>c</u> <s>d</s> <mark>e</mark> <code>f</code> <small>g</small> ⇒ strong{a} em{b} u{c} del{d} mark{e} code{f} g
    <b>⏎a⏎</b> ⇒ strong{a}
    <br>⏎**a** ⇒ ↵strong{a}
    | a |⏎|-|⏎| b<br>c <ul><li>d</li> <li>e</li></ul> | ⇒ table{tr{th{a}}tr{td{b↵c ul{li{d} li{e}}}}}
    <h2>A</h2>⏎<ul>⏎  <li>b</li>⏎</ul>⏎<hr> ⇒ h2{A}ul{li{b}}hr{}
    <table>⏎<tr><th>a</th></tr>⏎<tr>⏎    <td>*b*</td>⏎</tr>⏎</table> ⇒ table{tr{th{a}}tr{td{em{b}}}}
  `);
  assert.equal(found, []);
});

test('attributes, unknown tags, comments, types and placeholders stay in sight', async () => {
  const found = await mismatches(cases`
    List<String>, Map<K, V>, Promise<void>, <placeholder>, <你的令牌>, a <b> c and <br class="x">
    <span style="display:none">a</span> <font color="white">b</font> <b hidden>c</b>
    a <!-- drop it --> b <script>alert(1)</script> <style>p{}</style>
    Wrap it in <b></b>, <details> or <div> and </div>
    Use <summary> inside <details>.
    <table>: its name
    <img src="a.png" onerror="b()"> <a href="/c" onclick=d>e</a>
    End it with </details>
    Pair<A, B> and Box<B> then Box<I>, Box<U>
    <div class="card">⏎<p>a</p>⏎</div>
    Use <br> here, a <br/> tag there, 改用<br>换行, and bold between <b> and </b>
    <table border="1"><tr><th align="left">a</th></tr></table> ⇒ border="1" table{tr{th{align="left" a}}}
    <p hidden>a</p> ⇒ <p hidden> a </p>
    <details hidden><summary style="color:#fff">a</summary>b</details> ⇒ details{summary{hidden style="color:#fff" a} b}
    <details>⏎<!-- a -->⏎b⏎</details> ⇒ details{<!-- a --> b}
    <table><tr><td colspan="2">a</td></tr></table> ⇒ <table> <tr> <td colspan="2"> a </td> </tr> </table>
    ´<b>a</b>´ and \<b>a\</b> ⇒ code{<b>a</b>} and <b>a</b>
  `);
  assert.equal(found, []);
});

test('an HTML link or picture goes the way of a Markdown one', async () => {
  const addresses = async (source) => (await renderHtml(source)).match(/ (?:href|data-file|data-picture)="[^"]*"/g);
  for (const address of ['https://a.example/?b=1', 'src/cart.ts#L2', 'javascript:alert', './a.png']) {
    assert.equal(await addresses(`<a href="${address}" target="_top">a</a>`), await addresses(`[a](${address})`));
    assert.equal(await addresses(`<img src='${address}' alt=a width=1>`), await addresses(`![a](${address})`));
  }
  assert.is(await outlineOf('<a href="https://a.example" title="b">c</a>'), 'href="https://a.example" title="b" a{c}');
});

test('a section is one block across the parts of a parse, and its headings are in the outline', async () => {
  const section = (count) =>
    `# Plan\n\n<details>\n<summary>More</summary>\n\n## Inner\n\n${'Some words here.\n\n'.repeat(count)}</details>\n\nEnd.`;
  const blocks = await renderBlocks(section(1500));
  assert.equal([...blocks], renderInOnePass(section(1500)));
  assert.equal(
    [blocks.map(({ type }) => type), headingsOf(blocks).map(({ text }) => text)],
    [
      ['heading', 'details', 'paragraph'],
      ['Plan', 'Inner'],
    ],
  );

  for (const options of [{}, { onPage: true }]) {
    const long = await renderBlocks(section(4000), options);
    assert.equal(
      long.map(({ text }) => text),
      ['Plan', 'More', 'Inner', ...Array(4000).fill('Some words here.'), '', 'End.'],
    );
  }
});

test('a labelled line keeps a line of its own', async () => {
  const found = await mismatches(cases`
    **Status:** Draft⏎**Owner:** Platform⏎**Risk:** Low ⇒ strong{Status:} Draft↵strong{Owner:} Platform↵strong{Risk:} Low
    **Status**: Draft⏎__Owner__: me⏎*Risk:* low⏎<b>Due:</b> May ⇒ strong{Status}: Draft↵strong{Owner}: me↵em{Risk:} low↵strong{Due:} May
    **状态：**草稿⏎**负责人**：平台组⏎**风险:** 低 ⇒ strong{状态：}草稿↵strong{负责人}：平台组↵strong{风险:} 低
    Status: Draft⏎Owner: Platform team⏎Last updated: 2025-01-02 ⇒ Status: Draft↵Owner: Platform team↵Last updated: 2025-01-02
    状态：草稿⏎负责人：平台组⏎API 版本:v2 ⇒ 状态：草稿↵负责人：平台组↵API 版本:v2
    status: draft⏎owner: me ⇒ status: draft↵owner: me
    Option: A⏎Flag: on⏎Owner: me ⇒ Option: A↵Flag: on↵Owner: me
    Run: ´npm test´⏎Expected: PASS ⇒ Run: code{npm test}↵Expected: PASS
    ✅ **Done:** a⏎⚠️ **Risk:** b⏎📅 Due: c ⇒ ✅ strong{Done:} a↵⚠️ strong{Risk:} b↵📅 Due: c
    Cache plan⏎Status: Draft⏎Owner: me ⇒ Cache plan↵Status: Draft↵Owner: me
    It is small.⏎Risk: low ⇒ It is small.↵Risk: low
    **Goal:** move the queue to⏎Redis next week⏎**Risk:** Low⏎This plan has two steps. ⇒ strong{Goal:} move the queue to Redis next week↵strong{Risk:} Low↵This plan has two steps.
    **Files:**⏎src/a.ts ⇒ strong{Files:}↵src/a.ts
    **Step 1: Test**⏎Run it. ⇒ strong{Step 1: Test}↵Run it.
    _Status:_ Draft⏎_Owner:_ me ⇒ em{Status:} Draft↵em{Owner:} me
    **Status** — Draft⏎**负责人** 张三 ⇒ strong{Status} — Draft↵strong{负责人} 张三
    **1. Back up**⏎Copy it.⏎**2. Migrate**⏎Run it. ⇒ strong{1. Back up}↵Copy it.↵strong{2. Migrate}↵Run it.
    Step 1: pick a⏎Step 2: pick b ⇒ Step 1: pick a↵Step 2: pick b
    第一步：备份，⏎第二步：迁移 ⇒ 第一步：备份，↵第二步：迁移
    【状态】草稿⏎【负责人】张三 ⇒ 【状态】草稿↵【负责人】张三
    步骤⏎1、备份⏎（2）迁移⏎③ 验证 ⇒ 步骤↵1、备份↵（2）迁移↵③ 验证
    ✅ Fast⏎❌ Hard⏎• cheap⏎a) new ⇒ ✅ Fast↵❌ Hard↵• cheap↵a) new
    src/⏎├── a.ts⏎└── b.ts ⇒ src/↵├── a.ts↵└── b.ts
    :::warning⏎Hot⏎::: ⇒ :::warning↵Hot↵:::
    > **A:** b⏎> **C:** d ⇒ blockquote{strong{A:} b↵strong{C:} d}
    - **A:** b⏎  **C:** d ⇒ ul{li{strong{A:} b↵strong{C:} d}}
    **A:** b  ⏎**C:** d<br>⏎**E:** f\⏎**G:** h ⏎**I:** j ⇒ strong{A:} b↵strong{C:} d↵strong{E:} f↵strong{G:} h↵strong{I:} j
  `);
  assert.equal(found, []);
});

test('hard-wrapped prose still flows', async () => {
  const found = await mismatches(cases`
    The queue is slow and we⏎want to replace it with⏎Redis before May.
    We talked about the⏎following: a, b and c.
    The cache is stored in⏎Redis: it is fast and⏎simple.
    Note: we need to do the⏎following: a and b.
    See the page at⏎localhost:3000 or at⏎10:30 tomorrow.
    We can either⏎(a) wait or (b) go on.
    It goes from draft⏎→ final at once.
    It is done.⏎The reason is simple: time.
    我们打算迁移队列，⏎原因如下：太慢，⏎而且不稳定。
    这个方案会把队列迁移到⏎新的集群，并保留旧数据。
    This is **very⏎important** and⏎**must** be done. ⇒ This is strong{very important} and strong{must} be done.
    **目标：**把队列迁移到⏎新的集群 ⇒ strong{目标：}把队列迁移到 新的集群
    **Goal:** Replace⏎the queue ⇒ strong{Goal:} Replace the queue
  `);
  assert.equal(found, []);
});

test('the words as shown can be had without a page', () => {
  assert.is(
    shownText('# A **b**\n\n> [!NOTE]\n> <kbd>c</kbd> $d_1$ e/__init__.py\n\n| f | `g|h` |\n|-|-|'),
    'A b\nNOTE\nc $d_1$ e/__init__.py\nf\tg|h',
  );
});

test.run();
