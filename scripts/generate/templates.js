// The declarations of `dsh-review-kit/vue` and `dsh-review-kit/svelte`. Both entries run the code of `elements`.
import { handlerName } from './sources.js';

/** What a template may put on each tag. Any element hears every event, since they bubble. */
function declarations(elements, nameHandler) {
  const events = new Set(
    elements.flatMap(({ events = [] }) => events.filter(({ detail }) => detail).map(({ name }) => name)),
  );
  const settable = ({ members }) =>
    members.filter(({ kind, readonly }) => kind === 'field' && !readonly).map(({ name }) => `'${name}'`);
  return `import type { KitEventMap } from './types/elements/index.js';

export * from './types/elements/index.js';
export {};

interface Handlers {
${[...events].map((event) => `  '${nameHandler(event)}'?: (event: KitEventMap['${event}']) => void;`).join('\n')}
  [attribute: string]: unknown;
}

type Props<Element, Names extends keyof Element> = { [Name in Names]?: Element[Name] | undefined } & Handlers;

interface PropsByTag {
${elements.map((element) => `  '${element.tagName}': Props<HTMLElementTagNameMap['${element.tagName}'], ${settable(element).join(' | ') || 'never'}>;`).join('\n')}
}
`;
}

const FOR_VUE = `
type Components = { [Tag in keyof PropsByTag]: new () => HTMLElementTagNameMap[Tag] & { $props: PropsByTag[Tag] } };

declare module 'vue' {
  interface GlobalComponents extends Components {}
}
`;

const FOR_SVELTE = `
declare global {
  namespace svelteHTML {
    interface IntrinsicElements extends PropsByTag {}
  }
}
`;

/** By file name, the declarations that type the elements in a framework's templates. */
export function templateTypes(manifest) {
  const elements = manifest.modules.map(({ declarations: [element] }) => element);
  return {
    'vue.d.ts': declarations(elements, handlerName) + FOR_VUE,
    'svelte.d.ts': declarations(elements, (event) => `on${event}`) + FOR_SVELTE,
  };
}
