#include "histogram.h"

#include <cstdio>

int main() {
  const std::vector<float> Values{0.1F, 0.4F, 0.4F, 0.9F, 0.2F, 0.7F};
  for (const unsigned Count : histogram(smooth(Values)))
    std::printf("%u\n", Count);
}
