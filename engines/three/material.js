// A pass as a material. It is a MeshStandardMaterial with our shaders in it, so skinning, lights and shadows all work.

import * as THREE from 'three';
import { FRAGMENT_HEAD, VERTEX_HEAD } from './engine.js';

const DEPTH_TESTS = { always: THREE.AlwaysDepth, 'less-equal': THREE.LessEqualDepth, greater: THREE.GreaterDepth };
const STENCIL_TESTS = {
  write: THREE.AlwaysStencilFunc,
  equal: THREE.EqualStencilFunc,
  greater: THREE.GreaterStencilFunc,
};
const SIDES = { none: THREE.DoubleSide, back: THREE.FrontSide, front: THREE.BackSide };
const BLENDS = {
  alpha: { blending: THREE.NormalBlending },
  // It leaves the picture's alpha as it is.
  add: {
    blending: THREE.CustomBlending,
    blendSrc: THREE.OneFactor,
    blendDst: THREE.OneFactor,
    blendSrcAlpha: THREE.ZeroFactor,
    blendDstAlpha: THREE.OneFactor,
  },
};

const vertexShader = ({ vertex }) => /* glsl */ `
vec4 run_pass(vec3 world, vec3 world_normal) {
    vec3 place = (to_effect * vec4(world, 1.0)).xyz;
    Fragment result = ${vertex}(mesh_vertex(place, mat3(to_effect) * world_normal, uv, color));
    pass_world = result.world;
    pass_normal = result.normal;
    pass_uv = result.uv;
    pass_paint = vec4(result.color, result.material);
    return from_effect * vec4(result.world, 1.0);
}
`;

const projection = ({ cull, isFar }) => /* glsl */ `
    vec4 mvPosition = vec4(transformed, 1.0);
#ifdef USE_INSTANCING
    mvPosition = instanceMatrix * mvPosition;
#endif
    vec4 worldPosition = run_pass((modelMatrix * mvPosition).xyz, ${cull === 'front' ? '-' : ''}transformedNormal * mat3(viewMatrix));
    mvPosition = viewMatrix * worldPosition;
    gl_Position = projectionMatrix * mvPosition;
#if ${+!!isFar} && defined(USE_REVERSED_DEPTH_BUFFER)
    gl_Position.z = gl_Position.w * 1e-6;
#elif ${+!!isFar}
    gl_Position.z = gl_Position.w * 0.999999;
#endif
`;

const fragmentShader = ({ fragment, isLit }) => /* glsl */ `
${isLit ? 'Surface' : 'vec4'} run_pass(bool front) {
    find_lights();
    vec4 pixel = vec4(gl_FragCoord.x, 1.0 / frame_pixel.y - gl_FragCoord.y, 0.0, 1.0);
    Fragment frag = fragment_at(pixel, pass_world, pass_normal, pass_uv, pass_paint);
    return ${fragment};
}
`;

const LIT = {
  emissivemap_fragment: /* glsl */ `
    Surface surface = run_pass(gl_FrontFacing);
    diffuseColor = vec4(surface.albedo, surface.opacity);
    normal = normalize(mat3(viewMatrix * from_effect) * surface.normal);
    roughnessFactor = 1.0 - surface.glossiness;
    totalEmissiveRadiance = surface.emission;`,
  aomap_fragment: /* glsl */ `
    // A glint on smooth water is thousands of times too bright for any bloom.
    reflectedLight.directSpecular *= float(surface.glossiness > 0.0) / (1.0 + reflectedLight.directSpecular.g * 0.3);
    reflectedLight.indirectSpecular *= float(surface.glossiness > 0.0);`,
};

const UNLIT = {
  emissivemap_fragment: /* glsl */ `
    diffuseColor = run_pass(gl_FrontFacing);
    totalEmissiveRadiance = diffuseColor.rgb;`,
  lights_physical_fragment: '',
  lights_fragment_begin: '',
  lights_fragment_maps: '',
  lights_fragment_end: '',
};

/** Puts `head` before main(), and other code in the place of some of three.js's chunks. */
function patched(source, head, chunks) {
  const swapped = source.replace(/#include <(\w+)>/g, (line, name) => chunks[name] ?? line);
  return swapped.replace('void main() {', (main) => head + main);
}

export function materialFor(pass, maths, uniforms) {
  const { blend, stencil, isLit } = pass;
  const material = new THREE.MeshStandardMaterial({
    name: pass.name,
    // That keeps the passes in their order, after the opaque scene.
    transparent: blend !== 'opaque',
    blending: THREE.NoBlending,
    ...BLENDS[blend],
    colorWrite: blend !== 'no-color',
    depthFunc: DEPTH_TESTS[pass.depthTest],
    depthWrite: pass.depthWrite,
    side: SIDES[pass.cull],
    forceSinglePass: true,
    fog: isLit,
    ...(stencil && {
      stencilWrite: true,
      stencilRef: stencil.value,
      stencilFunc: STENCIL_TESTS[stencil.act],
      stencilZPass: stencil.act === 'write' ? THREE.ReplaceStencilOp : THREE.KeepStencilOp,
    }),
  });
  material.defaultAttributeValues = { color: [1, 1, 1, 1], uv: [0, 0] };
  material.userData.isVitrinePass = true;
  material.customProgramCacheKey = () => JSON.stringify(pass) + maths;
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, uniforms);
    const moved = { project_vertex: projection(pass), worldpos_vertex: '' };
    shader.vertexShader = patched(shader.vertexShader, VERTEX_HEAD + maths + vertexShader(pass), moved);
    shader.fragmentShader = patched(
      shader.fragmentShader,
      FRAGMENT_HEAD + maths + fragmentShader(pass),
      isLit ? LIT : UNLIT,
    );
  };
  return material;
}
