/** What the MathML of `typeset` needs, in a page or in print. No part of a formula is smaller than 12 px. */
export const FORMULA_CSS = `
math { font-family: 'Cambria Math', 'STIX Two Math', 'Latin Modern Math', 'Noto Sans Math', 'DejaVu Math TeX Gyre', math;
  font-size: max(1.1em, 12px); line-height: normal; overflow-wrap: normal; white-space: normal; }
math * { font-size: inherit; }
:is(msub, msup, msubsup, munder, mover, munderover, mroot, mmultiscripts) > :not(:first-child, mo[stretchy]) {
  font-size: max(0.72em, 12px); }
math:not([display]) mfrac > * { font-size: max(0.85em, 12px); }
math:not([display]) > mrow { padding-block: 0.2ex; }
@supports not (-moz-appearance: none) {
  math:not([display]) { display: inline-flex; flex-wrap: wrap; align-items: baseline; }
}
.tml-left { text-align: left; justify-items: start; }
.tml-right { text-align: right; justify-items: end; }
.tml-jot > mtr > mtd { padding-block: 0.6ex; }
.tml-prime { position: relative; top: 0.3em; font-size: 1em; }
@supports not ((-moz-appearance: none) or (-webkit-backdrop-filter: none)) {
  .tml-left { text-align: -webkit-left; }
  .tml-right { text-align: -webkit-right; }
  .tml-overline { padding-top: 0.1em; border-top: 0.065em solid; }
  .tml-underline { padding-bottom: 0.1em; border-bottom: 0.065em solid; }
  .tml-fbox { padding: 3pt; border: 1px solid; }
  menclose[notation*='strike'] {
    background: linear-gradient(to top left, transparent 48%, currentColor 48% 52%, transparent 52%); }
}
`;
