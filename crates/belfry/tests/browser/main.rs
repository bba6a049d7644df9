//! The web's export, in a real browser. `make test` builds the web player, and then runs these.

#![cfg(target_os = "linux")]
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod chromium;
#[path = "../exports/mod.rs"]
mod exports;

use std::{collections::BTreeMap, fs, io::Write};

use belfry_ship::Server;
use chromium::Browser;
use exports::{Studio, TAKES, holds_builders_paths};
use image::RgbaImage;
use serde_json::{Value, json};

const FOLDER: &str = "my%20game/";
/// As a site that hosts games has it: the game is in a frame, on a page that scrolls.
const HOST_PAGE: &str = r#"<!DOCTYPE html><link rel="icon" href="data:,"><body style="margin: 0; height: 3000px">
    <iframe src="my game/index.html" width="640" height="360" style="border: 0" allowfullscreen></iframe>"#;

fn exported_site(studio: &Studio) -> BTreeMap<String, Vec<u8>> {
    let page = studio.export("web");
    let others = fs::read_dir(studio.at("out/game")).unwrap().map(|it| it.unwrap().path());
    let named = others.chain([page]).map(|file| {
        let name = file.strip_prefix(studio.at("out")).unwrap().display();
        (format!("{FOLDER}{name}"), fs::read(&file).unwrap())
    });
    named.chain([("index.html".into(), HOST_PAGE.into())]).collect()
}

fn serve(studio: &Studio) -> (Server, Browser) {
    (Server::start(exported_site(studio)).unwrap(), Browser::start(&studio.at("profile"), &[]))
}

/// The last step, and the knight's x and y then.
fn knight(browser: &Browser) -> [f64; 3] {
    let line = browser.printed.last().map_or("0 0 0", String::as_str);
    Vec::from_iter(line.split(' ').map(|it| it.parse::<f64>().unwrap())).try_into().unwrap()
}

fn wait_steps(browser: &mut Browser, steps: f64) -> [f64; 3] {
    let from = knight(browser)[0];
    browser.wait_until("some steps", |it| knight(it)[0] >= from + steps);
    knight(browser)
}

/// How much of `shown` is as the editor's own renderer draws the tower's first screen.
fn likeness(studio: &Studio, shown: &RgbaImage) -> f64 {
    studio.call(&["shot", "tower", "-o", "wanted.png"]);
    let wanted = image::open(studio.at("wanted.png")).unwrap().into_rgba8();
    let is_alike = |(x, y, pixel): &(u32, u32, &image::Rgba<u8>)| {
        (0..3).all(|part| pixel[part].abs_diff(shown.get_pixel(*x, *y)[part]) <= 2)
    };
    wanted.enumerate_pixels().filter(is_alike).count() as f64 / (640.0 * 360.0)
}

#[test]
#[ignore = "needs the web player"]
fn the_tower_is_played_by_keys_in_a_frame_and_outlives_its_graphics_context() {
    let studio = Studio::new();
    let (server, mut browser) = serve(&studio);
    browser.open(&server.url(), [800, 400], 1.0);
    let [_, start, _] = wait_steps(&mut browser, 30.0);
    assert!(likeness(&studio, &browser.screenshot("browser")) > 0.95);
    let first_frame =
        browser.value("frames[0].performance.getEntriesByName('first frame')[0].startTime");
    println!("the first frame came after {first_frame} ms");

    browser.value("window.loser = frames[0].game.getContext('webgl2').getExtension('WEBGL_lose_context'); loser.loseContext()");
    std::thread::sleep(std::time::Duration::from_millis(300));
    browser.value("loser.restoreContext()");
    wait_steps(&mut browser, 30.0);
    assert!(likeness(&studio, &browser.screenshot("browser-restored")) > 0.95);

    browser.value("frames[0].sounds = 0; const { start } = frames[0].AudioBufferSourceNode.prototype; \
        frames[0].AudioBufferSourceNode.prototype.start = function (...all) { \
            frames[0].sounds += this.buffer.getChannelData(0).some((it) => it !== 0); start.apply(this, all); }");
    for (code, number) in [("Space", 32), ("ArrowDown", 40)] {
        browser.key("keyDown", code, number);
        browser.key("keyUp", code, number);
    }
    browser.key("keyDown", "KeyD", 68);
    browser.wait_until("a walk", |it| knight(it)[1] > start + 16.0);
    browser.wait_until("a sound", |it| it.value("frames[0].sounds > 0") == true);
    assert_eq!(browser.value("scrollY"), 0);

    // A hidden tab never hears its keys come up.
    browser.value("frames[0].document.dispatchEvent(new Event('visibilitychange'))");
    assert_eq!(wait_steps(&mut browser, 40.0)[1], wait_steps(&mut browser, 20.0)[1]);
    assert_eq!(browser.errors, [""; 0]);
    let is_own = |url: &String| url.starts_with(&server.url()) || url.starts_with("data:");
    assert!(browser.requested.iter().all(is_own), "{:?}", browser.requested);
}

