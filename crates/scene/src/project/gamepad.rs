use belfry_reflect::Reflect;

/// A gamepad's button, or a way to lean one of its sticks. Buttons go by place, whatever is printed on them.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GamepadInput {
    /// The bottom one of the four face buttons: A on an Xbox pad, and cross on a PlayStation's.
    #[default]
    South,
    /// The right face button: B, or circle.
    East,
    /// The left face button: X, or square.
    West,
    /// The top face button: Y, or triangle.
    North,
    /// Left on the direction pad.
    DpadLeft,
    /// Right on the direction pad.
    DpadRight,
    /// Up on the direction pad.
    DpadUp,
    /// Down on the direction pad.
    DpadDown,
    /// The left stick, leant left by more than half.
    LeftStickLeft,
    /// The left stick, leant right by more than half.
    LeftStickRight,
    /// The left stick, leant up by more than half.
    LeftStickUp,
    /// The left stick, leant down by more than half.
    LeftStickDown,
    /// The left stick, pressed in.
    LeftStickClick,
    /// The right stick, leant left by more than half.
    RightStickLeft,
    /// The right stick, leant right by more than half.
    RightStickRight,
    /// The right stick, leant up by more than half.
    RightStickUp,
    /// The right stick, leant down by more than half.
    RightStickDown,
    /// The right stick, pressed in.
    RightStickClick,
    /// The upper left shoulder button.
    LeftBumper,
    /// The upper right shoulder button.
    RightBumper,
    /// The lower left shoulder button.
    LeftTrigger,
    /// The lower right shoulder button.
    RightTrigger,
    /// The small button left of the middle.
    Select,
    /// The small button right of the middle.
    Start,
}
