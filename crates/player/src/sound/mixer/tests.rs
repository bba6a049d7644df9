//! Listens to what a device would be given.

use std::cell::Cell;

use kira::backend::Renderer;

use super::{super::device::CHECK_EVERY, *};

const RATE: u32 = 8000;

thread_local!(static IS_PLUGGED_IN: Cell<bool> = const { Cell::new(true) });

#[derive(Default)]
struct Microphone(Option<Renderer>);

impl Backend for Microphone {
    type Settings = ();
    type Error = ();

    fn setup((): (), _: usize) -> Result<(Self, u32), ()> {
        IS_PLUGGED_IN.get().then_some((Self(None), RATE)).ok_or(())
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), ()> {
        self.0 = Some(renderer);
        Ok(())
    }
}

/// A WAV file that stays at half of full scale for this many samples.
fn level_tone(samples: u32) -> Vec<u8> {
    let numbers = |all: &[u32]| all.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<_>>();
    let (mono_pcm, two_bytes_a_sample) = (0x1_0001, 0x10_0002);
    [
        b"RIFF".into(),
        numbers(&[36 + 2 * samples]),
        b"WAVEfmt ".into(),
        numbers(&[16, mono_pcm, RATE, 2 * RATE, two_bytes_a_sample]),
        b"data".into(),
        numbers(&[2 * samples]),
        [0, 0x40].repeat(samples as usize),
    ]
    .concat()
}

fn cue(name: &str, volume: f64) -> Cue {
    Cue::plain(AssetPath::new(name).unwrap(), volume)
}

fn studio() -> (tempfile::TempDir, Mixer<Microphone>) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("project.ron"), "(version: 1)").unwrap();
    let project = Project::find(folder.path()).unwrap();
    let files = [
        ("second.wav", level_tone(RATE)),
        ("empty.wav", level_tone(0)),
        ("broken.ogg", b"OggS and no more".into()),
    ];
    project.write(&files.map(|(name, bytes)| (cue(name, 1.0).file, bytes))).unwrap();
    (folder, Mixer::new(project))
}

/// The level after this long, in hundredths of full scale.
fn level_after(mixer: &mut Mixer<Microphone>, seconds: f64) -> i32 {
    levels_after(mixer, seconds)[1]
}

/// Left and right.
fn levels_after(mixer: &mut Mixer<Microphone>, seconds: f64) -> [i32; 2] {
    let renderer = mixer.device.manager().unwrap().backend_mut().0.as_mut().unwrap();
    let mut heard = vec![0.0; 2 * (seconds * f64::from(RATE)) as usize];
    renderer.on_start_processing();
    renderer.process(&mut heard, 2);
    heard.last_chunk().unwrap().map(|it: f32| (it * 100.0).round() as i32)
}

#[test]
fn a_sound_plays_once_at_its_volume() {
    let (_folder, mut mixer) = studio();
    for (volume, level) in [(1.0, 50), (0.5, 25), (0.0, 0)] {
        assert_eq!(mixer.handle(MixerCommand::Play(cue("second.wav", volume)), Instant::now()), []);
        assert_eq!([0.5, 0.6].map(|seconds| level_after(&mut mixer, seconds)), [level, 0]);
    }
}

#[test]
fn a_loop_goes_on_until_it_is_no_longer_wanted() {
    let (_folder, mut mixer) = studio();
    for (volume, level) in [(1.0, 50), (0.2, 10)] {
        mixer.handle(
            MixerCommand::Loops(vec![(NodeId(1), cue("second.wav", volume))]),
            Instant::now(),
        );
        assert_eq!(level_after(&mut mixer, 2.5), level);
    }
    mixer.handle(MixerCommand::Loops(Vec::new()), Instant::now());
    assert_eq!(level_after(&mut mixer, 0.1), 0);
}

