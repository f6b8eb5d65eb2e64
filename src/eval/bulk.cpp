#include "eval/bulk.hpp"

#include <algorithm>
#include <future>
#include <new>
#include <thread>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace vecscope {
namespace {

constexpr size_t hugePage = size_t{2} << 20U;
constexpr size_t smallestHugeBlock = hugePage / 4;

} // namespace

void* allocateBulk(size_t bytes) {
    if (bytes < smallestHugeBlock) return ::operator new(bytes);
    const size_t rounded = (bytes + hugePage - 1) / hugePage * hugePage;
    void* memory = ::operator new (rounded, std::align_val_t{hugePage});
#ifdef __linux__
    // Faulting a fresh array in by 4 KB pages takes longer than the arithmetic that fills it.
    madvise(memory, rounded, MADV_HUGEPAGE);
#endif
    return memory;
}

void freeBulk(void* memory, size_t bytes) {
    if (bytes < smallestHugeBlock) ::operator delete(memory);
    else ::operator delete (memory, std::align_val_t{hugePage});
}

bool inParallel(size_t count, const std::function<bool(size_t, size_t)>& work) {
    constexpr size_t smallestShare = 250'000;
    if (count < 2 * smallestShare) return work(0, count);
    const size_t shares = std::clamp<size_t>(std::thread::hardware_concurrency(), 1, count / smallestShare);
    std::vector<std::future<bool>> others;
    for (size_t i = 1; i < shares; ++i) {
        others.push_back(std::async(std::launch::async, work, count * i / shares, count * (i + 1) / shares));
    }
    bool succeeded = work(0, count / shares);
    for (auto& other : others) succeeded = other.get() && succeeded;
    return succeeded;
}

} // namespace vecscope
