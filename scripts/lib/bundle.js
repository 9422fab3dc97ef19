// Writes dist/ from build/ and web/.

import { createHash } from 'node:crypto';
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as esbuild from 'esbuild';
import { enginesModule } from './engines.js';
import { notices } from './notices.js';
import { describePackage } from './package.js';
import { ROOT } from './run.js';
import { BUILD } from './rust.js';
import { linkEffect, linkFaults, linkPost } from './shaders.js';
import { writeDocs } from './site.js';

export const DIST = join(ROOT, 'dist');
const BACKENDS = ['webgpu', 'webgl2'];

/** What loads on demand, by the name of its file in dist/. */
const MODULES = {
  panel: 'web/controls/panel.ts',
  inspector: 'web/inspector/inspector.ts',
  editor: 'web/editor/editor.ts',
  images: 'web/files/images.ts',
  models: 'web/files/models/load.ts',
  shaders: 'web/files/shaders/load.ts',
  record: 'web/recording/record.ts',
  video: 'web/recording/video.ts',
  engines: 'web/export/export.ts',
  chinese: 'web/language/chinese.ts',
};

/** Each URL is a literal, so that a bundler which later takes in the package finds the file too. */
function filesModule(effects, mark) {
  const url = (name) => `new URL('./${name}', import.meta.url)`;
  const table = (names, file) => `{ ${names.map((name) => `${name}: ${url(file(name))}`).join(', ')} }`;
  const entry = ({ name, presets, params, fillsModel }) => {
    const parts = BACKENDS.map((backend) => `${backend}: ${url(`${name}-${backend}.wasm`)}`);
    const maps = params.filter(({ type }) => type === 'texture').map((param) => param.name);
    const names = `presets: ${JSON.stringify(presets)}, maps: ${JSON.stringify(maps)} as string[], fillsModel: ${fillsModel}`;
    const files = `shader: ${url(`${name}-shaders.json`)}, about: ${url(`${name}.json`)}, sources: ${url(`${name}-sources.json`)}, faults: ${url(`${name}-faults.json`)}`;
    return `['${name}', { ${files}, ${parts}, ${names} }]`;
  };
  const types = Object.entries(MODULES).map(([name, path]) => `${name}: typeof import('../${path}');`);
  return `// Written by the build.
export type Wasm = Omit<typeof import('./webgpu/webgpu.js'), 'default' | 'initSync'> & {
  default(options: { module_or_path: Response }): Promise<object>;
  initSync(options: { module: ArrayBuffer }): object;
};
export type Webgl2Wasm = typeof import('./webgl2/webgl2.js');
export interface Modules { webgpu: { default(): Wasm }; webgl2: { default(): Wasm }; ${types.join(' ')} }
if (!import.meta.url) throw new Error('Vitrine finds its files by import.meta.url, so bundle it as an ES module.');
export const BUILD_MARK = '${mark}';
export const modules = ${table([...BACKENDS, ...Object.keys(MODULES)], (name) => `${name}.js`)};
export const cores = ${table(BACKENDS, (name) => `${name}.wasm`)};
export const titles = /* @__PURE__ */ new Map(${JSON.stringify(effects.map(({ name, title }) => [name, title]))});
export const importer = { worker: ${url('importer.js')}, wasm: ${url('importer.wasm')}, ktx2: ${url('ktx2.wasm')}, shaders: ${url('model-shaders.json')} };
export const inspector = { ...${table(BACKENDS, (name) => `inspector-${name}.wasm`)}, shaders: ${url('inspector-shaders.json')} };
export const faultParts = ${table(BACKENDS, (name) => `faults-${name}.wasm`)};
export const postShader = ${url('post-shaders.json')};
export const effects = /* @__PURE__ */ new Map([${effects.map(entry).join(', ')}]);
`;
}

/** How each parameter's control is shown. Only the panels need it, so it stays out of the wasm. */
function controlsModule(effects) {
  const row = ({ name, label, isMain, isLogarithmic }) => [
    name,
    { label, isMain: isMain || undefined, isLogarithmic: isLogarithmic || undefined },
  ];
  const table = effects.map(({ name, params }) => [name, Object.fromEntries(params.map(row))]);
  return `// Written by the build.
export interface Control { label: string; isMain?: true; isLogarithmic?: true }
export const controls: Record<string, Record<string, Control>> = ${JSON.stringify(Object.fromEntries(table))};
`;
}

