// Writes dist/ from build/ and web/.

import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import * as esbuild from 'esbuild';
import { notices } from './notices.js';
import { describePackage } from './package.js';
import { ROOT } from './run.js';
import { BUILD } from './rust.js';
import { writeDocs } from './site.js';

export const DIST = join(ROOT, 'dist');
const BACKENDS = ['webgpu', 'webgl2'];

/** Drops comments and the spaces that WGSL does not need. */
function minifyWgsl(wgsl) {
  return wgsl
    .replace(/\/\/.*/g, '')
    .replace(/\s+/g, ' ')
    .replace(/ ?([{}()[\],;:=*/+<>&|]) ?/g, '$1')
    .replace(/(\w|\)) - /g, '$1- ')
    .replace(/(\d)\.0\b/g, '$1.')
    .replace(/\b0\.(\d)/g, '.$1')
    .trim();
}

/** Each URL is a literal, so that a bundler which later takes in the package finds the file too. */
function filesModule(effects) {
  const url = (name) => `new URL('./${name}', import.meta.url)`;
  const entry = ({ name }) => {
    const parts = BACKENDS.map((backend) => `${backend}: ${url(`${name}-${backend}.wasm`)}`);
    return `['${name}', { shader: ${url(`${name}.wgsl`)}, about: ${url(`${name}.json`)}, ${parts} }]`;
  };
  return `// Written by the build.
export type Wasm = Omit<typeof import('./webgpu/webgpu.js'), 'default' | 'initSync'> & {
  default(options: { module_or_path: Response }): Promise<object>;
};
export type { Engine as Webgl2Engine } from './webgl2/webgl2.js';
export const loadWebgpu = (): Promise<Wasm> => import('./webgpu/webgpu.js');
export const loadWebgl2 = () => import('./webgl2/webgl2.js') as unknown as Promise<Wasm>;
export const files = { webgpu: ${url('webgpu.wasm')}, webgl2: ${url('webgl2.wasm')} };
export const titles = /* @__PURE__ */ new Map(${JSON.stringify(effects.map(({ name, title }) => [name, title]))});
export const importer = { worker: ${url('importer.js')}, wasm: ${url('importer.wasm')} };
export const postShader = ${url('post.wgsl')};
export const effects = /* @__PURE__ */ new Map([${effects.map(entry).join(', ')}]);
`;
}

/** Imports a style sheet as minified text, for a shadow root to adopt. */
const cssAsText = {
  name: 'css-as-text',
  setup(build) {
    build.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { code } = await esbuild.transform(readFileSync(path, 'utf8'), { loader: 'css', minify: true });
      return { contents: code.trim(), loader: 'text' };
    });
  },
};

/** Leaves dynamic imports out and lists them in `entries`. Chunks shared with them would cost the first frame a round trip. */
const bundledApart = (entries) => ({
  name: 'bundled-apart',
  setup(build) {
    build.onResolve({ filter: /./ }, ({ kind, path, resolveDir }) => {
      if (kind !== 'dynamic-import') return undefined;
      const { name } = parse(path);
      entries[name] = join(resolveDir, path);
      return { path: `./${name}.js`, external: true };
    });
  },
});

const OPTIONS = {
  absWorkingDir: ROOT,
  bundle: true,
  minify: true,
  format: 'esm',
  target: 'es2022',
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
    for (const { name } of effects)
      copyFileSync(join(BUILD, backend, `${name}.wasm`), join(DIST, `${name}-${backend}.wasm`));
  }
  copyFileSync(join(BUILD, 'importer/importer_bg.wasm'), join(DIST, 'importer.wasm'));
  write('post.wgsl', minifyWgsl(post));
  for (const { name, title, summary, params, steps, shader, shaderSource, library } of effects) {
    write(`${name}.wgsl`, minifyWgsl(shader));
    const described = params.map(({ name, description, unityName }) => ({ name, description, unityName }));
    write(`${name}.json`, JSON.stringify({ title, summary, params: described, steps, shaderSource, library }));
  }
  writeFileSync(join(BUILD, 'files.ts'), filesModule(effects));

  const inputs = [];
  const build = async (options) => {
    const { metafile } = await esbuild.build({ ...OPTIONS, ...options });
    inputs.push(...Object.keys(metafile.inputs));
  };
  const onDemand = {};
  await build({ entryPoints: ['web/vitrine.ts'], plugins: [cssAsText, bundledApart(onDemand)] });
  await build({ entryPoints: onDemand, splitting: true, chunkNames: '[name]-[hash]' });
  await build({ entryPoints: { importer: 'web/models/worker.ts' } });
  await build({ entryPoints: ['web/showcase/showcase.ts'], splitting: true, chunkNames: 'showcase/[name]-[hash]' });
  await build({ entryPoints: ['web/showcase/showcase.css', 'web/showcase/docs.css'], plugins: [] });
  write('third-party-licenses.txt', notices(inputs));
  copyFileSync(join(ROOT, 'index.html'), join(DIST, 'index.html'));
  copyFileSync(join(ROOT, 'web/showcase/icon.svg'), join(DIST, 'icon.svg'));
  describePackage(DIST);
  writeDocs(join(DIST, 'docs'), effects);
}