#[test]
fn sound_comes_back_with_its_device() {
    let ((_folder, mut mixer), start) = (studio(), Instant::now());
    IS_PLUGGED_IN.set(false);
    mixer.handle(MixerCommand::Loops(vec![(NodeId(1), cue("second.wav", 0.5))]), start);
    IS_PLUGGED_IN.set(true);
    mixer.keep_sounding(start + CHECK_EVERY);
    assert_eq!([0.1, 0.1].map(|seconds| level_after(&mut mixer, seconds)), [25, 25]);

    // While it takes sound, it is kept with all that it plays.
    mixer.handle(MixerCommand::Play(cue("second.wav", 1.0)), start + CHECK_EVERY);
    mixer.keep_sounding(start + 2 * CHECK_EVERY);
    assert_eq!(level_after(&mut mixer, 0.1), 75);

    // It takes no more, and is gone for a while.
    IS_PLUGGED_IN.set(false);
    (3..5).for_each(|checks| drop(mixer.keep_sounding(start + checks * CHECK_EVERY)));
    assert!(mixer.device.manager().is_none());
    IS_PLUGGED_IN.set(true);
    mixer.keep_sounding(start + 5 * CHECK_EVERY);
    assert_eq!(level_after(&mut mixer, 0.1), 25);
}

#[test]
fn silence_ends_everything() {
    let (_folder, mut mixer) = studio();
    mixer.handle(MixerCommand::Loops(vec![(NodeId(1), cue("second.wav", 0.5))]), Instant::now());
    mixer.handle(MixerCommand::Play(cue("second.wav", 1.0)), Instant::now());
    assert_eq!(level_after(&mut mixer, 0.1), 75);
    mixer.handle(MixerCommand::Silence, Instant::now());
    assert_eq!(level_after(&mut mixer, 0.1), 0);
}

#[test]
fn a_bad_file_is_reported_once_even_with_no_device() {
    let (_folder, mut mixer) = studio();
    IS_PLUGGED_IN.set(false);
    for name in ["broken.ogg", "empty.wav", "missing.wav"] {
        let errors = mixer.handle(MixerCommand::Play(cue(name, 1.0)), Instant::now());
        assert_eq!(
            Vec::from_iter(errors.into_iter().map(|it| it.file)),
            [format!("assets/{name}")]
        );
        assert_eq!(mixer.handle(MixerCommand::Play(cue(name, 1.0)), Instant::now()), []);
    }
}

#[test]
fn no_damage_to_a_header_is_worse_than_an_error() {
    let (_folder, mixer) = studio();
    let file = cue("second.wav", 1.0).file;
    let mut refused = 0;
    for (at, byte) in (0..44).step_by(2).flat_map(|at| [(at, 0), (at, 255)]) {
        let mut bytes = level_tone(100);
        bytes[at..at + 2].fill(byte);
        std::fs::write(mixer.project.file(&file), bytes).unwrap();
        refused += usize::from(load_sound(&mixer.project, &file).is_err());
    }
    assert!(refused >= 20, "{refused}");
}

#[test]
fn a_higher_pitch_ends_sooner_and_a_pan_moves_it_to_one_side() {
    let (_folder, mut mixer) = studio();
    mixer.handle(
        MixerCommand::Play(Cue { pitch: 2.0, pan: -1.0, ..cue("second.wav", 1.0) }),
        Instant::now(),
    );
    assert_eq!([0.4, 0.2].map(|seconds| levels_after(&mut mixer, seconds)), [[71, 0], [0, 0]]);
}

#[test]
fn one_music_fades_into_the_next_with_no_silence_between() {
    let (_folder, mut mixer) = studio();
    mixer.project.write(&[(cue("other.wav", 1.0).file, level_tone(RATE))]).unwrap();
    let music = |name, pan| {
        MixerCommand::Loops(vec![(NodeId::MAX, Cue { pan, fade: 2.0, ..cue(name, 1.0) })])
    };
    mixer.handle(music("second.wav", -1.0), Instant::now());
    assert_eq!(levels_after(&mut mixer, 2.5), [71, 0]);
    mixer.handle(music("second.wav", -1.0), Instant::now());
    assert_eq!(levels_after(&mut mixer, 0.1), [71, 0]);
    mixer.handle(music("other.wav", 1.0), Instant::now());
    assert_eq!([1.0, 1.1].map(|seconds| levels_after(&mut mixer, seconds)), [[30, 30], [0, 71]]);
}
