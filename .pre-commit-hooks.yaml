# One process gets all the files: it uses every core, and reports a shared header once.
- id: cuda-tidy
  name: cuda-tidy
  description: Finds bugs where host meets device in CUDA C++. Builds itself, which needs LLVM 22.
  entry: cuda-tidy
  language: python
  additional_dependencies: ['.[headers]']
  files: \.(cu|cuh|h|hh|hpp|hxx|inl)$
  require_serial: true

- id: cuda-tidy-system
  name: cuda-tidy
  description: Finds bugs where host meets device in CUDA C++, with the cuda-tidy on PATH.
  entry: cuda-tidy
  language: system
  files: \.(cu|cuh|h|hh|hpp|hxx|inl)$
  require_serial: true
