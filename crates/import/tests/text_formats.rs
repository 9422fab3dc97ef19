mod support;

use glam::Vec3;
use support::*;
use vitrine_geometry::{ModelPaint, Random};
use vitrine_import::{Image, Imported, Source};

#[test]
fn the_way_text_was_saved_changes_nothing() {
    let savings: [fn(&str) -> String; 7] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}"),
        |text| text.replace('\n', "\r\n"),
        |text| text.replace('\n', "\r"),
        |text| text.replace(' ', " \t"),
        |text| format!("\n\n{}", text.replace('\n', " \n\n")),
        |text| text.trim_end().into(),
    ];
    let gltf =
        serde_json::to_string_pretty(&serde_json::from_str::<serde_json::Value>(&Gltf::cube().embedded()).unwrap())
            .unwrap();
    for save in savings {
        assert_cube("a.OBJ", save(&obj()));
        assert_cube("ä b.Stl", save(&text_stl()));
        assert_cube("立方.GLTF", save(&gltf));
    }
    assert_cube("a.stl", text_stl().to_uppercase().replace("NORMAL 0 0 1", "NORMAL NaN NaN NaN"));
    assert_cube(
        "a.obj",
        [b"# caf\xe9 \\\n", obj().replace("f 1 3", "f 1 \\\n 3").replace("v 2 2 2", "v 2 2 2 # top").as_bytes()]
            .concat(),
    );
}

#[test]
fn binary_stl_whatever_its_header() {
    for header in ["", "solid cube", "solid cube\nfacet normal"] {
        assert!(assert_cube("a.stl", binary_stl(header)).z_up);
    }
    assert_cube("no extension", binary_stl("solid"));
    assert_cube("padded.stl", [binary_stl("solid"), vec![0; 7]].concat());
}

#[test]
fn obj_with_negative_indices_and_a_concave_face() {
    let (imported, facts) =
        load("l.obj", "v 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nv 2 0 0\nf -6 -5 -4 -3 -2 -1").unwrap();
    let mesh = &imported.model.mesh;
    let doubled_area = |triangle: &[u32]| {
        let [a, b, c] = [0, 1, 2].map(|corner| mesh.vertices[triangle[corner] as usize].position * 2.0);
        (b - a).cross(c - a).z
    };
    assert!(facts.triangles == 4 && mesh.indices.chunks(3).all(|triangle| doubled_area(triangle) >= 0.0));
    assert_eq!(mesh.indices.chunks(3).map(doubled_area).sum::<f32>(), 6.0);
}

#[test]
fn obj_materials_present_or_missing() {
    let text = format!("mtllib\tsub/my box.mtl\nusemtl red\n{}", obj().replace("f 1 2 6", "usemtl wood\nf 1 2 6"));
    assert!(assert_cube("a.obj", &text).notices[0].contains("sub/my box.mtl is missing"));
    let library = b"\xef\xbb\xbfnewmtl red\r\nKd 1 0 0\r\nillum bad\r\nnewmtl wood\r\nmap_Kd -s 1 1 1 old oak.png\r\n";
    let (imported, _) = load_with("a.obj", &text, &[("sub/my box.mtl", library)]).unwrap();
    assert_eq!((imported.images.clone(), imported.notices.len()), (vec![Image::Named("sub/old oak.png".into())], 0));
    let mesh = &imported.model.mesh;
    let parts = mesh.parts.iter().map(|part| (part.end, mesh.material_of(part).maps[0].image));
    assert_eq!(parts.collect::<Vec<_>>(), [(12, u32::MAX), (36, 0)]);
    assert_eq!(colors(&imported)[0], [255, 0, 0, 255]);
}

/// Its vertices' colours, each once, in order of first use.
fn colors(imported: &Imported) -> Vec<[u8; 4]> {
    let mut colors = Vec::new();
    for color in imported.model.mesh.vertices.iter().map(|vertex| ModelPaint::from(vertex.paint).color) {
        colors.extend((!colors.contains(&color)).then_some(color));
    }
    colors
}

