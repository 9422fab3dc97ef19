use crate::Preset;
use crate::params::common::{self, *};
use crate::params::{one, rgb, rgba};

params! {
    first = common::COUNT;
    "Liquid" {
        FILL "fill" "Fill level" = number(0.55, 0.0, 1.0).main(), "_FillAmount",
            "The share of the container's volume that is liquid.", "Unity's is a height, with bounds that suit one mesh.";
        COLOR "color" "Colour" = color(rgb(0xc4123f)).needs(FILL).main(), "_LiquidColor", "The colour of the liquid's body.";
        TOP_COLOR "top-color" "Top colour" = color(rgb(0xff7088)).needs(FILL).follows(COLOR), "_LiquidTopColor",
            "The colour of its surface. It follows color until it is set.";
        FOAM_COLOR "foam-color" "Foam colour" = color(rgb(0xffd0d8)).needs(FOAM_WIDTH).follows(COLOR), "_LiquidFoamColor",
            "The colour of the foam. It follows color until it is set.";
        FOAM_WIDTH "foam-width" "Foam line" = number(0.02, 0.0, 0.05).needs(FILL), "_FoamLineWidth",
            "The foam line's thickness, as a share of the container's height.";
        LEVEL_SPACE "level-space" "Level kept in" = choice(&["world", "object"]).needs(FILL), "",
            "World keeps the surface level and the volume true. Object is the simple version: a share of the height that tilts with the bottle.";
    }
    "Rim" {
        RIM_COLOR "rim-color" "Rim colour" = color(rgb(0xff7ab0)).needs(RIM_INTENSITY).follows(COLOR), "_LiquidRimColor",
            "Light added where the liquid turns away from the eye. It follows color until it is set.";
        RIM_POWER "rim-power" "Rim width" = number(1.2, 0.0, 10.0).needs(RIM_INTENSITY), "_LiquidRimPower",
            "Higher values widen the rim.";
        RIM_INTENSITY "rim-intensity" "Rim brightness" = number(1.0, 0.0, 3.0).needs(FILL), "_LiquidRimIntensity",
            "The rim's brightness.";
    }
    "Glass" {
        CONTAINER "container" "Container" = choice(&["capsule", "bottle", "flask", "conical", "beer"]).main(), "", "The container's shape.";
        GLASS_COLOR "glass-color" "Glass colour" = color(rgba(0x7ab4f014)), "_BottleColor", "The glass's colour and opacity.";
        GLASS_SPECULAR_COLOR "glass-specular-color" "Highlight colour" = color(rgb(0xffffff)), "_BottleSpecularColor",
            "The colour of its highlights.";
        GLASS_THICKNESS "glass-thickness" "Glass thickness" = number(0.06, 0.01, 0.3), "_BottleThickness",
            "How far the glass stands out from the liquid.";
        GLASS_GLOSS "glass-gloss" "Glass polish" = number(60.0, 1.0, 100.0), "_BottleSpecularGloss",
            "Higher values give tighter highlights.";
    }
    "Motion" {
        TILT "tilt" "Tilt" = number(0.0, -180.0, 180.0).main(), "", "Turns the container about Z, in degrees.";
        SWAY "sway" "Idle sway" = number(1.4, 0.0, 3.0), "", "The size of the idle motion. 0 is still.";
        MAX_WOBBLE "max-wobble" "Steepest slosh" = number(0.6, 0.0, 1.5).needs(FILL), "MaxWobble",
            "The largest slope that the surface takes.";
        WOBBLE_SPEED "wobble-speed" "Slosh speed" = number(1.0, 0.25, 3.0).needs(MAX_WOBBLE), "WobbleSpeed",
            "A factor on the liquid's natural frequency.", "Unity's is the frequency itself.";
        RECOVERY "recovery" "Settling" = number(1.0, 0.1, 5.0).needs(MAX_WOBBLE), "Recovery",
            "How fast the slosh decays, a second.";
    }
    "Extras" {
        TRANSLUCENCY "translucency" "Clearness" = extra(1.0).needs(FILL), "",
            "Lets light through, in a colour that deepens with its path.";
        REFRACTION "refraction" "Refraction" = extra(1.0), "", "Bends the background through the liquid and the glass.";
        GLOW "glow" "Inner light" = extra(2.0).needs(TRANSLUCENCY), "", "Light that the liquid gives off itself, in slow wisps.";
        SURFACE "surface" "Real surface" = extra(1.0).needs(FILL), "",
            "Shades the top as a real surface, where the view ray meets the plane.";
        RIPPLES "ripples" "Ripples" = extra(1.0).needs(FILL), "", "Small waves on the surface, which grow with shaking.";
        MENISCUS "meniscus" "Meniscus" = extra(1.0).needs(FILL), "", "The bright curve where the surface climbs the glass.";
        BUBBLES "bubbles" "Bubbles" = extra(1.0).needs(FILL), "", "Rising bubbles and froth. Shaking makes more.";
        REFLECTIONS "reflections" "Reflections" = extra(1.0), "", "Softbox reflections and Fresnel edges on the glass.";
        CORK "cork" "Stopper" = extra(1.0).only(CONTAINER, 0b1110), "", "How far the cork stands out of the neck.";
        SHADOW "shadow" "Shadow" = extra(1.0), "", "A soft shadow on the ground, tinted by the liquid.";
        LABEL_MAP "label-map" "Label" = texture().as_extra(), "",
            "An image wrapped round the container, with its alpha. It keeps its proportions.";
    }
    "Scenery" {
        LIGHT "light" "Light" = choice(&["bar", "moonlight", "cellar", "evening", "morning"]).only(SCENE, DRESSED), "",
            "The set's hour and weather.";
    }
    "Lesson" {
        FAULT "fault" "Usual fault" = choice(&["none", "tilted-level", "frame-rate", "follows-velocity", "angle-wrap", "position-normals"]), "",
            "Switches on one of the technique's usual faults, to be seen. The lesson explains each.";
    }
}

