//! WAV files whose sizes are off.
//!
//! A program that writes to a pipe can't go back to fill in the sizes, and others miscount a header or
//! leave out a chunk's padding byte. Players go by the file's real length, but `symphonia` refuses such
//! a file. So it is given only the format and the samples, with sizes that are true.

const FORMAT: &[u8] = b"fmt ";
const SAMPLES: &[u8] = b"data";

/// How many bytes from where it should be one of those two chunks is still found.
const SLACK: usize = 4;

/// `None` if it is no WAV file, or lacks either chunk.
pub fn with_true_sizes(file: &[u8]) -> Option<Vec<u8>> {
    if file.get(..4)? != b"RIFF" || file.get(8..12)? != b"WAVE" {
        return None;
    }
    let (mut at, mut format, mut samples) = (12, None, None);
    while let Some((id, size)) = chunk_at(file, at).filter(|_| format.and(samples).is_none()) {
        let rest = &file[at + 8..];
        let is_unfilled = size == 0 && !starts_with_chunk(rest);
        let body = &rest[..size.min(rest.len())];
        let end = at + 8 + body.len();
        let is_wanted = |at: &usize| matches!(chunk_at(file, *at), Some((FORMAT | SAMPLES, _)));
        let next =
            ((end - SLACK).max(at + 8)..=end + SLACK).find(is_wanted).unwrap_or(end + size % 2);
        match id {
            FORMAT => format = Some(&rest[..(next - at - 8).min(rest.len()) & !1]),
            SAMPLES => samples = Some(if is_unfilled { rest } else { body }),
            _ => {}
        }
        at = next;
    }
    let (format, samples) = (format?, samples?);
    let frame_bytes = usize::from(u16::from_le_bytes(*format.get(12..)?.first_chunk()?));
    let samples = &samples[..samples.len() - samples.len().checked_rem(frame_bytes)?];
    let chunks = [b"WAVE".into(), chunk(FORMAT, format), chunk(SAMPLES, samples)];
    Some(chunk(b"RIFF", &chunks.concat()))
}

/// Its id, and the size that it claims.
fn chunk_at(file: &[u8], at: usize) -> Option<(&[u8], usize)> {
    let (id, rest) = file.get(at..)?.split_at_checked(4)?;
    Some((id, u32::from_le_bytes(*rest.first_chunk()?) as usize))
}

fn starts_with_chunk(bytes: &[u8]) -> bool {
    chunk_at(bytes, 0).is_some_and(|(id, size)| {
        id.iter().all(|byte| byte.is_ascii_alphanumeric() || *byte == b' ') && size <= bytes.len()
    })
}

fn chunk(id: &[u8], body: &[u8]) -> Vec<u8> {
    [id, &(body.len() as u32).to_le_bytes(), body, &[0][..body.len() % 2]].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// 100 samples at half of full scale, with these sizes, and `between` its two chunks.
    fn tone(riff: u32, format: u32, between: &[u8], data: u32) -> Vec<u8> {
        let numbers = |all: &[u32]| all.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<_>>();
        let format = numbers(&[format, 0x1_0001, 8000, 16_000, 0x10_0002]);
        let (riff, data, samples) = (numbers(&[riff]), numbers(&[data]), [0, 0x40].repeat(100));
        [b"RIFF", &riff[..], b"WAVE", FORMAT, &format, between, SAMPLES, &data, &samples].concat()
    }

    #[test]
    fn sizes_that_are_off_change_no_sample() {
        let followed = [tone(236, 16, b"", 200), chunk(b"LIST", b"INFO")].concat();
        for (index, file) in [
            tone(236, 16, b"", 200),
            tone(232, 16, b"", 200),
            tone(244, 16, b"", 200),
            tone(236, 16, b"", 202),
            tone(236, 18, b"", 200),
            tone(0, 16, b"", 0),
            tone(u32::MAX, 16, b"", u32::MAX),
            tone(248, 16, b"note\x03\0\0\0odd\0", 200),
            tone(247, 16, b"note\x03\0\0\0odd", 200),
            followed,
        ]
        .into_iter()
        .enumerate()
        {
            let frames = crate::decode(file).unwrap().frames;
            assert_eq!(Vec::from_iter(frames.iter().map(|it| it.left)), [0.5; 100], "file {index}");
        }
    }

    #[test]
    fn a_file_with_no_samples_is_refused() {
        let whole = tone(236, 16, b"", 200);
        assert!((0..46).all(|length| crate::decode(whole[..length].to_vec()).is_err()));
        assert!(
            crate::decode([&tone(48, 16, b"", 0)[..44], &chunk(b"LIST", b"INFO")].concat())
                .is_err()
        );
    }
}
