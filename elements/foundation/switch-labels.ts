import type { Translations } from './language.js';

export type SwitchLabel = Translations<{ name: string; description: string }>;

/** What Settings calls a feature's switch and each of its options. */
export type SwitchLabels<Feature extends { id: string; options: object }> = Record<
  Feature['id'] | keyof Feature['options'],
  SwitchLabel
>;
