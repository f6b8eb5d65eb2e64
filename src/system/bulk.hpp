#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <vector>

namespace vecscope {

/// Tells the system that this fresh memory is about to be filled, so that it can map it in large pages. Faulting an
/// array in by 4 KB pages takes longer than the arithmetic that fills it.
void adviseLargePages(void* memory, size_t bytes);

/// For arrays of millions: resize() does not clear what is about to be written, and large arrays get large pages.
template <class T> struct BulkAllocator {
    using value_type = T; // NOLINT(readability-identifier-naming): the standard's name

    BulkAllocator() = default;
    template <class U> explicit BulkAllocator(const BulkAllocator<U>&) {}

    T* allocate(size_t count) {
        T* memory = std::allocator<T>().allocate(count);
        adviseLargePages(memory, count * sizeof(T));
        return memory;
    }
    void deallocate(T* memory, size_t count) { std::allocator<T>().deallocate(memory, count); }
    void construct(T*) {}
    void construct(T* at, const T& value) { *at = value; }
    bool operator==(const BulkAllocator&) const = default;
};

using Doubles = std::vector<double, BulkAllocator<double>>;

inline bool inParallel(size_t count, const std::function<bool(size_t, size_t)>& work) { return work(0, count); }

} // namespace vecscope
