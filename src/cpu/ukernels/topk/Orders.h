/// \file
/// Two ways to compare elements, with one interface. Keys serve every type. Comparing the values saves the
/// several operations that a key costs, but is right only where there is no NaN.
#pragma once

#include "src/cpu/ukernels/topk/Masks.h"
#include "src/rules/Order.h"

/// The entries of a spec whose micro-kernels are `function<Order>`, one for each ElementKind.
#define SHEAF_FOR_EACH_KIND(function)                                                                                  \
    {#function "_8bit", {1, false}, function<ByKey<uint8_t, false>>},                                                  \
        {#function "_16bit", {2, false}, function<ByKey<uint16_t, false>>},                                            \
        {#function "_32bit", {4, false}, function<ByKey<uint32_t, false>>},                                            \
        {#function "_64bit", {8, false}, function<ByKey<uint64_t, false>>},                                            \
        {#function "_float16", {2, true}, function<ByKey<uint16_t, true>>},                                            \
        {#function "_float32", {4, true}, function<ByKey<uint32_t, true>>},                                            \
    {                                                                                                                  \
        #function "_float64", {8, true}, function<ByKey<uint64_t, true>>                                               \
    }

namespace arm_compute { inline namespace sheaf { namespace cpu { namespace {
template <typename Bits, bool IsFloat>
class ByKey
{
public:
    using Key   = Bits;
    using Keys  = Vector<Key>;
    using Lanes = Keys; ///< What is compared.

    static constexpr bool is_float = IsFloat;
    /// AVX2 compares only signed words of 64 bits, so there a key costs more than the comparison.
    static constexpr bool has_arithmetic = IsFloat ? sizeof(Key) == 4 || (sizeof(Key) == 8 && this_isa != Isa::portable)
                                                   : sizeof(Key) == 8 && this_isa == Isa::avx2;

    explicit ByKey(const KeyRule &rule) : _infinity(rule.infinity), _inversion(rule.inversion) {}

    bool is_signed_integer() const { return _inversion == sign || _inversion == Key(~sign); }
    bool seeks_largest() const { return _inversion % 2 == 0; }

    template <typename V>
    [[gnu::always_inline]] V keys_of(V bits) const
    {
        if constexpr (IsFloat)
        {
            bits = KEY_OF_FLOAT(bits, (V{} + sign), (V{} + _infinity));
        }
        return static_cast<V>(DIRECTED_KEY(bits, _inversion));
    }

    /// An element that has this key. Keys between those of the infinities and that of NaN give a NaN.
    Key element_of(Key key) const
    {
        key ^= _inversion;
        return !IsFloat ? key : key >= sign ? key ^ sign : -key;
    }

    Lanes lanes_from(const uint8_t *elements) const { return keys_of(load<Keys>(elements)); }
    Lanes lanes_at(Key key) const { return splat<Lanes>(key); }
    Key   best_key(Lanes lanes) const { return extreme_lane<true>(lanes); }
    Key   worst_key(Lanes lanes) const { return extreme_lane<false>(lanes); }
    Key   best_element(Lanes lanes) const { return element_of(best_key(lanes)); }
    bool  can_compare(Key /*key*/) const { return true; }

    static Lanes better(Lanes a, Lanes b) { return max(a, b); }
    static Lanes worse(Lanes a, Lanes b) { return min(a, b); }
    static auto  reaches(Lanes lanes, Lanes needed) { return at_least(lanes, needed); }

    /// See ByValue.
    static Lanes watch(Lanes seen, Lanes /*more*/) { return seen; }
    static bool  is_spoilt(Lanes /*best*/, Lanes /*seen*/) { return false; }

private:
    static constexpr Key sign = Key{1} << (8 * sizeof(Key) - 1);

    Key _infinity;
    Key _inversion;
};

template <typename Exact, bool Largest>
class ByValue
{
public:
    using Key   = typename Exact::Key;
    using Keys  = Vector<Key>;
    using Value = std::conditional_t<!Exact::is_float, int64_t, std::conditional_t<sizeof(Key) == 4, float, double>>;
    using Lanes = Vector<Value>;

    explicit ByValue(const Exact &exact) : _exact(exact) {}

    Lanes lanes_from(const uint8_t *elements) const { return load<Lanes>(elements); }
    Lanes lanes_at(Key key) const { return bit_cast<Lanes>(splat<Keys>(_exact.element_of(key))); }
    Key   best_key(Lanes lanes) const { return _exact.keys_of(best_element(lanes)); }
    Key   worst_key(Lanes lanes) const { return _exact.keys_of(bit_cast<Key>(extreme_lane<!Largest>(lanes))); }
    Key   best_element(Lanes lanes) const { return bit_cast<Key>(extreme_lane<Largest>(lanes)); }

    /// Whether a key is not that of NaN.
    bool can_compare(Key key) const { return !Exact::is_float || key != (Largest ? ~Key{0} : 0); }

    static Lanes better(Lanes a, Lanes b) { return extreme<Largest>(a, b); }
    static Lanes worse(Lanes a, Lanes b) { return extreme<!Largest>(a, b); }
    static auto  reaches(Lanes lanes, Lanes needed)
    {
        return Largest ? at_least(lanes, needed) : at_least(needed, lanes);
    }

    /// NEON's maximum passes a NaN on. Others may drop it, so there a sum of all elements keeps it. Infinities of both
    /// signs give a false alarm, which costs only time.
    static Lanes watch(Lanes seen, Lanes more)
    {
        return this_isa == Isa::neon || !Exact::is_float ? seen : seen + more;
    }

    static auto spoilt_lanes(Lanes best, Lanes seen)
    {
        const Lanes witness = this_isa == Isa::neon ? best : seen;
        return witness != witness; // NOLINT(misc-redundant-expression)
    }

    static bool is_spoilt(Lanes best, Lanes seen) { return any_bit(spoilt_lanes(best, seen)); }

private:
    Exact _exact;
};

/// A thread may have told its processor to read denormals as zero, which would make them tie.
SHEAF_INLINE bool denormals_compare()
{
    static const volatile float least = __FLT_DENORM_MIN__;
    return least > 0;
}

/// Calls `attempt(order)` with the fast order if there is one, and then, unless that returned true, with the exact one.
template <typename Exact, typename Attempt>
SHEAF_INLINE void in_fastest_order(const Exact &exact, const Attempt &attempt)
{
    if constexpr (Exact::has_arithmetic)
    {
        if ((Exact::is_float ? denormals_compare() : exact.is_signed_integer()) &&
            (exact.seeks_largest() ? attempt(ByValue<Exact, true>(exact)) : attempt(ByValue<Exact, false>(exact))))
        {
            return;
        }
    }
    attempt(exact);
}
}}}} // namespace arm_compute::sheaf::cpu
