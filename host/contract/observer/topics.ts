export const TOPIC_LISTS = ['seen', 'known', 'irrelevant', 'unclear'] as const;
export type TopicList = (typeof TOPIC_LISTS)[number];
/** Each list has its oldest topic first. */
export type Topics = Record<TopicList, string[]>;

/** A note's sentence, and the project in which it came up. */
export interface ObserverTopic {
  line: string;
  /** The project's directory, or '' if it is unknown. */
  project: string;
}
