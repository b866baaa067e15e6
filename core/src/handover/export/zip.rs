//! A zip file, written with deflate's fixed codes.
//!
//! The files are so repetitive that this comes near a full compressor, at a twentieth of its size in WebAssembly.

/// 1 January 1980, so that the same plan gives the same bytes.
const DOS_DATE: u16 = 0x21;
const VERSION_2: u16 = 20;
const DEFLATE: u16 = 8;
/// Beyond these, a zip needs the 64-bit format.
pub(super) const MOST_FILES: usize = 0xfffe;
pub(super) const MOST_BYTES: usize = 0x7fff_ffff;

const WINDOW: usize = 1 << 15;
const SHORTEST_MATCH: usize = 4;
const LONGEST_MATCH: usize = 257;
const HASH_BITS: u32 = 13;
/// How many earlier places with the same hash are tried.
const TRIES: usize = 8;
const END_OF_BLOCK: u32 = 256;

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

/// One block of RFC 1951, which takes the longest match that it finds at each place.
fn deflate(content: &[u8]) -> Vec<u8> {
    let mut out = Bits::default();
    // The last block, with fixed codes.
    out.put(0b011, 3);
    // Each holds a place plus 1: the latest with a hash, and the one before a place with the same hash.
    let (mut latest, mut before) = (vec![0_u32; 1 << HASH_BITS], vec![0_u32; WINDOW.min(content.len())]);
    let mut written = 0;
    for (at, byte) in content.iter().enumerate() {
        let mut candidate = 0;
        if let Some(start) = content[at..].first_chunk() {
            let hash = u32::from_le_bytes(*start).wrapping_mul(0x9e37_79b1) >> (32 - HASH_BITS);
            candidate = core::mem::replace(&mut latest[hash as usize], at as u32 + 1) as usize;
            before[at % WINDOW] = candidate as u32;
        }
        if at < written {
            continue;
        }
        let ahead = &content[at..content.len().min(at + LONGEST_MATCH)];
        let (mut length, mut distance) = (0, 0);
        for _ in 0..TRIES {
            let Some(earlier) = candidate.checked_sub(1).filter(|earlier| at - earlier < WINDOW) else {
                break;
            };
            let same = ahead
                .iter()
                .zip(&content[earlier..])
                .take_while(|(a, b)| a == b)
                .count();
            if same > length {
                (length, distance) = (same, at - earlier);
            }
            candidate = before[earlier % WINDOW] as usize;
        }
        if length < SHORTEST_MATCH {
            out.put_symbol(u32::from(*byte));
        } else {
            out.put_match(length as u32, distance as u32);
            written = at + length;
        }
    }
    out.put_symbol(END_OF_BLOCK);
    out.put(0, 7);
    out.bytes
}

#[derive(Default)]
struct Bits {
    bytes: Vec<u8>,
    waiting: u32,
    count: u32,
}

impl Bits {
    fn put(&mut self, bits: u32, count: u32) {
        self.waiting |= bits << self.count;
        self.count += count;
        while self.count >= 8 {
            self.bytes.push(self.waiting as u8);
            (self.waiting, self.count) = (self.waiting >> 8, self.count - 8);
        }
    }

    /// Codes go with their highest bit first.
    fn put_code(&mut self, code: u32, count: u32) {
        self.put(code.reverse_bits() >> (32 - count), count);
    }

    fn put_symbol(&mut self, symbol: u32) {
        match symbol {
            0..144 => self.put_code(symbol + 0x30, 8),
            144..256 => self.put_code(symbol - 144 + 0x190, 9),
            256..280 => self.put_code(symbol - 256, 7),
            _ => self.put_code(symbol - 280 + 0xc0, 8),
        }
    }

    /// Each doubling of the length has four codes, and of the distance two. Extra bits give the rest.
    fn put_match(&mut self, length: u32, distance: u32) {
        let (length, distance) = (length - 3, distance - 1);
        let extra = (length | 4).ilog2() - 2;
        self.put_symbol(257 + 4 * extra + (length >> extra));
        self.put(length % (1 << extra), extra);
        let extra = (distance | 2).ilog2() - 1;
        self.put_code(2 * extra + (distance >> extra), 5);
        self.put(distance % (1 << extra), extra);
    }
}
