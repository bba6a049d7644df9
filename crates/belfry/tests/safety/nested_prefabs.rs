//! Prefabs that multiply. Building any of the large ones here would take minutes.

use super::*;

/// `scenes/p0.ron` holds four of `p1`, which holds four of `p2`, and so on.
fn chain(length: usize) -> (tempfile::TempDir, Project) {
    let (folder, project) = small_project();
    for level in 0..length {
        let next = format!("scenes/p{}.ron", level + 1);
        let instance = |id| format!("\"{id}\": (parent: \"1\", prefab: {next:?}),");
        let instances: String = (2..6).filter(|_| level + 1 < length).map(instance).collect();
        let text = format!("(version: 1, nodes: {{\"1\": (), {instances}}})");
        fs::write(project.file(&asset(&format!("scenes/p{level}.ron"))), text).unwrap();
    }
    (folder, project)
}

#[test]
fn a_scene_that_would_expand_past_the_limit_is_refused_by_every_command() {
    const REFUSAL: &str = "p0.ron: with its prefabs, the scene is past the limit of 1000000 nodes";
    let (_folder, project) = chain(30);
    assert!(project.load(&asset("scenes/p0.ron")).unwrap_err().to_string().ends_with(REFUSAL));
    let mut room = project.load(&asset(ROOM)).unwrap().document;
    assert!(project.load_prefab(&mut room, &asset("scenes/p0.ron")).is_err());
    let settings = "(version: 1, first_scene: \"scenes/p0.ron\")";
    fs::write(project.root().join("project.ron"), settings).unwrap();
    for call in ["check", "sim . --steps 1", "export -o export", "format --check"] {
        let (code, said) = belfry(&project, &Vec::from_iter(call.split(' ')));
        assert!(code == 1 && said.contains(REFUSAL), "{call}: {said}");
    }
}

#[test]
fn only_the_large_prefabs_of_a_refused_scene_are_passed_over() {
    // p20 comes to 349,525 nodes, p23 to 5,461 and p24 to 1,365.
    let (_long, project) = chain(30);
    let large = project.large_prefabs_of_refused_scenes();
    let wanted = (20..24).map(|level| asset(&format!("scenes/p{level}.ron")));
    assert_eq!(Vec::from_iter(large), Vec::from_iter(wanted));

    let (_folder, project) = chain(7);
    assert!(project.large_prefabs_of_refused_scenes().is_empty());
    let document = project.load(&asset("scenes/p0.ron")).unwrap().whole().unwrap();
    assert_eq!(document.scene.node_count(), 5461);
}
