// Every built-in of portable source. A work-item stores each result at the number of its line.
#define SHOW(value) out[item * LINES + __LINE__] = (long)(value)
#define AXES(query) query(0) + 100 * query(1) + 10000 * query(2) + 1000000 * query(3 + item % 5)

// Mixes what an atomic returns with what it leaves.
#define ATOMIC(cell, call) (*cell = x >> 32, old = call, (ulong)old << 32 ^ *cell)

uint sum(__local const uint *values, uint count) {
  uint total = 0;
  for (uint n = 0; n < count; n++) total += values[n] * (n + 1);
  return total;
}

__kernel void every(__global const long *restrict in, __global int *cells, __global long *out) {
  size_t item = (get_global_id(2) * get_global_size(1) + get_global_id(1)) * get_global_size(0) +
                get_global_id(0);
  __private long x = in[item];
  char c = x;
  short s = x;
  int i = x;
  uint u = x;
  float f = i / 7;
  double d = x / 4096;

  SHOW(AXES(get_local_id));
  SHOW(AXES(get_local_size));
  SHOW(AXES(get_group_id));
  SHOW(AXES(get_num_groups));
  SHOW(AXES(get_global_id));
  SHOW(AXES(get_global_size));

  SHOW(as_char((uchar)x));
  SHOW(as_uchar(c));
  SHOW(as_short((ushort)x));
  SHOW(as_ushort(s));
  SHOW(as_int(u));
  SHOW(as_int(f));
  SHOW(as_uint(i));
  SHOW(as_uint(u));
  SHOW(as_uint(f));
  SHOW(as_long(d));
  SHOW(as_long((ulong)x));
  SHOW(as_ulong(x));
  SHOW(as_ulong(d));
  SHOW(as_float(0x4a000000 | (i & 0xffffff)));
  SHOW(as_float(0xca000000u | (u & 0xffffff)));
  SHOW(as_float(f));
  SHOW(as_double(0x4300000000000000L | (x & 0xfffffffffffffL)));
  SHOW(as_double(d));
  SHOW(popcount(c));
  SHOW(popcount((uchar)x));
  SHOW(popcount(s));
  SHOW(popcount((ushort)x));
  SHOW(popcount(i));
  SHOW(popcount(u) - 33);
  SHOW(popcount(x));
  SHOW(popcount((ulong)x));
  SHOW(abs(c));
  SHOW(abs(s));
  SHOW(abs(i));
  SHOW(abs(i) - 1);
  SHOW(abs(u));
  SHOW(abs(x));
  SHOW(((__global const int3 *)in)[item / 4].z);
  SHOW(sizeof(uchar) + 10 * sizeof(ushort) + 100 * sizeof(uint) + 1000 * sizeof(ulong));

  long old;
  volatile __global int *ints = cells + item;
  volatile __global uint *uints = (__global uint *)ints;
  SHOW(ATOMIC(ints, atomic_add(ints, i)));
  SHOW(ATOMIC(ints, atomic_sub(ints, i)));
  SHOW(ATOMIC(ints, atomic_min(ints, i)));
  SHOW(ATOMIC(ints, atomic_max(ints, i)));
  SHOW(ATOMIC(ints, atomic_and(ints, i)));
  SHOW(ATOMIC(ints, atomic_or(ints, i)));
  SHOW(ATOMIC(ints, atomic_xor(ints, i)));
  SHOW(ATOMIC(ints, atomic_xchg(ints, i)));
  SHOW(ATOMIC(ints, atomic_inc(ints)));
  SHOW(ATOMIC(ints, atomic_dec(ints)));
  SHOW(ATOMIC(ints, atomic_cmpxchg(ints, *ints + item % 2, i)));
  SHOW(ATOMIC(uints, atomic_add(uints, u)));
  SHOW(ATOMIC(uints, atomic_sub(uints, u)));
  SHOW(ATOMIC(uints, atomic_min(uints, u)));
  SHOW(ATOMIC(uints, atomic_max(uints, u)));
  SHOW(ATOMIC(uints, atomic_and(uints, u)));
  SHOW(ATOMIC(uints, atomic_or(uints, u)));
  SHOW(ATOMIC(uints, atomic_xor(uints, u)));
  SHOW(ATOMIC(uints, atomic_xchg(uints, u)));
  SHOW(ATOMIC(uints, atomic_inc(uints)));
  SHOW(ATOMIC(uints, atomic_dec(uints)));
  SHOW(ATOMIC(uints, atomic_cmpxchg(uints, *uints + item % 2, u)));

  __local uint shared[4 * 3 * 2];
  __local uint *mine;
  mine = shared + (get_local_id(2) * 3 + get_local_id(1)) * 4 + get_local_id(0);
  *mine = u;
  barrier(CLK_LOCAL_MEM_FENCE);
  SHOW(*mine);
  SHOW(sum(shared, 24));
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_add(shared, u);
  barrier(CLK_LOCAL_MEM_FENCE);
  SHOW(shared[0]);
}
