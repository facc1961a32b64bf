import type { ObserverOverview, TopicList } from '../../../host/contract/observer/index.js';
import type { TopicRemoveEvent } from '../events.js';

/** An overview that a page has set may name no projects. */
export interface TopicRow {
  line: string;
  project?: string | undefined;
}

export function rowsOf({ topics, topicsByProject }: ObserverOverview, list: TopicList): TopicRow[] {
  return topicsByProject?.[list] ?? topics[list].map((line) => ({ line }));
}

/** The overview after a removal. */
export function withoutTopics(
  overview: ObserverOverview,
  { list, topic, project }: TopicRemoveEvent['detail'],
): ObserverOverview {
  const { topics, topicsByProject } = overview;
  const left = rowsOf(overview, list).filter(
    (row) => topic !== undefined && (row.line !== topic || row.project !== project),
  );
  return {
    ...overview,
    topics: { ...topics, [list]: [...new Set(left.map(({ line }) => line))] },
    ...(topicsByProject && { topicsByProject: { ...topicsByProject, [list]: left } }),
  };
}
