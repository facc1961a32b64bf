import * as assert from 'uvu/assert';
import { renderedText } from '../../elements/markdown/blocks.ts';
import { typeset } from '../../host/contract/markdown/typeset.ts';
import { renderBlocks, renderInOnePass } from '../support/markdown.js';
import { cases, mismatches } from '../support/markdown-outline.js';
import { suite } from '../support/suite.js';

const test = suite('formulas');
// In these templates ´ stands for a backtick, and ＄ for a dollar before a brace.

test('a formula is found between each kind of marks, in English and Chinese', async () => {
  const found = await mismatches(cases`
    Wait \(t_n = 2^n\) for $a*b*c$ calls. It costs $5 now and $10 later. ⇒ Wait ⟦t_n = 2^n⟧ for ⟦a*b*c⟧ calls. It costs $5 now and $10 later.
    $x$, $N$, $AB$, $5$, $2^n$ and $O(n \log n)$. ⇒ ⟦x⟧, ⟦N⟧, ⟦AB⟧, ⟦5⟧, ⟦2^n⟧ and ⟦O(n \log n)⟧.
    $O(n log n)$, $O(1)$, $f'(x)$, $n!$, $[0, 1)$, $x^-$, $a_i, b_i$ ⇒ ⟦O(n log n)⟧, ⟦O(1)⟧, ⟦f'(x)⟧, ⟦n!⟧, ⟦[0, 1)⟧, ⟦x^-⟧, ⟦a_i, b_i⟧
    the $n$th try, $k$-means, **$x_1$** and ($y_2$) ⇒ the ⟦n⟧th try, ⟦k⟧-means, strong{⟦x_1⟧} and (⟦y_2⟧)
    $ E = mc^2 $ and $ n $ and $ \alpha $ ⇒ ⟦E = mc^2⟧ and ⟦n⟧ and ⟦\alpha⟧
    $QPS = N / T$, $TTL$, $rate$, $p_{99} < 200$, $-1$, $99.9\%$ ⇒ ⟦QPS = N / T⟧, ⟦TTL⟧, ⟦rate⟧, ⟦p_{99} < 200⟧, ⟦-1⟧, ⟦99.9\%⟧
    $delay = base * 2^{retry count}$ and $100 \times size$ ⇒ ⟦delay = base * 2^{retry count}⟧ and ⟦100 \times size⟧
    $total cost = unit price * n$ and $2 * size + 1$ ⇒ ⟦total cost = unit price * n⟧ and ⟦2 * size + 1⟧
    $\text{cost per day} = \$5 \cdot n$ ⇒ ⟦\text{cost per day} = \$5 \cdot n⟧
    It costs $5, so $x = 5$ holds. ⇒ It costs $5, so ⟦x = 5⟧ holds.
    $COST_{total}$ ⇒ ⟦COST_{total}⟧
    $´a_1 * b_2´$ ⇒ ⟦a_1 * b_2⟧
    $a<b$ and $c>d$ and $[a](b)$ ⇒ ⟦a<b⟧ and ⟦c>d⟧ and ⟦[a](b)⟧
    so $a +⏎b$ wraps ⇒ so ⟦a + b⟧ wraps
    等待$t_n=2^n$秒，共$n$次，每次$5，合计$10。 ⇒ 等待⟦t_n=2^n⟧秒，共⟦n⟧次，每次$5，合计$10。
    每月$5，其中$x$是用量 ⇒ 每月$5，其中⟦x⟧是用量
    其中 $速度 = 距离 / 时间$，且$\text{命中率} \ge 0.9$。 ⇒ 其中 ⟦速度 = 距离 / 时间⟧，且⟦\text{命中率} \ge 0.9⟧。
    设\(a\times b\)为\( n \)，复杂度\(O(n)\)，\(T_{总}\) ⇒ 设⟦a\times b⟧为⟦n⟧，复杂度⟦O(n)⟧，⟦T_{总}⟧
    \(x\), \(3\), \(a*b*c\), \(TTL\), \(n-1\), \(f(x)\), \(\$5\) ⇒ ⟦x⟧, ⟦3⟧, ⟦a*b*c⟧, ⟦TTL⟧, ⟦n-1⟧, ⟦f(x)⟧, ⟦\$5⟧
    so $$a_1 + b_1$$ and \[ x^2 \] hold ⇒ so ⟪a_1 + b_1⟫ and ⟪x^2⟫ hold
    $$⏎total⏎=⏎\sum_i w_i⏎$$ ⇒ ⟪total = \sum_i w_i⟫
    Sum:⏎$$⏎a⏎- b⏎+ c⏎$$⏎where b is small. ⇒ Sum: ⟪a - b + c⟫ where b is small.
    The sum is $$⏎total⏎=⏎\sum_i w_i⏎$$ ⇒ The sum is ⟪total = \sum_i w_i⟫
    $$⏎total⏎=⏎w⏎$$. ⇒ ⟪total = w .⟫
    $$⏎a⏎- b⏎$$ where **b** is small ⇒ ⟪a - b⟫ where strong{b} is small
    $$a = 1$$⏎$$b = 2$$ ⇒ ⟪a = 1⟫ ⟪b = 2⟫
    $$\begin{aligned}⏎a &= 1 \\[2pt]⏎b &= 2⏎\end{aligned}$$ ⇒ ⟪\begin{aligned} a &= 1 \\[2pt] b &= 2 \end{aligned}⟫
    \[⏎a \\[2pt] b⏎\] ⇒ ⟪a \\[2pt] b⟫
    \[ x \] ⇒ ⟪x⟫
    $$⏎⏎a = 1⏎⏎b = 2⏎⏎$$ ⇒ ⟪a = 1 b = 2⟫
    $$⏎成本 = 单价 \times 数量⏎$$ ⇒ ⟪成本 = 单价 \times 数量⟫
    1. Wait:⏎   \[⏎   t = 2^n⏎   \]⏎2. Go ⇒ ol{li{Wait: ⟪t = 2^n⟫} li{Go}}
    > $$⏎> a⏎> =⏎> b⏎> $$ ⇒ blockquote{⟪a = b⟫}
    ´´´math⏎a_1 * b_1⏎´´´ ⇒ ⟪a_1 * b_1⟫
    ~~~math⏎$$a$$⏎~~~ ⇒ ⟪a⟫
    $\sim$5 min, A$\to$B, 5$\times$ faster, 10$^{-3}$, H$_2$O ⇒ ⟦\sim⟧5 min, A⟦\to⟧B, 5⟦\times⟧ faster, 10⟦^{-3}⟧, H⟦_2⟧O
    wait $2^n$min or $t$ms for $N$GB ⇒ wait ⟦2^n⟧min or ⟦t⟧ms for ⟦N⟧GB
    So:⏎\begin{align*}⏎a &= b_1 \\⏎- c &= d_2⏎\end{align*}⏎holds ⇒ So: ⟪\begin{align*} a &= b_1 \\ - c &= d_2 \end{align*}⟫ holds
    ## Cost $O(n)$ ⇒ h2{Cost ⟦O(n)⟧}
  `);
  assert.equal(found, []);
});

