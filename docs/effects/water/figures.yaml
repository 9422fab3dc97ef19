goal: { preset: full, playing: true }
mesh: { camera: 300 20 2.5, view: wireframe }
flat: { normal-strength-1: 0, normal-strength-2: 0 }
map: { camera: &above 0 90 1, patch: map, normal-blend: 0, uv-tiling-1: 0.7, bloom: 0, tonemap: none, edits: { rocks: false } }
world: { camera: *above, patch: world, normal-blend: 0, uv-tiling-1: 0.7, bloom: 0, tonemap: none, edits: { rocks: false } }
bumps: { normal-blend: 0, speed: 0, normal-strength-1: 0.7 }
one-layer: { normal-blend: 0, normal-strength-1: 0.7, playing: true }
two-layers: { playing: true, uv-animation-2: -0.8 0.3, uv-tiling-2: 0.9 }
facing: { patch: facing, camera: 300 28 0.6, bloom: 0, tonemap: none, normal-strength-1: 0.5, normal-strength-2: 0.5 }
tint: { patch: tint, camera: 300 28 0.6, bloom: 0, color: '#30d8b0', deep-color: '#022a40' }
classic: { playing: true }
clarity: &pool { preset: full, scene: none, playing: true, foam: 0, reflection: 0, swell: 0 }
mirror: { preset: lagoon, playing: true, foam: 0 }
full: { preset: full, playing: true, camera: 20 26 0.8 }
compass: { fault: compass, camera: 0 30 1.8, color: '#30d8b0', deep-color: '#022a40', turntable: 20, playing: true, time: 9 }
coarsens: { fault: coarsens, playing: true }
jumps: { fault: jumps, playing: true, time: 200 }
