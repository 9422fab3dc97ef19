// Compiles a Unity export against stand-ins of our own for Unity's headers and assemblies.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onPath } from '../../scripts/lib/run.js';
import { aptInstall } from '../../scripts/lib/setup.js';
import { writeFiles } from './exports.js';

const STUBS = fileURLToPath(new URL('unity', import.meta.url));

function tool(name, args, input) {
  if (!onPath(name)) aptInstall(['glslang-tools', 'spirv-cross', 'mono-mcs']);
  const { status, stdout, stderr, error } = spawnSync(name, args, { input, encoding: 'utf8', maxBuffer: 2 ** 28 });
  assert.equal(status, 0, `${name}: ${error ?? ''}${stdout}${stderr}`.slice(0, 3000));
  return stdout;
}

export class Compilers {
  constructor(t, unity) {
    this.unity = unity;
    this.folder = mkdtempSync(join(tmpdir(), 'vitrine-unity-'));
    t.after(() => rmSync(this.folder, { recursive: true }));
    writeFiles(this.folder, unity.files);
  }

  /** A pass of the shader at `path`, as SPIR-V files: the vertex shader's and the fragment shader's. */
  spirv(path, { code, entries }) {
    const source = join(this.folder, dirname(path), 'pass.hlsl');
    writeFileSync(source, code.replace(/#pragma.*/g, ''));
    return ['vert', 'frag'].map((stage, index) => {
      const file = join(this.folder, `${stage}.spv`);
      tool('glslangValidator', [
        '-D',
        '-V',
        '--auto-map-bindings',
        `-I${STUBS}`,
        '-S',
        stage,
        '-e',
        entries[index],
        '-o',
        file,
        source,
      ]);
      return file;
    });
  }

  /** The same, carried on to GLSL for WebGL2. */
  glsl(path, pass) {
    return this.spirv(path, pass).map((file, stage) => {
      const varyings = [0, 1, 2, 3, 4].flatMap((at) => [
        '--rename-interface-variable',
        stage ? 'in' : 'out',
        `${at}`,
        `varying${at}`,
      ]);
      return tool('spirv-cross', [file, '--es', '--version', '300', '--glsl-emit-ubo-as-plain-uniforms', ...varyings]);
    });
  }

  /** Compiles the C#, and returns what runs it on some commands. */
  component() {
    const program = join(this.folder, 'driver.exe');
    const own = this.unity.ending('.cs').map((path) => join(this.folder, path));
    const stubs = readdirSync(STUBS).flatMap((name) => (name.endsWith('.cs') ? join(STUBS, name) : []));
    tool('mcs', ['-warnaserror', `-out:${program}`, ...own, ...stubs]);
    return (commands) => tool('mono', [program], commands.join('\n')).trim().split('\n').map(JSON.parse);
  }
}
