//! Where a played game's warnings go.

use tracing::Level;
use tracing_subscriber::{
    filter::Targets, fmt::MakeWriter, layer::SubscriberExt as _, util::SubscriberInitExt as _,
};

/// Sends Belfry's own warnings to `writer`, a line each. Only the first call counts.
pub fn log_warnings(writer: impl for<'a> MakeWriter<'a> + Send + Sync + 'static) {
    let lines = tracing_subscriber::fmt::layer().without_time().with_target(false);
    let ours = Targets::new().with_target("belfry", Level::WARN);
    if let Err(error) =
        tracing_subscriber::registry().with(lines.with_writer(writer)).with(ours).try_init()
    {
        tracing::warn!("the log was started twice: {error}");
    }
}
