//! ZIP archives. Entries are only ever looked up by number, so no path in one can lead out of it.

use crate::{Cause, Error, ErrorKind, LARGEST_FILE, Result};
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveEntryWayfinder, ZipSliceArchive};

const MOST_ENTRIES: usize = 100_000;

struct Entry {
    path: String,
    method: CompressionMethod,
    is_encrypted: bool,
    crc: u32,
    place: ZipArchiveEntryWayfinder,
}

pub struct Archive {
    name: String,
    zip: ZipSliceArchive<Vec<u8>>,
    entries: Vec<Entry>,
    /// The bytes that may still be inflated.
    allowance: u64,
}

fn damaged(error: impl std::fmt::Display) -> Cause {
    format!("the ZIP archive is damaged or cut short ({error})").into()
}

fn list(zip: &ZipSliceArchive<Vec<u8>>) -> Result<Vec<Entry>> {
    let (mut records, mut entries) = (zip.entries(), Vec::new());
    while let Some(record) = records.next_entry().map_err(damaged)? {
        if entries.len() == MOST_ENTRIES {
            return Err(ErrorKind::OverLimit.because("the archive has over 100,000 files"));
        }
        if !record.is_dir() {
            entries.push(Entry {
                path: String::from_utf8_lossy(record.file_path().as_ref()).into_owned(),
                method: record.compression_method(),
                is_encrypted: record.flags().is_encrypted(),
                crc: record.crc32(),
                place: record.wayfinder(),
            });
        }
    }
    Ok(entries)
}

impl Archive {
    pub fn open(name: &str, bytes: Vec<u8>) -> Result<Archive, Error> {
        let opened = ZipArchive::from_slice(bytes).map_err(damaged).and_then(|zip| Ok((list(&zip)?, zip)));
        let (entries, zip) = opened.map_err(|cause| Error { file: name.into(), cause })?;
        Ok(Archive { name: name.into(), zip, entries, allowance: LARGEST_FILE as u64 })
    }

    /// Each file's path, and the size that it claims to have.
    pub fn files(&self) -> impl Iterator<Item = (&str, u64)> {
        self.entries.iter().map(|entry| (entry.path.as_str(), entry.place.uncompressed_size_hint()))
    }

    /// Inflates the file with that position among `files`. All that are read count towards one limit.
    pub fn read(&mut self, index: usize) -> Result<Vec<u8>, Error> {
        self.inflate(index).map_err(|cause| Error { file: self.name.clone(), cause })
    }

    fn inflate(&mut self, index: usize) -> Result<Vec<u8>> {
        let entry = self.entries.get(index).ok_or(ErrorKind::MissingFile.because("it has no such file"))?;
        let (path, size) = (&entry.path, entry.place.uncompressed_size_hint());
        let left = self.allowance.checked_sub(size);
        self.allowance = left.ok_or(ErrorKind::OverLimit.because("it unpacks to over the limit of 256 MB"))?;
        let packed = self.zip.get_entry(entry.place).map_err(damaged)?.data();
        let bytes = match entry.method {
            _ if entry.is_encrypted => {
                return Err(
                    ErrorKind::Unsupported.because(format!("{path} needs a password. Unpack the archive first"))
                );
            }
            CompressionMethod::STORE => packed.to_vec(),
            // It stops at the size claimed, whatever the data would go on to.
            CompressionMethod::DEFLATE => miniz_oxide::inflate::decompress_to_vec_with_limit(packed, size as usize)
                .map_err(|_| damaged(format!("{path} does not unpack to the size that it claims")))?,
            _ => {
                return Err(
                    ErrorKind::Unsupported.because(format!("{path} is not packed with Deflate. Unpack it first"))
                );
            }
        };
        if bytes.len() as u64 != size || rawzip::crc32(&bytes) != entry.crc {
            return Err(damaged(format!("{path} fails its checksum")));
        }
        Ok(bytes)
    }
}
