// Drops the advice of stock checks that is sound for the host and would break
// device code.
#pragma once

#include "driver/Finding.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace cudatidy {

class StockAdvice {
public:
  enum class Region : uint8_t {
    KernelParameter,
    DeviceFunction,
    DeviceVariable
  };

  void findDeviceCode(ASTContext &Context);
  bool breaksDeviceCode(const Finding &Advice) const;

  struct Span {
    Region Kind;
    std::string File;
    unsigned Begin;
    unsigned End;
  };

private:
  std::vector<Span> Spans;
};

} // namespace cudatidy
