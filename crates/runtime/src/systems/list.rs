//! Turns the list of systems into the struct that holds them, and the calls that go through them.

macro_rules! systems {
    (
        before_scripts { $($first:ident: $first_type:ty [$($first_kind:ident),*],)* }
        before_words { $($second:ident: $second_type:ty [$($second_kind:ident),*],)* }
        after_words { $($third:ident: $third_type:ty [$($third_kind:ident),*],)* }
        no_system [$($inert:ident),*]
    ) => {
        list::systems! {
            @all [$($inert),*]
            $($first: $first_type [$($first_kind),*],)*
            $($second: $second_type [$($second_kind),*],)*
            $($third: $third_type [$($third_kind),*],)*
        }
        impl Systems {
            list::systems!(@stage step_before_scripts $($first: $first_type,)*);
            list::systems!(@stage step_before_words $($second: $second_type,)*);
            list::systems!(@stage step_after_words $($third: $third_type,)*);
        }
    };

    (@stage $stage:ident $($name:ident: $type:ty,)*) => {
        pub fn $stage(game: &mut crate::game::Game) {
            $(game.with_systems(|systems, context| {
                systems.$name.step(context);
                context.lap(<$type>::PHASE);
            });)*
        }
    };

    (@all [$($inert:ident),*] $($name:ident: $type:ty [$($kind:ident),*],)*) => {
        #[derive(Clone, Debug, Default, Hash)]
        pub(crate) struct Systems {
            $(pub $name: $type,)*
        }

        /// A component that is on no line of the list doesn't compile.
        #[allow(unreachable_patterns, reason = "several systems may follow one component")]
        const _: fn(belfry_scene::components::ComponentKind) = |kind| {
            use belfry_scene::components::ComponentKind;
            match kind {
                $($(ComponentKind::$kind => {})*)*
                $(ComponentKind::$inert => {})*
            }
        };

        impl Systems {
            pub fn follow_edit(&mut self, context: &mut Context<'_>, change: NodeChange) {
                use belfry_scene::components::ComponentKind;
                use crate::live::ComponentSet;
                $(if change.touched.meets(const { ComponentSet::of(&[$(ComponentKind::$kind),*]) }) {
                    self.$name.follow_edit(context, change);
                })*
            }

            pub fn deliver_words(game: &mut crate::game::Game) {
                for id in game.state.common.mail.listeners() {
                    if game.state.scene.is_active(id) {
                        $(game.with_systems(|systems, context| systems.$name.hear(context, id));)*
                    }
                }
            }

            pub fn start(game: &mut crate::game::Game) {
                $(game.with_systems(|systems, context| systems.$name.start(context));)*
            }

            pub fn end(game: &mut crate::game::Game) {
                $(game.with_systems(|systems, context| systems.$name.end(context));)*
            }

            pub fn show(&self, scene: &LiveScene, view: &mut Scene) {
                $(self.$name.show(scene, view);)*
            }
        }
    };
}

pub(super) use systems;
