# Copy into .gitlab-ci.yml, and set the variable CUDA_TIDY_WHEEL to the URL of a
# wheel built by scripts/wheel.
cuda-tidy:
  image: debian:12
  variables:
    XDG_CACHE_HOME: $CI_PROJECT_DIR/.cache
  cache:
    key: cuda-tidy
    paths: [.cache/cuda-tidy]
  before_script:
    - apt-get update && apt-get install -y --no-install-recommends g++ python3-venv
    - python3 -m venv /opt/cuda-tidy
    - /opt/cuda-tidy/bin/pip install "cuda-tidy[headers] @ $CUDA_TIDY_WHEEL"
  script:
    - >-
      /opt/cuda-tidy/bin/cuda-tidy --format=gitlab src
      -- -Iinclude -std=c++20 --expt-relaxed-constexpr > code-quality.json
  artifacts:
    when: always
    reports:
      codequality: code-quality.json
