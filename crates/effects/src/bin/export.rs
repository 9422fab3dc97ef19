//! Prints what the web build keeps out of the wasm, as JSON: each effect's WGSL, prose and parameter table.

use serde_json::{Value as Json, json};
use vitrine_effects::{EFFECTS, Kind, Settings, Spec, Value, sources};

fn main() {
    let effects: Vec<Json> = EFFECTS.iter().map(|spec| effect(spec)).collect();
    println!("{}", json!({ "effects": effects, "post": sources::post_shader() }));
}

fn effect(spec: &'static Spec) -> Json {
    let preset = |name| Settings::new(spec, name).expect("every effect has classic and full");
    let (classic, full) = (preset("classic"), preset("full"));
    let params = spec.params().enumerate().map(|(id, param)| {
        let ranged = matches!(param.kind, Kind::Number | Kind::Vec2);
        json!({
            "name": param.name,
            "group": param.group,
            "type": param.kind.name(),
            "range": ranged.then(|| [short(param.min), short(param.max)]),
            "options": if let Kind::Choice(options) = param.kind { Some(options) } else { None },
            "classic": shown(classic.get(id)),
            "full": shown(full.get(id)),
            "extra": param.extra,
            "unityName": param.unity_name,
            "description": param.description,
        })
    });
    json!({
        "name": spec.name,
        "title": spec.sources.title,
        "summary": spec.sources.summary,
        "presets": spec.preset_names().collect::<Vec<_>>(),
        "params": params.collect::<Vec<_>>(),
        "steps": spec.step_notes().map(|(name, note)| (name.to_string(), json!(note))).collect::<serde_json::Map<_, _>>(),
        "shader": spec.shader(),
        "shaderSource": spec.sources.shader,
        "library": spec.shader_library(),
    })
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
