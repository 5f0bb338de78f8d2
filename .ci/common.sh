# What the checks against real servers share. A check puts its server's process id in `server`.
#
#   INQUEST_BIN     the binary to test                 [built with cargo]
#   INQUEST_DATA    the folder that holds the data     [../shared/data]
#   INQUEST_CACHE   where the small models go          [target/tmp/cache]

say() { printf '\n== %s\n' "$*"; }
fail() {
  echo "$*" >&2
  exit 1
}

data=${INQUEST_DATA:-../shared/data}
corpus=$data/scifact/corpus.jsonl
[ -f "$corpus" ] || fail "$corpus is missing; INQUEST_DATA names the data folder"
export INQUEST_CACHE=${INQUEST_CACHE:-$PWD/target/tmp/cache}
inquest=${INQUEST_BIN:-${CARGO_TARGET_DIR:-target}/release/inquest}
[ -n "${INQUEST_BIN:-}" ] || cargo build --release

work=$(mktemp -d)
server=
stop() {
  if [ -n "$server" ]; then
    kill "$server" 2>/dev/null || true
    wait "$server" 2>/dev/null || true
  fi
  rm -rf "$work"
}
trap stop EXIT
trap 'exit 130' INT TERM

export INQUEST_LEDGER=$work/inquest.db
export NO_PROXY=127.0.0.1${NO_PROXY:+,$NO_PROXY} no_proxy=127.0.0.1${no_proxy:+,$no_proxy}
