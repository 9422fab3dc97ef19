mod support;

use support::*;
use vitrine_import::{Archive, ErrorKind};

#[test]
fn files_come_out_as_they_went_in() {
    let text = obj();
    let mut archive = Archive::open("a.zip", zip(&[("../up/a.obj", text.as_bytes()), ("empty", &[])])).unwrap();
    assert_eq!(archive.files().collect::<Vec<_>>(), [("../up/a.obj", text.len() as u64), ("empty", 0)]);
    assert_eq!((archive.read(0).unwrap(), archive.read(1).unwrap()), (text.into_bytes(), Vec::new()));
}

#[test]
fn nothing_inflates_past_its_claim_or_the_limit() {
    let clean = zip(&[("a.bin", &[0; 100_000])]);
    let claim = clean.windows(4).rposition(|bytes| bytes == 100_000u32.to_le_bytes()).unwrap();
    for (size, kind) in [(10u32, ErrorKind::Damaged), (300 << 20, ErrorKind::OverLimit)] {
        let mut bytes = clean.clone();
        bytes[claim..claim + 4].copy_from_slice(&size.to_le_bytes());
        assert_eq!(Archive::open("a.zip", bytes).unwrap().read(0).unwrap_err().cause.kind, kind);
    }
    let mut archive = Archive::open("a.zip", zip(&[("a.bin", &vec![0; 1 << 20])])).unwrap();
    assert_eq!((0..300).take_while(|_| archive.read(0).is_ok()).count(), 256);
}

#[test]
fn a_cut_archive_says_so() {
    let message = Archive::open("a.zip", zip(&[("a.obj", obj().as_bytes())])[..60].to_vec()).err().unwrap().to_string();
    assert!(message.contains("a.zip") && message.contains("cut short"), "{message}");
}
