//! Lists the `.wesl` files, so that a new one needs no line of Rust.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn find(folder: &Path, prefix: &str, found: &mut Vec<(String, PathBuf)>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
        if entry.file_type()?.is_dir() {
            find(&entry.path(), &format!("{name}/"), found)?;
        } else if name.ends_with(".wesl") {
            found.push((name, entry.path()));
        }
    }
    Ok(())
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=.");
    let mut found = Vec::new();
    find(&env::current_dir()?, "", &mut found)?;
    found.sort();
    let rows: Vec<String> = found.iter().map(|(name, path)| format!("({name:?}, include_str!({path:?}))")).collect();
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it"));
    fs::write(out.join("files.rs"), format!("&[{}]", rows.join(", ")))
}
