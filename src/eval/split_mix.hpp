#pragma once

#include <cstdint>

/// SplitMix64, of Steele, Lea and Flood, "Fast splittable pseudorandom number generators". It uses only whole numbers,
/// so every build gives the same stream, and any item can be made without those before it.
namespace vecscope {

constexpr std::uint64_t goldenGamma = 0x9e3779b97f4a7c15;

constexpr std::uint64_t scrambled(std::uint64_t x) {
    x = (x ^ (x >> 30U)) * 0xbf58476d1ce4e5b9;
    x = (x ^ (x >> 27U)) * 0x94d049bb133111eb;
    return x ^ (x >> 31U);
}

} // namespace vecscope
