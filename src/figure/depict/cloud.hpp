#pragma once

#include "picture/primitives.hpp"

#include <span>

namespace vecscope {

/// A list of more points than this is a cloud. Its dots have no rims, which would rub each other out.
constexpr size_t mostSeparateDots = 3000;

/// Darkens the dots of low z and lightens those of high z, since a dense cloud of one colour shows only its outline.
void shadeByHeight(std::span<Dot> dots);

} // namespace vecscope
