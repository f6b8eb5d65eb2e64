#pragma once

#include <memory>
#include <type_traits>

namespace vecscope {

/// Owns an object of a C library, which the function `Destroy` frees.
template <class T, auto Destroy> using Owner = std::unique_ptr<T, std::integral_constant<decltype(Destroy), Destroy>>;

} // namespace vecscope
