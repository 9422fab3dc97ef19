//! Renders an effect to a PNG with no window, and times it.
//!
//!     cargo run --release --example offscreen -- liquid wine 1280x720 wine.png

use std::error::Error;
use std::time::Instant;
use vitrine_effects::Scene;
use vitrine_render::Offscreen;

const TIMED_FRAMES: usize = 21;

fn main() {
    if let Err(error) = run() {
        eprintln!("{error}");
        std::process::exit(1);
    }
}

fn run() -> Result<(), Box<dyn Error>> {
    const USAGE: &str = "Usage: offscreen EFFECT PRESET WIDTHxHEIGHT FILE.png";
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [effect, preset, size, path] = &arguments[..] else { return Err(USAGE.into()) };
    let (width, height) = size.split_once('x').and_then(|(x, y)| x.parse().ok().zip(y.parse().ok())).ok_or(USAGE)?;

    let start = Instant::now();
    let mut renderer = pollster::block_on(Offscreen::new(Scene::new(effect, preset)?, width, height))?;
    renderer.render_at(0.0)?;
    let first = start.elapsed();

    let mut encoder = png::Encoder::new(std::io::BufWriter::new(std::fs::File::create(path)?), width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header()?.write_image_data(&renderer.pixels()?.bytes)?;

    let mut times = Vec::new();
    for frame in 1..=TIMED_FRAMES {
        let start = Instant::now();
        renderer.render_at(frame as f64 / 60.0)?;
        times.push(start.elapsed());
    }
    times.sort();
    println!(
        "{} ({}): first frame {first:.0?}, median frame {:.2?}",
        renderer.adapter.name,
        renderer.adapter.backend,
        times[TIMED_FRAMES / 2]
    );
    Ok(())
}
