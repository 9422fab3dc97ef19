//! Colours that keep their relation to another one, as a liquid's foam does to the liquid.

use crate::params::Stored;

/// Hue in sixths of a turn, saturation and value.
fn hsv([red, green, blue, _]: Stored) -> [f32; 3] {
    let value = red.max(green).max(blue);
    let chroma = (value - red.min(green).min(blue)).max(1e-6);
    let hue = if value == red {
        (green - blue) / chroma
    } else if value == green {
        (blue - red) / chroma + 2.0
    } else {
        (red - green) / chroma + 4.0
    };
    [hue, chroma / value.max(0.004), value]
}

/// `own`, changed as its leader has changed from `before` to `now`. All are sRGB, and the result is whole bytes.
pub(crate) fn follow(own: Stored, before: Stored, now: Stored) -> Stored {
    if before == now {
        return own;
    }
    let [own_hsv, before, now] = [own, before, now].map(hsv);
    let ratio = |part: usize| now[part] / before[part].max(0.01);
    let hue = own_hsv[0] + now[0] - before[0];
    let saturation = (own_hsv[1] * ratio(1)).min(1.0);
    // A pale colour stays pale on a dark leader: stout has a light head.
    let value = (own_hsv[2] * (1.0 + (ratio(2) - 1.0) * own_hsv[1])).min(1.0);
    let channel = |start: f32| {
        let sixth = start + hue - 6.0 * ((start + hue) / 6.0).floor();
        (value * (1.0 - saturation * sixth.min(4.0 - sixth).clamp(0.0, 1.0)) * 255.0).round() / 255.0
    };
    [channel(5.0), channel(3.0), channel(1.0), own[3]]
}
