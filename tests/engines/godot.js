// Runs Godot exports. Several share one project, as a user's would, so that Godot starts less often.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { onPath } from '../../scripts/lib/run.js';
import { writeFiles } from './exports.js';
import { SIDE } from './shots.js';
import { GLSL_ANSWERS } from './three.js';

export const RENDERERS = ['forward_plus', 'gl_compatibility'];

/** Godot exits with 0 after a shader's or a script's error. */
function godot(folder, ...args) {
  const program = process.env.GODOT ?? onPath('godot', 'godot4');
  assert.ok(program, 'Godot 4.5 or later is needed. Put it on the path, or name it in GODOT.');
  const { status, stdout, stderr } = spawnSync(program, ['--path', folder, ...args], {
    encoding: 'utf8',
    timeout: 300_000,
  });
  const log = stdout + stderr;
  assert.ok(status === 0 && !/ERROR|WARNING(?!.*V-Sync)/.test(log), log.slice(0, 4000));
  return log;
}

/** `exports` has each effect's files. Each demo moves to `demo_<effect>`. */
export function project(t, exports) {
  const folder = mkdtempSync(join(tmpdir(), 'vitrine-godot-'));
  t.after(() => rmSync(folder, { recursive: true }));
  for (const [effect, files] of Object.entries(exports)) {
    writeFiles(folder, files);
    writeFiles(
      folder,
      [...files].map(([path, data]) => [path.replace(/^demo\//, `demo_${effect}/`), data]),
    );
  }
  copyFileSync(new URL('driver.gd', import.meta.url), join(folder, 'driver.gd'));
  godot(folder, '--headless', '--import');
  return folder;
}

/** A pass of the effect's that draws the known answers. */
export function answersPass(effect, text) {
  const included = (...names) =>
    names.map((name) => `#include "res://vitrine_${effect}/shaders/${name}.gdshaderinc"`).join('\n');
  return `shader_type spatial;
render_mode world_vertex_coords, unshaded;
#define VERTEX_SHADER vs_answers
#define FRAGMENT_SHADER fs_answers(frag)
${included('engine', 'uniforms', 'library', 'technique', 'extras')}
${GLSL_ANSWERS(text)}
${included('pass')}`;
}

/** A job has an `effect` and a `name`, and is a shot or, with `demo`, the demo scene at that size. Returns pictures by effect and name. */
export function picturesOf(folder, renderer, jobs) {
  writeFileSync(join(folder, 'jobs.json'), JSON.stringify({ jobs, side: SIDE }));
  const log = godot(folder, '--rendering-method', renderer, '--resolution', '64x64', '-s', 'driver.gd');
  assert.match(log, new RegExp(`Drawn by ${renderer}`));
  const pictures = {};
  for (const { effect, name } of jobs)
    pictures[effect] = {
      ...pictures[effect],
      [name]: PNG.sync.read(readFileSync(join(folder, `${effect}-${name}.png`))),
    };
  return pictures;
}
