// A pixel is wholly inside the band, or wholly outside it.
fn clipped_to_band(profile: vec4f, u: f32, pixel: f32) -> vec4f {
    return select(NO_BAND, profile, abs(u - BAND_MIDDLE) < BAND_MIDDLE);
}
