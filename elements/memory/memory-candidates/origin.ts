import type { Offer } from '../../../host/contract/memory/index.js';
import { projectName } from '../../foundation/project-name.js';
import type { MemoryStrings } from '../strings.js';

function queueOf({ following = 0 }: Offer, strings: MemoryStrings): string[] {
  return following > 0 ? [strings.firstOf(following + 1)] : [];
}

/** Where an offer is from. A session's reviews share its title, so the time and the queue tell them apart. */
export function reviewOrigin(offer: Offer, strings: MemoryStrings, language: string): string {
  const { title, createdAt, following, isProposed } = offer;
  const review = following ? strings.fromEarlier(title ?? '') : title && strings.from(title);
  const time = createdAt && new Date(createdAt).toLocaleString(language, { dateStyle: 'medium', timeStyle: 'short' });
  return [...queueOf(offer, strings), isProposed ? strings.proposed : review, time].filter(Boolean).join(' · ');
}

/** Which project imported lessons are from. */
export function importOrigin(offer: Offer, strings: MemoryStrings): string {
  const project = offer.project ? strings.fromProject(projectName(offer.project, [])) : strings.unknownProject;
  return [...queueOf(offer, strings), project].join(' · ');
}
