version: "2"
linters:
  default: standard
  enable:
    - exhaustive
  settings:
    exhaustive:
      # Check the enumerations of package ir, but for the ones named. The first two patterns match
      # the types of every other package.
      ignore-types: '[^r]\.\w+$|([^i]|[^/]i)r\.\w+$|/ir\.(Op|Target|NoteKind)$'
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
