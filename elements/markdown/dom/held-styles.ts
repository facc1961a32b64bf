/** A page that forbids inline styles refuses them even in markup that is only parsed, but allows the CSSOM. */
const HELD_STYLE = 'data-review-kit-style';

export function withHeldStyles(markup: string): string {
  return markup.replace(/<[^<>]*>/g, (tag) => tag.replace(' style="', ` ${HELD_STYLE}="`));
}

export function applyHeldStyle(element: Element & ElementCSSInlineStyle): void {
  const style = element.getAttribute(HELD_STYLE);
  if (style !== null) element.style.cssText = style;
  element.removeAttribute(HELD_STYLE);
}
