use crate::Preset;
use crate::params::common::{self, *};
use crate::params::{one, rgb};

params! {
    first = common::COUNT;
    "X-ray" {
        COLOR "color" "Colour" = color(rgb(0x4fd8ff)).main(), "_XRayColor", "The light added where the character is hidden.";
        POWER "power" "Rim width" = number(1.0, 0.01, 3.0).only(XRAY_STYLE, 0b1011).main(), "_XRayPower",
            "Higher values spread the rim over more of the body.";
        WALL_POSITION "wall-position" "Wall position" = pair(0.0, 0.0, -4.0, 4.0).main(), "",
            "The x and z of the wall that the reader can drag.";
    }
    "Body" {
        BODY_COLOR "body-color" "Body colour" = color(rgb(0xf08a24)), "_Diffuse", "The colour of the character's painted parts.";
        BODY_MAP "body-map" "Body image" = texture(), "_MainTex", "Multiplies the body's colour. The default is panel lines.";
        BODY_TILING "body-tiling" "Image repeats" = pair(1.0, 1.0, 0.1, 10.0), "_MainTex (Tiling)",
            "Repeats of the map across each part.";
        BODY_OFFSET "body-offset" "Image shift" = pair(0.0, 0.0, -1.0, 1.0), "_MainTex (Offset)", "Shifts the map.";
    }
    "Extras" {
        XRAY_STYLE "xray-style" "Style" = choice(&["rim", "silhouette", "outline", "hologram"]).as_extra().main(), "",
            "How the hidden character is drawn.";
        BOOST "boost" "Brightness" = extra(4.0), "", "Extra brightness for the X-ray, enough to make it bloom.";
        SHADE "shade" "Wall shading" = extra(1.0), "", "Darkens a bright wall behind the X-ray, so that it reads on white too.";
        POLISH "polish" "Polish" = extra(1.0), "", "Gives the body gloss, reflections, shadows and lit lamps.";
    }
    "Scenery" {
        LIGHT "light" "Light" = choice(&["dusk", "embers", "midnight", "fog"]).only(SCENE, DRESSED), "",
            "The set's hour and weather.";
    }
    "Lesson" {
        FAULT "fault" "Usual fault" = choice(&["none", "through-itself", "stacked-layers", "sunk-feet", "flat-body"]), "",
            "Switches on one of the technique's usual faults, to be seen. The lesson explains each.";
    }
}

pub(super) const PRESETS: &[Preset] = &[
    (
        "full",
        &[
            (SCENE, one(1.0)),
            (BLOOM, one(0.75)),
            (BLOOM_THRESHOLD, one(0.8)),
            (COLOR, rgb(0x14a8ff)),
            (POWER, one(0.43)),
            (BOOST, one(3.6)),
            (SHADE, one(0.6)),
            (POLISH, one(1.0)),
        ],
    ),
    (
        "silhouette",
        &[
            (XRAY_STYLE, one(1.0)),
            (COLOR, rgb(0xf0203c)),
            (BOOST, one(0.6)),
            (LIGHT, one(2.0)),
            (BODY_COLOR, rgb(0x3a6ee0)),
        ],
    ),
    (
        "outline",
        &[
            (XRAY_STYLE, one(2.0)),
            (COLOR, rgb(0xffe45c)),
            (BOOST, one(1.6)),
            (LIGHT, one(1.0)),
            (BODY_COLOR, rgb(0x2ab0a0)),
        ],
    ),
    (
        "hologram",
        &[
            (XRAY_STYLE, one(3.0)),
            (COLOR, rgb(0x2aff8c)),
            (POWER, one(0.55)),
            (LIGHT, one(3.0)),
            (BOOST, one(0.9)),
            (BODY_COLOR, rgb(0xd8403a)),
        ],
    ),
];

#[cfg(feature = "sources")]
pub(super) const STEPS: &[(&str, &str)] = &[
    ("occluders", "Draws everything that may hide the character, but not the floor, and sets the stencil to 1 there."),
    (
        "body",
        "Draws the visible body and clears the stencil under it, so that the character never glows through itself.",
    ),
    (
        "mark-hidden",
        "Draws the character with the depth test Greater. Where it lies behind an occluder, the stencil becomes 2.",
    ),
    (
        "outline",
        "Draws the character a little larger where the stencil is still 1: a band just outside the hidden shape.",
    ),
    (
        "depth-reset",
        "Sends the depth to the far plane where the stencil is 2, so that the hidden parts can be sorted among themselves.",
    ),
    (
        "glow",
        "Adds the rim light to a copy of the scene. The depth test keeps the nearest layer only, so limbs do not stack.",
    ),
];
