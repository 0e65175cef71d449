# Publishes the book on GitHub Pages after each push to the default branch.
# Once, in the repository's Settings, under Pages, set Source to "GitHub Actions".
#
# Only the built site is uploaded: no comment, unpublished note or excluded file is in it.
# But whoever can read the repository can read those there.
name: Publish the rulebook

on:
  push:
    branches: ["**"]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: rulebook-${{ github.ref }}
  cancel-in-progress: false

env:
  # The book's folder, from the top of the repository.
  BOOK: THE_BOOK
  # The https address of a git repository of Rulewright that you trust. Its code is run here.
  SOURCE: THE_SOURCE
  # Its tag, branch or commit. A commit's full hash can never come to mean other code.
  VERSION: THE_VERSION

jobs:
  # Every branch is built, so that a mistake shows before it is merged.
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          lfs: true
          submodules: recursive
          persist-credentials: false
      - uses: actions/setup-go@v7
        with:
          go-version: stable
          cache: false
      - name: Install Rulewright
        run: |
          if [ -z "$SOURCE" ]; then
            echo "::error file=.github/workflows/rulebook.yml::Set SOURCE in this file to the git repository that you got Rulewright from."
            exit 1
          fi
          git init --quiet "$RUNNER_TEMP/rulewright"
          cd "$RUNNER_TEMP/rulewright"
          git fetch --quiet --depth 1 -- "$SOURCE" "$VERSION"
          git checkout --quiet FETCH_HEAD
          go install ./cmd/rulewright
      - name: Mark the book's mistakes
        run: rulewright check "$BOOK" --format github
      - name: Build the book
        run: rulewright build "$BOOK" --output "$RUNNER_TEMP/rulebook"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/rulebook/site

  deploy:
    if: github.ref_name == github.event.repository.default_branch
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
