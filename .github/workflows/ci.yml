name: CI

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: scripts/test

  # A job of its own, so that nothing else runs while it times.
  gate:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/cache@v4
        with:
          path: ~/.cache/boardbench
          key: gate-${{ runner.arch }}-${{ github.sha }}
          restore-keys: gate-${{ runner.arch }}-
      - run: scripts/build
      - name: Gate
        env:
          BEFORE: ${{ github.event.before }}
        run: |
          if [ -n "$GITHUB_BASE_REF" ]; then
            base=$(git merge-base HEAD "origin/$GITHUB_BASE_REF")
          elif git cat-file -e "$BEFORE^{commit}"; then
            base=$BEFORE
          else
            base=HEAD~1 # a new branch or a forced push
          fi
          build/boardbench gate --base "$base" --markdown "$RUNNER_TEMP/gate.md"
      - name: Job summary
        if: ${{ !cancelled() }}
        run: '[ ! -f "$RUNNER_TEMP/gate.md" ] || cat "$RUNNER_TEMP/gate.md" >>"$GITHUB_STEP_SUMMARY"'
