//! The command palette.

use belfry_scene::{AssetKind, AssetPath};

use crate::{commands::Command, editor::Editor, session::Request, theme::Look, widgets::Choice};

impl Editor {
    pub(super) fn palette_choices(&self, ctx: &egui::Context) -> Vec<Choice<Request>> {
        let mut commands: Vec<Command> = Vec::new();
        for command in Command::all()
            .filter(|command| *command != Command::Palette && self.obstacle(*command).is_none())
        {
            if !commands.contains(&command) {
                commands.push(command);
            }
        }
        let of_command = |command: Command| {
            let detail =
                format!("{}   {}", command.keys_text(ctx), command.about().help).trim().to_owned();
            Choice {
                label: command.about().label.into(),
                detail,
                help: command.tip(ctx),
                look: None,
                value: Request::Run(command),
            }
        };
        let files = self
            .session
            .files()
            .filter(|path| matches!(path.kind(), Some(AssetKind::Scene | AssetKind::Script)));
        let of_file = |path: &AssetPath| {
            Choice::new(
                path.as_str(),
                "Opens it.",
                Look::of_file(path.kind()),
                Request::Open(path.clone(), None),
            )
        };
        commands.into_iter().map(of_command).chain(files.map(of_file)).collect()
    }
}