#[test]
fn obj_libraries_as_exporters_name_them() {
    let wanted = |line: &str| Source::open("a.obj", format!("{line}\n{}", obj()).into()).unwrap().wanted();
    assert_eq!(wanted("mtllib \"my scan.mtl\""), ["my scan.mtl"]);
    assert_eq!(wanted("mtllib a.mtl  my b.MTL \"c d\" # both"), ["a.mtl", "my b.MTL", "c d"]);
    assert_eq!(wanted("mtllib C:\\Users\\me\\a.mtl"), ["a.mtl"]);

    // The names are in GBK, and the first is used before its library is named.
    let halves = obj().replace("f 1 2 6", "@f 1 2 6");
    let (first, second) = halves.split_once('@').unwrap();
    let text = [b"usemtl \xba\xec\nmtllib a.mtl\n", first.as_bytes(), b"usemtl \xc0\xb6\n", second.as_bytes()].concat();
    let library = b"newmtl \xba\xec\nKd 0.25\nnewmtl \xc0\xb6\nKd 0 0 1\nd 0.2";
    let imported = load_with("a.obj", text, &[("a.mtl", library)]).unwrap().0;
    assert_eq!((colors(&imported), imported.notices.len()), (vec![[128, 128, 128, 255], [0, 0, 255, 51]], 0));
}

#[test]
fn mtl_maps_with_their_options() {
    let map = |statement: &str| {
        let library = format!("newmtl a\n{statement}");
        let imported =
            load_with("a.obj", format!("mtllib a.mtl\nusemtl a\n{}", obj()), &[("a.mtl", library.as_bytes())])
                .unwrap()
                .0;
        let material = imported.model.mesh.materials[0];
        (imported.images, material.factors.places[0].across.x, material.maps[0].wrap[0], imported.notices.len())
    };
    let named = |name: &str| vec![Image::Named(name.into())];
    assert_eq!(map("map_Kd \"my scan.png\""), (named("my scan.png"), 1.0, 0, 0));
    assert_eq!(map("map_Kd -clamp on -s 3 3 1 -o 0.5 2 skin.png"), (named("skin.png"), 3.0, 1, 0));
    assert_eq!(map("map_kd -blendu off C:\\Users\\me\\skin.png"), (named("skin.png"), 1.0, 0, 0));
    assert_eq!(map("map_Kd /Users/me/skin.png\nbump height.png"), (named("skin.png"), 1.0, 0, 1));
}

#[test]
fn obj_vertex_colours_in_any_range_or_on_some_vertices() {
    let colored = |ending: &str| colors(&assert_cube("a.obj", obj().replace("v 0 0 0", &format!("v 0 0 0 {ending}"))));
    assert_eq!((colored("1 0.2 0")[0], colored("1 0.2 0").len()), ([255, 43, 0, 255], 2));
    assert_eq!([colored("255 51 0"), colored("1 0.2 0 1")], [colored("1 0.2 0"), colored("1 0.2 0")]);
}

#[test]
fn a_face_without_normals_does_not_take_its_neighbours() {
    let mesh =
        load("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nvn 0 0 -1\nf 1//1 3//1 2//1\nf 1 2 4").unwrap().0.model.mesh;
    assert_eq!([0, 3].map(|corner| mesh.vertices[mesh.indices[corner] as usize].normal), [Vec3::NEG_Z, Vec3::NEG_Y]);
}

