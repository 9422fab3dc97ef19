//! `vitrine-split <wasm> <folder>` writes main.wasm and its pieces, and prints which pieces each effect needs.

use std::error::Error;
use std::path::PathBuf;
use wasm_split_cli_support::{Options, transform};

fn main() -> Result<(), Box<dyn Error>> {
    let paths: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [input, folder] = &paths[..] else { return Err("Give the wasm to split, and a folder to write to.".into()) };
    let (wasm, main) = (std::fs::read(input)?, folder.join("main.wasm"));
    let mut options = Options::new(&wasm);
    (options.output_dir, options.main_out_path) = (folder, &main);
    println!("{}", serde_json::to_string(&transform(options)?.prefetch_map)?);
    Ok(())
}
