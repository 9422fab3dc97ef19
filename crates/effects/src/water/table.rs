use crate::Preset;
use crate::params::common::{self, *};
use crate::params::{one, rgb, two};

params! {
    first = common::COUNT;
    "Colour" {
        COLOR "color" "Colour" = color([0.0, 0.37736, 0.23653, 1.0]).main(), "_ColorShallow",
            "The colour at a glancing view, and of the shallows.";
        DEEP_COLOR "deep-color" "Deep colour" = color([0.0, 0.16038, 0.11157, 1.0]), "_ColorDeep",
            "The colour looking straight down, and of the depths.";
        FRESNEL_POWER "fresnel-power" "Deep colour's reach" = number(1.336, 0.1, 8.0), "",
            "Higher values keep the deep colour to lower angles.";
        GLOSSINESS "glossiness" "Glint sharpness" = number(0.79, 0.0, 1.0), "_Glossiness", "How sharp the sun's glints are.";
    }
    "Ripples" {
        NORMAL_MAP "normal-map" "Normal map" = texture(), "_NormalMap", "A seamless, green-up normal map that both layers use.";
        NORMAL_BLEND "normal-blend" "Layer mix" = number(0.5, 0.0, 1.0).main(), "_NormalBlendStrength",
            "0 is all of layer 1; 1 is all of layer 2.";
        NORMAL_STRENGTH_1 "normal-strength-1" "Layer 1 strength" = number(1.0, 0.0, 1.0), "_NormalMap1Strength",
            "Scales layer 1's slopes.";
        NORMAL_STRENGTH_2 "normal-strength-2" "Layer 2 strength" = number(1.0, 0.0, 1.0).needs(NORMAL_BLEND), "_NormalMap2Strength",
            "Scales layer 2's slopes.";
        UV_SCALE "uv-scale" "Ripple size" = number(10.0, 1.0, 40.0), "_UVScale", "Metres to one unit of UV, before tiling.";
        UV_TILING_1 "uv-tiling-1" "Layer 1 repeats" = number(0.5, 0.05, 5.0).needs(NORMAL_STRENGTH_1), "_UV1Tiling",
            "Repeats of layer 1 in that distance.";
        UV_TILING_2 "uv-tiling-2" "Layer 2 repeats" = number(0.5, 0.05, 5.0).needs(NORMAL_STRENGTH_2), "_UV2Tiling",
            "Repeats of layer 2 in that distance.";
    }
    "Drift" {
        UV_ANIMATION_1 "uv-animation-1" "Layer 1 drift" = pair(0.5, 1.0, -4.0, 4.0).needs(NORMAL_STRENGTH_1).main(), "_UV1Animator",
            "How far layer 1 drifts in 20 seconds, in UV.";
        UV_ANIMATION_2 "uv-animation-2" "Layer 2 drift" = pair(1.0, 0.5, -4.0, 4.0).needs(NORMAL_STRENGTH_2).main(), "_UV2Animator",
            "How far layer 2 drifts in 20 seconds, in UV.";
        UV_SPACE "uv-space" "Ripples fixed to" = choice(&["world", "object"]), "",
            "In object space the ripples turn with the water's mesh.";
        HEADING "heading" "Heading" = number(40.0, -180.0, 180.0).needs(UV_SPACE), "",
            "The mesh's turn about the vertical, in degrees.";
    }
    "Extras" {
        CLARITY "clarity" "Clearness" = extra(1.0), "",
            "Shows the bed, and takes the colour from the real depth.";
        REFRACTION "refraction" "Refraction" = extra(1.0).needs(CLARITY), "", "How far the ripples bend the view of the bed.";
        CAUSTICS "caustics" "Caustics" = extra(2.0).needs(CLARITY), "", "Sunlight focused on the bed.";
        REFLECTION "reflection" "Reflection" = extra(1.0), "", "Mirrors what stands in and by the water, and the sky.";
        FOAM "foam" "Foam" = extra(1.0), "", "Foam that washes up the shore and gathers round the rocks.";
        SWELL "swell" "Waves" = extra(1.0), "", "Waves that move the surface itself. Past 0.6 the sea turns rough.";
        GLITTER "glitter" "Glitter" = extra(1.0), "", "Fine ripples that break the sun's path into sparks.";
        VARIATION "variation" "Variation" = extra(1.0), "",
            "Warps the pattern and adds calm patches, so that it never visibly repeats.";
    }
    "Scenery" {
        LIGHT "light" "Light" = choice(&["afternoon", "sunset", "storm", "mist"]).only(SCENE, DRESSED), "",
            "The set's hour and weather.";
    }
    "Lesson" {
        FAULT "fault" "Usual fault" = choice(&["none", "compass", "coarsens", "jumps"]), "",
            "Switches on one of the technique's usual faults, to be seen. The lesson explains each.";
    }
}

