import { say } from './lib/run.js';
import { buildWasm, exportEffects } from './lib/rust.js';
import { setUp } from './lib/setup.js';

setUp();
// wasm-opt shrinks the WebGL2 build's bytes but grows its compressed size, which is what counts.
buildWasm('webgpu', 'vitrine-wasm', {
  features: ['webgpu'],
  optimise: ['-Oz', '--low-memory-unused', '--zero-filled-memory'],
});
buildWasm('webgl2', 'vitrine-wasm', { features: ['webgl2'] });
buildWasm('importer', 'vitrine-import', { profile: 'importer', simd: true });

say('Writing dist/');
// Imported late, as it needs the npm packages that setUp installs.
const { bundle } = await import('./lib/bundle.js');
await bundle(exportEffects());
