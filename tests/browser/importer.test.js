// The importer's wasm as it ships, where sizes are 32 bits and a panic is a trap.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { initSync, Job, survey, Zip } from '#build/importer';
import * as basis from '#build/ktx2';
import { dracoGlb, meshoptGlb } from '../support/compressed.js';
import { binaryStl, glb, obj, packGlb, textStl, torus } from '../support/models.js';
import { assertNear } from '../support/pixels.js';
import { ktx2, zip } from '../support/scenes.js';

initSync({ module: readFileSync(new URL('../../dist/importer.wasm', import.meta.url)) });

const WRITERS = {
  'a.obj': obj,
  'text.stl': textStl,
  'binary.stl': binaryStl,
  'plain.glb': (mesh) => glb(mesh, { spin: true }),
  'meshopt.glb': meshoptGlb,
  'draco.glb': dracoGlb,
};

function facts(name, bytes) {
  const job = new Job(name, bytes);
  job.drawable();
  const measured = job.facts();
  job.free();
  return measured;
}

function seeded(seed) {
  let state = seed;
  return (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
}

function withDamagedBytes(clean, below) {
  const bytes = Buffer.from(clean);
  for (let count = below(3); count >= 0; count--) bytes[below(bytes.length)] = [below(256), 57, 10, 45][below(4)];
  return below(8) ? bytes : bytes.subarray(0, below(bytes.length));
}

function withOddNumber(clean, below) {
  const end = 20 + clean.readUInt32LE(12);
  const parts = clean.toString('latin1', 20, end).split(/(?<=[:,[])(\d+)/);
  parts[below(parts.length >> 1) * 2 + 1] = [0, 1, 3, 2 ** 30, 2 ** 31, 2 ** 32 - 1, 2 ** 32, 2 ** 32 + 3][below(8)];
  return packGlb({ json: parts.join(''), buffer: clean.subarray(end + 8) });
}

for (const [name, write] of Object.entries(WRITERS)) {
  test(`${name} gives the mesh that was written`, async () => {
    const mesh = torus(3000);
    const { triangles, watertight, volume } = facts(name, await write(mesh));
    assert.deepEqual([triangles, watertight], [mesh.indices.length / 3, true]);
    assertNear(volume, 2 * Math.PI ** 2 * 0.4 ** 2, 0.04);
  });

  test(`${name}, damaged from seeds, loads or is refused with a cause`, async () => {
    const [clean, below] = [await write(torus(40)), seeded(name.length)];
    let refused = 0;
    for (let round = 0; round < 300; round++) {
      const damage = name.endsWith('.glb') && round % 2 ? withOddNumber : withDamagedBytes;
      try {
        facts(name, damage(clean, below));
      } catch (error) {
        assert.match(error.message, /^Cannot load/, `round ${round}: ${error.stack}`);
        refused++;
      }
    }
    assert.ok(refused > 0 && refused < 300, `${refused} were refused`);
  });
}

test('the wasm finds a cavity', () => {
  const job = new Job('a.glb', glb(torus(3000)));
  assertNear(survey(job.drawable().sections, false).capacity / job.facts().volume, 1, 0.02);
});

test('a ZIP, damaged from seeds, unpacks or is refused with a cause', () => {
  const [clean, below] = [zip({ 'a.obj': obj(torus(40)), 'b/c': 'c' }), seeded(3)];
  let refused = 0;
  for (let round = 0; round < 600; round++) {
    // Every other round spares all but the directory.
    const spared = round % 2 ? clean.length - 130 : 0;
    try {
      const archive = new Zip(
        'a.zip',
        Buffer.concat([clean.subarray(0, spared), withDamagedBytes(clean.subarray(spared), below)]),
      );
      for (const index of archive.files().keys()) archive.read(index);
    } catch (error) {
      assert.match(error.message, /^Cannot load/, `round ${round}: ${error.stack}`);
      refused++;
    }
  }
  assert.ok(refused > 0 && refused < 600, `${refused} were refused`);
});

test('a KTX2 texture, damaged from seeds, decodes or is refused without a trap', () => {
  basis.initSync({ module: readFileSync(new URL('../../dist/ktx2.wasm', import.meta.url)) });
  const [clean, below] = [ktx2([10, 200, 30, 255]), seeded(4)];
  assert.deepEqual([...basis.decode(clean, 4096).subarray(-8)], [10, 200, 30, 255, 4, 0, 0, 0]);
  const decoded = Array.from({ length: 3000 }, () => basis.decode(withDamagedBytes(clean, below), 4096)).filter(
    Boolean,
  );
  assert.ok(decoded.length > 0 && decoded.length < 3000, `${decoded.length} were decoded`);
});
