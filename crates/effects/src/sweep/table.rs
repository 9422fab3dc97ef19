use crate::Preset;
use crate::params::common::{self, *};
use crate::params::{one, rgb, rgba};

params! {
    first = common::COUNT;
    "Band" {
        COLOR "color" "Colour" = color(rgb(0x7fe6ff)).main(), "", "Tints the band's profile.";
        FLOW_POSITION "flow-position" "Start" = number(-0.8, -8.0, 8.0), "_FlowX",
            "Where the band is at time 0, in world units.";
        FLOW_WIDTH "flow-width" "Band width" = number(1.0, 0.01, 4.0).main(), "_FlowWidth", "The band's width, in world units.";
        FLOW_SPEED "flow-speed" "Band speed" = number(1.6, -6.0, 6.0).main(), "",
            "World units a second. The band wraps round unless this is 0.";
        FLOW_ANGLE "flow-angle" "Direction" = number(0.0, -180.0, 180.0).only(FLOW_SHAPE, 0b001), "",
            "Its direction, in degrees anticlockwise from +X, seen from above.";
        FLOW_MAP "flow-map" "Band image" = texture(), "_FlowTex",
            "The band's colour and alpha from back to front: the image's top row.";
    }
    "Surface" {
        BASE_COLOR "base-color" "Surface colour" = color(rgba(0x2b4266eb)), "_Color", "The model's colour and opacity.";
        NORMAL_MAP "normal-map" "Normal map" = texture(), "_Normal", "A green-up normal map. The default is flat.";
        NORMAL_STRENGTH "normal-strength" "Bump strength" = number(2.0, 0.0, 4.0).needs(NORMAL_MAP), "",
            "Scales the normal map's slopes.";
        NORMAL_TILING "normal-tiling" "Bump repeats" = pair(1.0, 1.0, 0.1, 10.0).needs(NORMAL_STRENGTH), "_Normal (Tiling)",
            "Repeats of the normal map across each face.";
        NORMAL_OFFSET "normal-offset" "Bump shift" = pair(0.0, 0.0, -1.0, 1.0).needs(NORMAL_STRENGTH), "_Normal (Offset)",
            "Shifts the normal map.";
    }
    "Lines" {
        LINE_COLOR "line-color" "Line colour" = color(rgb(0x2f9bff)).needs(LINE_INTENSITY), "_linecolor",
            "The colour that lines emit.";
        LINE_INTENSITY "line-intensity" "Line brightness" = number(1.3, 0.0, 8.0), "_linecolor (HDR intensity)",
            "A linear factor on it.", "Unity's intensity is in stops: 2 to its power gives this.";
        LINE_MAP "line-map" "Line image" = texture().needs(LINE_INTENSITY), "_linemap",
            "Its alpha, or a JPEG's brightness, is the line mask. The default frames each face.";
        LINE_TILING "line-tiling" "Line repeats" = pair(1.0, 1.0, 0.1, 10.0).needs(LINE_INTENSITY), "_linemap (Tiling)",
            "Repeats of the line map across each face.";
        LINE_OFFSET "line-offset" "Line shift" = pair(0.0, 0.0, -1.0, 1.0).needs(LINE_INTENSITY), "_linemap (Offset)",
            "Shifts the line map.";
    }
    "Extras" {
        FLOW_SHAPE "flow-shape" "Band shape" = choice(&["plane", "scan", "ring"]).as_extra().main(), "",
            "An upright plane, a level scan that rises, or a ring that spreads.";
        FLOW_ORIGIN "flow-origin" "Ring centre" = pair(0.0, 0.0, -7.0, 7.0).only(FLOW_SHAPE, 0b100), "",
            "The x and z that the ring spreads from. A click moves it.";
        EMISSION "emission" "Band glow" = extra(8.0), "", "Makes the band give off light, with a sharp front.";
        TRAIL "trail" "Trail" = extra(6.0), "", "The length of the afterglow behind the band, in world units.";
        CURTAIN "curtain" "Sheet of light" = extra(1.0), "",
            "A sheet of light in the air along the band's front.";
    }
    "Model" {
        MODEL_COLOR "model-color" "Own colours" = extra(1.0).of_model(), "",
            "How much of its own colours and materials your own model keeps under the band.";
    }
    "City" {
        WINDOWS "windows" "Lit windows" = extra(2.0), "", "The brightness of lit windows.";
        WAKE "wake" "Woken windows" = extra(2.0), "", "Lights the dark windows that the band has just passed.";
        ROADS "roads" "Street light" = extra(2.0).only(SCENE, DRESSED), "", "Street light and traffic.";
        CONTOURS "contours" "Contour lines" = extra(2.0).only(SCENE, DRESSED), "", "Contour lines on the hills.";
    }
    "Scenery" {
        LIGHT "light" "Light" = choice(&["night", "fog", "sunset", "midnight"]).only(SCENE, DRESSED), "",
            "The set's hour and weather.";
    }
    "Lesson" {
        FAULT "fault" "Usual fault" = choice(&["none", "wraps", "jagged", "far-faces"]), "",
            "Switches on one of the technique's usual faults, to be seen. The lesson explains each.";
    }
}

