goal: { preset: full, playing: true }
mesh: { camera: &near 24 24 0.8, view: wireframe, base-color: '#2b4266', edits: { ground: false, sky: false } }
lit: &bare { scene: none, base-color: '#5a7090', color: black, line-intensity: 0, flow-speed: 0 }
distance: { camera: *near, base-color: '#5a7090', flow-speed: 0, flow-position: 0, patch: distance }
across: { camera: *near, base-color: '#5a7090', flow-speed: 0, flow-position: 0, flow-width: 3, flow-angle: -30, patch: across }
profile: &profile { camera: *near, base-color: '#2b4266', line-intensity: 0, flow-speed: 0, flow-position: 0.3, flow-width: 2, flow-angle: -30 }
moving: { <<: *profile, flow-speed: 1.6, flow-width: 1, playing: true }
lines: { <<: *profile, line-intensity: 1.3, flow-width: 1 }
depth-first: { camera: *near, step: depth-first, view: depth }
classic: { camera: 24 11 0.8, base-color: '#2b426678', playing: true }
trail: &trail { scene: none, color: '#3fd0ff', base-color: '#39465c', line-intensity: 0.3, flow-width: 0.7, flow-position: 0.6, emission: 2.1, trail: 3, playing: true }
shapes: { <<: *trail, flow-shape: ring, flow-position: 2.2, windows: 0.6, wake: 1, curtain: 0.85 }
full: { preset: scan, playing: true }
wraps: { <<: *profile, flow-width: 1, flow-position: -1, fault: wraps }
jagged: { fault: jagged, camera: 0 58 0.42, base-color: '#24344e', line-intensity: 0, color: white, flow-speed: 0, exposure: 2.5, flow-position: 0.1, flow-width: 1.2, flow-angle: -80, bloom: 0, resolution: 0.2 }
far-faces: { fault: far-faces, camera: 204 14 0.7, base-color: '#2b4266c0', flow-speed: 0, flow-position: 8 }
