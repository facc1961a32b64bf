/** The ways in which browsers expose a selection inside a shadow root. Any of them may be missing. */
interface ComposedSelection {
  getComposedRanges?: (...roots: (ShadowRoot | { shadowRoots: ShadowRoot[] })[]) => StaticRange[];
}
interface SelectableRoot {
  getSelection?: () => Selection | null;
}

function enclosingRoots(root: Node): ShadowRoot[] {
  return root instanceof ShadowRoot ? [root, ...enclosingRoots(root.host.getRootNode())] : [];
}

function firstRange(selection: Selection | null | undefined): Range | undefined {
  return selection?.rangeCount ? selection.getRangeAt(0) : undefined;
}

/**
 * The selected range, if both its ends are in `root`. Each API is tried in turn, because one called in the
 * wrong form does not always throw: it can return a range around the shadow host instead.
 */
export function selectedRange(root: ShadowRoot): Range | undefined {
  const selection = document.getSelection();
  const composed = selection as ComposedSelection | null;
  const shadowRoots = enclosingRoots(root);
  const readers: (() => AbstractRange | undefined)[] = [
    () => composed?.getComposedRanges?.({ shadowRoots })[0],
    () => composed?.getComposedRanges?.(...shadowRoots)[0],
    () => firstRange((root as SelectableRoot).getSelection?.()),
    () => firstRange(selection),
  ];
  for (const read of readers) {
    try {
      const found = read();
      if (!found || !root.contains(found.startContainer) || !root.contains(found.endContainer)) continue;
      const range = new Range();
      range.setStart(found.startContainer, found.startOffset);
      range.setEnd(found.endContainer, found.endOffset);
      return range.collapsed ? undefined : range;
    } catch {
      // This browser has the other signature.
    }
  }
  return undefined;
}
