#!/usr/bin/env bash
# Builds, serves and tests Lanewise. Building and serving need only Go and Node.
set -euo pipefail
cd "$(dirname "$0")"

usage="usage: ./build.sh [COMMAND]

  build              build everything into dist/ (the default)
  site               build dist/site alone
  package            build the npm package's files; npm runs this as it packs
  serve [FLAGS]      build, then serve the playground; FLAGS go to 'lanewise serve'
  test               build, then run every linter and test
  lint               build, then run the linters alone"

golangci_version=v2.16.0
golangci_dir=$PWD/.tools/golangci-lint-$golangci_version
PATH=$PWD/node_modules/.bin:$PWD/.tools/validators/bin:$PATH

step() { echo "==> $*" >&2; }
has() { command -v "$1" >/dev/null; }
fail() {
  echo "build.sh: $*" >&2
  exit 1
}

install_packages() {
  has go || fail "Go 1.27 or later is missing: see https://go.dev/dl/" # go.mod enforces the version
  { has npm && node -e 'process.exit(+(parseInt(process.versions.node) < 26))'; } ||
    fail "Node 26 or later is missing: see https://nodejs.org/"
  if ! cmp -s package-lock.json node_modules/.installed-lock; then
    step "Installing npm packages"
    # The last three undo settings that an outer npm passes down.
    npm ci --ignore-scripts --no-audit --no-fund --include=dev --no-global --no-dry-run >&2
    cp package-lock.json node_modules/.installed-lock
  fi
}

