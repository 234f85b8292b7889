# Builds and tries the packages for a tag, and attaches them to a draft release.
name: Release

on:
  push:
    tags: ['v*']

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - run: scripts/release -DCPACK_PACKAGE_CONTACT="$GITHUB_REPOSITORY_OWNER"
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: dist/

  try:
    needs: build
    runs-on: ubuntu-24.04
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: packages
          path: dist
      - name: Lint the example with each package, where there is no LLVM
        shell: bash
        run: |
          apt-get update
          apt-get install -y --no-install-recommends python3-venv ./dist/*.deb
          python3 -m venv venv
          venv/bin/pip install "$(echo dist/*.whl)[headers]"
          for program in venv/bin/cuda-tidy /usr/bin/cuda-tidy; do
            status=0
            VIRTUAL_ENV=$PWD/venv "$program" example/src/histogram.cu -- -Iexample/include || status=$?
            test "$status" = 1
          done

  draft:
    needs: try
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: packages
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft dist/*
        env:
          GH_TOKEN: ${{ github.token }}
