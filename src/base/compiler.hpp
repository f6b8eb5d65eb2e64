/// What standard C++ lacks. No other file uses a compiler's own types or built-in functions.
#pragma once

#ifndef __SIZEOF_INT128__
#include <boost/multiprecision/cpp_int.hpp>
#endif

namespace vecscope {

#ifdef __SIZEOF_INT128__
__extension__ using Int128 = __int128;
#else
using Int128 = boost::multiprecision::int128_t;
#endif

/// Starts to fetch memory that will soon be read.
inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
    __builtin_prefetch(address);
#endif
}

} // namespace vecscope
