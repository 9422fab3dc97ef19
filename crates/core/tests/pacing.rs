use vitrine_core::Pacer;
use vitrine_geometry::Random;

/// Plays for `seconds`, each frame taking `cost(scale, elapsed)`. Returns the share of that time spent in slow frames.
fn play(pacer: &mut Pacer, seconds: f32, mut cost: impl FnMut(f32, f32) -> f32) -> f32 {
    let (mut elapsed, mut slow) = (0.0, 0.0);
    while elapsed < seconds {
        let frame = cost(pacer.scale(), elapsed);
        pacer.record(frame);
        elapsed += frame;
        slow += if frame > 0.038 { frame } else { 0.0 };
    }
    slow / elapsed
}

#[test]
fn one_stall_and_a_30_hz_display_are_not_load() {
    let mut pacer = Pacer::default();
    pacer.record(2.0);
    play(&mut pacer, 10.0, |scale, _| {
        assert_eq!(scale, 1.0);
        1.0 / 30.0
    });
}

#[test]
fn it_is_sharp_within_5_s_of_any_load_even_with_hitches() {
    let mut random = Random(3);
    for round in 0..200 {
        let mut pacer = Pacer::default();
        let (heavy, length) = (random.between(0.05, 0.4), random.between(3.0, 60.0));
        play(&mut pacer, length, |_, _| heavy);
        assert_eq!(pacer.scale(), 0.4, "round {round}");
        let (light, mut next_hitch) = ([1.0 / 30.0, 1.0 / 60.0, 1.0 / 144.0][round % 3], random.unit() * 4.0);
        play(&mut pacer, 40.0, |scale, elapsed| {
            assert!(elapsed < 4.9 || scale == 1.0, "round {round}: {scale} after {elapsed} s");
            if elapsed < next_hitch {
                return light;
            }
            next_hitch += 2.0;
            0.06
        });
    }
}

#[test]
fn a_weak_gpu_spends_little_time_on_levels_that_are_too_fine() {
    for sharp_frame in [0.045, 0.07, 0.12, 0.2] {
        let mut pacer = Pacer::default();
        let slow = play(&mut pacer, 120.0, |scale, _| (sharp_frame * scale * scale).max(1.0 / 60.0));
        assert!(slow < 0.1, "{sharp_frame} s a frame is slow for {slow} of the time");
    }
}
