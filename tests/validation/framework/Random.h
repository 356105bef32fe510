#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>

namespace validation {

/// SplitMix64. Unlike the standard distributions, it gives a seed the same meaning on every platform.
class Random
{
public:
    explicit Random(uint64_t seed) : _state(seed) {}

    /// The stream that belongs to a seed and a name.
    Random(uint64_t seed, const char *name) : _state(seed)
    {
        for (; *name != '\0'; ++name)
            _state = bits() + static_cast<unsigned char>(*name);
    }

    uint64_t bits()
    {
        uint64_t mixed = _state += 0x9e3779b97f4a7c15;
        mixed          = (mixed ^ (mixed >> 30U)) * 0xbf58476d1ce4e5b9;
        mixed          = (mixed ^ (mixed >> 27U)) * 0x94d049bb133111eb;
        return mixed ^ (mixed >> 31U);
    }

    /// From 0 to limit - 1, or 0 if the limit is 0.
    size_t below(size_t limit)
    {
        __extension__ using Wide = unsigned __int128;
        return static_cast<size_t>((Wide{bits()} * limit) >> 64U);
    }

    /// Both ends are included.
    size_t between(size_t low, size_t high) { return low + below(high - low + 1); }

    bool one_in(size_t count) { return below(count) == 0; }

    template <typename T>
    T among(std::initializer_list<T> choices)
    {
        return choices.begin()[below(choices.size())];
    }

private:
    uint64_t _state;
};

} // namespace validation
