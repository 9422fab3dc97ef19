goal: { preset: full, playing: true }
mesh: { container: flask, sway: 0, step: liquid, view: wireframe, edits: { ground: false, sky: false } }
solid: &plain { container: flask, sway: 0, camera: 0 24 0.85, foam-width: 0, rim-intensity: 0, edits: { glass: false, liquid: { blend: replace } } }
cut: { <<: *plain, edits: { glass: false, liquid: { cull: back } } }
back-faces: { <<: *plain, edits: { glass: false } }
hollow: { <<: *plain, step: liquid, view: normal, edits: { ground: false, sky: false }, camera: 0 34 0.8 }
volume: { container: conical, sway: 0, fill: 0.5, tilt: 0, foam-width: 0, rim-intensity: 0, camera: 0 6 1 }
tilted: { container: conical, sway: 0, fill: 0.5, tilt: 125, foam-width: 0, rim-intensity: 0, camera: 0 6 1 }
slosh: { container: flask, foam-width: 0, rim-intensity: 0, playing: true, camera: 0 20 1 }
rim: { <<: *plain, foam-width: 0.02, rim-intensity: 1, edits: { glass: false } }
classic: { container: flask, playing: true, glass-thickness: 0.12 }
surface: { preset: full, playing: true, camera: 0 15 0.95, ripples: 0.8, translucency: 0, refraction: 0, bubbles: 0, color: '#d41c30' }
lens: { preset: full, playing: true, bubbles: 0, camera: 0 8 0.95 }
full: { preset: potion, playing: true }
tilted-level: { fault: tilted-level, container: flask, sway: 0, tilt: -35 }
frame-rate: { fault: frame-rate, container: flask, playing: true, time: 0.9 }
follows-velocity: { fault: follows-velocity, container: flask, playing: true, time: 0.35 }
angle-wrap: { fault: angle-wrap, container: flask, sway: 0.4, playing: true, time: 0.9 }
position-normals: { fault: position-normals, container: bottle, sway: 0, glass-thickness: 0.3, glass-color: '#7ab4f060', camera: 0 4 1.15 }
