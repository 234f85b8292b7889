// nvcc: -std=c++17 -arch=sm_80
__global__ void k(cudaTextureObject_t t, cudaSurfaceObject_t s) {
  float4 v = tex2DLod<float4>(t, 0.5f, 0.5f, 0);
  v.x += tex1Dfetch<float>(t, 1) + tex2Dgather<float4>(t, 0.f, 0.f, 1).x;
  surf2Dwrite(v, s, 0, 0, cudaBoundaryModeClamp);
}
