# Copy to .github/workflows/cuda-tidy.yml.
name: cuda-tidy

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read
  security-events: write

jobs:
  lint:
    runs-on: ubuntu-24.04
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
      - uses: OWNER/cuda-tidy@main
        with:
          paths: src
          flags: |
            -Iinclude
            -std=c++20
            --expt-relaxed-constexpr
          sarif-file: cuda-tidy.sarif
      - if: ${{ !cancelled() }}
        uses: github/codeql-action/upload-sarif@v3
        with:
          sarif_file: cuda-tidy.sarif
