//! Links and validates the shaders without a GPU, and checks them against the Rust that feeds them.

use naga::valid::{Capabilities, ValidationFlags, Validator};
use std::rc::Rc;
use vitrine_effects::sources::{Layout, LinkError, Modules};
use vitrine_effects::{
    EFFECTS, FrameUniforms, Geometry, Guest, Lights, Linking, Orbit, Refresh, Scene, Spec, Target, Value, Variant,
};
use vitrine_geometry::model::{Cavity, Extent, Layer, Material, Model, Part};
use vitrine_geometry::{Mesh, Random, shapes};

fn compile(modules: &Modules, linking: Linking) -> naga::Module {
    let wgsl = modules.link(linking).unwrap_or_else(|error| panic!("{linking:?}: {error}"));
    let module = naga::front::wgsl::parse_str(&wgsl)
        .unwrap_or_else(|error| panic!("{linking:?}: {}", error.emit_to_string(&wgsl)));
    if let Err(error) = Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module) {
        panic!("{linking:?}: {}", error.emit_to_string(&wgsl));
    }
    module
}

/// A struct's size and its members' offsets, if the module has it.
fn layout_in(module: &naga::Module, name: &str) -> Option<(usize, Vec<usize>)> {
    let is_named =
        |found: &naga::Type| found.name.as_ref().is_some_and(|mangled| mangled.ends_with(&format!("_{name}")));
    let (_, found) = module.types.iter().find(|(_, found)| is_named(found))?;
    let naga::TypeInner::Struct { members, span } = &found.inner else { panic!("{name} is not a struct") };
    Some((*span as usize, members.iter().map(|member| member.offset as usize).collect()))
}

fn scene_of(spec: &Spec) -> Scene {
    Scene::new(spec.name, "full").unwrap()
}

#[test]
fn every_declared_pipeline_is_valid_and_lays_uniforms_out_as_rust_does() {
    let in_rust = |layout: &Layout| (layout.size, layout.fields.iter().map(|field| field.offset).collect());
    for spec in EFFECTS {
        let (modules, mut scene) = (Modules::of(spec).unwrap(), scene_of(spec));
        let params = (scene.frame(16, 9).params.len() * 4).next_multiple_of(16);
        assert!(spec.sources.live.size % 16 == 0 && spec.sources.live.size.max(params) <= 512, "{}", spec.name);
        let (mut linked, mut compared) = (Vec::new(), 0);
        for linking in scene.pipelines().iter().map(|(pipeline, variant)| pipeline.linking(*variant)) {
            if linked.contains(&linking) {
                continue;
            }
            linked.push(linking);
            let module = compile(&modules, linking);
            for layout in [&FrameUniforms::LAYOUT, &Lights::LAYOUT, &spec.sources.live] {
                assert!(layout_in(&module, layout.name).is_none_or(|found| found == in_rust(layout)), "{linking:?}");
            }
            compared += layout_in(&module, "Params").inspect(|found| assert_eq!(found.0, params)).iter().count();
        }
        assert!(compared > 0, "no shader of {} reads its parameters", spec.name);
    }
}

#[test]
fn the_post_passes_are_valid_for_both_kinds_of_target() {
    let modules = Modules::post().unwrap();
    for fragment in [
        "fs_halve",
        "fs_bright",
        "fs_blur",
        "fs_present",
        "fs_present_without_bloom",
        "fs_cut_out",
        "fs_cut_out_without_bloom",
    ] {
        for is_linear_target in [false, true] {
            let entries = ["vs_post", fragment];
            compile(&modules, Linking { entries, variant: Variant::Classic, is_model: false, is_linear_target });
        }
    }
}

#[test]
fn a_link_error_names_its_file_and_line() {
    let (mut modules, mut scene) = (Modules::of(EFFECTS[0]).unwrap(), scene_of(EFFECTS[0]));
    let linking = scene.pipelines()[1].0.linking(Variant::Classic);
    assert!(matches!(
        modules.link(Linking { entries: ["vs_none"; 2], ..linking }),
        Err(LinkError::NoEntryPoint("vs_none"))
    ));
    modules.all.get_mut("vitrine::vertex").unwrap().text.insert_str(0, "\n\nconst oops = ;\n");
    let message = modules.link(linking).unwrap_err().to_string();
    assert!(message.contains("shaders/lib/vertex.wesl:3:14"), "{message}");
}