/** Imports a style sheet as minified text, for a shadow root to adopt. */
const cssAsText = {
  name: 'css-as-text',
  setup(build) {
    build.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { code } = await esbuild.transform(readFileSync(path, 'utf8'), {
        loader: 'css',
        minify: true,
        target: OPTIONS.target,
      });
      return { contents: code.trim(), loader: 'text' };
    });
  },
};

/** See web/files/own.ts. */
const IMPORT_URL = 'const importUrl=e=>import(/* webpackIgnore: true */ /* @vite-ignore */ e);';

/** wasm-bindgen's glue serves one instance for life. As a function, it can be run again for the next. */
const AS_FACTORY = {
  format: 'iife',
  globalName: 'glue',
  banner: { js: 'export default()=>{' },
  footer: { js: 'return glue}' },
};

const OPTIONS = {
  absWorkingDir: ROOT,
  bundle: true,
  minify: true,
  charset: 'utf8',
  format: 'esm',
  target: ['chrome111', 'firefox121', 'safari16.4'],
  outdir: DIST,
  plugins: [cssAsText],
  logLevel: 'warning',
  metafile: true,
};

export async function bundle({ effects, post }) {
  rmSync(DIST, { recursive: true, force: true });
  mkdirSync(DIST);
  const write = (name, text) => writeFileSync(join(DIST, name), text);
  for (const backend of BACKENDS) {
    copyFileSync(join(BUILD, backend, `${backend}_bg.wasm`), join(DIST, `${backend}.wasm`));
    for (const name of [...effects.map(({ name }) => name), 'inspector', 'faults'])
      copyFileSync(join(BUILD, backend, `${name}.wasm`), join(DIST, `${name}-${backend}.wasm`));
  }
  for (const name of ['importer', 'ktx2'])
    copyFileSync(join(BUILD, name, `${name}_bg.wasm`), join(DIST, `${name}.wasm`));
  const hash = createHash('sha256').update(JSON.stringify({ effects, post })).digest('hex').slice(0, 8);
  const mark = `/*${hash}*/`;
  const writeJson = (name, data) => write(`${name}.json`, JSON.stringify({ ...data, mark }));
  writeJson('post-shaders', linkPost(post));
  const [forModels, forInspectors] = [{}, {}];
  for (const { name, title, summary, params, steps, mapKeys, passes, shaders } of effects) {
    const { linked, forModel, forInspector, editable } = linkEffect(shaders);
    forModels[name] = forModel;
    forInspectors[name] = forInspector;
    writeJson(`${name}-shaders`, linked);
    writeJson(`${name}-sources`, editable);
    writeJson(`${name}-faults`, { faults: linkFaults(name, editable) });
    const described = params.map(({ name, description, unityName, unityNote }) => ({
      name,
      description,
      unityName,
      unityNote,
    }));
    const shaderSource = shaders.modules['package::technique'].text;
    writeJson(name, { title, summary, params: described, steps, mapKeys, passes, shaderSource });
  }
  writeJson('model-shaders', { effects: forModels });
  writeJson('inspector-shaders', { effects: forInspectors });
  writeFileSync(join(BUILD, 'effects.json'), JSON.stringify(effects.map(({ name }) => name)));
  writeFileSync(join(BUILD, 'files.ts'), filesModule(effects, mark));
  writeFileSync(join(BUILD, 'controls.ts'), controlsModule(effects));
  writeFileSync(join(BUILD, 'engines.ts'), enginesModule(effects));

  const inputs = [];
  const build = async (options) => {
    const { metafile } = await esbuild.build({ ...OPTIONS, ...options });
    inputs.push(...Object.keys(metafile.inputs));
  };
  await build({ entryPoints: ['web/vitrine.ts'], banner: { js: IMPORT_URL } });
  const glues = BACKENDS.map((backend) => ({ in: join(BUILD, backend, `${backend}.js`), out: backend }));
  await build({ entryPoints: glues, ...AS_FACTORY });
  await build({ entryPoints: { ...MODULES, importer: 'web/files/models/worker.ts' } });
  await build({
    entryPoints: {
      showcase: 'web/showcase/showcase.ts',
      'showcase-zip': 'web/showcase/zip.ts',
      'showcase-lesson': 'web/showcase/lesson.ts',
    },
  });
  await build({ entryPoints: ['web/showcase/showcase.css', 'web/showcase/docs.css'], plugins: [] });
  write('third-party-licenses.txt', notices(inputs));
  copyFileSync(join(ROOT, 'index.html'), join(DIST, 'index.html'));
  copyFileSync(join(ROOT, 'web/showcase/icon.svg'), join(DIST, 'icon.svg'));
  describePackage(DIST, effects);
  writeDocs(join(DIST, 'docs'), effects);
}
