.PHONY: bench docs package players run test test-all

OUT = $${CARGO_TARGET_DIR:-target}
PLAYERS = cargo run --locked -p belfry-make-players -- --into "$(OUT)/players" --work "$(OUT)/cross"

# Opens the editor on the tower.
run:
	@sh tools/setup.sh run
	cargo run --release --locked -p belfry2d

# The players that exports are made with, in target/players. ONLY="web" builds just that one.
players:
	@sh tools/setup.sh run
	$(PLAYERS) $(ONLY)

# Everything that CI checks.
test:
	@sh tools/setup.sh test
	cargo fmt --all --check
	cargo clippy --workspace --all-targets --all-features --locked -- -D warnings
	cargo test --workspace --locked
	cargo test --release --locked -p belfry-runtime --tests pinned_hash
	$(PLAYERS) web --lint
	$(PLAYERS) web
	cargo test --workspace --locked --test browser -- --ignored --test-threads=1

# What CI can't afford too: the Linux and Windows players, the Windows editor under Wine, and macOS.
test-all: test
	@sh tools/setup.sh wine
	$(PLAYERS) linux windows --editor
	cargo test --workspace --locked --test shipping -- --ignored --test-threads=1
	$(PLAYERS) --check-macos

# Measures the targets in docs/performance.md. ONLY="walking crates" runs just those groups.
bench:
	@sh tools/setup.sh test
	cargo build --release --locked -p belfry2d -p belfry-bench --features belfry-bench/peers
	"$(OUT)/release/bench" $(ONLY)

# A release archive, a .deb and a zip for Windows, each with all the players, in target/package.
package:
	@sh tools/setup.sh package
	sh tools/licenses.sh > packaging/licenses.new && mv packaging/licenses.new packaging/licenses.txt
	cargo build --release --locked -p belfry2d
	$(PLAYERS) --editor
	sh tools/package.sh "$(OUT)/release/belfry" target/package "$(OUT)/players"

# The tutorial's figures, tables, listings and pictures, and docs/reference.md.
docs:
	@sh tools/setup.sh test
	cargo run --locked --bin belfry-docs -- make
