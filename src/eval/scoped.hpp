#pragma once

#include <utility>

namespace vecscope {

/// Sets a variable until the end of the scope.
template <class T> class Scoped {
public:
    Scoped(T& variable, T value) : variable_(variable), before_(std::exchange(variable, std::move(value))) {}
    Scoped(const Scoped&) = delete;
    Scoped& operator=(const Scoped&) = delete;
    ~Scoped() { variable_ = std::move(before_); }

private:
    T& variable_;
    T before_;
};

} // namespace vecscope
