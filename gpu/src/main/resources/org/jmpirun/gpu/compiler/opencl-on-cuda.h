// Lets a subset of OpenCL C compile as CUDA or HIP, with OpenCL's results. Our own names start
// with jmpirun_, since the user's -D options apply here too.
#define __kernel extern "C" __global__
#define __global
#define __private
// LocalQualifiers.java has replaced each one that it could read. This makes an error of the others.
#define __local jmpirun_write___local_out_in_the_declaration_of_only_pointers_or_only_variables
#define restrict __restrict__
#define barrier(flags) __syncthreads()
#define jmpirun_inline __device__ inline

typedef unsigned char uchar;
typedef unsigned short ushort;
typedef unsigned int uint;
typedef unsigned long ulong;

// Beyond the third axis, an id is 0 and a size is 1.
#define jmpirun_by_axis(name, vector, beyond)                                                 \
  jmpirun_inline size_t name(uint jmpirun_axis) {                                             \
    return jmpirun_axis == 0 ? vector.x : jmpirun_axis == 1 ? vector.y                        \
           : jmpirun_axis == 2 ? vector.z : beyond;                                           \
  }
jmpirun_by_axis(get_local_id, threadIdx, 0u)
jmpirun_by_axis(get_local_size, blockDim, 1u)
jmpirun_by_axis(get_group_id, blockIdx, 0u)
jmpirun_by_axis(get_num_groups, gridDim, 1u)
jmpirun_inline size_t get_global_id(uint jmpirun_axis) {
  return get_group_id(jmpirun_axis) * get_local_size(jmpirun_axis) + get_local_id(jmpirun_axis);
}
jmpirun_inline size_t get_global_size(uint jmpirun_axis) {
  return get_num_groups(jmpirun_axis) * get_local_size(jmpirun_axis);
}

// OpenCL's atomics take volatile pointers, and the pointer alone decides the type.
template <class jmpirun_t> jmpirun_inline jmpirun_t *jmpirun_plain(volatile jmpirun_t *jmpirun_p) {
  return (jmpirun_t *)jmpirun_p;
}
#define atomic_add(p, value) atomicAdd(jmpirun_plain(p), value)
#define atomic_sub(p, value) atomicSub(jmpirun_plain(p), value)
#define atomic_min(p, value) atomicMin(jmpirun_plain(p), value)
#define atomic_max(p, value) atomicMax(jmpirun_plain(p), value)
#define atomic_and(p, value) atomicAnd(jmpirun_plain(p), value)
#define atomic_or(p, value) atomicOr(jmpirun_plain(p), value)
#define atomic_xor(p, value) atomicXor(jmpirun_plain(p), value)
#define atomic_xchg(p, value) atomicExch(jmpirun_plain(p), value)
#define atomic_cmpxchg(p, expected, value) atomicCAS(jmpirun_plain(p), expected, value)
#define atomic_inc(p) atomic_add(p, 1)
#define atomic_dec(p) atomic_sub(p, 1)

// The shift drops the sign bits that widening a char or a short adds.
template <class jmpirun_t> jmpirun_inline jmpirun_t popcount(jmpirun_t jmpirun_x) {
  return sizeof(jmpirun_t) == 8 ? __popcll(jmpirun_x)
                                : __popc((uint)jmpirun_x << (32 - 8 * sizeof(jmpirun_t)) % 32);
}

// OpenCL's abs has an unsigned result; CUDA's has a signed one.
#define jmpirun_abs_of(from, to)                                \
  jmpirun_inline to jmpirun_abs(from jmpirun_x) {               \
    return jmpirun_x < 0 ? 0 - (to)jmpirun_x : (to)jmpirun_x;   \
  }
jmpirun_abs_of(char, uchar)
jmpirun_abs_of(signed char, uchar)
jmpirun_abs_of(short, ushort)
jmpirun_abs_of(int, uint)
jmpirun_abs_of(long, ulong)
template <class jmpirun_t> jmpirun_inline jmpirun_t jmpirun_abs(jmpirun_t jmpirun_x) {
  return jmpirun_x > 0 ? jmpirun_x : 0 - jmpirun_x;
}
#define abs(x) jmpirun_abs(x)

// as_TYPE keeps the bits of whatever it is given, and never converts.
template <class jmpirun_to, class jmpirun_from>
jmpirun_inline jmpirun_to jmpirun_as(jmpirun_from jmpirun_x) {
  static_assert(sizeof(jmpirun_to) == sizeof(jmpirun_from), "as_TYPE needs a value of TYPE's size");
  jmpirun_to jmpirun_result;
  memcpy(&jmpirun_result, &jmpirun_x, sizeof(jmpirun_to));
  return jmpirun_result;
}
#define as_char jmpirun_as<signed char>
#define as_uchar jmpirun_as<uchar>
#define as_short jmpirun_as<short>
#define as_ushort jmpirun_as<ushort>
#define as_int jmpirun_as<int>
#define as_uint jmpirun_as<uint>
#define as_long jmpirun_as<long>
#define as_ulong jmpirun_as<ulong>
#define as_float jmpirun_as<float>
#define as_double jmpirun_as<double>

// In OpenCL a vector of three takes the room of four.
#define char3 char4
#define uchar3 uchar4
#define short3 short4
#define ushort3 ushort4
#define int3 int4
#define uint3 uint4
#define long3 long4
#define ulong3 ulong4
#define float3 float4
#define double3 double4

// OpenCL's helper functions carry no __device__. NVRTC is told so by an option.
#ifdef __HIP__
#pragma clang force_cuda_host_device begin
#endif