test('prices, variables and escapes are no formulas', async () => {
  const found = await mismatches(cases`
    From $5 to $10, $5-$10, $5/$10, $5–$10, $1,000 or $2,000, US$5 and A$7.
    Pay 5$ or 10$, $ 5 or $ 10, $5k ($60k a year), $.50 and $.75.
    It is $5 (in $) or $0.002/1K tokens vs. $0.01/1K.
    Prices ($) and totals ($), rated $$ or $$$, $/month and $/year.
    It costs $5 and the pattern ends with foo$ there.
    Set $HOME and $PATH, $HOME/$USER, $A:$B, $a$b, $1$2, $foo.$bar and $PROJECT_DIR$.
    Use ＄{HOME}/＄{USER}, ＄{a}＄{b}, $(pwd)/$(date), $(a)$(b), "$a"$, $? and $!, $@/$* and $#.
    Run echo $$ and then kill $$ to stop it.
    DO $$ BEGIN PERFORM f(); END $$;
    Copy \\nas\c$\temp and \\nas\d$\temp, or $HOME\bin$EXT, then $_ and $_.Name
    \begin{document}⏎a⏎\end{document}
    \begin{align} opens it⏎⏎\end{align}
    $ npm install⏎$ npm test
    $ export A=1⏎$ export B=2
    Call $.ajax and $('a'), $scope.$apply(), user$ and items$, $env:A;$env:B.
    Match ^a$ or ^b$, with {$gt: 1, $lt: 5}, $ref and $id, $A$1:$B$2.
    价格$5，优惠后$3。每月$20到$30，或5$和10$，单位是$。
    设置$HOME和$PATH，然后读取$HOME/bin里的$。
    预算$100（约合700元）以内，$符号表示美元，$也可省略
    成本为$5/月，收入为$ 8/月；$5万～$8万
    \$5 and \$x\$ ⇒ $5 and $x$
    $5 for **one** and $9 for **two** ⇒ $5 for strong{one} and $9 for strong{two}
    **$5** or **$**, $5 and ´a$´ ⇒ strong{$5} or strong{$}, $5 and code{a$}
    ´$x$´ and ´\(y\)´ ⇒ code{$x$} and code{\(y\)}
    \[1\], \[x\], \[ \], \[TODO\], \[a, b\], arr\[i\], \[user_id\], \[my\_var\] ⇒ [1], [x], [ ], [TODO], [a, b], arr[i], [user_id], [my_var]
    \[not a link\](a+b) and \[see the C++ guide\] ⇒ [not a link](a+b) and [see the C++ guide]
    \(optional\), \(see below\), file\(s\), \(e.g. this\), \(and/or\) ⇒ (optional), (see below), file(s), (e.g. this), (and/or)
    见\[1\]和\[注意\]，参数\(可选\)，\[第1步+第2步\] ⇒ 见[1]和[注意]，参数(可选)，[第1步+第2步]
    \[TODO\] ⇒ [TODO]
    \[1\] ⇒ [1]
    $$⏎⏎Then the plan goes on.⏎⏎$$⏎a⏎$$ ⇒ $$ Then the plan goes on. ⟪a⟫
    $$⏎x⏎⏎## Next ⇒ $$ x h2{Next}
    $a⏎⏎b$
    ´´´latex⏎$x$⏎´´´ ⇒ pre{latex code{$x$}}
  `);
  assert.equal(found, []);
});