#[test]
#[ignore = "needs the web player"]
fn two_thumbs_walk_and_jump_on_a_crisp_picture() {
    let studio = Studio::new();
    let (server, mut browser) = serve(&studio);
    browser.call(
        "Emulation.setTouchEmulationEnabled",
        json!({ "enabled": true, "maxTouchPoints": 5 }),
    );
    browser.open(&format!("{}{FOLDER}", server.url()), [736, 416], 1.75);
    let [_, x, y] = wait_steps(&mut browser, 10.0);
    // The picture is 1280×720 in the middle of 1288×728, so each unit is 2×2 of the screen's pixels.
    let shown = browser.screenshot("browser-touch");
    // The on-screen controls begin below this.
    let mut blocks = (4..370).step_by(2).flat_map(|y| (4..1100).step_by(2).map(move |x| (x, y)));
    assert_eq!(shown.dimensions(), (1288, 728));
    assert!(blocks.all(|(x, y)| shown.get_pixel(x, y) == shown.get_pixel(x + 1, y + 1)));

    let [right, jump]: [Value; 2] = ["right", "jump"].map(|action| {
        browser.value(&format!(
            "{{ const box = document.querySelector('[data-action={action}]').getBoundingClientRect(); \
                [box.x + box.width / 2, box.y + box.height / 2] }}"
        ))
    });
    browser.touch("touchStart", &[&right]);
    browser.wait_until("a walk", |it| knight(it)[1] > x + 4.0);
    browser.touch("touchStart", &[&right, &jump]);
    let has_jumped =
        |line: &String| line.rsplit(' ').next().unwrap().parse::<f64>().unwrap() < y - 40.0;
    browser.wait_until("a jump", |it| it.printed.iter().any(has_jumped));
    assert_eq!(browser.value("document.querySelectorAll('.held').length"), 2);
    browser.touch("touchEnd", &[]);
    browser
        .wait_until("no thumbs", |it| it.value("document.querySelectorAll('.held').length") == 0);
    assert_eq!(browser.errors, [""; 0]);
}

#[test]
#[ignore = "needs the web player"]
fn takes_end_on_the_hashes_that_sim_prints() {
    let studio = Studio::new();
    let (server, mut browser) = serve(&studio);
    for take in TAKES {
        browser.open(&format!("{}{FOLDER}?take={take}", server.url()), [640, 360], 1.0);
        let is_over = format!("location.search === '?take={take}' && message.textContent !== ''");
        browser.wait_until(take, |it| it.value(&is_over) == true);
        assert_eq!(browser.value("document.title"), studio.done_line(take), "{:?}", browser.errors);
    }
}

#[test]
#[ignore = "needs the web player"]
fn lantern_starts_from_its_title_and_is_won_on_the_same_hash() {
    let studio = Studio::new();
    fs::remove_dir_all(studio.at("tower")).unwrap();
    studio.call(&["new", "tower", "--from", "lantern"]);
    let (server, mut browser) = serve(&studio);
    browser.open(&format!("{}{FOLDER}", server.url()), [960, 540], 1.0);
    browser.wait_until("the title", |it| it.value("cover.hidden") == true);
    std::thread::sleep(std::time::Duration::from_secs(3));
    browser.screenshot("browser-lantern");
    browser.key("keyDown", "Enter", 13);
    browser.key("keyUp", "Enter", 13);
    std::thread::sleep(std::time::Duration::from_secs(4));
    browser.screenshot("browser-lantern-level");
    assert_eq!(browser.errors, [""; 0]);

    browser.open(&format!("{}{FOLDER}?take=win", server.url()), [640, 360], 1.0);
    browser.wait_until("the take", |it| {
        it.value("location.search !== '' && message.textContent !== ''") == true
    });
    assert_eq!(browser.value("document.title"), studio.done_line("win"), "{:?}", browser.errors);
}

#[test]
#[ignore = "needs the web player"]
fn what_is_missing_is_said_plainly_under_the_games_own_name() {
    const NAME: &str = "</title><script>{{files}} & Ève";
    let studio = Studio::new();
    let settings = fs::read_to_string(studio.at("tower/project.ron")).unwrap();
    fs::write(studio.at("tower/project.ron"), settings.replace("The Knight's Tower", NAME))
        .unwrap();
    let mut site = exported_site(&studio);
    let server = Server::start(site.clone()).unwrap();
    let mut browser =
        Browser::start(&studio.at("profile"), &["--disable-webgl2", "--disable-3d-apis"]);
    for cause in ["needs WebGL 2", "game/data.bin couldn't be loaded"] {
        browser.open(&format!("{}{FOLDER}", server.url()), [640, 360], 1.0);
        let is_said = format!("!cover.hidden && message.textContent.includes({cause:?})");
        browser.wait_until(cause, |it| it.value(&is_said) == true);
        assert_eq!(
            browser.value("[document.title, document.querySelector('h1').textContent]"),
            json!([NAME, NAME])
        );
        browser.screenshot("browser-failure");
        site.remove(&format!("{FOLDER}game/data.bin"));
        server.replace(site.clone());
    }
}

#[test]
#[ignore = "needs the web player"]
fn the_tower_is_small_and_holds_no_path_of_the_builders() {
    let studio = Studio::new();
    let gzipped = |bytes: &Vec<u8>| {
        let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
        gzip.write_all(bytes).unwrap();
        gzip.finish().unwrap().len()
    };
    let size: usize = exported_site(&studio).values().map(gzipped).sum();
    println!("the tower is {size} bytes, gzipped");
    assert!(size <= 3_000_000);
    assert!(!holds_builders_paths(&studio.at("out/game/player.wasm")));
}

#[test]
#[ignore = "needs the web player"]
fn a_save_outlives_the_page_and_quitting_says_so() {
    let studio = Studio::new();
    let script = "component Probe { fn loop() { print(has_save()); save_game(); quit(); } }";
    fs::write(studio.at("tower/scripts/probe.rgs"), script).unwrap();
    let (server, mut browser) = serve(&studio);
    for (visit, said) in ["false", "true"].into_iter().enumerate() {
        browser.open(&format!("{}{FOLDER}index.html?visit={visit}", server.url()), [640, 360], 1.0);
        browser
            .wait_until("the first step", |it| it.printed.last().is_some_and(|line| line == said));
        browser.wait_until("the end", |it| {
            it.value("message.textContent.includes('has ended')") == true
        });
    }
    assert_eq!(browser.errors, [""; 0]);
}
