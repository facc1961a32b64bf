/**
 * Swallows the rest of the gesture that is under way: the later clicks of a double click, and the repeats of a held key.
 * Call it where an action puts something else under the pointer, or moves focus. The next new gesture ends it.
 */
export function swallowRestOfGesture(): void {
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  const swallow = (event: Event): void => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  const onMouse = (event: MouseEvent): void => {
    if (event.detail > 1) swallow(event);
    else if (event.type === 'mousedown') listening.abort();
  };
  addEventListener('mousedown', onMouse, options);
  addEventListener('click', onMouse, options);
  addEventListener('keydown', (event) => (event.repeat ? swallow(event) : listening.abort()), options);
}
