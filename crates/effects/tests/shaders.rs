//! Validates the shipped WGSL without a GPU, and checks it against the Rust that feeds it.

use naga::valid::{Capabilities, ValidationFlags, Validator};
use vitrine_effects::sources::{Layout, post_shader};
use vitrine_effects::{EFFECTS, FrameUniforms, Scene};

/// With the extras and in the dressed scene, or with neither.
fn compile(name: &str, source: &str, full: bool) -> naga::Module {
    let source = format!("{source}\nconst EXTRAS = {full}; const DRESSED = {full};");
    let module = naga::front::wgsl::parse_str(&source)
        .unwrap_or_else(|error| panic!("{name}: {}", error.emit_to_string(&source)));
    if let Err(error) = Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module) {
        panic!("{name}: {}", error.emit_to_string(&source));
    }
    module
}

/// A struct's size and its members' offsets.
fn layout_of(module: &naga::Module, name: &str) -> (usize, Vec<usize>) {
    let (_, found) = module.types.iter().find(|(_, found)| found.name.as_deref() == Some(name)).expect(name);
    let naga::TypeInner::Struct { members, span } = &found.inner else { panic!("{name} is not a struct") };
    (*span as usize, members.iter().map(|member| member.offset as usize).collect())
}

#[test]
fn every_shader_is_valid_with_and_without_extras() {
    compile("post", &post_shader(), false);
    for spec in EFFECTS {
        for extras in [false, true] {
            compile(spec.name, &spec.shader(), extras);
        }
    }
}

#[test]
fn rust_and_wgsl_lay_uniforms_out_alike() {
    let rust = |layout: &Layout| (layout.size, layout.fields.iter().map(|field| field.offset).collect());
    for spec in EFFECTS {
        let module = compile(spec.name, &spec.shader(), true);
        assert_eq!(layout_of(&module, "Frame"), rust(&FrameUniforms::LAYOUT));
        assert_eq!(layout_of(&module, "Live"), rust(&spec.sources.live), "{}", spec.name);
        let packed = Scene::new(spec.name, "full").unwrap().frame(16, 9).params.len() * 4;
        assert_eq!(layout_of(&module, "Params").0, packed.next_multiple_of(16), "{}", spec.name);
        assert!(
            spec.sources.live.size % 16 == 0 && spec.sources.live.size <= 16_384 && packed <= 1024,
            "{}",
            spec.name
        );
    }
}

fn floats_of(module: &naga::Module, expression: naga::Handle<naga::Expression>) -> Vec<f32> {
    match &module.global_expressions[expression] {
        naga::Expression::Literal(naga::Literal::F32(x)) => vec![*x],
        naga::Expression::Compose { components, .. } => {
            components.iter().flat_map(|part| floats_of(module, *part)).collect()
        }
        other => panic!("{other:?} is not made of floats"),
    }
}

/// An edited shader reads the uniform, and must draw what the built-in one does.
#[test]
fn the_light_that_is_compiled_in_is_the_uniform_s() {
    for spec in EFFECTS {
        for preset in ["classic", "full"] {
            let module = compile(spec.name, &spec.shader(), preset == "full");
            let mut scene = Scene::new(spec.name, preset).unwrap();
            scene.seek(7.3).unwrap();
            let uniforms = scene.frame(16, 9).uniforms;
            let mut compared = 0;
            for field in FrameUniforms::LAYOUT.fields {
                let name = Some(format!("FRAME_{}", field.name.to_uppercase()));
                let Some((_, constant)) = module.constants.iter().find(|(_, found)| found.name == name) else {
                    continue;
                };
                let compiled = floats_of(&module, constant.init);
                assert_eq!(compiled, field.floats_in(bytemuck::bytes_of(&uniforms)), "{} {}", spec.name, field.name);
                compared += compiled.len();
            }
            assert_eq!(compared, 45);
        }
    }
}

#[test]
fn every_step_has_its_entry_points_and_an_explanation() {
    for spec in EFFECTS {
        let module = compile(spec.name, &spec.shader(), true);
        for preset in spec.preset_names() {
            let mut scene = Scene::new(spec.name, preset).unwrap();
            let frame = scene.frame(16, 9);
            let mut frames = scene.variants(preset == "full");
            for stop in 0..=frame.steps().len() {
                (scene.inspection.stop, scene.inspection.view) = (Some(stop), stop % 5);
                frames.push(scene.frame(16, 9));
            }
            for step in frames.iter().flat_map(|frame| &frame.passes).flat_map(|pass| &pass.steps) {
                for entry in [step.vertex, step.fragment].into_iter().filter(|entry| !entry.is_empty()) {
                    assert!(module.entry_points.iter().any(|found| found.name == entry), "{} lacks {entry}", spec.name);
                }
            }
            for (name, _) in frame.steps() {
                assert!(spec.step_notes().any(|note| note.0 == name), "{} does not explain {name}", spec.name);
            }
        }
    }
}

#[test]
fn every_mesh_is_sound() {
    for spec in EFFECTS {
        let frames = Scene::new(spec.name, "full").unwrap().variants(true);
        for step in frames.iter().flat_map(|frame| &frame.passes).flat_map(|pass| &pass.steps) {
            let Some(mesh) = &step.mesh else { continue };
            let numbers: &[f32] = bytemuck::cast_slice(&mesh.vertices);
            assert!(numbers.iter().all(|number| number.is_finite()), "{} {}", spec.name, step.fragment);
            assert!(mesh.indices.len() % 3 == 0 && mesh.indices.iter().all(|at| (*at as usize) < mesh.vertices.len()));
        }
    }
}

#[test]
fn variants_hold_what_a_click_or_an_orbit_adds() {
    for (effect, entry) in
        [("sweep", "fs_pulses"), ("water", "fs_rings"), ("water", "fs_underside"), ("xray", "fs_fields")]
    {
        let frames = Scene::new(effect, "full").unwrap().variants(false);
        let mut steps = frames.iter().flat_map(|frame| &frame.passes).flat_map(|pass| &pass.steps);
        assert!(steps.any(|step| step.fragment == entry), "{entry}");
    }
}
