// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
// Symbols go through a table and through a lambda.
__constant__ int a, b;
struct Entry { const void *symbol; int value; };
void run() { Entry all[] = {{&a, 1}, {&b, 2}}; for (auto &e : all) cudaMemcpyToSymbol(e.symbol, &e.value, 4);
  auto put = [](auto &s, int v) { cudaMemcpyToSymbol(s, &v, sizeof v); }; put(a, 3); }