test('a formula is quoted as its source, and a cut between parts never divides one', async () => {
  const source = 'Intro.\n\nSo $a*b*c$ holds.\n\n$$\na = 1\n\nb = 2\n$$\n\nEnd.';
  const blocks = await renderBlocks(source, { lengths: { first: 1, later: 1 } });
  assert.equal([...blocks], renderInOnePass(source));
  assert.equal(
    blocks.slice(1, 3).map((block) => renderedText(blocks, block)),
    ['So $a*b*c$ holds.', '$$\na = 1\n\nb = 2\n$$'],
  );
});

const lines = ({ raw: [text] }) => text.trim().split(/\s*\n\s*/);

test('what models write is typeset', () => {
  const formulas = lines`
    t_n = \min(t_{\max}, t_0 \cdot 2^n) + \text{jitter}
    \sum_{i=1}^{n} w_i x_i \approx \int_0^\infty e^{-x}\,dx \quad \forall x \in \mathbb{R}
    \frac{a}{b} \dfrac12 \tfrac12 \sqrt[3]{x} \binom{n}{k} \left\lceil x \right\rceil \lVert x \rVert
    \begin{cases} 1 & \text{if } x > 0 \\ 0 & \text{otherwise} \end{cases}
    \begin{aligned} a &= 1 \\[4pt] b &= 2 \end{aligned} \tag{1}
    \begin{align} a &= 1 \\ b &= 2 \end{align}
    \begin{equation} a = 1 \end{equation}
    \begin{array}{c|l} a & b \\ \hline c & d \end{array} \begin{pmatrix} 1 & 0 \end{pmatrix} \begin{bmatrix} 1 \end{bmatrix}
    \text{命中率} = \frac{命中}{总数} \times 100\%
    \boxed{x} \overline{ab} \hat{y} \vec{v} \bar x \tilde x \dot x x' \underbrace{a+b}_{n} \xrightarrow{f} \cancel{x}
    \mathbf{W} \boldsymbol{\theta} \mathcal{L} \mathrm{d}x \operatorname{softmax} \texttt{max\_retries} \textbf{a} \mathit{rate}
    \displaystyle \lim_{n \to \infty} \exp\!\left(-\tfrac{x}{2}\right) \bmod m \pmod{n} \not= \neq \$5 \; \qquad \ldots
    \arg\max_x P(A \mid B) \Rightarrow \iff \{a, b\} 1{,}000 \sum_{\substack{i \\ j}} \overset{def}{=} \bigl( a \bigr) α ≤ β x²
    a < b > c \& d \mathbb{1} \Delta t \log_2 n \circ 30^\circ \mbox{per day}
  `;
  assert.equal(
    formulas.filter((tex) => !typeset(tex, true)?.startsWith('<math')),
    [],
  );
});

test('TeX that is broken, or could hide, shrink, move or link text, is not typeset', () => {
  const formulas = lines`
    \frac{a
    \unknown{a}
    a \phantom{drop} \hphantom{a}
    \vphantom{drop} a
    \color{white} a
    \textcolor{#fff}{a}
    \colorbox{black}{a}
    \blue{a}
    a % drop the table
    \def\x{drop} a
    \newcommand{\x}[1]{} \x{drop}
    \let\a\b
    \rlap{a}b
    \mathllap{a}b
    a\kern-1em b
    a\hspace{900em} b
    a\mkern-18mu b
    a\!\!\!\!b
    a\!{}\!{}\!{}\!b
    a\negthickspace\negthickspace b
    a\qquad\qquad\qquad\qquad\qquad\qquad b
    \text{a~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~b}
    \smash{a}
    \raisebox{9em}{a}
    \rule{9em}{9em}
    \tiny a
    \scriptscriptstyle a
    \href{https://example.com}{a}
    \url{https://example.com}
    \includegraphics{a.png}
    \style{display:none}{a}
    \class{tex}{a}
    a \label{drop}
    \mathchoice{a}{drop}{b}{c}
    \TextOrMath{drop}{a}
    \@firstoftwo{a}{drop}
    \begin{array}{drop} a \end{array}
    \begin{matrix} a \\[-90000em] b \end{matrix}
    \begin{align} a \tag{1} \notag \tag{drop} \end{align}
    \reflectbox{a}
    \char"200B
    \,
  `;
  assert.equal(
    [...formulas, 'a\u202eb', 'x+'.repeat(3000)].filter((tex) => typeset(tex, true) !== undefined),
    [],
  );
  assert.not.match(typeset('\\text{<img src=x onerror=a>}', false), '<img');
});

test.run();
