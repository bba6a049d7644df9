use belfry_reflect::{AssetKind, AssetPath};

fn path(text: &str) -> AssetPath {
    AssetPath::new(text).unwrap()
}

#[test]
fn no_path_leads_out_of_the_project() {
    for text in ["", ".", "/a", "../a", "a/../../b", "a\\..\\b", "C:\\a", "a//b", "a/", "a\0"] {
        assert!(AssetPath::new(text).is_err(), "{text}");
    }
}

#[test]
fn the_ending_gives_the_kind_in_any_letter_case() {
    for (text, stem, kind) in [
        ("art/Été.v2.PNG", "Été.v2", Some(AssetKind::Picture)),
        ("art/stone.Tilemap.ron", "stone", Some(AssetKind::Tilemap)),
        ("scenes/tower.ron", "tower", Some(AssetKind::Scene)),
        ("scenes/takes/climb.ron", "climb", Some(AssetKind::Take)),
        ("art.png/notes", "notes", None),
    ] {
        assert_eq!((path(text).stem(), path(text).kind()), (stem, kind));
    }
}

#[test]
fn a_move_takes_what_is_inside_the_folder_and_not_what_starts_like_it() {
    let moved = |text| path(text).after_move(&path("art/old"), &path("new"));
    assert_eq!(moved("art/old/a/b.png"), Some(path("new/a/b.png")));
    assert_eq!(moved("art/older/b.png"), None);
}
