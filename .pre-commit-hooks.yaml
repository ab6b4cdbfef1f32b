# Both hooks are serial: opaquify reads every named file before it writes one, and spreads them over cores itself.
- id: opaquify
  name: opaquify
  description: Migrates typed LLVM pointers to opaque pointers, and reports what it cannot prove.
  entry: opaquify --write
  args: ["--"]
  language: node
  files: &sources (?i)\.(c|cc|cp|cpp|cxx|c\+\+|cppm|ixx|h|hh|hpp|hxx|h\+\+|inl|ipp|tcc|tpp|inc|def|cu|cuh|mm|ll|mir|cl|clcpp|hip|m|[cm]?[jt]s|[jt]sx|td|rs|py)$
  require_serial: true

- id: opaquify-check
  name: opaquify (check)
  description: Reports typed LLVM pointers, and changes no file.
  entry: opaquify --check
  args: ["--"]
  language: node
  files: *sources
  require_serial: true
