name: check

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    name: LLVM ${{ matrix.llvm }}
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          - llvm: 22
            steps: lint test
          - llvm: 21
            steps: test
            conda: llvmdev=21 llvm-tools=21 clang=21 lit pyyaml
    steps:
      - name: Install what the actions need
        run: |
          apt-get update -qq
          apt-get install -y -qq --no-install-recommends bzip2 ca-certificates git
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - name: Install LLVM from conda-forge
        if: matrix.conda
        env:
          PACKAGES: ${{ matrix.conda }}
        run: |
          echo "$PACKAGES" | xargs micromamba create -y -q -p /opt/llvm -c conda-forge
          echo LLVM_ROOT=/opt/llvm >> "$GITHUB_ENV"
      - name: Build and check
        run: |
          git config --global --add safe.directory "$PWD"
          utils/check ${{ matrix.steps }}
