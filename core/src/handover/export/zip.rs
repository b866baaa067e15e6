//! A zip file.

use super::deflate::deflate;

/// 1 January 1980, so that the same plan gives the same bytes.
const DOS_DATE: u16 = 0x21;
const VERSION_2: u16 = 20;
const DEFLATE: u16 = 8;
/// Beyond these, a zip needs the 64-bit format.
pub(super) const MOST_FILES: usize = 0xfffe;
pub(super) const MOST_BYTES: usize = 0x7fff_ffff;

#[derive(Default)]
pub(super) struct Zip {
    pub bytes: Vec<u8>,
    pub files: usize,
    directory: Vec<u8>,
}

impl Zip {
    /// `name` must be ASCII.
    pub(super) fn add(&mut self, name: &str, content: &[u8]) {
        let (packed, offset) = (deflate(content), self.bytes.len() as u32);
        let mut header = Vec::new();
        put_halves(&mut header, &[VERSION_2, 0, DEFLATE, 0, DOS_DATE]);
        put_words(
            &mut header,
            &[crc32(content), packed.len() as u32, content.len() as u32],
        );
        put_halves(&mut header, &[name.len() as u16, 0]);
        for part in [b"PK\x03\x04", &header[..], name.as_bytes(), &packed] {
            self.bytes.extend_from_slice(part);
        }
        // No comment, the first disk, and no attributes.
        for part in [
            b"PK\x01\x02\x14\0",
            &header[..],
            &[0; 10],
            &offset.to_le_bytes(),
            name.as_bytes(),
        ] {
            self.directory.extend_from_slice(part);
        }
        self.files += 1;
    }

    pub(super) fn finish(mut self) -> Vec<u8> {
        let (offset, files) = (self.bytes.len() as u32, self.files as u16);
        self.bytes.extend_from_slice(&self.directory);
        self.bytes.extend_from_slice(b"PK\x05\x06");
        put_halves(&mut self.bytes, &[0, 0, files, files]);
        put_words(&mut self.bytes, &[self.directory.len() as u32, offset]);
        put_halves(&mut self.bytes, &[0]);
        self.bytes
    }
}

fn put_halves(out: &mut Vec<u8>, numbers: &[u16]) {
    for number in numbers {
        out.extend_from_slice(&number.to_le_bytes());
    }
}

fn put_words(out: &mut Vec<u8>, numbers: &[u32]) {
    for number in numbers {
        out.extend_from_slice(&number.to_le_bytes());
    }
}

fn crc32(content: &[u8]) -> u32 {
    let mut table = [0; 256];
    for (byte, entry) in (0..).zip(&mut table) {
        *entry = (0..8).fold(byte, |crc: u32, _| (crc >> 1) ^ ((crc & 1) * 0xedb8_8320));
    }
    let step = |crc: u32, byte: &u8| table[usize::from(crc as u8 ^ byte)] ^ (crc >> 8);
    !content.iter().fold(!0, step)
}
