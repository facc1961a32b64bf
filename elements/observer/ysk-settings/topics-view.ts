import { html, nothing, type TemplateResult } from 'lit';
import type { TopicList } from '../../../host/contract/observer/index.js';
import type { Failure } from '../../foundation/failure.js';
import { iconButton } from '../../foundation/icons.js';
import { projectName } from '../../foundation/project-name.js';
import { renderError } from '../views.js';
import type { OptionStrings } from './strings.js';
import type { TopicRow } from './topic-rows.js';

export interface TopicsView {
  topics: TopicRow[];
  strings: OptionStrings;
  failure: Failure | undefined;
  /** Whether the person is being asked about clearing the list. */
  isConfirming: boolean;
  toggleConfirming: () => void;
  /** With no topic, it clears the list. */
  remove: (topic?: TopicRow) => void;
}

function renderTopics(name: string, view: TopicsView): TemplateResult {
  const { topics, strings, isConfirming, remove } = view;
  const projects = [...new Set(topics.flatMap(({ project }) => project ?? []))];
  const names = new Map(projects.map((path) => [path, path ? projectName(path, projects) : strings.unknownProject]));
  const renderProject = (path: string): TemplateResult =>
    html`<span class="project" title=${path || nothing}>${names.get(path)}</span>`;
  const renderTopic = (topic: TopicRow): TemplateResult => html`
    <li>
      <span><span>${topic.line}</span> ${topic.project === undefined ? nothing : renderProject(topic.project)}</span>
      ${iconButton('close', `${strings.remove}: ${topic.line}`, () => remove(topic))}
    </li>
  `;
  const confirmation = html`
    <button class="small primary" @click=${() => remove()}>${strings.removeAll}</button>
    <p class="fine" role="alert">${strings.confirm(name)}</p>
  `;
  // One button both asks and cancels, so that focus stays put and a double click clears nothing.
  return html`
    <ul>
      ${topics.toReversed().map(renderTopic)}
    </ul>
    <div class="bar">
      <button class="small" @click=${view.toggleConfirming}>${isConfirming ? strings.cancel : strings.clear}</button>
      ${isConfirming ? confirmation : nothing}
    </div>
  `;
}

export function renderTopicList(list: TopicList, view: TopicsView): TemplateResult {
  const { topics, strings, failure } = view;
  const name = strings.lists[list];
  return html`
    <details data-id=${list}>
      <summary id=${list}>${name} <span class="muted">${topics.length}</span></summary>
      ${topics.length === 0 ? html`<p class="fine">${strings.noTopics}</p>` : renderTopics(name, view)}
      ${renderError(strings.failed, failure)}
    </details>
  `;
}
