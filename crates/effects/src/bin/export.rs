//! Prints what the web build keeps out of the wasm, as JSON: each effect's shaders, prose and tables.

use serde_json::{Map, Value as Json, json};
use std::collections::BTreeSet;
use vitrine_effects::maps::{MapFormat, MapSize, NOISE};
use vitrine_effects::sources::{LinkError, Modules};
use vitrine_effects::{
    Blend, Compare, Cull, EFFECTS, Geometry, Kind, Pipeline, Scene, Settings, Spec, State, StencilOp, Value,
};

fn main() {
    match everything() {
        Ok(json) => println!("{json}"),
        Err(error) => {
            eprintln!("{error}");
            std::process::exit(1);
        }
    }
}

fn everything() -> Result<Json, LinkError> {
    let effects = EFFECTS.iter().map(|spec| effect(spec)).collect::<Result<Vec<_>, _>>()?;
    Ok(json!({ "effects": effects, "post": shaders(&Modules::post()?, Vec::new()) }))
}

/// `uses` has a variant, whether it draws the model, and an entry point.
fn shaders(modules: &Modules, uses: Vec<(u8, bool, &str)>) -> Json {
    let all =
        modules.all.iter().map(|(path, module)| (path.clone(), json!({ "file": module.file, "text": module.text })));
    json!({ "modules": all.collect::<Map<_, _>>(), "entries": modules.entries, "conditions": modules.conditions, "uses": uses })
}

/// In the words of the element's `state`.
fn pass(spec: &Spec, (pipeline, draws): &(Pipeline, &str)) -> Json {
    let State { depth_test, depth_write, biased, stencil, cull, blend, .. } = pipeline.state;
    let test = |test| match test {
        Compare::Always => "always",
        Compare::Less => "less",
        Compare::LessEqual => "less-equal",
        Compare::Equal => "equal",
        Compare::NotEqual => "not-equal",
        Compare::Greater => "greater",
    };
    json!({
        "name": pipeline.step,
        "description": spec.step_note(pipeline.step),
        "draws": draws,
        "vertex": pipeline.vertex,
        "fragment": pipeline.fragment,
        "depthTest": test(depth_test),
        "depthWrite": if depth_write { "on" } else { "off" },
        "depthBias": biased,
        "stencilTest": test(stencil.test),
        "stencilReference": stencil.reference,
        "stencilPass": match stencil.pass {
            StencilOp::Keep => "keep",
            StencilOp::Replace => "replace",
            StencilOp::Increment => "increment",
        },
        "cull": match cull {
            Cull::None => "none",
            Cull::Back => "back",
            Cull::Front => "front",
        },
        "blend": match blend {
            Blend::Hidden => "no-color",
            Blend::Replace => "replace",
            Blend::Coverage => "coverage",
            Blend::Screen => "screen",
            Blend::Lighten => "lighten",
            Blend::Over => "in-shader",
            Blend::Alpha => "alpha",
        },
    })
}

fn effect(spec: &'static Spec) -> Result<Json, LinkError> {
    let preset = |name| Settings::new(spec, name).expect("every effect has classic and full");
    let (classic, full) = (preset("classic"), preset("full"));
    let params = spec.params().enumerate().map(|(id, param)| {
        let ranged = matches!(param.kind, Kind::Number | Kind::Vec2);
        json!({
            "name": param.name,
            "group": param.group,
            "label": param.control.label,
            "isMain": param.control.is_main,
            "isLogarithmic": param.control.is_logarithmic,
            "type": param.kind.name(),
            "range": ranged.then(|| [short(param.min), short(param.max)]),
            "options": if let Kind::Choice(options) = param.kind { Some(options) } else { None },
            "classic": shown(classic.get(id)),
            "full": shown(full.get(id)),
            "extra": param.extra,
            "needsModel": param.needs_model,
            "unityName": param.unity_name,
            "description": format!("{} {}", param.description, param.unity_note).trim_end(),
            "unityNote": param.unity_note,
        })
    });
    let pipelines = Scene::new(spec.name, "classic").expect("it is listed").pipelines();
    let uses: BTreeSet<_> = pipelines
        .iter()
        .flat_map(|(pipeline, variant)| {
            [pipeline.vertex, pipeline.fragment]
                .map(|entry| (*variant as u8, pipeline.geometry == Geometry::Model, entry))
        })
        .collect();
    let steps = pipelines.iter().map(|(pipeline, _)| pipeline.step).chain(["see-through", "bloom", "tone-map"]);
    Ok(json!({
        "name": spec.name,
        "title": spec.sources.title,
        "summary": spec.sources.summary,
        "fillsModel": spec.fills_model,
        "maps": spec.maps.iter().copied().chain([&NOISE]).filter_map(map).collect::<Map<_, _>>(),
        "presets": spec.preset_names().collect::<Vec<_>>(),
        "params": params.collect::<Vec<_>>(),
        "steps": steps.filter_map(|step| Some((step.to_owned(), json!(spec.step_note(step)?)))).collect::<Map<_, _>>(),
        "mapKeys": spec.sources.map_keys.iter().map(|(map, keys)| (map.name.to_owned(), json!(keys))).collect::<Map<_, _>>(),
        "passes": spec.sources.passes.iter().map(|row| pass(spec, row)).collect::<Vec<_>>(),
        "shaders": shaders(&Modules::of(spec)?, uses.into_iter().collect()),
    }))
}

/// One that follows the picture's size is left out.
fn map(map: &vitrine_effects::Map) -> Option<(String, Json)> {
    let (MapSize::Fixed(side) | MapSize::Mipmapped(side)) = map.size else { return None };
    Some((map.name.into(), json!({ "side": side, "isColor": map.format == MapFormat::Color })))
}

/// The f64 that prints as the f32 does.
fn short(x: f32) -> f64 {
    x.to_string().parse().expect("a float reads back")
}

fn shown(value: Value) -> String {
    match value {
        Value::Number(x) => (x as f32).to_string(),
        Value::Vec2(x, y) => format!("{} {}", x as f32, y as f32),
        Value::Color(rgba) => vitrine_effects::text::hex(rgba),
        Value::Choice(option) => option.to_owned(),
    }
}
