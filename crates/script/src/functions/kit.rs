//! Clips, Labels, sounds, Checkpoints and winning.

use belfry_reflect::{Unknown, Value};
use belfry_scene::{
    Address, AssetKind, AssetPath, NodeId,
    components::{Animation, ComponentKind, Sprite},
};
use rhai::{Dynamic, Engine};

use crate::{
    CallError, Host,
    convert::{number, value_of},
};

pub(super) fn register(engine: &mut Engine) {
    node_function!(engine, "play_clip", |host, node, clip: &str| play_clip(host, node, clip));
    node_function!(engine, "set_label", |host, node, text: Dynamic| {
        let text = if text.is_string() { text.to_string() } else { value_of(&text)?.to_string() };
        host.write(node, &Address::new(ComponentKind::Label, "text"), Value::Text(text))
    });
    function!(engine, "play_sound", |host, me, file: &str| play_sound(host, me, file, 1.0));
    function!(engine, "play_sound", |host, me, file: &str, volume: Dynamic| {
        play_sound(host, me, file, number(&volume)?)
    });
    node_function!(engine, "activity", |host, node| host.activity(node).map(String::from));
    node_function!(engine, "send_back", |host, node| host.send_back(node));
    function!(engine, "win", |host, me| {
        host.win(me);
        Ok(())
    });
}

fn play_clip(host: &mut dyn Host, id: NodeId, clip: &str) -> Result<(), CallError> {
    let node = host.node(id)?;
    let animation = node.get::<Animation>();
    let animation = animation.ok_or_else(|| format!("`{}` has no Animation", node.name))?;
    // A step reads no file, so an Aseprite file's tags can't be checked.
    let may_be_tag = node.get::<Sprite>().is_some_and(Sprite::may_have_tags);
    if !(may_be_tag || clip.is_empty() || animation.row(clip).is_some()) {
        let known = animation.clips.iter().map(|row| &row.name);
        return Err(Unknown::new("clip", clip, known).into());
    }
    host.play_clip(id, clip);
    Ok(())
}

fn play_sound(host: &mut dyn Host, me: NodeId, file: &str, volume: f64) -> Result<(), CallError> {
    let sound = AssetPath::new(file)?;
    if sound.kind() != Some(AssetKind::Sound) {
        return Err(format!("`{file}` is not a .wav, .ogg or .mp3 file").into());
    }
    if !(0.0..=1.0).contains(&volume) {
        return Err(format!("a volume is from 0 to 1, not {volume}").into());
    }
    host.play_sound(me, sound, volume);
    Ok(())
}
