# Sourced by the scripts that run several checks: each is reported, and a failure hides no later one.

results=()
failures=0

# step TITLE COMMAND... stops the command at its first failure.
step() {
  local title=$1 start=$SECONDS status verdict=PASS
  shift
  printf '\n== %s\n' "$title"
  # Not in an "if", where bash would ignore "set -e".
  (
    set -euo pipefail
    "$@"
  )
  status=$?
  if ((status)); then
    verdict=FAIL
    failures=$((failures + 1))
  fi
  results+=("$verdict  $title ($((SECONDS - start)) s)")
}

finish() {
  printf '\n== Results\n'
  printf '%s\n' "${results[@]}"
  echo "$((${#results[@]} - failures)) of ${#results[@]} steps passed"
  exit $((failures > 0))
}
