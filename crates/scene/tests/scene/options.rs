use belfry_scene::{KeyName, OptionChange, Options, Settings, Translations, Volume};

#[test]
fn a_table_reads_the_same_however_a_spreadsheet_saved_it() {
    for text in [
        "English,Français\n\"Yes, sir\",Oui\nNo,\n",
        "\u{feff}English;Français\r\n\r\nYes, sir; Oui\r\n;\r\nNo",
        "sep=;\n;English;Franc\u{327}ais\n;Yes,\u{a0}sir;Oui",
        "English\tFrançais\t\nYes, sir\tOui\t\n",
    ] {
        let table = Translations::from_text("texts.csv", text).unwrap();
        assert_eq!(table.languages, ["English", "Français"], "{text}");
        assert_eq!(
            ["Yes, sir", "No", "Other"].map(|it| table.translate(it, "Français")),
            ["Oui", "No", "Other"]
        );
        assert_eq!(table.translate("Yes, sir", "Deutsch"), "Yes, sir");
    }
}

#[test]
fn a_row_that_could_mean_two_things_is_named_by_its_line() {
    for text in
        ["English,Français\n\nNo,Non\n\nYes, sir,Oui", "English,Français\n\nNo,Non\n\nNo,Si"]
    {
        let error = Translations::from_text("texts.csv", text).unwrap_err().to_string();
        assert!(error.starts_with("texts.csv:5:"), "{error}");
    }
}

#[test]
fn a_key_that_is_taken_is_exchanged_and_the_options_come_back_from_their_file() {
    let (mut options, settings) = (Options::default(), Settings::default());
    options.apply(&OptionChange::Rebind("jump".into()), Vec::new);
    options.give_key(KeyName::new("KeyE").unwrap(), &settings);
    assert_eq!([4, 5].map(|index| options.keys_of(&settings.actions[index])), [["E"], ["Space"]]);
    options.apply(&OptionChange::AddToVolume(Volume::Music, -0.3), Vec::new);
    options.apply(&OptionChange::NextLanguage, || vec!["English".into(), "Français".into()]);
    assert_eq!((options.music_volume, &*options.language), (0.7, "Français"));
    assert_eq!(Options::from_text("options.ron", &options.to_text()), Ok(options));
}
