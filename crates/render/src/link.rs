//! Cuts WGSL down to what one pipeline uses. Compilers work through a whole module for each of its entry points,
//! which would hold up a first frame.

/// ASCII WGSL without comments, as its top-level declarations and their names.
pub(crate) struct Declarations(Vec<(Vec<u8>, Vec<u8>)>);

/// The length of `text` up to the end of its first block or, outside any, its first semicolon.
fn statement_length(text: &[u8]) -> usize {
    let mut depth = 0;
    let end = text.iter().position(|letter| {
        depth += i32::from(*letter == b'{') - i32::from(*letter == b'}');
        depth == 0 && matches!(letter, b'}' | b';')
    });
    end.map_or(text.len(), |last| last + 1)
}

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|letter| !letter.is_ascii_alphanumeric() && *letter != b'_').filter(|word| !word.is_empty())
}

impl Declarations {
    /// Without `extras`, each `if EXTRAS` block goes too, and with it all that only such blocks use.
    /// They must have no `else`.
    pub fn new(mut source: &[u8], extras: bool) -> Declarations {
        let mut declarations = Vec::new();
        while !source.is_empty() {
            let (mut rest, mut text) = (&source[..statement_length(source)], Vec::new());
            source = &source[rest.len()..];
            while let Some(start) = rest.windows(10).position(|run| !extras && run == b"if EXTRAS{") {
                text.extend_from_slice(&rest[..start]);
                rest = &rest[start + statement_length(&rest[start..])..];
            }
            text.extend_from_slice(rest);
            let is_keyword = |word: &&[u8]| matches!(*word, b"fn" | b"struct" | b"const" | b"var" | b"uniform");
            let name = words(&text).skip_while(|word| !is_keyword(word)).find(|word| !is_keyword(word));
            declarations.push((name.unwrap_or_default().to_vec(), text));
        }
        Declarations(declarations)
    }

    /// The entry points, with everything that they name, however indirectly.
    pub fn reached_from(&self, entries: [&str; 2]) -> String {
        let (mut wanted, mut wgsl) = (entries.map(str::as_bytes).to_vec(), Vec::new());
        let mut left: Vec<_> = self.0.iter().collect();
        while let Some(word) = wanted.pop() {
            if let Some(found) = left.iter().position(|(name, _)| name == word) {
                let (_, text) = left.swap_remove(found);
                wgsl.extend_from_slice(text);
                wanted.extend(words(text));
            }
        }
        wgsl.into_iter().map(char::from).collect()
    }
}
