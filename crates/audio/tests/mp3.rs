#[test]
fn an_mp3_decodes_to_its_tone() {
    let sound = belfry_audio::decode(include_bytes!("tone.mp3").into()).unwrap();
    let middle = &sound.frames[2205..8820];
    let rises = middle.windows(2).filter(|it| it[0].left < 0.0 && it[1].left >= 0.0).count();
    let peak = middle.iter().map(|it| it.left).fold(0.0, f32::max);
    // Three tenths of a second at 440 Hz, at half of full scale.
    assert!(
        sound.sample_rate == 22_050 && (131..=133).contains(&rises) && (peak - 0.5).abs() < 0.05,
        "{rises}, {peak}"
    );
}
