// The kernels with which one rank serves all the ranks that share its GPU. They are in portable
// OpenCL C, so that they can be tested and checked for races without that GPU.
// One element type and one reduction are defined on the command line.
//
// The first `packs` work-items handle 16 bytes each and the rest one element each. An item reads
// all its inputs before it writes, and no other item touches them, so buffers may be in place.

#if defined(INT8)
typedef signed char Element;
#elif defined(INT32)
typedef int Element;
#elif defined(INT64)
typedef long Element;
#elif defined(FLOAT32)
typedef float Element;
#elif defined(FLOAT64)
typedef double Element;
#else
typedef ushort Element;
#endif

// The 16-bit types are combined as floats and rounded once.
#if defined(BFLOAT16)
typedef float Value;
static Value widen(Element bits) { return as_float((uint)bits << 16); }
static Element narrow(Value value) {
  uint bits = as_uint(value);
  return value != value ? 0x7fc0 : (bits + 0x7fff + ((bits >> 16) & 1)) >> 16;
}
#elif defined(FLOAT16) && defined(__OPENCL_VERSION__)
typedef float Value;
static Value widen(Element bits) { return vload_half(0, (const half *)&bits); }
static Element narrow(Value value) {
  Element bits;
  vstore_half_rte(value, 0, (half *)&bits);
  return bits;
}
#elif defined(FLOAT16)
// In assembly because cuda_fp16.h comes with the toolkit, not with NVRTC.
typedef float Value;
static Value widen(Element bits) {
  Value value;
  asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(bits));
  return value;
}
static Element narrow(Value value) {
  Element bits;
  asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(value));
  return bits;
}
#else
typedef Element Value;
static Value widen(Element element) { return element; }
static Element narrow(Value value) { return value; }
#endif

// Signed overflow is undefined, so integers are added and multiplied without a sign.
#if defined(INT8) || defined(INT32) || defined(INT64)
typedef ulong Operand;
#else
typedef Value Operand;
#endif

static Value reduce(Value total, Value next) {
#if defined(MIN)
  return next < total || total != total ? next : total;
#elif defined(MAX)
  return next > total || total != total ? next : total;
#elif defined(PRODUCT)
  return (Value)((Operand)total * (Operand)next);
#else
  return (Value)((Operand)total + (Operand)next);
#endif
}

static Element finish(Value total, int inputs) {
#if defined(AVERAGE)
  return narrow(total / (Value)inputs);
#else
  return narrow(total);
#endif
}

#define LANES (16 / (int)sizeof(Element))
#define PACKS(address) ((__global uint4 *)(address))
#define ELEMENTS(address) ((__global Element *)(address))

typedef union {
  uint4 bits;
  Element lane[LANES];
} Pack;

typedef struct {
  ulong input[MOST_RANKS];
  ulong output[MOST_RANKS];
} Addresses;

__kernel void combine(const Addresses at, int inputs, int outputs, ulong packs, ulong items) {
  ulong item = get_global_id(0);
  if (item < packs) {
    Pack pack;
    Value total[LANES];
    pack.bits = PACKS(at.input[0])[item];
    for (int l = 0; l < LANES; l++) total[l] = widen(pack.lane[l]);
    for (int i = 1; i < inputs; i++) {
      pack.bits = PACKS(at.input[i])[item];
      for (int l = 0; l < LANES; l++) total[l] = reduce(total[l], widen(pack.lane[l]));
    }
    for (int l = 0; l < LANES; l++) pack.lane[l] = finish(total[l], inputs);
    for (int o = 0; o < outputs; o++) PACKS(at.output[o])[item] = pack.bits;
  } else if (item < items) {
    ulong index = packs * LANES + (item - packs);
    Value total = widen(ELEMENTS(at.input[0])[index]);
    for (int i = 1; i < inputs; i++) total = reduce(total, widen(ELEMENTS(at.input[i])[index]));
    Element result = finish(total, inputs);
    for (int o = 0; o < outputs; o++) ELEMENTS(at.output[o])[index] = result;
  }
}

// Row i of the grid swaps rank i's blocks with those of each rank up to i.
__kernel void transpose(const Addresses at, ulong blockBytes, ulong packs, ulong items) {
  ulong item = get_global_id(0);
  int i = get_global_id(1);
  for (int j = 0; j <= i; j++) {
    if (item < packs) {
      uint4 forJ = PACKS(at.input[i] + j * blockBytes)[item];
      uint4 forI = PACKS(at.input[j] + i * blockBytes)[item];
      PACKS(at.output[j] + i * blockBytes)[item] = forJ;
      PACKS(at.output[i] + j * blockBytes)[item] = forI;
    } else if (item < items) {
      ulong index = packs * LANES + (item - packs);
      Element forJ = ELEMENTS(at.input[i] + j * blockBytes)[index];
      Element forI = ELEMENTS(at.input[j] + i * blockBytes)[index];
      ELEMENTS(at.output[j] + i * blockBytes)[index] = forJ;
      ELEMENTS(at.output[i] + j * blockBytes)[index] = forI;
    }
  }
}
