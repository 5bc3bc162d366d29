version: "2"

linters:
  default: standard
  enable:
    - copyloopvar
    - errorlint
    - makezero
    - misspell
    - nolintlint
    - unconvert
    - usestdlibvars
    - wastedassign
  settings:
    staticcheck:
      # ST1000 demands a doc comment on each package. ST1005 stays off because many of our errors are Java's own text.
      checks: [all, -ST1003, -ST1005, -ST1016, -ST1020, -ST1021, -ST1022]
  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]
    rules:
      # The arena is addressed by integers.
      - path: ^core/(heap|interp)/
        linters: [govet]
        text: unsafeptr

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
