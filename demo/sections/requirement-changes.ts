import type { RequirementItem, RequirementsChangeEvent } from 'dsh-review-kit/elements';

export interface SampleLists {
  items: RequirementItem[];
  removed: RequirementItem[];
}

let addedCount = 0;

/** What a page that keeps a record itself does with the person's change. */
export function withChange({ items, removed }: SampleLists, change: RequirementsChangeEvent['detail']): SampleLists {
  const own = { source: 'person', isConfirmed: true } as const;
  if (change.action === 'add')
    return {
      items: [...items, { id: `added-${++addedCount}`, part: change.part, text: change.text, ...own }],
      removed,
    };

  const { item } = change;
  const isOther = ({ id }: RequirementItem): boolean => id !== item.id;
  const patched = (fields: Partial<RequirementItem>): SampleLists => ({
    items: items.map((each) => (isOther(each) ? each : { ...each, ...fields })),
    removed,
  });
  switch (change.action) {
    case 'edit':
      return patched({ ...(item.source === 'agent' && own), text: change.text, claim: undefined, isTicked: false });
    case 'answer':
      return patched({ part: 'answers', question: item.text, text: change.text, source: 'answer', isConfirmed: true });
    case 'confirm':
      return patched({ isConfirmed: change.isConfirmed });
    case 'tick':
      return patched({ isTicked: change.isTicked });
    case 'task':
      // No sample item is carried over, so the card never asks.
      return { items, removed };
    case 'remove':
      return { items: items.filter(isOther), removed: [...removed, item] };
    case 'restore':
      return { items: [...items, item], removed: removed.filter(isOther) };
  }
}
