use crate::Preset;
use crate::params::common::{self, *};
use crate::params::{one, rgb};

params! {
    first = common::COUNT;
    "Glow" {
        COLOR "color" "Colour" = color(rgb(0xff6a1f)).needs(INTENSITY).main(), "_Color", "The colour of the light in the crack.";
        INTENSITY "intensity" "Brightness" = number(4.5, 0.0, 40.0), "_Color (HDR intensity)",
            "A linear factor on the colour.", "Unity's intensity is in stops: 2 to its power gives this.";
        DEPTH "depth" "Glow depth" = number(5.0, 0.1, 10.0).needs(INTENSITY).logarithmic().main(), "_Depth",
            "The length of the glow ramp: how many metres down the walls reach the full colour.";
        BREATH_AMOUNT "breath-amount" "Pulse" = number(0.3, 0.0, 0.5).needs(INTENSITY), "",
            "How far the glow dims between breaths.";
        BREATH_SPEED "breath-speed" "Pulse rate" = number(1.0, 0.0, 8.0).needs(BREATH_AMOUNT), "", "Its rate, in radians a second.";
    }
    "Shape" {
        PIT_DEPTH "pit-depth" "Pit depth" = number(10.0, 0.2, 10.0).main(), "", "How far down the floor is, in metres.";
        SEED "seed" "Outline" = whole(2.0, 0.0, 99.0), "", "Picks the outline.";
        OPEN "open" "Torn open" = number(1.0, 0.0, 1.0).main(), "", "Tears the crack open from its origin.";
    }
    "Extras" {
        ROCK "rock" "Rock walls" = extra(1.0), "", "Turns the walls into rough, layered rock, lit from below.";
        LAVA "lava" "Lava" = extra(1.0).needs(INTENSITY), "", "Turns the floor into moving lava under a broken crust.";
        SCORCH "scorch" "Scorch" = extra(1.0), "", "Chars the ground along the lip and sets its joints smouldering.";
        SPILL "spill" "Spilled light" = extra(2.0).needs(INTENSITY), "",
            "Light from the crack on the ground and on what stands near it.";
        EMBERS "embers" "Embers" = extra(1.0).needs(INTENSITY), "", "How many sparks rise from the crack.";
    }
    "Scenery" {
        LIGHT "light" "Light" = choice(&["dusk", "moonlight", "fog", "dawn"]).only(SCENE, DRESSED), "",
            "The set's hour and weather.";
    }
    "Lesson" {
        FAULT "fault" "Usual fault" = choice(&["none", "ground-covers", "through-pillars", "flickering-mask", "crossed-walls"]), "",
            "Switches on one of the technique's usual faults, to be seen. The lesson explains each.";
    }
}

pub(super) const PRESETS: &[Preset] = &[
    (
        "full",
        &[
            (SCENE, one(1.0)),
            (BLOOM, one(0.7)),
            (BLOOM_THRESHOLD, one(1.0)),
            (COLOR, rgb(0xff6a1a)),
            (INTENSITY, one(7.0)),
            (DEPTH, one(4.0)),
            (BREATH_AMOUNT, one(0.12)),
            (PIT_DEPTH, one(4.6)),
            (ROCK, one(1.0)),
            (LAVA, one(1.0)),
            (SCORCH, one(0.6)),
            (SPILL, one(1.0)),
            (EMBERS, one(0.7)),
        ],
    ),
    (
        "arcane",
        &[
            (COLOR, rgb(0x9a4dff)),
            (INTENSITY, one(8.0)),
            (LIGHT, one(1.0)),
            (SEED, one(7.0)),
            (BREATH_AMOUNT, one(0.25)),
            (EMBERS, one(1.0)),
        ],
    ),
    (
        "toxic",
        &[
            (COLOR, rgb(0x6cff2a)),
            (INTENSITY, one(3.2)),
            (SEED, one(12.0)),
            (PIT_DEPTH, one(2.8)),
            (DEPTH, one(3.0)),
            (LIGHT, one(2.0)),
        ],
    ),
    (
        "abyss",
        &[
            (COLOR, rgb(0x2aa4ff)),
            (SEED, one(4.0)),
            (LIGHT, one(3.0)),
            (PIT_DEPTH, one(10.0)),
            (DEPTH, one(6.0)),
            (INTENSITY, one(7.0)),
            (SPILL, one(0.7)),
            (SCORCH, one(0.4)),
            (EMBERS, one(0.4)),
        ],
    ),
];

#[cfg(feature = "sources")]
pub(super) const STEPS: &[(&str, &str)] = &[
    ("plan-opening", "Adds the crack's opening to the plan, as the source of scorch and spilled light."),
    ("pillars", "Draws what stands on the ground. Its depth is what later keeps the crack behind it."),
    ("rubble", "Draws the loose stones, and the broken sides of the slabs."),
    ("slabs", "Draws the paving that has been heaved up along the lip. It is real geometry, so it hides the mask."),
    ("land", "Draws the hill, the mountains and the grass. Their light and haze are worked out at the vertices."),
    (
        "mask",
        "Flattens the pit to the ground and writes only stencil. It is depth-tested, so pillars keep their pixels.",
    ),
    (
        "depth-reset",
        "Sends the depth to the far plane inside the mask. Otherwise the ground would hide the pit below it.",
    ),
    ("interior", "Draws the pit's walls and floor where the stencil is set, brighter the deeper they are."),
    ("embers", "Adds sparks that rise from the crack. Each one's path is a formula of time."),
];
