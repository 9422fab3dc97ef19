// Draws shots with a Unity export, in a mock of the built-in pipeline: its own C# says what to draw, and its own
// compiled HLSL draws it, in WebGL2. That checks the export against our reading of Unity's conventions, and no more.

import { Matrix4, PerspectiveCamera } from 'three';
import { SIDE } from './shots.js';
import { fromDataUrl } from './three.js';

const mirrored = (numbers) => numbers.map((number, at) => (at % 3 === 2 ? -number : number));
const inUnity = ({ positions, normals, indices, color }) => ({
  positions: mirrored(positions),
  normals: mirrored(normals),
  indices: indices.toReversed(),
  color,
});
const rowsOf = (matrix) => matrix.clone().transpose().toArray();

function ownMeshes(unity) {
  const filters = [...unity.prefab.values()].filter(({ type }) => type === 'MeshFilter');
  return filters.map(({ m_Mesh, m_GameObject }) => {
    const { m_VertexData, m_IndexBuffer } = unity.follow(m_Mesh);
    const [vertices, indices] = [m_VertexData._typelessdata, m_IndexBuffer].map(
      (hex) => Uint8Array.from(Buffer.from(hex, 'hex')).buffer,
    );
    const channel = (index) => {
      const { offset, dimension } = m_VertexData.m_Channels[index];
      return [...new Float32Array(vertices)].filter(
        (_, at) => at % 12 >= offset / 4 && at % 12 < offset / 4 + +dimension,
      );
    };
    const name = unity.prefab.get(m_GameObject.fileID).m_Name;
    return {
      name,
      positions: channel(0),
      normals: channel(1),
      colors: channel(3),
      uvs: channel(4),
      indices: [...new Uint32Array(indices)],
    };
  });
}

function commandsFor(unity, names, shot, meshes) {
  const { component, properties } = unity;
  const set = (params = {}) =>
    Object.entries(params).map(([ours, value]) => {
      const name = /^\w+$/.test(names[ours] ?? '')
        ? names[ours]
        : ours === 'color'
          ? '_TintColor'
          : `_${ours.replace(/(?:^|-)(\w)/g, (_, letter) => letter.toUpperCase())}`;
      if (name in component) return `field ${name} ${value}`;
      const { kind, options } = properties.find((property) => property.name === name);
      const color = () =>
        value
          .slice(1)
          .padEnd(8, 'f')
          .match(/../g)
          .map((pair) => Number.parseInt(pair, 16) / 255);
      return `set ${name} ${options ? options.indexOf(value) : kind === 'Color' ? color() : [value, 0, 0].flat()}`;
    });
  // A float cannot hold a late time, and Unity only ever gives short ones.
  const whole = Math.floor(shot.time / 64) * 64;
  return [
    `component ${unity.pathOf(component.m_Script).match(/(\w+)\.cs/)[1]}`,
    ...Object.entries(component).flatMap(([name, value]) =>
      /^(m_|type)/.test(name) || typeof value !== 'string' ? [] : `field ${name} ${value}`,
    ),
    ...component.passes.map(
      ({ material, meshes, when }) => `pass ${unity.pathOf(unity.follow(material).m_Shader)} ${meshes} ${when}`,
    ),
    ...component.rates.map((rate) => `rate ${Object.values(rate).join(' ')}`),
    ...properties.flatMap(({ name, kind, value }) => [`property ${name} ${kind}`, `set ${name} ${value}`]),
    ...meshes.map(({ name = 'subject', positions, indices }, index) => `mesh ${name} ${index} ${positions} ${indices}`),
    ...set(shot.params),
    `frame ${whole}`,
    `frame ${shot.time - whole}`,
    ...shot.steps.flatMap(({ at, turn, params, seconds = 0 }) => [
      ...(at ? [`move ${mirrored(at)}`] : []),
      ...(turn ? [`turn ${turn}`] : []),
      ...set(params),
      `frame ${seconds}`,
    ]),
    'draw',
  ];
}

