// The order of TopK. Each element maps to an unsigned key of its own width, and the greater key is the better element.
// Equal keys are ties, which go to the lower index.
#ifndef __OPENCL_VERSION__
#pragma once
#endif

/// The bits of +infinity. A greater magnitude is a NaN.
#define INFINITY_OF_F16 0x7C00U
#define INFINITY_OF_BFLOAT16 0x7F80U
#define INFINITY_OF_F32 0x7F800000U
#define INFINITY_OF_F64 0x7FF0000000000000UL

// These are macros so that one text serves every width, as a scalar or a vector. Every argument has the unsigned type
// of the key, and a result narrower than int must be cast back to it. `sign` is the top bit alone.

#define KEY_OF_UNSIGNED(bits) (bits)

#define KEY_OF_SIGNED(bits, sign) ((bits) ^ (sign))

/// Both zeros have the key `sign`, and every NaN has the greatest key.
#define KEY_OF_FLOAT(bits, sign, infinity)                                                                             \
    (((bits) & ~(sign)) > (infinity) ? (sign) | ~(sign) : (bits) >= (sign) ? -(bits) : (bits) ^ (sign))

/// `inversion` is zero to seek the largest elements, and all ones to seek the smallest.
#define DIRECTED_KEY(key, inversion) ((key) ^ (inversion))
