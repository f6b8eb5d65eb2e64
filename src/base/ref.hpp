#pragma once

#include <memory>

namespace vecscope {

/// A shared value that never changes, so that any thread may read it.
template <class T> using Ref = std::shared_ptr<const T>;

template <class T> Ref<T> share(T value) { return std::make_shared<const T>(std::move(value)); }

} // namespace vecscope