function cameraUniforms({ eye, target, degrees, ambient, sun = [0, 1, 0], sunlight = [0, 0, 0] }, [width, height]) {
  const [near, far] = [1, 100];
  const camera = new PerspectiveCamera(degrees, width / height, near, far);
  camera.position.fromArray(eye);
  camera.lookAt(...target);
  camera.updateMatrixWorld();
  const toWorld = new Matrix4().makeScale(1, 1, -1).multiply(camera.matrixWorld);
  return {
    UNITY_MATRIX_I_V: rowsOf(toWorld),
    UNITY_MATRIX_P: rowsOf(camera.projectionMatrix),
    UNITY_MATRIX_VP: rowsOf(camera.projectionMatrix.clone().multiply(toWorld.clone().invert())),
    unity_ObjectToWorld: rowsOf(new Matrix4()),
    _ProjectionParams: [1, near, far, 1 / far],
    _ScreenParams: [width, height, 0, 0],
    _ZBufferParams: [0, 0, 1 / far - 1 / near, 1 / near],
    _WorldSpaceLightPos0: [...mirrored(sun), 0],
    _LightColor0: [...sunlight, 1],
    stub_ambient: [ambient, ambient, ambient],
  };
}

/** In the page. */
async function draw({ size: [width, height], programs, textures, frames }) {
  const gl = Object.assign(document.createElement('canvas'), { width, height }).getContext('webgl2');
  gl.getExtension('EXT_color_buffer_float');
  const link = (sources) => {
    const program = gl.createProgram();
    for (const [stage, source] of sources.entries()) {
      const shader = gl.createShader(stage ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER);
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(gl.getShaderInfoLog(shader));
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program));
    return program;
  };
  const texture = (fill, filter, wrap = gl.CLAMP_TO_EDGE) => {
    const made = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, made);
    fill();
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter === gl.NEAREST ? filter : gl.LINEAR);
    for (const side of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(gl.TEXTURE_2D, side, wrap);
    return made;
  };
  const [copy, scene] = [0, 1].map(() => {
    const [color, depth] = [
      [gl.RGBA16F, gl.LINEAR],
      [gl.DEPTH24_STENCIL8, gl.NEAREST],
    ].map(([format, filter]) => texture(() => gl.texStorage2D(gl.TEXTURE_2D, 1, format, width, height), filter));
    const buffer = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, buffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, color, 0);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_STENCIL_ATTACHMENT, gl.TEXTURE_2D, depth, 0);
    return { buffer, color, depth };
  });
  const maps = { _VitrineScene: copy.color, _CameraDepthTexture: copy.depth };
  for (const { name, bytes, isColor, repeats } of textures) {
    // Unity's V runs up.
    const options = { imageOrientation: 'flipY', premultiplyAlpha: 'none', colorSpaceConversion: 'none' };
    const image = await createImageBitmap(new Blob([Uint8Array.fromBase64(bytes)]), options);
    const fill = () => {
      gl.texImage2D(gl.TEXTURE_2D, 0, isColor ? gl.SRGB8_ALPHA8 : gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, image);
      gl.generateMipmap(gl.TEXTURE_2D);
    };
    maps[name] = texture(fill, gl.LINEAR_MIPMAP_LINEAR, repeats ? gl.REPEAT : gl.CLAMP_TO_EDGE);
  }
  const linked = Object.fromEntries(Object.entries(programs).map(([name, sources]) => [name, link(sources)]));

  const setState = (state) => {
    const word = (name) => state.match(new RegExp(`${name} ([\\w ]+)`))?.[1] ?? '';
    const tests = { Always: gl.ALWAYS, LEqual: gl.LEQUAL, Greater: gl.GREATER, Equal: gl.EQUAL };
    gl.depthFunc(tests[word('ZTest')]);
    gl.depthMask(word('ZWrite') === 'On');
    gl[word('Cull') === 'Off' ? 'disable' : 'enable'](gl.CULL_FACE);
    gl.cullFace(word('Cull') === 'Front' ? gl.FRONT : gl.BACK);
    gl.colorMask(...Array(4).fill(word('ColorMask') !== '0'));
    gl.blendFunc(
      ...({ 'One One': [gl.ONE, gl.ONE], 'SrcAlpha OneMinusSrcAlpha': [gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA] }[
        word('Blend')
      ] ?? [gl.ONE, gl.ZERO]),
    );
    gl.stencilFunc(tests[word('Comp').split(' ')[0] || 'Always'], Number.parseInt(word('Ref') || '0', 10), 15);
    gl.stencilOp(gl.KEEP, gl.KEEP, state.includes('Pass Replace') ? gl.REPLACE : gl.KEEP);
  };
  const drawMesh = ({ program, state, uniforms, mesh }) => {
    setState(state);
    gl.useProgram(linked[program]);
    for (let index = 0, unit = 0; index < gl.getProgramParameter(linked[program], gl.ACTIVE_UNIFORMS); index++) {
      const { name, type } = gl.getActiveUniform(linked[program], index);
      const [place, value] = [gl.getUniformLocation(linked[program], name), uniforms[name.split('.').at(-1)]];
      const floats = [gl.FLOAT, gl.FLOAT_VEC2, gl.FLOAT_VEC3, gl.FLOAT_VEC4].indexOf(type) + 1;
      if (type === gl.SAMPLER_2D) {
        gl.activeTexture(gl.TEXTURE0 + unit);
        gl.bindTexture(gl.TEXTURE_2D, maps[name.match(/Combined(\w+?)(sampler|SPIRV)/)[1]]);
        gl.uniform1i(place, unit++);
      } else if (!value) throw new Error(`Nothing sets ${name}.`);
      else if (floats) gl[`uniform${floats}fv`](place, value.slice(0, floats));
      // A matrix that has come from HLSL has that language's rows as its columns.
      else gl.uniformMatrix4fv(place, program === 'flat', value);
    }
    for (const [location, [name, size]] of [
      ['positions', 3],
      ['normals', 3],
      ['uvs', 2],
      ['colors', 4],
    ].entries()) {
      gl[mesh[name] ? 'enableVertexAttribArray' : 'disableVertexAttribArray'](location);
      gl.vertexAttrib4fv(location, Array(4).fill(+(name === 'colors')));
      gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
      gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(mesh[name] ?? 0), gl.STATIC_DRAW);
      gl.vertexAttribPointer(location, size, gl.FLOAT, false, 0, 0);
    }
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, new Uint32Array(mesh.indices), gl.STATIC_DRAW);
    gl.drawElements(gl.TRIANGLES, mesh.indices.length, gl.UNSIGNED_INT, 0);
  };

  for (const capability of [gl.DEPTH_TEST, gl.STENCIL_TEST, gl.BLEND]) gl.enable(capability);
  gl.frontFace(gl.CW);
  return JSON.parse(frames).map(({ background, opaque, passes, meshes }) => {
    const drawAll = (draws) => draws.forEach((each) => void drawMesh({ ...each, mesh: meshes[each.mesh] }));
    gl.colorMask(true, true, true, true);
    gl.depthMask(true);
    gl.clearColor(background, background, background, 1);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT);
    drawAll(opaque);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, copy.buffer);
    gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT, gl.NEAREST);
    gl.bindFramebuffer(gl.FRAMEBUFFER, scene.buffer);
    drawAll(passes);
    const light = new Float32Array(width * height * 4);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.FLOAT, light);
    const encoded = (value, at) =>
      at % 4 === 3 ? 255 : 255 * (value < 0.0031308 ? value * 12.92 : 1.055 * value ** (1 / 2.4) - 0.055);
    const flipped = (_, at) =>
      encoded(light[(height - 1 - Math.floor(at / 4 / width)) * width * 4 + (at % (width * 4))], at);
    const context = Object.assign(document.createElement('canvas'), { width, height }).getContext('2d');
    context.putImageData(new ImageData(Uint8ClampedArray.from(light, flipped), width), 0, 0);
    return context.canvas.toDataURL();
  });
}

