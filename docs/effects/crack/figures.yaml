goal: { preset: full, playing: true }
mesh: &alone
  pit-depth: 2.5
  depth: 2.5
  camera: 25 22 1.25
  view: wireframe
  edits: { pillars: false, ground: false, sky: false, mask: false, depth-reset: false, interior: { stencilTest: always } }
glow: { <<: *alone, view: color, intensity: 2.2, breath-amount: 0 }
buried: &shallow
  pit-depth: 4
  depth: 3
  intensity: 2.5
  cutaway: -75 8 1.15
  edits: { mask: false, depth-reset: false, interior: { stencilTest: always } }
depth: { camera: &near 42 25 0.8, step: sky, view: depth }
pasted:
  pit-depth: 3
  camera: 42 11 0.8
  edits: { mask: false, depth-reset: false, interior: { stencilTest: always, depthTest: always } }
mask: { <<: *shallow, edits: null, cutaway: -65 24 0.8 }
stencil: { camera: *near, step: mask, view: stencil }
reset: { camera: *near, step: depth-reset, view: depth }
classic: { camera: *near, turntable: 30, playing: true }
rock: &rock { camera: 20 50 0.7, pit-depth: 4.6, depth: 4, intensity: 7, breath-amount: 0.12, rock: 1, lava: 1, playing: true }
spill: { <<: *rock, camera: 30 32 0.75, spill: 1, scorch: 0.6, embers: 0.7 }
full: { preset: full, playing: true, camera: 40 30 1 }
ground-covers: { fault: ground-covers, camera: 90 40 0.8 }
through-pillars: { fault: through-pillars, camera: 42.6 20 0.7 }
flickering-mask: { fault: flickering-mask, camera: 75 33 0.75, turntable: 60, playing: true }
crossed-walls:
  fault: crossed-walls
  camera: 90 62 0.75
  pit-depth: 0.7
  depth: 0.7
  intensity: 0.9
  strokes:
    - [-2.4, 1.2, -2.1, 1.25, -1.8, 1.3, -1.5, 1.3, -1.2, 1.35, -0.9, 1.4, -0.6, 1.4, -0.3, 1.4, 0, 1.4, 0.3, 1.4, 0.6, 1.4, 0.9, 1.45, 1.2, 1.5, 1.5, 1.5, 1.8, 1.55, 2.1, 1.6, 2.4, 1.6]
    - [-2.4, -1.2, -2.1, -1.25, -1.8, -1.3, -1.5, -1.3, -1.2, -1.35, -0.9, -1.4, -0.6, -1.4, -0.3, -1.4, 0, -1.4, 0.3, -1.4, 0.6, -1.4, 0.9, -1.45, 1.2, -1.5, 1.5, -1.5, 1.8, -1.55, 2.1, -1.6, 2.4, -1.6]
