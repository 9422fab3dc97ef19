mod support;

use support::*;
use vitrine_import::Image;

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
    assert_eq!(imported.notices, ["It is flat, so it holds no liquid."]);
}

#[test]
fn obj_materials_present_or_missing() {
    let text = format!("mtllib\tsub/my box.mtl\nusemtl red\n{}", obj().replace("f 1 2 6", "usemtl wood\nf 1 2 6"));
    assert!(assert_cube("a.obj", &text).notices[0].contains("sub/my box.mtl is missing"));
    let library = b"\xef\xbb\xbfnewmtl red\r\nKd 1 0 0\r\nNs bad\r\nnewmtl wood\r\nmap_Kd -s 1 1 1 old oak.png\r\n";
    let (imported, _) = load_with("a.obj", &text, &[("sub/my box.mtl", library)]).unwrap();
    assert_eq!((imported.images, imported.notices.len()), (vec![Image::Named("sub/old oak.png".into())], 0));
    let mesh = &imported.model.mesh;
    assert_eq!(mesh.parts.iter().map(|part| (part.end, part.image)).collect::<Vec<_>>(), [(12, u32::MAX), (36, 0)]);
    assert_eq!(vitrine_geometry::ModelPaint::from(mesh.vertices[0].paint).root_of_color, 255.0);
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