pub(super) const PRESETS: &[Preset] = &[
    (
        "full",
        &[
            (SCENE, one(1.0)),
            (BLOOM, one(0.35)),
            (BLOOM_THRESHOLD, one(1.6)),
            (COLOR, rgb(0x10b4b4)),
            (DEEP_COLOR, rgb(0x04466e)),
            (GLOSSINESS, one(0.945)),
            (NORMAL_STRENGTH_1, one(0.8)),
            (NORMAL_STRENGTH_2, one(0.65)),
            (UV_TILING_1, one(0.6)),
            (UV_TILING_2, one(1.4)),
            (UV_ANIMATION_1, two(0.2, -0.45)),
            (UV_ANIMATION_2, two(-0.55, -0.3)),
            (CLARITY, one(0.8)),
            (REFRACTION, one(0.45)),
            (CAUSTICS, one(0.3)),
            (REFLECTION, one(1.0)),
            (FOAM, one(0.9)),
            (SWELL, one(0.5)),
            (GLITTER, one(0.8)),
            (VARIATION, one(0.7)),
        ],
    ),
    (
        "lagoon",
        &[
            (LIGHT, one(1.0)),
            (COLOR, rgb(0x30c8e0)),
            (DEEP_COLOR, rgb(0x0a7896)),
            (NORMAL_STRENGTH_1, one(0.3)),
            (NORMAL_STRENGTH_2, one(0.25)),
            (CLARITY, one(0.85)),
            (CAUSTICS, one(0.3)),
            (FOAM, one(0.55)),
            (SWELL, one(0.2)),
            (GLITTER, one(0.25)),
        ],
    ),
    (
        "choppy",
        &[
            (LIGHT, one(2.0)),
            (COLOR, rgb(0x2a8890)),
            (DEEP_COLOR, rgb(0x0c3c50)),
            (NORMAL_STRENGTH_1, one(1.0)),
            (NORMAL_STRENGTH_2, one(1.0)),
            (CLARITY, one(0.3)),
            (FOAM, one(1.0)),
            (SWELL, one(1.0)),
            (SPEED, one(1.5)),
        ],
    ),
    (
        "jade",
        &[
            (LIGHT, one(3.0)),
            (COLOR, rgb(0x30b49c)),
            (DEEP_COLOR, rgb(0x06504c)),
            (NORMAL_STRENGTH_1, one(0.7)),
            (NORMAL_STRENGTH_2, one(0.45)),
            (CLARITY, one(0.5)),
            (FOAM, one(0.4)),
            (SWELL, one(0.1)),
        ],
    ),
];

#[cfg(feature = "sources")]
pub(super) const STEPS: &[(&str, &str)] = &[
    ("depth-map", "Turns the plan into the water's depth and its nearness to the shore. It is drawn once."),
    (
        "mirror",
        "Draws the scene flipped in the water's plane, at half size. From above, it is redrawn only when the camera moves.",
    ),
    ("bed", "Draws what lies under the water at half size, with caustics, dimmed by the water that the light crosses."),
    ("surface", "Blends two drifting normal maps, tints by the angle of view, and adds the sky and the sun's glints."),
    ("rocks", "Draws the rocks."),
    ("land", "Draws the ground, above the water or under it."),
    ("plants", "Draws the palms and undergrowth, lit and swayed in the vertex shader."),
    ("foam", "Draws the shallows again, adding a lace of foam behind each wave that runs in."),
    ("rings", "Draws the slope of the rings that spread from your clicks, at half size."),
];
