/* A search on the host's own thread. Starting the search thread takes longer than searching an index that is current. */
import { join } from 'node:path';
import { forEachInSlices } from '../../storage/slices.js';
import type { Folders, Stored } from './searcher.js';
import { UnusableSegment } from './segment-file.js';
import { segmentFilesIn } from './segment-folder.js';
import { Segment } from './segment.js';
import { PlanSource, type PlanEntry } from './sources.js';
import { areIndexed, stampsOf, type Stamps } from './stamps.js';
import { overviewOf, Tally, type Hit, type Hits, type Kind, type Sought } from './tally.js';

/** Nothing can pause within a segment or a snippet. These keep each well under the 50 ms that count as a stall. */
const MOST_SEGMENT_STEPS = 3_000_000;
const MOST_SNIPPET_BYTES = 200_000;

class LeftToThread extends Error {}

async function currentSegments(folder: string, stamps: Stamps): Promise<Segment[]> {
  const segments: Segment[] = [];
  await forEachInSlices(segmentFilesIn(folder), (file) => segments.push(new Segment(file)));
  if (!areIndexed(stamps, segments)) throw new LeftToThread();
  return segments;
}

function stampsOfPlans(plans: PlanEntry[], revisionsFolder: string): Promise<Stamps> {
  const source = new PlanSource(revisionsFolder);
  source.plans = plans;
  return stampsOf(source);
}

async function search(shelves: Map<Kind, Segment[]>, sought: Sought): Promise<Hits> {
  let segmentSteps = 0;
  const tally = new Tally(sought, (steps) => {
    segmentSteps += steps;
    if (segmentSteps > MOST_SEGMENT_STEPS) throw new LeftToThread();
  });
  for (const [kind, segments] of shelves) {
    await forEachInSlices(segments, (segment) => {
      segmentSteps = 0;
      tally.search(kind, segment);
    });
  }
  const hits: Hit[] = [];
  await forEachInSlices(tally.newest(), (match) => {
    if (match.segment.catalogue.textPlaceOf(match.document).length > MOST_SNIPPET_BYTES) throw new LeftToThread();
    hits.push(tally.hitOf(match));
  });
  return { hits, counts: tally.counts, overview: overviewOf(shelves.get('reviews') ?? []) };
}

/** It changes no file and keeps nothing. Undefined where the index needs upkeep, or the search could stall the host. */
export async function searchDirectly(
  { indexFolder, revisionsFolder }: Folders,
  { reviews, plans }: Stored & { reviews: Stamps },
  sought: Sought,
): Promise<Hits | undefined> {
  const stamps = new Map<Kind, Stamps>([['reviews', reviews]]);
  if (plans) stamps.set('plans', await stampsOfPlans(plans.entries, revisionsFolder));
  try {
    const shelves = new Map<Kind, Segment[]>();
    for (const [kind, ofKind] of stamps) shelves.set(kind, await currentSegments(join(indexFolder, kind), ofKind));
    return await search(shelves, sought);
  } catch (error) {
    if (error instanceof LeftToThread || error instanceof UnusableSegment) return undefined;
    throw error;
  }
}
