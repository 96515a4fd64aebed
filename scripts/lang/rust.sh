# Rust. Extensions: rs
. "$DIVERGE_ROOT/scripts/lib/recipe.sh"
rustc=${RUSTC:-rustc} rust_flags=${RUSTFLAGS:--O --edition 2021}

make_entry() {
    copy_siblings .rs "$entry" && cd "$entry" &&
        compile "$rustc $rust_flags" -A warnings -C strip=debuginfo -o program diverge_source.rs
}

# shellcheck disable=SC2046 # a list
build_with rs "$rustc" "$rust_flags" $(siblings .rs)
allow 1 0 1 16 0.01
field cold "$entry/program"
