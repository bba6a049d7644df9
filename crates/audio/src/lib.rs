//! Decodes sound files. It needs no window and no sound device, so checking a project doesn't either.

mod wav;

use std::io::Cursor;

use belfry_scene::{AssetPath, FileError, Project};
use kira::sound::{FromFileError, static_sound::StaticSoundData};

/// A sound is held decoded, which takes about twenty times an Ogg file's size.
const MAX_FILE_BYTES: usize = 64 << 20;

#[derive(Debug, thiserror::Error)]
pub enum SoundError {
    #[error("the sound is past the limit of {} MiB", MAX_FILE_BYTES >> 20)]
    TooLarge,
    #[error("the sound's file is damaged")]
    Damaged,
    #[error("the sound is empty")]
    Empty,
    #[error(
        "not a sound that Belfry can play ({0}). Save it as uncompressed WAV, Ogg Vorbis or MP3"
    )]
    Unsupported(#[from] FromFileError),
}

pub fn load_sound(project: &Project, file: &AssetPath) -> Result<StaticSoundData, FileError> {
    decode(project.read(file)?).map_err(|cause| FileError::new(Project::name_from_top(file), cause))
}

/// Whether a sound can be played.
pub fn check_sound(project: &Project, file: &AssetPath) -> Result<(), FileError> {
    load_sound(project, file).map(drop)
}

/// Reads WAV, Ogg Vorbis or MP3, going by what the bytes are.
pub fn decode(bytes: Vec<u8>) -> Result<StaticSoundData, SoundError> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(SoundError::TooLarge);
    }
    let bytes = wav::with_true_sizes(&bytes).unwrap_or(bytes);
    // The decoder panics on some damaged headers.
    let decoded = std::panic::catch_unwind(|| StaticSoundData::from_cursor(Cursor::new(bytes)));
    let sound = decoded.map_err(|_| SoundError::Damaged)??;
    if sound.frames.is_empty() || sound.sample_rate == 0 {
        Err(SoundError::Empty)
    } else {
        Ok(sound)
    }
}