fn a_model() -> Guest {
    let block = shapes::block(glam::Vec3::ONE, 0.0, 0);
    let kinds = [(Layer::SOLID, 0), (Layer::CUT, 1), (Layer::SEE_THROUGH, 1)];
    let materials = kinds.map(|(layer, is_double_sided)| Material { layer, is_double_sided, ..Material::PLAIN }).into();
    let parts = (0..3).map(|material| Part { start: material * 12, end: material * 12 + 12, material }).collect();
    let mesh = Rc::new(Mesh { parts, materials, ..block.clone() });
    let extent = Extent { size: glam::Vec3::ONE, longest: 1.0 };
    let model = Rc::new(Model { mesh: mesh.clone(), bound: mesh, extent, ..Model::default() });
    Guest {
        model,
        cavity: Some(Rc::new(Cavity { mesh: block, is_in_glass: true, ..Cavity::default() })),
        ..Guest::default()
    }
}

/// Puts each parameter at its `classic` value, its `full` one or anywhere, and moves the camera and the pointer.
fn scramble(scene: &mut Scene, random: &mut Random) {
    scene.set_preset(["classic", "full"][usize::from(random.unit() < 0.6)]).unwrap();
    let share = random.unit() * random.unit();
    for (id, param) in scene.settings.spec.params().enumerate() {
        let [chance, x] = [random.unit(), random.unit()];
        let value = match scene.settings.get(id) {
            _ if chance > share => continue,
            Value::Number(_) => Value::Number((param.min + (x * 1.4 - 0.2) * (param.max - param.min)).into()),
            Value::Color(_) => Value::Color([x, 0.5, 0.5, (x * 2.0).min(1.0)]),
            _ => match param.kind {
                vitrine_effects::Kind::Choice(options) => Value::Choice(options[(x * options.len() as f32) as usize]),
                vitrine_effects::Kind::Texture => {
                    scene.settings.set_image_serial(id, 1, false);
                    continue;
                }
                _ => continue,
            },
        };
        scene.set_by_id(id, value).unwrap();
    }
    let orbit = Orbit { yaw: random.around(180.0), pitch: random.around(70.0), distance: random.between(0.4, 2.5) };
    scene.set_orbit(Some(orbit)).unwrap();
    scene.set_model((random.unit() < 0.3).then(a_model));
    scene.press(glam::vec2(0.5, 0.7), false);
    scene.release();
}

#[test]
fn any_frame_draws_sound_meshes_with_declared_pipelines_and_explains_its_steps() {
    for spec in EFFECTS {
        let (mut scene, mut random) = (scene_of(spec), Random(7));
        let mut checked = Vec::<Rc<Mesh>>::new();
        for _ in 0..60 {
            scramble(&mut scene, &mut random);
            let (frame, declared) = (scene.frame(16, 9), scene.pipelines_in_reach());
            for draw in frame.passes.iter().flat_map(|pass| &pass.draws) {
                // A fault may change a step's state.
                let is_declared = declared.contains(&(draw.pipeline, frame.variant));
                assert!(is_declared || scene.settings.fault().is_some(), "{:?} is not declared", draw.pipeline);
                assert_eq!(draw.mesh.is_none(), draw.pipeline.geometry == Geometry::Screen, "{:?}", draw.pipeline);
                let Some(mesh) = draw.mesh.as_ref().filter(|mesh| !checked.iter().any(|other| Rc::ptr_eq(mesh, other)))
                else {
                    continue;
                };
                let is_finite = bytemuck::cast_slice::<_, f32>(&mesh.vertices).iter().all(|number| number.is_finite());
                let is_indexed = mesh.indices.iter().all(|at| (*at as usize) < mesh.vertices.len());
                assert!(is_finite && is_indexed && mesh.indices.len() % 3 == 0, "{:?}", draw.pipeline);
                checked.push(mesh.clone());
            }
            for pass in frame.passes.iter().filter(|pass| pass.draws.is_empty()) {
                // A cut-out's ground blends with a copy of the scene, which may so far be only cleared.
                let only_clears = frame.is_cut_out && (pass.target, pass.refresh) == (Target::Scene, Refresh::Always);
                assert!(only_clears || matches!(pass.refresh, Refresh::Image(_)), "{:?} has no draws", pass.target);
            }
            for (name, _) in frame.steps() {
                assert!(spec.step_note(name).is_some(), "{} does not explain {name}", spec.name);
            }
        }
    }
}

#[test]
fn the_pass_table_is_what_classic_draws() {
    for spec in EFFECTS {
        let steps = Scene::new(spec.name, "classic").unwrap().frame(16, 9).steps();
        let table: Vec<_> =
            spec.sources.passes.iter().map(|(pass, _)| (pass.step, Some((pass.target, pass.state)))).collect();
        let steps = steps.into_iter().map(|(name, first)| (name, first.map(|first| (first.target, first.state))));
        let drawn: Vec<_> = steps.filter(|step| table.iter().any(|row| row.0 == step.0)).collect();
        assert!(!table.is_empty() && drawn == table, "{}: {drawn:?}", spec.name);
    }
}