pub(super) const PRESETS: &[Preset] = &[
    (
        "full",
        &[
            (SCENE, one(1.0)),
            (BLOOM, one(0.8)),
            (COLOR, rgb(0x3fd0ff)),
            (FLOW_WIDTH, one(0.7)),
            (FLOW_SPEED, one(1.25)),
            (FLOW_POSITION, one(-0.74)),
            (BASE_COLOR, rgb(0x39465c)),
            (LINE_INTENSITY, one(0.3)),
            (EMISSION, one(2.1)),
            (TRAIL, one(3.0)),
            (CURTAIN, one(0.85)),
            (MODEL_COLOR, one(1.0)),
            (WINDOWS, one(1.0)),
            (WAKE, one(1.0)),
            (ROADS, one(1.0)),
            (CONTOURS, one(1.0)),
        ],
    ),
    (
        "radar",
        &[
            (FLOW_SHAPE, one(2.0)),
            (LIGHT, one(1.0)),
            (FLOW_POSITION, one(1.6)),
            (COLOR, rgb(0x4dff9a)),
            (LINE_COLOR, rgb(0x19c27a)),
            (WINDOWS, one(0.35)),
        ],
    ),
    (
        "scan",
        &[
            (FLOW_SHAPE, one(1.0)),
            (LIGHT, one(2.0)),
            (WINDOWS, one(0.12)),
            (ROADS, one(0.5)),
            (EMISSION, one(3.6)),
            (FLOW_SPEED, one(0.5)),
            (FLOW_WIDTH, one(0.16)),
            (FLOW_POSITION, one(0.95)),
            (TRAIL, one(0.6)),
            (COLOR, rgb(0xc45cff)),
            (LINE_COLOR, rgb(0x8a5cff)),
        ],
    ),
    (
        "hologram",
        &[
            (LIGHT, one(3.0)),
            (BASE_COLOR, rgba(0x124066b8)),
            (COLOR, rgb(0xffb347)),
            (LINE_INTENSITY, one(2.2)),
            (FLOW_ANGLE, one(-160.0)),
            (MODEL_COLOR, one(0.0)),
            (WINDOWS, one(0.0)),
            (ROADS, one(0.3)),
            (CONTOURS, one(1.8)),
        ],
    ),
];

#[cfg(feature = "sources")]
pub(super) const STEPS: &[(&str, &str)] = &[
    (
        "hills",
        "Draws the land, with a contour line wherever its height passes a round number. The band crosses it too.",
    ),
    ("river", "Lays the river on the land, streaked with the lights of its far bank."),
    ("streets", "Adds street light and traffic, along strips that follow the roads."),
    ("depth-first", "Draws only the model's depth, so that its far faces cannot blend over its near ones."),
    (
        "band",
        "Lights the nearest faces, and adds the band and the lines. If the model is see-through, it mixes that with a copy of the background.",
    ),
    ("pulses", "Draws the scene again, adding the rings that spread from your clicks."),
    ("curtain", "Adds a sheet of light along the band's front."),
];
