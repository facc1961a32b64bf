/** The element that lays this one out, across slots and shadow roots. */
export function layoutParentOf(element: Element): Element | undefined {
  return element.assignedSlot ?? element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host;
}
