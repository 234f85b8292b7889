// nvcc: -std=c++17 -arch=sm_80
__constant__ int limit;
void run(int v) {
  auto set = [](auto &symbol, const auto &value) { return cudaMemcpyToSymbol(symbol, &value, sizeof value); };
  set(limit, v);
  (void)limit;
}
