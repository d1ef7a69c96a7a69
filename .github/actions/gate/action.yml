name: boardbench gate
description: Fails if a pull request or a push makes a benchmark wrong or slower.
inputs:
  suite:
    description: The project's suite file, as a path from the top of the repository.
    default: ""
  join:
    description: A folder with the results of a gate's shards, to be judged in place of a gate.
    default: ""
  arguments:
    description: For `boardbench gate`, apart from --base. Quotes group words; nothing is expanded.
    default: ""
runs:
  using: composite
  steps:
    - if: inputs.join == '' && hashFiles('.git/HEAD') == ''
      uses: actions/checkout@v4
      with:
        submodules: recursive
    - uses: actions/cache/restore@v4
      id: cache
      with:
        path: |
          ~/.cache/boardbench/program
          ~/.cache/boardbench/artifacts
          ~/.cache/boardbench/ccache
        key: boardbench-${{ runner.arch }}-${{ github.job }}-${{ github.sha }}
        restore-keys: boardbench-${{ runner.arch }}-${{ github.job }}-
    - shell: bash
      env:
        ARGUMENTS: ${{ inputs.arguments }}
        SUITE: ${{ inputs.suite }}
        JOIN: ${{ inputs.join }}
      run: |
        tr '\n' ' ' <<<"$ARGUMENTS" | xargs -r printf '%s\0' >"$RUNNER_TEMP/arguments"
        mapfile -d '' arguments <"$RUNNER_TEMP/arguments"
        : >"$RUNNER_TEMP/gate.md"
        trap 'cat "$RUNNER_TEMP/gate.md" >>"$GITHUB_STEP_SUMMARY"' EXIT
        "$GITHUB_ACTION_PATH/../../../scripts/ci-gate" ${JOIN:+--join "$JOIN"} \
          ${SUITE:+--suite "$SUITE"} --markdown "$RUNNER_TEMP/gate.md" "${arguments[@]}"
    # Saved after a failure too, since the next push will try again.
    - if: ${{ !cancelled() && steps.cache.outputs.cache-hit != 'true' }}
      uses: actions/cache/save@v4
      with:
        path: |
          ~/.cache/boardbench/program
          ~/.cache/boardbench/artifacts
          ~/.cache/boardbench/ccache
        key: ${{ steps.cache.outputs.cache-primary-key }}
