//! Damage that keeps most of a file sound, so that a reader gets far into it.

use std::ops::Range;

use fastrand::Rng;

const NUMBERS: &str = "0 1 -1 2 31 32 33 255 256 8192 65535 65536 2097150 16777215 -16777216 2147483647 \
    -2147483648 2147483648 4294967295 9223372036854775807 -9223372036854775808 18446744073709551616 \
    0.5 -0.0 1e-300 5e-324 1e-9 1e9 1e308 NaN inf";
const WORDS: &str = "( ) [ ] { } \" ' \\ , : . .. * / // /* < > = ; # é 𝄞 \u{0} \u{feff} () [] {} \"\" None \
    Some( null true Node( r# r#\" ../ <<<<<<< \\n &#0;";

pub fn mutate(rng: &mut Rng, seed: &[u8]) -> Vec<u8> {
    let (mut bytes, is_text) = (seed.to_vec(), str::from_utf8(seed).is_ok());
    for _ in 0..rng.usize(1..=3) {
        let (range, with) = if is_text { text_edit(rng, &bytes) } else { byte_edit(rng, &bytes) };
        bytes.splice(range, with);
    }
    bytes
}

fn text_edit(rng: &mut Rng, bytes: &[u8]) -> (Range<usize>, Vec<u8>) {
    let pick =
        |rng: &mut Rng, list: &str| rng.choice(list.split(' ').collect::<Vec<_>>()).unwrap().into();
    let number = |byte: u8| byte.is_ascii_digit() || byte == b'.';
    let word = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
    let line = |byte: u8| byte != b'\n';
    let at = rng.usize(..=bytes.len());
    match rng.u8(..16) {
        0..8 => (run(rng, bytes, number), pick(rng, NUMBERS)),
        8..10 => (run(rng, bytes, word), bytes[run(rng, bytes, word)].into()),
        10..12 => (run(rng, bytes, line), Vec::new()),
        12 => (run(rng, bytes, line), bytes[run(rng, bytes, line)].into()),
        13 => (at..at, pick(rng, WORDS)),
        14 => (run(rng, bytes, word), pick(rng, WORDS)),
        _ => byte_edit(rng, bytes),
    }
}

fn byte_edit(rng: &mut Rng, bytes: &[u8]) -> (Range<usize>, Vec<u8>) {
    let start = rng.usize(..=bytes.len());
    let range = start..bytes.len().min(start + rng.usize(1..=4));
    match rng.u8(..12) {
        0 => (start..bytes.len(), Vec::new()),
        1 => (start..start, bytes[range].repeat(rng.usize(1..200))),
        2..7 => {
            (range.clone(), vec![rng.choice([0, 1, 2, 0x7f, 0x80, 0xff]).unwrap(); range.len()])
        }
        _ => (range.clone(), range.map(|_| rng.u8(..)).collect()),
    }
}

/// A random stretch of bytes of one kind.
fn run(rng: &mut Rng, bytes: &[u8], is_in: impl Fn(u8) -> bool) -> Range<usize> {
    let starts =
        (0..bytes.len()).filter(|at| is_in(bytes[*at]) && (*at == 0 || !is_in(bytes[at - 1])));
    let start = rng.choice(starts.collect::<Vec<_>>()).unwrap_or(0);
    start..start + bytes[start..].iter().take_while(|byte| is_in(**byte)).count()
}
