name: cuda-tidy
description: Finds bugs where host meets device in CUDA C++. Needs no GPU and no CUDA toolkit.
branding:
  icon: check-circle
  color: green

inputs:
  wheel:
    description: >-
      The path or URL of a cuda-tidy wheel. Without one the action builds itself,
      which needs Debian (`container: debian:12`), and caches the result.
    default: ''
  build-dir:
    description: The folder with compile_commands.json. Without one, default flags are used.
    default: ''
  paths:
    description: Files and folders, one a line. The default is every CUDA file.
    default: ''
  flags:
    description: nvcc's flags for the paths, one a line, in place of a build-dir.
    default: ''
  baseline:
    description: A file written by --write-baseline, whose findings are left out.
    default: ''
  changed-since:
    description: A git ref. Only what the changes since then affect is analysed.
    default: ''
  args:
    description: More options for cuda-tidy, one a line.
    default: ''
  sarif-file:
    description: Where to write a SARIF report as well.
    default: ''

runs:
  using: composite
  steps:
    - id: version
      if: inputs.wheel == ''
      shell: bash
      run: '"$GITHUB_ACTION_PATH/packaging/action.sh" version'
    - if: inputs.wheel == ''
      uses: actions/cache@v4
      with:
        path: ${{ runner.temp }}/cuda-tidy/wheel
        key: cuda-tidy-${{ runner.arch }}-${{ steps.version.outputs.hash }}
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/packaging/action.sh" install'
      env:
        INPUT_WHEEL: ${{ inputs.wheel }}
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/packaging/action.sh" lint'
      env:
        INPUT_BUILD_DIR: ${{ inputs.build-dir }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_FLAGS: ${{ inputs.flags }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_CHANGED_SINCE: ${{ inputs.changed-since }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
