#!/bin/sh
# Builds, serves, tests, lints, packs and measures Loaderlab. See docs/development.md.
set -eu
cd "$(dirname "$0")"

usage() {
	cat <<-END
		usage: ./build.sh [COMMAND]

		  (none)       build the site into dist/ and the command into bin/loaderlab
		  serve        build, then serve the site on loopback
		  test         build, then run the Go tests and the main browser tests
		  test --all   the same, with every conformance case in the browser and the packages too
		  dist         build, then pack the site, the command and the npm module into packages/
		  bench [PART] build, then measure beside HotSpot
		  lint         run golangci-lint, ESLint and tsc
		  library      pack the lessons and dist/library only
	END
}

fail() {
	echo "build.sh: $*" >&2
	exit 1
}

has() { command -v "$1" >/dev/null 2>&1; }

need_go() { has go || fail "Go 1.27 or later is not on PATH. Install it from https://go.dev/dl/"; }

need_jdk() {
	need_go
	JDK25_HOME=$(go run ./tools/findjdk) || exit 1
	export JDK25_HOME
}

need_node_modules() {
	has npm || fail "Node.js 26 or later is not on PATH. Install it from https://nodejs.org/"
	if ! cmp -s package-lock.json node_modules/.installed-lock.json; then
		npm ci --no-audit --no-fund
		cp package-lock.json node_modules/.installed-lock.json
	fi
}

pack_library() {
	need_node_modules
	need_jdk
	go run ./tools/packlessons
	go run ./tools/packlibrary .build/examples/namesakes.json .build/examples/built-in-loaders.json
}

build() {
	pack_library
	npm run --silent build
	go build -trimpath -o "bin/loaderlab$(go env GOEXE)" ./cmd/loaderlab
}

# Writes the conformance cases that the browser tests and the benchmark run.
list_cases() {
	LOADERLAB_CASES=$PWD/.build/cases.json
	export LOADERLAB_CASES
	go run ./tools/listcases -o "$LOADERLAB_CASES"
}

has_chromium() { node tools/has-chromium.js; }

run_tests() {
	build
	go test ./...
	list_cases
	if has_chromium; then
		npm run --silent test:browser
	elif [ "${CI:-}" = true ]; then
		fail "the browser tests cannot be skipped when CI=true"
	else
		echo "SKIPPED: the browser tests. All other tests passed."
	fi
}

lint() {
	need_go
	need_node_modules
	has golangci-lint || fail "golangci-lint v2 is not on PATH. See https://golangci-lint.run/docs/welcome/install/"
	golangci-lint run ./...
	GOOS=js GOARCH=wasm golangci-lint run ./core/... ./ui/... ./wasm/...
	npm run --silent lint
}

case "$*" in
"") build ;;
serve)
	build
	exec node tools/serve.js
	;;
test) run_tests ;;
"test --all")
	export LOADERLAB_ALL=1
	run_tests
	;;
dist)
	build
	rm -rf packages
	node tools/packages/make.js packages
	;;
bench | "bench "*)
	build
	list_cases
	has_chromium || exit 1
	shift
	exec node bench/main.js "$@"
	;;
lint) lint ;;
library) pack_library ;;
help | -h | --help) usage ;;
*)
	usage >&2
	exit 2
	;;
esac