#[test]
fn survey_coordinates_keep_their_detail() {
    let far = |line: &str| match line.trim().split_once(' ') {
        Some((keyword @ ("v" | "vertex"), numbers)) => {
            let far =
                numbers.split(' ').map(|number| (number.parse::<f64>().unwrap() * 0.01 + 5_334_567.3).to_string());
            format!("{keyword} {}\n", far.collect::<Vec<_>>().join(" "))
        }
        _ => format!("{line}\n"),
    };
    for (name, text) in [("a.obj", obj()), ("a.stl", text_stl())] {
        let facts = load(name, text.lines().map(far).collect::<String>()).unwrap().1;
        assert!(
            (facts.volume.unwrap() / 8e-6 - 1.0).abs() < 1e-3 && (facts.bounds[1][0] - 5_334_567.32).abs() < 1e-5,
            "{facts:?}"
        );
    }
}

#[test]
fn stl_facet_colours_in_both_conventions() {
    for (header, red, blue) in [("COLOR=~~~~", 0x001f_u16, 0x7c00_u16), ("", 0xfc00, 0x801f)] {
        let mut bytes = binary_stl(header);
        for (facet, bytes) in bytes[84..].chunks_mut(50).enumerate() {
            bytes[48..].copy_from_slice(&if facet < 6 { red } else { blue }.to_le_bytes());
        }
        assert_eq!(colors(&assert_cube("a.stl", bytes)), [[255, 0, 0, 255], [0, 0, 255, 255]]);
    }
}

#[test]
fn what_is_no_model_is_called_what_it_is() {
    let random = &mut Random(7);
    let noise: Vec<u8> = (0..5000).map(|_| (random.unit() * 256.0) as u8).collect();
    let page = format!("\n<!doctype html>\n<html lang=\"en\">{}", "<p>Not found</p>".repeat(9));
    let pointer = format!("version https://git-lfs.github.com/spec/v1\noid sha256:{}\nsize 12345\n", "ab".repeat(32));
    let wide = |order: fn(u16) -> [u8; 2]| obj().encode_utf16().flat_map(order).collect::<Vec<_>>();
    for name in ["a.glb", "a.gltf", "a.obj", "a.stl", "model"] {
        assert_refused(name, &page, "web page");
        assert_refused(name, &pointer, "Git LFS pointer");
        assert_refused(name, &noise, "random bytes");
        assert_refused(name, wide(u16::to_le_bytes), "UTF-16");
        assert_refused(name, [vec![0xfe, 0xff], wide(u16::to_be_bytes)].concat(), "UTF-16");
        assert_cube(name, Gltf::cube().glb());
    }
}

#[test]
fn missing_normals_keep_a_cube_sharp() {
    let model = assert_cube("a.obj", obj()).model;
    assert!(
        model.mesh.vertices.len() == 24
            && model.mesh.vertices.iter().all(|vertex| vertex.normal.abs().max_element() == 1.0)
    );
}

#[test]
fn bad_files_are_refused_with_the_cause() {
    assert_refused("a.obj", " \n", "empty");
    assert_refused("a.obj", "v 0 0 0", "no triangles");
    assert_refused("a.obj", obj().replace("f 1 3", "f 9 3"), "out of range");
    assert_refused("a.obj", obj().replace("f 1 3", "f -9 3"), "out of range");
    assert_refused("a.obj", obj().replace("v 2 2 2", "v nan 2 2"), "NaN");
    assert_refused("a.obj", obj().replace("v 2 2 2", "v 2,0 2 2"), "a number like 0.5");
    assert_refused("a.obj", obj() + "f 1 2", "cut short");
    assert_refused("a.obj", b"\xff\xfev\0 \0", "UTF-16");
    assert_refused("a.obj", "v 1 1 1\nf 1 1 1", "no size");
    assert_refused("a.stl", &text_stl()[..300], "cut short");
    assert_refused("a.stl", text_stl().replacen("vertex ", "vertex 1,5", 1), "a number like 0.5");
    assert_refused("a.stl", &binary_stl("solid")[..300], "cut short");
    assert_refused("a.stl", [&[0; 80][..], &u32::MAX.to_le_bytes(), &[0; 9]].concat(), "over the limit of 5 million");
    assert_refused("a.fbx", "Kaydara FBX Binary", "Export it as GLB");
}
