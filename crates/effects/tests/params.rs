use vitrine_effects::text::numbers;
use vitrine_effects::{EFFECTS, Kind, Scene, Value};
use vitrine_geometry::Random;

fn message<T>(result: Result<T, vitrine_effects::Error>) -> String {
    result.err().expect("it should have been refused").to_string()
}

#[test]
fn bad_input_is_named_with_what_is_allowed_and_changes_nothing() {
    assert_eq!(
        message(Scene::new("lava", "full")),
        "Unknown effect \"lava\". Use one of: crack, sweep, liquid, water, xray."
    );
    assert!(message(Scene::new("liquid", "soup")).contains("\"soup\". Use one of: classic, full, potion"));
    let mut scene = Scene::new(" Liquid ", "CLASSIC").unwrap();
    let before = scene.frame(16, 9).params;
    for (name, value, expected) in [
        ("fil", Value::Number(0.5), "liquid parameter \"fil\". Use one of: scene, bloom"),
        ("fill", Value::Number(f64::NAN), "fill to \"NaN\". It takes a number from 0 to 1,"),
        ("foam-width", Value::Number(f64::INFINITY), "\"Infinity\". It takes a number from 0 to 0.05,"),
        ("tilt", Value::Vec2(1.0, 2.0), "from -180 to 180,"),
        ("color", Value::Choice("blurple"), "color to \"blurple\". It takes a CSS colour"),
        ("color", Value::Color([f32::NAN; 4]), "It takes a CSS colour"),
        ("container", Value::Choice("jar"), "\"jar\". Use one of: capsule, bottle, flask, conical, beer."),
    ] {
        let message = message(scene.set(name, value));
        assert!(message.contains(expected), "{message}");
    }
    assert!(scene.seek(f64::NAN).is_err());
    assert_eq!(scene.frame(16, 9).params, before);
}

#[test]
fn values_are_clamped() {
    let mut scene = Scene::new("crack", "classic").unwrap();
    for (name, given, kept) in [("depth", 1e300, 10.0), ("depth", -4.0, 0.1f32), ("seed", 2.6, 3.0)] {
        scene.set(name, Value::Number(given)).unwrap();
        assert_eq!(scene.settings.get(scene.settings.id(name).unwrap()), Value::Number(kept.into()));
    }
}

#[test]
fn presets_are_within_range_and_classic_has_no_extras() {
    for spec in EFFECTS {
        assert!(spec.preset_names().count() >= 5, "{}", spec.name);
        for preset in spec.preset_names() {
            let mut scene = Scene::new(spec.name, preset).unwrap();
            assert_eq!(scene.frame(16, 9).has_extras(), preset != "classic");
            for (id, param) in spec.params().enumerate().filter(|(_, param)| param.kind != Kind::Texture) {
                let value = scene.settings.get(id);
                scene.set(param.name, value).unwrap();
                assert_eq!(scene.settings.get(id), value, "{} {preset} {}", spec.name, param.name);
            }
        }
    }
}

#[test]
fn default_water_colours_are_linear_in_the_uniform() {
    let packed = Scene::new("water", "classic").unwrap().frame(16, 9).params;
    for (actual, expected) in packed[8..16].iter().zip([0.0, 0.11755, 0.045651, 1.0, 0.0, 0.022074, 0.011913, 1.0]) {
        assert!((actual - expected).abs() < 1e-5, "{actual} against {expected}");
    }
}

#[test]
fn any_values_in_range_give_finite_uniforms() {
    let mut random = Random(5);
    for spec in EFFECTS {
        for _ in 0..40 {
            let mut scene = Scene::new(spec.name, "full").unwrap();
            for param in spec.params() {
                let mut pick = || {
                    f64::from(
                        [param.min, param.max, random.between(param.min, param.max)][(random.unit() * 3.0) as usize],
                    )
                };
                let value = match param.kind {
                    Kind::Number => Value::Number(pick()),
                    Kind::Vec2 => Value::Vec2(pick(), pick()),
                    Kind::Choice(options) => Value::Choice(options[(random.unit() * options.len() as f32) as usize]),
                    Kind::Color | Kind::Texture => continue,
                };
                scene.set(param.name, value).unwrap();
            }
            scene.seek(f64::from(random.around(1e7))).unwrap();
            scene.move_camera(random.around(400.0), random.around(200.0), random.between(0.0, 4.0));
            let frame = scene.frame(1 + (random.unit() * 99.0) as u32, 9);
            let bytes = [bytemuck::bytes_of(&frame.uniforms), &frame.live].concat();
            assert!(
                bytes.chunks(4).all(|float| bytemuck::pod_read_unaligned::<f32>(float).is_finite()),
                "{}",
                spec.name
            );
        }
    }
}

#[test]
fn numbers_are_read_as_people_type_them() {
    let read = |text| numbers(text, |word| word.parse().unwrap_or(f64::NAN));
    for (text, expected) in [
        (" 0.6\t", &[0.6][..]),
        ("60%", &[0.6]),
        ("60 %", &[0.6]),
        ("\u{feff}.5f", &[0.5]),
        ("−30°", &[-30.0]),
        ("30 deg", &[30.0]),
        ("0.5, 1", &[0.5, 1.0]),
        ("(0.5;\u{a0}1e0)", &[0.5, 1.0]),
        ("0,6", &[0.0, 6.0]),
        ("", &[]),
    ] {
        assert_eq!(read(text), expected, "{text}");
    }
    assert!(["six", "s", "1.2.3"].iter().all(|text| read(text)[0].is_nan()));
}

fn color(scene: &Scene, name: &str) -> [f32; 4] {
    let Value::Color(rgba) = scene.settings.get(scene.settings.id(name).unwrap()) else { panic!("{name}") };
    rgba
}

#[test]
fn the_liquids_top_foam_and_rim_follow_its_colour_until_they_are_set() {
    let blue = Value::Color([0.12, 0.56, 1.0, 1.0]);
    for preset in ["classic", "full", "wine"] {
        let fresh = Scene::new("liquid", preset).unwrap();
        let mut scene = Scene::new("liquid", preset).unwrap();
        scene.set("color", blue).unwrap();
        for name in ["top-color", "foam-color", "rim-color"] {
            let [red, _, blue, _] = color(&scene, name);
            assert!(blue > red + 0.1, "{preset} {name}");
        }

        let top = scene.settings.id("top-color").unwrap();
        scene.set("top-color", fresh.settings.get(top)).unwrap();
        scene.set("color", Value::Color([0.0, 1.0, 0.0, 1.0])).unwrap();
        assert!(color(&scene, "top-color") == color(&fresh, "top-color") && scene.settings.is_changed(top));
        scene.reset(top).unwrap();
        assert!(color(&scene, "top-color")[1] > color(&scene, "top-color")[0] && !scene.settings.is_changed(top));

        scene.reset(scene.settings.id("color").unwrap()).unwrap();
        assert_eq!(scene.frame(16, 9).params, Scene::new("liquid", preset).unwrap().frame(16, 9).params);
    }
}

#[test]
fn no_effect_has_more_parameters_than_its_settings_have_bits() {
    assert!(EFFECTS.iter().all(|spec| spec.params().count() <= 64));
}
