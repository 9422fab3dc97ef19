export default {
  globs: ['web/element/element.ts', 'web/element/control.ts'],
  outdir: 'dist',
  packagejson: false,
  plugins: [
    {
      name: 'as-published',
      packageLinkPhase({ customElementsManifest: { modules } }) {
        const elements = modules.splice(0).map(({ declarations }) => declarations[0]);
        elements.sort((a, b) => b.name.localeCompare(a.name));
        const path = 'dist/vitrine.js';
        const exports = elements.flatMap(({ name, tagName }) => [
          { kind: 'js', name, declaration: { name, module: path } },
          { kind: 'custom-element-definition', name: tagName, declaration: { name, module: path } },
        ]);
        for (const element of elements) {
          element.superclass = { name: 'HTMLElement', package: 'global:' };
          element.members = element.members.filter(({ name }) => !name.startsWith('#'));
        }
        modules.push({ kind: 'javascript-module', path, declarations: elements, exports });
      },
    },
  ],
};
