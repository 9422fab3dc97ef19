export default {
  globs: ['web/element/element.ts'],
  outdir: 'dist',
  packagejson: false,
  plugins: [
    {
      name: 'as-published',
      packageLinkPhase({ customElementsManifest: { modules } }) {
        const [module] = modules;
        const [element] = module.declarations;
        const declaration = { name: element.name, module: 'dist/vitrine.js' };
        module.path = declaration.module;
        module.exports = [
          { kind: 'js', name: element.name, declaration },
          { kind: 'custom-element-definition', name: element.tagName, declaration },
        ];
        element.superclass = { name: 'HTMLElement', package: 'global:' };
        element.members = element.members.filter(({ name }) => !name.startsWith('#'));
      },
    },
  ],
};
