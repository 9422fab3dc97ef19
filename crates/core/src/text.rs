//! Numbers as people type them into attributes.

/// The numbers in `text`, which may be bracketed, separated by spaces or commas, and carry `%` or a unit.
/// `parse` reads one bare number, so that the browser can lend its parser. Anything unreadable is NaN.
pub fn numbers(text: &str, parse: fn(&str) -> f64) -> Vec<f64> {
    let mut numbers: Vec<f64> = Vec::new();
    let mut word = String::new();
    for letter in text.chars().chain([' ']) {
        let separates = letter.is_whitespace() || matches!(letter, ',' | ';' | '(' | ')' | '[' | ']' | '\u{feff}');
        if !separates && letter != '%' && letter != '°' {
            word.push(if letter == '−' { '-' } else { letter.to_ascii_lowercase() });
            continue;
        }
        if !word.is_empty() {
            // Degrees, seconds, and the suffix on floats copied from C#.
            let bare = ["deg", "s", "f"].iter().find_map(|unit| word.strip_suffix(unit)).unwrap_or(&word);
            if !bare.is_empty() || numbers.is_empty() {
                numbers.push(if bare.is_empty() { f64::NAN } else { parse(bare) });
            }
            word.clear();
        }
        if let ('%', Some(last)) = (letter, numbers.last_mut()) {
            *last /= 100.0;
        }
    }
    numbers
}

/// `#rrggbb`, or `#rrggbbaa` when it is not opaque.
pub fn hex(rgba: [f32; 4]) -> String {
    let bytes = rgba.map(|channel| (channel * 255.0).round() as usize);
    let mut text = String::from("#");
    for byte in &bytes[..if bytes[3] == 255 { 3 } else { 4 }] {
        text.extend([byte >> 4, byte & 15].map(|digit| b"0123456789abcdef"[digit & 15] as char));
    }
    text
}
