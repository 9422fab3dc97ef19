//! Cuts WGSL down to what one pipeline uses. Compilers work through a whole module for each of its entry points,
//! which would be a quarter of the wait for a first frame.

/// WGSL without comments, as its top-level declarations and their names.
pub(crate) struct Declarations(Vec<(Vec<u8>, String)>);

/// The length of `text` up to the end of its first block or, outside any, its first semicolon.
fn statement_length(text: &[u8]) -> usize {
    let mut depth = 0;
    let end = text.iter().position(|letter| {
        depth += i32::from(*letter == b'{') - i32::from(*letter == b'}');
        depth == 0 && matches!(letter, b'}' | b';')
    });
    end.map_or(text.len(), |last| last + 1)
}

fn words(text: &str) -> impl Iterator<Item = &[u8]> {
    text.as_bytes().split(|letter| !letter.is_ascii_alphanumeric() && *letter != b'_').filter(|word| !word.is_empty())
}

impl Declarations {
    /// Without `extras`, each `if EXTRAS` block goes too, and with it all that only such blocks use.
    pub fn new(mut source: &str, extras: bool) -> Declarations {
        let mut declarations = Vec::new();
        while !source.is_empty() {
            let (mut rest, mut text) = (&source[..statement_length(source.as_bytes())], String::new());
            source = &source[rest.len()..];
            while let Some(start) = rest.as_bytes().windows(10).position(|run| !extras && run == b"if EXTRAS{") {
                text += &rest[..start];
                rest = &rest[start + statement_length(&rest.as_bytes()[start..])..];
            }
            text += rest;
            let is_keyword = |word: &&[u8]| matches!(*word, b"fn" | b"struct" | b"const" | b"var" | b"uniform");
            let name = words(&text).skip_while(|word| !is_keyword(word)).find(|word| !is_keyword(word));
            declarations.push((name.unwrap_or_default().to_vec(), text));
        }
        Declarations(declarations)
    }

    /// The entry points, with everything that they name, however indirectly.
    pub fn reached_from(&self, entries: [&str; 2]) -> String {
        let (mut wanted, mut wgsl) = (entries.map(str::as_bytes).to_vec(), String::new());
        let mut left: Vec<_> = self.0.iter().collect();
        while let Some(word) = wanted.pop() {
            if let Some(found) = left.iter().position(|(name, _)| name == word) {
                let (_, text) = left.swap_remove(found);
                wgsl += text;
                wanted.extend(words(text));
            }
        }
        wgsl
    }
}
