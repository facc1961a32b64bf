const LIFECYCLE = ['connectedCallback', 'disconnectedCallback'];

/** By event class, the type of its `detail` and whether it has `waitUntil`. */
const eventClasses = new Map();

const eventDetails = {
  name: 'event-details',
  analyzePhase({ ts, node }) {
    const base = ts.isClassDeclaration(node) ? node.heritageClauses?.[0].types[0] : undefined;
    const baseName = base?.expression.getText();
    if (baseName !== 'KitEvent' && baseName !== 'AwaitableEvent') return;
    const text = base.typeArguments[0].getText().replace(/\s+/g, ' ');
    eventClasses.set(node.name.text, { detail: { text }, waitUntil: baseName === 'AwaitableEvent' });
  },
};

function isPublic({ name, privacy = 'public', static: isStatic }) {
  return privacy === 'public' && !isStatic && !name.startsWith('#') && !LIFECYCLE.includes(name);
}

/** The analyzer names the source file that something is inherited from, which is not published. */
function withoutSource(item) {
  return item.inheritedFrom ? { ...item, inheritedFrom: { name: item.inheritedFrom.name } } : item;
}

/** Leaves out what an embedder cannot use, and points each element at the built entry that defines it. */
const publicSurface = {
  name: 'public-surface',
  packageLinkPhase({ customElementsManifest: manifest }) {
    manifest.modules = manifest.modules.flatMap((module) => {
      const element = module.declarations.find((declaration) => declaration.tagName);
      if (!element) return [];
      const path = `dist/elements/${element.tagName}.js`;
      const declaration = { name: element.name, module: path };
      const exports = [
        { kind: 'js', name: element.name, declaration },
        { kind: 'custom-element-definition', name: element.tagName, declaration },
      ];
      const published = {
        ...element,
        members: element.members.filter(isPublic).map(withoutSource),
        // The analyzer takes the first argument of any dispatched event for its name, so only `@fires` counts.
        events: element.events
          ?.filter((event) => event.description)
          .map((event) => ({ ...withoutSource(event), ...eventClasses.get(event.type?.text) })),
        cssProperties: element.cssProperties?.map(withoutSource),
      };
      return [{ ...module, path, exports, declarations: [published] }];
    });
  },
};

export default {
  globs: ['elements/**/*.ts'],
  outdir: 'dist',
  litelement: true,
  packagejson: false,
  plugins: [eventDetails, publicSurface],
};
