// nvcc: -std=c++17 -arch=sm_80
// Vectors start empty, and have room by the time of the copy or get no bytes.
#include <algorithm>
#include <functional>
#include <iterator>
#include <vector>

using Floats = std::vector<float>;
void fill(Floats &);
static void grow(Floats &host, int n) { host.resize(n); }
#define FETCH(host, device, n) \
  cudaMemcpy(host.data(), device, n * sizeof(float), cudaMemcpyDeviceToHost)

void directly(const float *device, int n, const Floats &other) {
  Floats sometimes, pushed, inserted, copied, swapped, reserved, full(n);
  if (n) sometimes.resize(n);
  for (int i = 0; i < n; ++i) pushed.push_back(0);
  std::fill_n(std::back_inserter(inserted), n, 0);
  copied = other;
  full.swap(swapped);
  reserved.reserve(n);
  FETCH(sometimes, device, n);
  FETCH(pushed, device, n);
  FETCH(inserted, device, n);
  FETCH(copied, device, n);
  FETCH(swapped, device, n);
  FETCH(reserved, device, n);
}

void elsewhere(const float *device, int n) {
  Floats unseen, helped, captured, stored;
  fill(unseen);
  grow(helped, n);
  [&] { captured.resize(n); }();
  std::function<void()> later = [&] { stored.resize(n); };
  later();
  FETCH(unseen, device, n);
  FETCH(helped, device, n);
  FETCH(captured, device, n);
  FETCH(stored, device, n);
}

void throughAlias(const float *device, int n, bool first) {
  Floats a, b, c, d, e, f;
  struct { Floats x, y; } both;
  (first ? a : b).push_back(0);
  (first ? both.x : both.y).resize(n);
  for (Floats *each : {&c, &d}) each->resize(n);
  Floats *table[] = {&e, &f};
  for (int i = 0; i < 2; ++i) table[i]->push_back(0);
  if (first) {
    FETCH(a, device, 1);
    FETCH(both.x, device, n);
  }
  FETCH(d, device, n);
  FETCH(f, device, 1);
}

void inTable(const float *device, int n) {
  Floats a, b, c, d;
  std::vector<Floats *> listed{&a, &b}, pushed;
  pushed.push_back(&c);
  for (Floats *each : listed) each->resize(n);
  pushed[0]->push_back(0);
  std::reference_wrapper<Floats> wrapped = d;
  wrapped.get().push_back(0);
  FETCH(b, device, n);
  FETCH(c, device, 1);
  FETCH(d, device, 1);
}

void nothing(const float *device, int n) {
  Floats host;
  cudaMemcpy(host.data(), device, host.size() * sizeof(float), cudaMemcpyDeviceToHost);
  if (!host.empty()) FETCH(host, device, n);
}
