// Read before every file, this makes Clang see CUDA as nvcc does: execution
// spaces become annotations for the checks to judge, and the toolkit's own
// headers declare the device's functions. docs/design.md says why.
#pragma clang system_header

#undef __CUDA__
#undef __NVPTX__
#undef __PTX__
#undef __CLANG_RDC__
#undef __HIPSTDPAR__
#undef __clang_analyzer__

#define __CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__
#include <crt/host_defines.h>

// Older toolkits define this, which libstdc++ uses too; Clang has the keyword.
#undef __noinline__
#undef __location__
#define __location__(space) __cuda_tidy_##space
#define __cuda_tidy_global __attribute__((global))
#define __cuda_tidy_host __attribute__((annotate("cuda.host")))
#define __cuda_tidy_device __attribute__((annotate("cuda.device")))
#define __cuda_tidy_constant __attribute__((annotate("cuda.constant")))
#define __cuda_tidy_managed __attribute__((annotate("cuda.managed")))
#define __cuda_tidy_shared                                                     \
  __attribute__((annotate("cuda.shared"), cuda_tidy_static))
#define __cuda_tidy_device_builtin
#define __cuda_tidy_device_builtin_surface_type
#define __cuda_tidy_device_builtin_texture_type
#define __cuda_tidy_cudart_builtin
#define __cuda_tidy_grid_constant
#define __cuda_tidy_nv_pure
#define __cuda_tidy_tile __cuda_tidy_device
#define __cuda_tidy_tile_global __cuda_tidy_global
#define __cuda_tidy_tile_builtin
// The two commonest, without the way through __location__ and its pasting.
#undef __host__
#undef __device__
#define __host__ __attribute__((annotate("cuda.host")))
#define __device__ __attribute__((annotate("cuda.device")))
// Clang would check these against the one architecture that it is told of.
#undef __cluster_dims__
#define __cluster_dims__(...)

// Without cuda-tidy's frontend, Clang's own device builtin is in the way.
#if !__has_attribute(cuda_tidy_static)
#define __syncthreads __cuda_tidy_syncthreads
#endif

#include <assert.h>
#include <math.h>
#include <new>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// The toolkit redeclares std:: maths without constexpr, which Clang refuses. In
// a namespace of their own, the declarations still say what the device has.
namespace __cuda_tidy_std {
using namespace std;
}
#include <builtin_types.h>
#define std __cuda_tidy_std
#include <crt/math_functions.h>
#undef std
#undef __CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__

#if __cplusplus >= 201103L
// The frontend makes these final for the closure types that they name.
template <class> struct __cuda_tidy_device_lambda {};
template <class> struct __cuda_tidy_host_device_lambda {};
#define __nv_is_extended_device_lambda_closure_type(...)                       \
  __is_final(::__cuda_tidy_device_lambda<__VA_ARGS__>)
#define __nv_is_extended_host_device_lambda_closure_type(...)                  \
  __is_final(::__cuda_tidy_host_device_lambda<__VA_ARGS__>)
#define __nv_is_extended_device_lambda_with_preserved_return_type(...)         \
  __nv_is_extended_device_lambda_closure_type(__VA_ARGS__)

// nvcc's own builtins that give back a value of their argument's type. The
// frontend declares any other when it is first named, as a
// __cuda_tidy_builtin.
#define __CUDA_TIDY_ATOMIC(name)                                               \
  template <class __Type, class... __Args>                                     \
  __device__ __remove_cv(__Type) __nv_atomic_##name(__Type *, __Args...) {     \
    __builtin_trap();                                                          \
  }
__CUDA_TIDY_ATOMIC(load_n)
__CUDA_TIDY_ATOMIC(exchange_n)
__CUDA_TIDY_ATOMIC(fetch_add)
__CUDA_TIDY_ATOMIC(fetch_sub)
__CUDA_TIDY_ATOMIC(fetch_and)
__CUDA_TIDY_ATOMIC(fetch_or)
__CUDA_TIDY_ATOMIC(fetch_xor)
__CUDA_TIDY_ATOMIC(fetch_min)
__CUDA_TIDY_ATOMIC(fetch_max)
#undef __CUDA_TIDY_ATOMIC

struct __cuda_tidy_builtin {
  template <class... __Args> __device__ int operator()(__Args &&...) const {
    return 0;
  }
};
template <class... __Args> __device__ void __nv_tex_surf_handler(__Args...) {}
#endif

#include <cuda_runtime.h>

// Projects test the host compiler's version. The C library keeps the one that
// it has seen so far, since a newer GCC makes it use builtins that Clang lacks.
#ifdef __CUDA_TIDY_GNUC__
#undef __GNUC_PREREQ
#define __GNUC_PREREQ(major, minor) ((major) * 100 + (minor) <= 402)
#undef __GNUC__
#undef __GNUC_MINOR__
#undef __GNUG__
#define __GNUC__ __CUDA_TIDY_GNUC__
#define __GNUC_MINOR__ __CUDA_TIDY_GNUC_MINOR__
#define __GNUG__ __CUDA_TIDY_GNUC__
#endif
