/** In characters, or in a file's or a link's bytes. */
export const LONGEST_SHADER = 1_000_000;

/** As in `crates/core/src/settings.rs`. */
export const MOST_DECLARED = 16;
