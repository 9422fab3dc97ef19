goal: { preset: full, playing: true }
mesh: &open { wall-position: 0 -4, camera: 0 10 0.58, time: 1.78, step: body, view: wireframe, edits: { ground: false, occluders: false, sky: false } }
hidden: &half { camera: 0 10 0.75, time: -0.14, step: body }
beside: { time: 0.6, step: body, cutaway: -80 22 0.85 }
depth: { <<: *half, view: depth }
greater: { <<: *half, step: tone-map, time: -0.35, color: '#00a0ff', power: 3, edits: { mark-hidden: false, depth-reset: false, glow: { depthTest: greater, depthWrite: 'off', stencilTest: always } } }
stencil: { <<: *half, view: stencil }
marked: { <<: *half, step: mark-hidden, view: stencil }
reset: { <<: *half, step: depth-reset, view: depth }
rim: { camera: 0 10 0.6, time: 1.6, power: 0.6 }
classic: { playing: true }
styles: { scene: none, xray-style: outline, boost: 1.2, polish: 1, playing: true, time: 1 }
shade: { scene: none, color: '#14a8ff', power: 0.43, boost: 3.6, shade: 1, polish: 1, time: 1.6 }
full: { preset: hologram, playing: true }
through-itself: { fault: through-itself, wall-position: 0 -4, camera: 0 10 0.58, time: 1.78, power: 2 }
stacked-layers: { fault: stacked-layers, camera: 0 10 0.6, time: 1.8, power: 0.8 }
sunk-feet: { fault: sunk-feet, wall-position: 0 -4, camera: 0 14 0.66, time: 1.75, power: 2 }
flat-body: { fault: flat-body, wall-position: 0 -4, camera: 0 10 0.58, time: 1.78 }
