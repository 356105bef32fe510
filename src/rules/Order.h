// The order of TopK. Each element maps to an unsigned key of its own width, and the greater key is the better element.
// Equal keys are ties, which go to the lower index.
#ifndef __OPENCL_VERSION__
#pragma once
#endif

// These are macros so that one text serves every width, as a scalar or a vector. Every argument has the unsigned type
// of the key, and a result narrower than int must be cast back to it. `sign` is the top bit alone.

#define KEY_OF_UNSIGNED(bits) (bits)

#define KEY_OF_SIGNED(bits, sign) ((bits) ^ (sign))

/// Both zeros have the key `sign`, and every NaN has the greatest key. `infinity` is the bits of +infinity.
#define KEY_OF_FLOAT(bits, sign, infinity)                                                                             \
    (((bits) & ~(sign)) > (infinity) ? (sign) | ~(sign) : (bits) >= (sign) ? -(bits) : (bits) ^ (sign))

/// `inversion` is zero to seek the largest elements, and all ones to seek the smallest.
#define DIRECTED_KEY(key, inversion) ((key) ^ (inversion))
