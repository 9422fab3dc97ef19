//! Draws as a guest on a software device, which in CI is lavapipe, against the browser's reference pictures.

use std::sync::LazyLock;
use vitrine_effects::{EFFECTS, Scene};
use vitrine_render::{Error, Gpu, Offscreen, Pixels, Renderer};
use wgpu::{TextureFormat, TextureUsages};

struct Host {
    name: String,
    device: wgpu::Device,
    queue: wgpu::Queue,
}

static HOST: LazyLock<Host> = LazyLock::new(|| {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let request = |force_fallback_adapter| {
        pollster::block_on(
            instance.request_adapter(&wgpu::RequestAdapterOptions { force_fallback_adapter, ..Default::default() }),
        )
    };
    let adapter = request(true).or_else(|_| request(false)).expect("these tests need a GPU or lavapipe");
    let (device, queue) = pollster::block_on(Gpu::request(&adapter)).unwrap();
    let name = format!("{} ({})", adapter.get_info().name, adapter.get_info().backend);
    println!("Drawing on {name}");
    Host { name, device, queue }
});

const DRAWN_AND_READ: TextureUsages = TextureUsages::RENDER_ATTACHMENT.union(TextureUsages::COPY_SRC);

fn target([width, height]: [u32; 2], format: TextureFormat, usage: TextureUsages) -> wgpu::Texture {
    HOST.device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    })
}

fn guest(effect: &str, preset: &str) -> Renderer {
    Renderer::new(Scene::new(effect, preset).unwrap(), &HOST.device, &HOST.queue).unwrap()
}

fn read(target: &wgpu::Texture) -> Vec<u8> {
    Pixels::read(&HOST.device, &HOST.queue, target).unwrap().bytes
}

/// Records every shot into one encoder, and submits that.
fn shoot(renderer: &mut Renderer, shots: &[(f64, [u32; 2], TextureFormat)]) -> Vec<Vec<u8>> {
    let mut encoder = HOST.device.create_command_encoder(&Default::default());
    let mut targets = Vec::new();
    for &(seconds, size, format) in shots {
        targets.push(target(size, format, DRAWN_AND_READ));
        renderer.scene.seek(seconds).unwrap();
        renderer.record(&mut encoder, targets.last().unwrap()).unwrap();
    }
    HOST.queue.submit([encoder.finish()]);
    targets.iter().map(read).collect()
}

/// In 255ths, between RGBA pixels and others of `channels` bytes each.
fn mean_difference(rgba: &[u8], other: &[u8], channels: usize) -> f64 {
    assert_eq!(rgba.len() / 4, other.len() / channels);
    let pairs = rgba.chunks(4).zip(other.chunks(channels));
    let total: u64 = pairs.flat_map(|(a, b)| (0..3).map(|at| u64::from(a[at].abs_diff(b[at])))).sum();
    total as f64 / (rgba.len() / 4 * 3) as f64
}

#[test]
fn every_effect_matches_the_browsers_references() {
    for (spec, preset) in EFFECTS.iter().flat_map(|spec| [(spec, "classic"), (spec, "full")]) {
        let path = format!("{}/../../tests/references/{}-{preset}.png", env!("CARGO_MANIFEST_DIR"), spec.name);
        let file = std::fs::read(&path).unwrap_or_else(|error| panic!("{path}: {error}"));
        let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
        let mut reference = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut reference).unwrap();

        let shot = (0.25, [info.width, info.height], TextureFormat::Rgba8Unorm);
        let difference = mean_difference(&shoot(&mut guest(spec.name, preset), &[shot])[0], &reference, 3);
        // Rasterisers choose mipmaps and place samples differently.
        assert!(difference < 2.5, "{} {preset} on {} differs by {difference:.2}", spec.name, HOST.name);
    }
}

#[test]
fn frames_in_one_encoder_are_as_they_would_be_alone() {
    let shots =
        [(0.0, [96, 54]), (1.3, [96, 54]), (2.0, [40, 60])].map(|(at, size)| (at, size, TextureFormat::Rgba8Unorm));
    let together = shoot(&mut guest("liquid", "full"), &shots);
    assert!(mean_difference(&together[0], &together[1], 4) > 1.0, "it should move");
    let mut alone = guest("liquid", "full");
    for (shot, picture) in shots.iter().zip(together).rev() {
        assert!(shoot(&mut alone, &[*shot])[0] == picture, "at {} s on {}", shot.0, HOST.name);
    }
}

#[test]
fn nothing_is_drawn_until_the_host_submits() {
    let (mut renderer, target) = (guest("crack", "full"), target([32, 18], TextureFormat::Rgba8Unorm, DRAWN_AND_READ));
    let mut encoder = HOST.device.create_command_encoder(&Default::default());
    renderer.record(&mut encoder, &target).unwrap();
    // The host may even be done with the renderer by then.
    drop(renderer);
    assert!(read(&target).iter().all(|byte| *byte == 0));
    HOST.queue.submit([encoder.finish()]);
    assert!(read(&target).chunks(4).all(|pixel| pixel[3] == 255 && pixel[..3] != [0; 3]));
}

#[test]
fn an_srgb_target_holds_the_same_picture() {
    let shots = [TextureFormat::Rgba8Unorm, TextureFormat::Rgba8UnormSrgb].map(|format| (0.0, [64, 36], format));
    let pictures = shoot(&mut guest("xray", "classic"), &shots);
    assert!(mean_difference(&pictures[0], &pictures[1], 4) < 0.5, "on {}", HOST.name);
}

#[test]
fn a_target_that_cannot_be_drawn_to_is_refused() {
    let mut encoder = HOST.device.create_command_encoder(&Default::default());
    for (format, usage) in [
        (TextureFormat::Rgba8Unorm, TextureUsages::COPY_SRC),
        (TextureFormat::Rgba8Uint, DRAWN_AND_READ),
        (TextureFormat::Depth16Unorm, TextureUsages::RENDER_ATTACHMENT),
    ] {
        let refusal = guest("water", "classic").record(&mut encoder, &target([8, 8], format, usage));
        assert!(matches!(refusal, Err(Error::Target)), "{format:?}");
    }
}

#[test]
fn offscreen_follows_its_scene_to_another_effect() {
    let open = |effect| pollster::block_on(Offscreen::new(Scene::new(effect, "classic").unwrap(), 64, 36)).unwrap();
    let (mut switched, mut fresh) = (open("crack"), open("sweep"));
    switched.render_at(1.0).unwrap();
    let before = switched.pixels().unwrap().bytes;
    switched.scene = Scene::new("sweep", "classic").unwrap();
    for renderer in [&mut switched, &mut fresh] {
        renderer.render_at(1.0).unwrap();
    }
    let after = switched.pixels().unwrap().bytes;
    assert!(after == fresh.pixels().unwrap().bytes && after != before);
}
