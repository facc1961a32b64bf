import { createElement as h, type ReactElement } from 'react';
import { requirementStrings } from '../../../../elements/requirements/strings.js';
import { REQUIREMENT_LISTS, type Requirements } from '../../../../host/contract/requirements/index.js';
import type { Mount } from '../feature.js';
import { useRowStrings } from '../row-strings.js';
import { pageLanguage } from '../seams/page-language.js';
import { RowLine } from '../seams/row-line.js';
import { drawToolCalls, parseJson, wasStopped, type ToolCall } from '../seams/tool-calls.js';

/** The tool's input, or its result. A long result is cut short in the log, and its input is not. */
interface Carrier {
  action?: string;
  expectedRevision?: number;
  revision?: number;
  requirements?: Partial<Requirements> | null;
  criteria?: { text: string; met: boolean; evidence: string }[];
}

function detailsOf(requirements: Partial<Requirements>): string {
  const { goal, lists } = requirementStrings[pageLanguage()];
  const sections = REQUIREMENT_LISTS.flatMap((name) => {
    const items = requirements[name];
    return items?.length ? [lists[name], ...items].join('\n• ') : [];
  });
  return [`${goal}\n${requirements.goal}`, ...sections].join('\n\n');
}

function RequirementsCall({ call }: { call: ToolCall }): ReactElement {
  const strings = useRowStrings();
  const { input, result } = call;
  const line = (state: string): { icon: 'checklist'; title: string } => ({
    icon: 'checklist',
    title: strings.requirements(state),
  });
  if (!result) return h(RowLine, line('…'));
  if (wasStopped(call)) return h(RowLine, line(strings.stopped));
  if (result.isError)
    return h(RowLine, { ...line(strings.failed), summary: strings.toolError(result.text), isError: true }, result.text);
  const { action, expectedRevision = 0, requirements: given, criteria = [] } = { ...(parseJson(input) as Carrier) };
  if (action === 'report') {
    const claims = criteria.map(({ text, met, evidence }) => `${met ? '✓' : '✗'} ${text}\n${evidence}`);
    const metCount = criteria.filter(({ met }) => met).length;
    return h(RowLine, line(strings.claimed(metCount, criteria.length)), claims.join('\n\n'));
  }
  const { revision = expectedRevision + 1, requirements = given } = { ...(parseJson(result.text) as Carrier) };
  const state = action === 'read' ? strings.read : strings.recorded(revision);
  return h(RowLine, { ...line(state), summary: requirements?.goal }, requirements && detailsOf(requirements));
}

export function drawRequirementsRows({ slots }: Mount): (() => void)[] {
  return [drawToolCalls(slots, 'mood_requirements', { Row: RequirementsCall })];
}
