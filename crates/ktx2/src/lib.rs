//! Decodes a KTX2 file that holds Basis Universal data, as glTF's `KHR_texture_basisu` has it.

pub use basisu::Error;
use basisu::{DecodeFlags, TargetFormat, Transcoder};

/// What one level may unpack to: 8,192 texels a side.
const MOST_TEXELS: u64 = 1 << 26;

/// The library trusts the header's numbers, which can overflow its 32-bit sums or ask for any amount of memory.
fn is_sound(bytes: &[u8]) -> Option<bool> {
    let number = |at: usize, size: usize| {
        Some(bytes.get(at..at + size)?.iter().rev().fold(0u64, |number, byte| number << 8 | u64::from(*byte)))
    };
    let is_within =
        |at: usize, size: usize| Some(number(at, size)?.checked_add(number(at + size, size)?)? <= bytes.len() as u64);
    let is_flat = number(28, 4)? <= 1 && number(32, 4)? <= 1 && number(36, 4)? == 1;
    let (longest, levels) = (number(20, 4)?.max(number(24, 4)?), number(40, 4)?.max(1));
    let mut is_sound =
        is_flat && longest <= 16_384 && levels <= 15 && is_within(48, 4)? && is_within(56, 4)? && is_within(64, 8)?;
    for at in (0..levels.min(15) as usize).map(|level| 80 + level * 24) {
        is_sound &= is_within(at, 8)?
            && number(at + 16, 8)? <= longest.min(16_384).next_multiple_of(4).pow(2).min(MOST_TEXELS * 4);
    }
    Some(is_sound)
}

/// RGBA8 rows from the top, and their width.
/// It is the largest mipmap with no side over `longest`, or else the smallest there is.
pub fn decode(bytes: &[u8], longest: u32) -> Result<(Vec<u8>, u32), Error> {
    if is_sound(bytes) != Some(true) {
        return Err(Error::InvalidData);
    }
    let texture = Transcoder::new(bytes)?;
    let fits = |level: &u32| texture.image_level_info(*level).is_ok_and(|size| size.width.max(size.height) <= longest);
    let level = (0..texture.level_count()).find(fits).unwrap_or(texture.level_count().saturating_sub(1));
    let size = texture.image_level_info(level)?;
    if u64::from(size.width) * u64::from(size.height) > MOST_TEXELS {
        return Err(Error::InvalidImageOrLevel);
    }
    Ok((texture.transcode(level, TargetFormat::Rgba32, DecodeFlags::NONE)?, size.width))
}

#[cfg(target_arch = "wasm32")]
mod wasm {
    use wasm_bindgen::prelude::*;

    /// The pixels, and then their width in four bytes.
    #[wasm_bindgen]
    pub fn decode(bytes: &[u8], longest: u32) -> Option<Vec<u8>> {
        let (mut pixels, width) = super::decode(bytes, longest).ok()?;
        pixels.extend(width.to_le_bytes());
        Some(pixels)
    }
}