pub(super) const PRESETS: &[Preset] = &[
    (
        "full",
        &[
            (SCENE, one(1.0)),
            (BLOOM, one(0.45)),
            (BLOOM_THRESHOLD, one(1.0)),
            (CONTAINER, one(2.0)),
            (FILL, one(0.66)),
            (COLOR, rgb(0xfa3442)),
            (TOP_COLOR, rgb(0xff5a68)),
            (FOAM_COLOR, rgb(0xffd6cc)),
            (FOAM_WIDTH, one(0.006)),
            (RIM_INTENSITY, one(0.03)),
            (GLASS_COLOR, rgba(0xbfe6e00d)),
            (GLASS_THICKNESS, one(0.055)),
            (GLASS_GLOSS, one(85.0)),
            (SWAY, one(0.6)),
            (TRANSLUCENCY, one(1.0)),
            (REFRACTION, one(0.9)),
            (GLOW, one(0.2)),
            (SURFACE, one(1.0)),
            (RIPPLES, one(0.35)),
            (MENISCUS, one(0.8)),
            (BUBBLES, one(0.55)),
            (REFLECTIONS, one(1.0)),
            (CORK, one(0.9)),
            (SHADOW, one(1.0)),
        ],
    ),
    (
        "potion",
        &[
            (CONTAINER, one(3.0)),
            (LIGHT, one(1.0)),
            (COLOR, rgb(0x19d6ff)),
            (TOP_COLOR, rgb(0x5ce6ff)),
            (FOAM_COLOR, rgb(0xd0f8ff)),
            (RIM_COLOR, rgb(0x8a5cff)),
            (GLOW, one(1.3)),
            (FILL, one(0.72)),
            (BUBBLES, one(0.7)),
        ],
    ),
    (
        "wine",
        &[
            (CONTAINER, one(1.0)),
            (LIGHT, one(2.0)),
            (COLOR, rgb(0xa80c34)),
            (TOP_COLOR, rgb(0x7a1028)),
            (FOAM_COLOR, rgb(0xb8506a)),
            (GLASS_COLOR, rgba(0x8cc48a1c)),
            (GLASS_THICKNESS, one(0.03)),
            (RIM_INTENSITY, one(0.06)),
            (GLOW, one(0.0)),
            (BUBBLES, one(0.05)),
            (FILL, one(0.7)),
        ],
    ),
    (
        "beer",
        &[
            (CONTAINER, one(4.0)),
            (LIGHT, one(3.0)),
            (GLASS_COLOR, rgba(0xf0b0683c)),
            (COLOR, rgb(0xffb830)),
            (TOP_COLOR, rgb(0xfff0d0)),
            (FOAM_COLOR, rgb(0xffe9c0)),
            (FOAM_WIDTH, one(0.05)),
            (GLASS_THICKNESS, one(0.03)),
            (RIM_COLOR, rgb(0xffc860)),
            (GLOW, one(0.1)),
            (BUBBLES, one(1.0)),
            (FILL, one(0.8)),
        ],
    ),
    (
        "honey",
        &[
            (LIGHT, one(4.0)),
            (COLOR, rgb(0xf58a0c)),
            (TOP_COLOR, rgb(0xe8960e)),
            (FOAM_WIDTH, one(0.0)),
            (RIM_COLOR, rgb(0xffc040)),
            (GLOW, one(0.12)),
            (BUBBLES, one(0.12)),
            (RIPPLES, one(0.0)),
            (WOBBLE_SPEED, one(0.45)),
            (RECOVERY, one(4.0)),
            (FILL, one(0.75)),
        ],
    ),
];

#[cfg(feature = "sources")]
pub(super) const STEPS: &[(&str, &str)] = &[
    ("label", "Blends your image over the near side of the glass."),
    ("label-back", "Draws the label's far side first, so that the liquid and the glass bend it."),
    (
        "cast-light",
        "Projects the bottle along the light onto the ground, recording what it blocks and what it focuses.",
    ),
    ("soften", "Blurs that projection, more the farther it falls from the bottle."),
    ("table", "Draws the table, with the bottle's tinted shadow."),
    ("room", "Draws the out-of-focus room, on a shell round the table."),
    (
        "liquid",
        "Draws the container, cut at the liquid's plane. Back faces seen through the cut stand in for the surface: the extras give them a step of their own.",
    ),
    ("liquid-top", "With the extras on, the back faces have this draw to themselves, and shade the real surface."),
    ("cork", "Draws the cork or the cap, before the glass that it shows through."),
    ("glass", "Draws the container pushed out along its normals, mixed with a copy of the scene so far."),
];
