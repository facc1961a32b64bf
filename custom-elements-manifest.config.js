/** Leaves out what an embedder cannot use, and points each element at the built entry that defines it. */
const publicSurface = {
  name: 'public-surface',
  packageLinkPhase({ customElementsManifest: manifest }) {
    manifest.modules = manifest.modules.flatMap((module) => {
      const element = module.declarations.find((declaration) => declaration.tagName);
      if (!element) return [];
      const path = `dist/elements/${element.tagName}.js`;
      const declaration = { name: element.name, module: path };
      const members = element.members.filter(
        (member) => (member.privacy ?? 'public') === 'public' && !member.static && member.description,
      );
      const exports = [
        { kind: 'js', name: element.name, declaration },
        { kind: 'custom-element-definition', name: element.tagName, declaration },
      ];
      return [
        {
          ...module,
          path,
          exports,
          declarations: [{ ...element, members, events: element.events?.filter((event) => event.name) }],
        },
      ];
    });
  },
};

export default {
  globs: ['elements/**/*.ts'],
  outdir: 'dist',
  litelement: true,
  packagejson: false,
  plugins: [publicSurface],
};
