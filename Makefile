.PHONY: run test

# Opens the editor on the tower.
run:
	@sh tools/setup.sh run
	cargo run --release --locked -p belfry2d

# Everything that CI checks.
test:
	@sh tools/setup.sh test
	cargo fmt --all --check
	cargo clippy --workspace --all-targets --locked -- -D warnings
	cargo test --workspace --locked
	cargo test --release --locked -p belfry-runtime --tests pinned_hash