const FLAT = [
  `#version 300 es
  layout(location = 0) in vec3 position;
  uniform mat4 UNITY_MATRIX_VP, unity_ObjectToWorld;
  void main() { gl_Position = UNITY_MATRIX_VP * unity_ObjectToWorld * vec4(position, 1); }`,
  '#version 300 es\nuniform highp vec3 color;\nout highp vec4 pixel;\nvoid main() { pixel = vec4(color, 1); }',
];

/** What the answers' shader needs in HLSL. */
const WGSL_NAMES = `
  float2 vec2f(float x) { return float2(x, x); }
  float2 vec2f(float x, float y) { return float2(x, y); }
  float3 vec3f(float x) { return float3(x, x, x); }
  float3 vec3f(float3 v) { return v; }
  float3 vec3f(float2 v, float z) { return float3(v, z); }
  float3 vec3f(float x, float y, float z) { return float3(x, y, z); }
  #define vec4f float4
  #define mix lerp
  Fragment vs_answers(MeshVertex mesh) { return project(unpacked(mesh)); }
`;

/** `page` has the embed that the export is from. A shot without a `subject` has the prefab's meshes. */
export async function picturesOf(page, compilers, shots, { answers, size = [SIDE, SIDE] } = {}) {
  const { unity } = compilers;
  const names = Object.fromEntries(
    await page.evaluate(async () => (await fx.describe()).params.map(({ name, unityName }) => [name, unityName])),
  );
  const passes = Object.fromEntries(
    unity.ending('.shader').map((path) => [path, unity.passesOf(path).find(({ isUniversal }) => !isUniversal)]),
  );
  const programs = {
    flat: FLAT,
    ...Object.fromEntries(Object.entries(passes).map(([path, pass]) => [path, compilers.glsl(path, pass)])),
  };
  const plain = 'ZTest LEqual\nZWrite On\nCull Back';
  if (answers) {
    const [path] = unity.ending('/All.hlsl');
    const all = `${unity.files.get(path)}`.replace(
      /#include.*Pass\.hlsl"/,
      (last) => `${WGSL_NAMES}${answers}\n${last}`,
    );
    const code = `#define VERTEX_SHADER vs_answers\n#define FRAGMENT_SHADER fs_answers(frag)\n#include "../../Common/BuiltIn.hlsl"\n${all}`;
    programs.answers = compilers.glsl(path, { code, entries: ['pass_vertex', 'pass_fragment'] });
  }
  const subjects = shots.map(({ subject }) => subject?.map(inUnity) ?? ownMeshes(unity));
  const lists = compilers.component()(shots.flatMap((shot, index) => commandsFor(unity, names, shot, subjects[index])));
  const frames = shots.map((shot, index) => {
    const [meshes, camera] = [[...subjects[index], ...shot.props.map(inUnity)], cameraUniforms(shot, size)];
    const props = shot.props.map((_, at) => ({ mesh: subjects[index].length + at }));
    const draws = [...props, ...lists[index]].map(({ mesh, material, uniforms }) => {
      const { state = plain, queue } = passes[material] ?? {};
      return {
        mesh,
        program: material || 'flat',
        state,
        queue,
        uniforms: { ...camera, color: meshes[mesh].color, ...uniforms },
      };
    });
    const later = draws.filter(({ queue }) => queue !== undefined).sort((a, b) => a.queue - b.queue);
    const identity = rowsOf(new Matrix4().makeScale(1, 1, -1));
    const ofAnswers = () => [
      {
        ...later[0],
        program: 'answers',
        state: plain,
        uniforms: { ...later[0].uniforms, to_effect: identity, from_effect: identity },
      },
    ];
    return {
      background: shot.background,
      meshes,
      opaque: draws.filter(({ queue }) => queue === undefined),
      passes: shot.name === 'answers' ? ofAnswers() : later,
    };
  });
  const textures = unity.properties.flatMap(({ name, file }) => {
    const meta = `${unity.files.get(`${file}.meta`)}`;
    return file
      ? {
          name,
          bytes: unity.files.get(file).toString('base64'),
          isColor: meta.includes('sRGBTexture: 1'),
          repeats: meta.includes('wrapU: 0'),
        }
      : [];
  });
  const urls = await page.evaluate(draw, { size, programs, textures, frames: JSON.stringify(frames) });
  return Object.fromEntries(shots.map(({ name }, index) => [name, fromDataUrl(urls[index])]));
}
