# Builds and tests the bundles, and keeps them as artifacts.
# docs/contributing/development.md names the two
# repository variables that it needs.
name: Bundles

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  bundle:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A bundle runs on its builder's glibc and later ones, so the builder is an old one.
          - { os: ubuntu-22.04, variant: cpu }
          - { os: ubuntu-22.04, variant: cuda }
          - { os: windows-2022, variant: cpu }
          - { os: windows-2022, variant: cuda }
          - { os: macos-15, variant: cpu }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    env:
      VARIANT: ${{ matrix.variant }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"

      - name: Install the system libraries
        if: runner.os == 'Linux'
        run: .ci/run --packages

      - name: Make room for CUDA
        if: runner.os == 'Linux' && matrix.variant == 'cuda'
        run: sudo rm -rf /usr/local/lib/android /usr/share/dotnet

      - name: Install this variant's torch
        if: runner.os != 'macOS'
        env:
          TORCH_INDEX: ${{ matrix.variant == 'cuda' && vars.TORCH_CUDA_INDEX || vars.TORCH_CPU_INDEX }}
        run: |
          : "${TORCH_INDEX:?set the repository variables that docs/contributing/development.md names}"
          python -m pip install "$(grep '^torch==' packaging/constraints.txt | tr -d '\r')" --index-url "$TORCH_INDEX"

      - name: Build
        run: |
          python -m pip install -c packaging/constraints.txt ".[bundle]"
          python packaging/bundle/build.py "$VARIANT"

      - name: Use the bundle
        env:
          INKSHIFT_PROGRAM: >-
            ${{ runner.os == 'macOS' && 'dist/Inkshift.app/Contents/MacOS/inkshift'
             || runner.os == 'Windows' && 'dist/inkshift/inkshift.exe' || 'dist/inkshift/inkshift' }}
        run: |
          python -m pip install -c packaging/constraints.txt hypothesis pytest pytest-qt pytest-timeout pytest-xdist
          python -m pytest tests/installed

      - uses: actions/upload-artifact@v4
        with:
          name: inkshift-${{ runner.os }}-${{ matrix.variant }}
          path: dist/inkshift-*
          compression-level: 0
          if-no-files-found: error
