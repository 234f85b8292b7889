// nvcc: -std=c++17 -arch=sm_80
__device__ int flag;
void add(cudaGraph_t g, const int *h) {
  cudaGraphNode_t node;
  cudaGraphAddMemcpyNodeToSymbol(&node, g, nullptr, 0, flag, h, sizeof flag, 0, cudaMemcpyHostToDevice);
}
