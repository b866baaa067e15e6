//! Compression with deflate's fixed codes.
//!
//! The files are so repetitive that this comes near a full compressor, at a twentieth of its size in WebAssembly.

const WINDOW: usize = 1 << 15;
const SHORTEST_MATCH: usize = 4;
const LONGEST_MATCH: usize = 257;
const HASH_BITS: u32 = 13;
/// How many earlier places with the same hash are tried.
const TRIES: usize = 8;
const END_OF_BLOCK: u32 = 256;

/// One block of RFC 1951, which takes the longest match that it finds at each place.
pub(super) fn deflate(content: &[u8]) -> Vec<u8> {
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
