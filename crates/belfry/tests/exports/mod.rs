//! The tower, with additions that show how an export of it runs.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use belfry_scene::{Owner, Project};

const BELFRY: &str = env!("CARGO_BIN_EXE_belfry");

/// Random numbers, maths, text, lists, spawned bodies, and calls as deep as they may go.
const DICE: &str = r#"component Dice { total: f32, text: String, model: Node,
    fn start() { seed_random(2026); model = find("crate_1"); }
    fn loop() {
        let rolls = [];
        for i in 0..40 { rolls.push(random(-1000, 1000)); }
        rolls.sort();
        let names = #{};
        for roll in rolls { names[`n${roll % 7}`] = roll; }
        total = (total + sin(random() * 9.0) * exp(random()) + random(1.0, 3.0) ** 1.7 + deep(6)).abs().sqrt();
        text = `${names} ${total} ${rotated(vec2(1, 2), total)} ${count(22)}`;
        if step() % 10 == 0 { set_velocity(spawn(model, vec2(random(60.0, 300.0), 1300)), vec2(random(-90.0, 90.0), 0)); }
    }
    fn count(n) { if n > 1 { count(n - 1) + 1 } else { 1 } }
    fn deep(n) { n }
}"#;

const DEEP: &str = "component Deep { total: i32, fn loop() { total = f(6); } fn f(n) { if n > 1 { f(n - 1) SUM } else { 0 } } }";

const DICE_TAKE: &str = r#"(version: 1, scene: "scenes/tower.ron", steps: 600,
    set: {"dice.active": "true", "dice.Dice.text": "go"}, hold: ["right:0..300", "jump:100..130"])"#;

/// Prints the step and the knight's place.
const PROBE: &str =
    "component Probe { fn loop() { print(`${step()} ${position().x} ${position().y}`); } }";

pub const TAKES: [&str; 2] = ["climb", "dice"];

pub struct Studio(pub tempfile::TempDir);

impl Studio {
    /// The project is in the folder `tower`.
    pub fn new() -> Self {
        let studio = Self(tempfile::tempdir().unwrap());
        studio.call(&["new", "tower", "--from", "tower"]);
        let deep = DEEP.replace("SUM", &"+ 1 ".repeat(60));
        for (file, text) in [
            ("scripts/dice.rgs", DICE),
            ("scripts/deep.rgs", &deep),
            ("scripts/probe.rgs", PROBE),
            ("scenes/takes/dice.ron", DICE_TAKE),
        ] {
            fs::write(studio.at("tower").join(file), text).unwrap();
        }
        let project = Project::find(&studio.at("tower")).unwrap();
        let before = project.load(&project.first_scene().unwrap()).unwrap().document;
        let mut after = before.clone();
        let (scene, script) = (&mut after.scene, |name: &str| Owner::Script(name.into()));
        let knight = scene.find("knight").unwrap();
        scene.node_mut(knight).unwrap().add(&script("Probe"));
        let mut dice = belfry_scene::Node::new("dice");
        dice.active = false;
        dice.add(&script("Dice"));
        dice.add(&script("Deep"));
        scene.add(scene.root(), dice).unwrap();
        project.save(&after, Some(&before)).unwrap();
        studio
    }

    pub fn at(&self, path: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(path)
    }

    /// Standard output, of a call that must succeed.
    pub fn call(&self, args: &[&str]) -> String {
        let output = Command::new(BELFRY).args(args).current_dir(self.0.path()).output().unwrap();
        let complaints = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.success() && !complaints.contains("belfry players"),
            "{args:?}: {complaints}"
        );
        String::from_utf8(output.stdout).unwrap()
    }

    /// Exports to the folder `out`, and gives the file that starts the game.
    pub fn export(&self, target: &str) -> PathBuf {
        self.at(self
            .call(&["export", "tower", "-o", "out", "--target", target, "--with-takes"])
            .trim())
    }

    /// What a player should say at the end of a take.
    pub fn done_line(&self, take: &str) -> String {
        let line = self.call(&["sim", "tower", "--take", take, "--last"]);
        let last: serde_json::Value = serde_json::from_str(&line).unwrap();
        format!("done {}", last["hash"].as_str().unwrap())
    }
}

/// Whether a file holds the name of any of the builder's folders.
pub fn holds_builders_paths(file: &Path) -> bool {
    let text = String::from_utf8_lossy(&fs::read(file).unwrap()).into_owned();
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap();
    [env!("CARGO_HOME"), checkout.to_str().unwrap()]
        .iter()
        .any(|it| text.contains(&format!("{it}/")))
}
