// Bakes maps to PNG. It runs their translations in a context of its own, so an embed needs no code to read maps back.

import { encode } from 'fast-png';
import type { Bake } from './kit.ts';
import type { Shaders } from './shaders.ts';
import { GLSL } from './translate/dialects.ts';
import { LAYERS } from './translate/program.ts';

const VERTEX = `#version 300 es
void main() { gl_Position = vec4((gl_VertexID & 1) * 4 - 1, (gl_VertexID >> 1) * 4 - 1, 0, 1); }`;

const NOISE: Bake = { entry: 'bake_noise', side: 256, isColor: false };

/** What reads nothing of the reader's is the same every time. */
const baked = new Map<string, Uint8Array>();

export class Baker {
  #context?: WebGL2RenderingContext;
  #noise?: WebGLTexture;

  constructor(private readonly shaders: Shaders) {}

  get #gl(): WebGL2RenderingContext {
    this.#context ??= document.createElement('canvas').getContext('webgl2') ?? undefined;
    if (!this.#context) throw new Error('An export bakes its textures with WebGL2, which this browser has turned off.');
    return this.#context;
  }

  png(bake: Bake): Uint8Array {
    const known = baked.get(bake.entry);
    if (known) return known;
    const [gl, { side }] = [this.#gl, bake];
    const data = new Uint8Array(side * side * 4);
    const texture = this.#draw(bake);
    gl.readPixels(0, 0, side, side, gl.RGBA, gl.UNSIGNED_BYTE, data);
    if (gl.getError() || gl.isContextLost()) throw new Error('The GPU failed while it baked a texture. Try again.');
    if (bake.entry === NOISE.entry) this.#noise = texture;
    const png = encode({ width: side, height: side, data }, { zlib: { level: 1 } });
    if (!bake.reads) baked.set(bake.entry, png);
    return png;
  }

  close(): void {
    this.#context?.getExtension('WEBGL_lose_context')?.loseContext();
  }

  #texture(side: number, isColor: boolean, image?: TexImageSource): WebGLTexture {
    const gl = this.#gl;
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(
      gl.TEXTURE_2D,
      0,
      isColor ? gl.SRGB8_ALPHA8 : gl.RGBA8,
      side,
      side,
      0,
      gl.RGBA,
      gl.UNSIGNED_BYTE,
      null,
    );
    if (image) gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, image);
    return texture;
  }

  /** Leaves its texture bound as the target. */
  #draw({ entry, side, isColor, reads = {} }: Bake): WebGLTexture {
    const gl = this.#gl;
    const translated = this.shaders.translate(GLSL, [entry], ['engines::library::fragment_at']);
    const maps = [...translated.maps.keys()];
    const inputs = maps.map((name) => {
      if (reads[name]) return this.#texture(1, false, reads[name]);
      this.#noise ??= this.#draw(NOISE);
      return this.#noise;
    });
    const fragment = `#version 300 es
      precision highp float;
      precision highp int;
      #define saturate(x) clamp(x, 0.0, 1.0)
      ${maps.map((name) => `uniform highp sampler2D ${name};`).join('\n')}
      ${LAYERS.map((layer) => translated.layers[layer]).join('')}
      out vec4 baked;
      void main() { baked = ${entry}(fragment_at(gl_FragCoord, vec3(0), vec3(0), gl_FragCoord.xy / ${side}.0, vec4(0))); }`;
    const program = gl.createProgram();
    for (const [stage, source] of [
      [gl.VERTEX_SHADER, VERTEX],
      [gl.FRAGMENT_SHADER, fragment],
    ] as const) {
      const shader = gl.createShader(stage) as WebGLShader;
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    gl.useProgram(program);
    const target = this.#texture(side, isColor);
    gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, target, 0);
    for (const [unit, texture] of inputs.entries()) {
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.generateMipmap(gl.TEXTURE_2D);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
      gl.uniform1i(gl.getUniformLocation(program, maps[unit] as string), unit);
    }
    gl.viewport(0, 0, side, side);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    return target;
  }
}
