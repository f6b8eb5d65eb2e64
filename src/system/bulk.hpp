#pragma once

#include <cstddef>
#include <vector>

namespace vecscope {

[[nodiscard]] void* allocateBulk(size_t bytes);
void freeBulk(void* memory, size_t bytes);

/// Asks the system to map this fresh memory in large pages, if it has them.
void adviseLargePages(void* memory, size_t bytes);

/// For arrays of millions: resize() does not clear what is about to be written, and large arrays get large pages.
template <class T> struct BulkAllocator {
    using value_type = T; // NOLINT(readability-identifier-naming): the standard's name

    BulkAllocator() = default;
    template <class U> explicit BulkAllocator(const BulkAllocator<U>&) {}

    T* allocate(size_t count) { return static_cast<T*>(allocateBulk(count * sizeof(T))); }
    void deallocate(T* memory, size_t count) { freeBulk(memory, count * sizeof(T)); }
    void construct(T*) {}
    void construct(T* at, const T& value) { *at = value; }
    bool operator==(const BulkAllocator&) const = default;
};

using Doubles = std::vector<double, BulkAllocator<double>>;

} // namespace vecscope
