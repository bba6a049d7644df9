//! `belfry shot`.

use std::{path::Path, process::Command};

use image::{GenericImageView, RgbaImage, imageops};

const TOWER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../scenes/tower.ron");

/// The exit code, standard error, and the picture if one was written.
fn try_shot(args: &str) -> (i32, String, Option<RgbaImage>) {
    let folder = tempfile::tempdir().unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_belfry"))
        .current_dir(folder.path())
        .args(["shot", TOWER])
        .args(args.split_whitespace())
        .output()
        .unwrap();
    let picture = image::open(folder.path().join("a.png")).ok().map(|image| image.into_rgba8());
    (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap(), picture)
}

fn shot(args: &str) -> RgbaImage {
    let (code, errors, picture) = try_shot(&format!("-o a.png {args}"));
    assert!(code == 0 && !errors.contains("warning"), "{errors}");
    picture.unwrap()
}

/// Whether a crate stands in `shot` with the middle of its base at that pixel.
fn has_crate(shot: &RgbaImage, x: u32, y: u32) -> bool {
    let art = Path::new(TOWER).with_file_name("../assets/art/crate.png");
    let art = image::open(art).unwrap();
    let (left, top) = (x - art.width() / 2, y - art.height());
    let mut solid = art.pixels().filter(|(.., pixel)| pixel.0[3] == 255);
    solid.all(|(x, y, pixel)| *shot.get_pixel(left + x, top + y) == pixel)
}

#[test]
fn it_draws_the_game_cameras_view_unless_given_a_region() {
    let camera = shot("--set camera.camera.offset=0,0");
    assert_eq!(camera.dimensions(), (640, 360));
    let doubled = imageops::resize(&camera, 1280, 720, imageops::Nearest);
    assert!(shot("--region 0,1612,640,360 --zoom 2") == doubled);
}

#[test]
fn a_scene_that_fades_in_is_seen_whole_on_step_0() {
    let fading = |steps: u32| shot(&format!("--set camera.camera.fade_time=1 --steps {steps}"));
    assert!(fading(0) == shot(""));
    assert!(fading(1) != shot("--steps 1"));
}

#[test]
fn it_draws_the_scene_after_the_steps() {
    let args = "--region 0,256,640,224 --set knight.position=149,448 --hold right:0..125";
    let (before, after) = (shot(args), shot(&format!("{args} --steps 220")));
    assert!(has_crate(&before, 420, 192) && !has_crate(&after, 420, 192));
    assert!(has_crate(&after, 612, 192));
}

#[test]
fn a_strip_has_its_steps_side_by_side() {
    let args = "--region 400,256,240,224 --take belt";
    let strip = shot(&format!("{args} --strip 220,0"));
    assert_eq!(strip.dimensions(), (484, 224));
    assert!(strip.view(0, 0, 240, 224).to_image() == shot(&format!("{args} --steps 0")));
    assert!(strip.view(244, 0, 240, 224).to_image() == shot(args));
}

#[test]
fn a_gif_runs_at_the_games_speed() {
    use image::{AnimationDecoder, codecs::gif::GifDecoder};
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.gif");
    let mut command = Command::new(env!("CARGO_BIN_EXE_belfry"));
    command.args(["shot", TOWER, "-o"]).arg(&file);
    command.args("--take jump --region 16,1660,64,140 --from 2 --steps 30 --every 2".split(' '));
    assert!(command.status().unwrap().success());
    let decoder = GifDecoder::new(std::io::Cursor::new(std::fs::read(file).unwrap())).unwrap();
    let frames = decoder.into_frames().collect_frames().unwrap();
    let length: std::time::Duration =
        frames.iter().map(|it| std::time::Duration::from(it.delay())).sum();
    assert_eq!((frames.len(), length.as_millis()), (15, 500));
    assert!(frames[0].buffer() != frames[9].buffer());
}

#[test]
fn tiles_only_leaves_the_rest_clear_and_gizmos_are_at_full_strength() {
    let picture = shot("--region -16,1760,128,64 --tiles-only --gizmos bodies");
    let alpha = |x| picture.get_pixel(x, 16).0[3];
    let (outside, wall, room, knights_side) = (8, 24, 40, 58);
    assert_eq!([outside, wall, room, knights_side].map(alpha), [0, 255, 0, 255]);
}

#[test]
fn a_missing_picture_is_a_warning() {
    let (code, errors, picture) = try_shot("-o a.png --set knight.sprite.texture=art/gone.png");
    assert!(code == 0 && picture.is_some());
    assert!(errors.contains("warning: assets/art/gone.png: the file is missing"), "{errors}");
}

#[test]
fn a_wrong_call_is_explained_and_writes_nothing() {
    for (args, wanted_code, cause) in [
        ("-o a.jpg", 2, "must end in .png"),
        ("-o a.png --region 0,0,16", 2, "X,Y,W,H"),
        ("-o a.png --region 0,0,-16,16", 2, "above 0"),
        ("-o a.gif --strip 0,1", 2, "--strip makes a PNG"),
        ("-o a.png --from 3", 2, "are for a GIF"),
        ("-o a.gif --from 3", 2, "past the last step"),
        ("-o a.gif --steps 99999999999", 2, "at most 3600 frames"),
        ("-o a.png --zoom 0", 2, "above 0"),
        ("-o a.png --zoom NaN", 2, "above 0"),
        ("-o a.png --zoom 1e30", 2, "past the limit"),
        ("-o a.png --region 0,0,20000,20000", 2, "past the limit"),
        ("-o a.png --gizmos areas", 2, "`areas` is not a gizmo"),
        ("-o no/a.png", 1, "no/a.png: not saved"),
    ] {
        let (code, errors, picture) = try_shot(args);
        assert!(code == wanted_code && picture.is_none(), "{args}: {code}");
        assert!(errors.contains(cause), "{args}: {errors}");
    }
}
