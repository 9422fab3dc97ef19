import { say } from './lib/run.js';
import { buildWasm, exportEffects } from './lib/rust.js';
import { setUp } from './lib/setup.js';

setUp();
// Some of wasm-opt's passes remove repeats that brotli packs better, and the compressed size is what counts.
const smallest = (...skipped) => [
  '-Oz',
  '--low-memory-unused',
  '--zero-filled-memory',
  '--strip-producers',
  '--strip-target-features',
  ...skipped.map((pass) => `--skip-pass=${pass}`),
];
buildWasm('webgpu', 'vitrine-wasm', {
  features: ['webgpu', 'split'],
  optimise: ['--flatten', '--rereloop', '-Oz', ...smallest('local-cse'), '--converge'],
});
buildWasm('webgl2', 'vitrine-wasm', {
  features: ['webgl2', 'split'],
  optimise: smallest(
    'local-cse',
    'inlining-optimizing',
    'reorder-functions',
    'merge-similar-functions',
    'code-folding',
    'ssa-nomerge',
  ),
});
buildWasm('importer', 'vitrine-import', { profile: 'importer', simd: true });
buildWasm('ktx2', 'vitrine-ktx2', { profile: 'importer' });

say('Writing dist/');
// Imported late, as it needs the npm packages that setUp installs.
const { bundle } = await import('./lib/bundle.js');
await bundle(exportEffects());
