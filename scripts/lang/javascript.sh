# JavaScript, on Node. Extensions: js cjs mjs
. "$DIVERGE_ROOT/scripts/lib/recipe.sh"
node=${NODE:-node}
unset NODE_OPTIONS FORCE_COLOR

make_entry() {
    compile "$node" --check "$copy" && compile "$node" -p process.execPath >"$entry/interpreter"
}

if grep -q '^import ' "$source"; then build_with mjs "$node" ''; else build_with cjs "$node" ''; fi
read -r interpreter <"$entry/interpreter"
allow 3 2 2 64 0.1
field both "$interpreter"
field both-scaled '512 65536 --stack-size='
# Node looks for a sibling beside the file that it runs, so one that has any runs where it lies.
if grep -Eq "(require|import|from) *\(? *[\"'\`]\.\.?/" "$source"; then
    field copy "$source" && field cold "$source"
else
    field has-host yes
    field host-reads-ahead yes
    field warm "$DIVERGE_ROOT/scripts/hosts/host.js"
    field both "$copy"
fi