# Installs the programs that tests use when that needs no password, and otherwise says how.
install_test_programs() {
  local missing=()
  has "${CHROMIUM:-chromium}" || missing+=(chromium)
  has "${FIREFOX:-firefox-esr}" || missing+=(firefox-esr)
  has wasm-validate || missing+=(wabt)
  has clang || missing+=(clang)
  has wasm-ld || missing+=(lld)
  [ -e /usr/include/wasm32-wasi/c++ ] || ! has apt-get || missing+=(wasi-libc libclang-rt-dev-wasm32 libc++-dev-wasm32)
  has llvm-dwarfdump || missing+=(llvm)
  [ ${#missing[@]} -gt 0 ] || return 0
  has apt-get || fail "the tests need ${missing[*]} on PATH; with Homebrew: brew install ${missing[*]}"
  [ "$(id -u)" = 0 ] || fail "the tests need more programs; run: sudo apt-get install ${missing[*]}"
  step "Installing ${missing[*]}"
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# Debian's spirv-val and glslang are too old for mesh shaders and hit objects.
install_shader_validators() {
  local spirv_year glslang_major
  spirv_year=$(spirv-val --version 2>/dev/null | sed -n '1s/^SPIRV-Tools v*\([0-9]*\).*/\1/p') || true
  glslang_major=$(glslangValidator --version 2>/dev/null | sed -n '1s/.*:\([0-9]*\)\..*/\1/p') || true
  [ "${spirv_year:-0}" -lt 2026 ] || [ "${glslang_major:-0}" -lt 16 ] || return 0
  has micromamba || fail "the tests need spirv-tools 2026 and glslang 16 on PATH, or micromamba to install them: see https://mamba.readthedocs.io/"
  step "Installing spirv-tools and glslang"
  micromamba create -y -q -p "$PWD/.tools/validators" -c conda-forge 'spirv-tools=2026.4' 'glslang=16.6' >&2
}

# NVRTC compiles the CUDA output with no GPU. Debian's main archive does not have it.
install_nvrtc() {
  [ "$(uname)" = Linux ] && [ ! -e .tools/cuda/lib/libnvrtc.so.13 ] || return 0
  has micromamba || fail "the tests need micromamba to install NVRTC: see https://mamba.readthedocs.io/"
  step "Installing NVRTC"
  micromamba create -y -q -p "$PWD/.tools/cuda" -c conda-forge 'cuda-nvrtc=13' >&2
}

install_linter() {
  [ ! -x "$golangci_dir/golangci-lint" ] || return 0
  step "Installing golangci-lint $golangci_version"
  GOBIN=$golangci_dir go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$golangci_version"
}

build_site() {
  step "Building the site"
  go generate ./playground/ui
  mkdir -p dist/site
  go run ./wasm/shrink dist/site/page.wasm ./playground/page
  go run ./wasm/shrink dist/site/compiler-ispc.wasm ./wasm/js noslang
  go run ./wasm/shrink dist/site/compiler-cpu.wasm ./wasm/js nogpu
  go run ./wasm/shrink dist/site/compiler.wasm ./wasm/js
  go run ./wasm/shrink dist/site/debugger.wasm ./wasm/debugger
  go run ./wasm/shrink dist/site/flags.wasm ./wasm/flags
  # The script that vugu would eval is this one without its tracing: see web/page/renderer.ts.
  sed '/DEBUG/d' "$(go list -m -f '{{.Dir}}' github.com/vugu/vugu)/domrender/renderer-js-script.js" >dist/vugu-renderer.js

  local web=playground/web
  local bundle=(esbuild --bundle --minify --target=es2025 --log-level=warning --outdir=dist/site
    "--alias:wasm_exec=$(go env GOROOT)/lib/wasm/wasm_exec.js")
  # What the page reaches through import() becomes a file of its own, fetched when it is needed.
  rm -f dist/site/page-*.js
  "${bundle[@]}" --format=esm --loader:.css=text --splitting '--chunk-names=page-[name]-[hash]' page=$web/page/main.ts \
    --alias:vugu_renderer=./dist/vugu-renderer.js \
    "--define:MODULE_BYTES={$(cd dist/site && for name in *.wasm; do echo "\"$name\":$(wc -c <"$name")"; done | paste -sd, -)}"
  "${bundle[@]}" --format=esm --loader:.css=text embed=$web/embed/main.ts embed-editor=$web/embed/editor.ts \
    embed-runner=$web/embed/runner.ts embed-explorer=$web/explorer/embed.ts
  "${bundle[@]}" compiler-worker=$web/compiler/worker.ts runner-worker=$web/runner/worker.ts call-worker=$web/call/worker.ts
  "${bundle[@]}" layout-worker=$web/explorer/layout-worker.ts debug-worker=$web/debug/worker.ts gpu-worker=$web/gpu/worker.ts \
    flags-worker=$web/flags/worker.ts
  "${bundle[@]}" --loader:.svg=dataurl public/styles/page.css public/styles/tour.css
  cp public/index.html public/tour.html public/favicon.svg dist/site/
  esbuild --bundle --platform=node playground/site/licences.ts | node - >dist/site/licences.txt
  mkdir -p dist/site/static
  cp playground/static/*.jpg dist/site/static/

  "${bundle[@]}" --format=esm tour=$web/page/tour.ts offline=$web/offline/register.ts
  # This comes last, because it lists every other file.
  local release
  release=$(esbuild --bundle --platform=node $web/offline/release.ts | node - dist/site)
  "${bundle[@]}" service-worker=$web/offline/worker.ts "--define:RELEASE=$release"
}

build_package() {
  step "Building dist/npm"
  local npm=playground/npm
  local bundle=(esbuild --bundle --format=esm --target=es2025 --log-level=warning --outdir=dist/npm)
  local go_runtime=("--alias:wasm_exec=$(go env GOROOT)/lib/wasm/wasm_exec.js"
    "--inject:$npm/scope.ts" --define:globalThis=goScope --define:fs=goScope.fs)
  "${bundle[@]}" "${go_runtime[@]}" $npm/browser.ts
  "${bundle[@]}" "${go_runtime[@]}" --platform=node $npm/node.ts
  "${bundle[@]}" --platform=node $npm/serve.ts
  "${bundle[@]}" --platform=node --external:./node.js $npm/vite.ts $npm/esbuild.ts
  cp playground/web/protocol.gen.d.ts dist/npm/protocol.d.ts
  cp $npm/*.d.ts dist/npm/
}

build_cli() {
  step "Building dist/lanewise"
  # go:embed reaches only below its own package.
  rm -rf playground/site/staged
  cp -R dist/site playground/site/staged
  go build -trimpath -tags embedsite -o dist/lanewise ./cmd/lanewise
}

build_worker() {
  step "Building dist/worker"
  go tool workers-assets-gen -mode=go -o dist/worker # first, because it empties the folder
  GOOS=js GOARCH=wasm go build -trimpath -ldflags="-s -w" -o dist/worker/app.wasm ./playground/worker
  go run ./playground/site/cloudflare dist/site dist/worker/site
}

build_all() {
  build_site
  build_package
  build_cli
  build_worker
  step "Building dist/lanewise-wasip1.wasm"
  GOOS=wasip1 GOARCH=wasm go build -trimpath -ldflags="-s -w" -o dist/lanewise-wasip1.wasm ./wasm/wasip1
}

lint() {
  install_linter
  step "Checking Go"
  local unformatted
  unformatted=$(find . \( -name node_modules -o -name .tools \) -prune -o -name '*.go' -exec gofmt -l {} +)
  [ -z "$unformatted" ] || fail "run gofmt -w on:"$'\n'"$unformatted"
  "$golangci_dir/golangci-lint" run ./...
  GOOS=js GOARCH=wasm "$golangci_dir/golangci-lint" run ./playground/page/... ./playground/worker/... ./wasm/...
  GOOS=wasip1 GOARCH=wasm "$golangci_dir/golangci-lint" run ./wasm/...
  "$golangci_dir/golangci-lint" run --build-tags embedsite ./playground/site/...
  step "Checking TypeScript"
  biome ci --error-on-warnings
  tsc --strict
}

run_tests() {
  step "Running the Go tests"
  go test ./...
  step "Running the browser tests"
  playwright test --config playground/browser_test
}

case ${1:-build} in
build)
  install_packages
  build_all
  ;;
site)
  install_packages
  build_site
  ;;
package)
  # To install from git, npm first installs the packages itself.
  if [ "${npm_command:-}" = install ] && [ -x node_modules/.bin/esbuild ]; then
    cp package-lock.json node_modules/.installed-lock
  fi
  install_packages
  build_site
  build_package
  ;;
serve)
  install_packages
  build_all
  exec dist/lanewise serve "${@:2}"
  ;;
test)
  install_test_programs
  install_shader_validators
  install_nvrtc
  install_packages
  build_all
  lint
  run_tests
  ;;
lint)
  install_packages
  build_all
  lint
  ;;
help | -h | --help) echo "$usage" ;;
*)
  echo "$usage" >&2
  exit 2
  ;;
esac
