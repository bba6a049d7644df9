.PHONY: docs run test package

# Opens the editor on the tower.
run:
	@sh tools/setup.sh run
	cargo run --release --locked -p belfry2d

# Everything that CI checks.
test:
	@sh tools/setup.sh test
	cargo fmt --all --check
	cargo clippy --workspace --all-targets --all-features --locked -- -D warnings
	cargo test --workspace --locked
	cargo test --release --locked -p belfry-runtime --tests pinned_hash

# Measures the targets in docs/performance.md. ONLY="walking crates" runs just those groups.
bench:
	@sh tools/setup.sh test
	cargo build --release --locked -p belfry2d -p belfry-bench --features belfry-bench/peers
	"$${CARGO_TARGET_DIR:-target}/release/bench" $(ONLY)

# A release archive and a .deb, in target/package.
package:
	@sh tools/setup.sh package
	sh tools/licenses.sh > packaging/licenses.new && mv packaging/licenses.new packaging/licenses.txt
	cargo build --release --locked -p belfry2d
	sh tools/package.sh "$${CARGO_TARGET_DIR:-target}/release/belfry" target/package

# The tutorial's figures, tables, listings and pictures, and docs/reference.md.
docs:
	@sh tools/setup.sh test
	cargo run --locked --bin belfry-docs -- make
