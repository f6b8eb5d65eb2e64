#include "eval/bulk.hpp"

#include <algorithm>
#include <future>
#include <new>
#include <thread>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace vecscope {

void* allocateBulk(size_t bytes) {
#ifdef __GLIBC__
    // Faulting a fresh array in by 4 KB pages takes longer than the arithmetic that fills it. So arrays lie side by
    // side on the heap, where they share huge pages, and where a freed one's memory is kept for the next.
    constexpr int hugePage = 2 << 20;
    if (bytes < hugePage / 8) return ::operator new(bytes);
    static const bool isTuned = mallopt(M_MMAP_THRESHOLD, 16 * hugePage) + mallopt(M_TRIM_THRESHOLD, 32 * hugePage) +
                                    mallopt(M_TOP_PAD, hugePage) ==
                                3;
    char* memory = static_cast<char*>(::operator new(bytes));
    const size_t intoPage = reinterpret_cast<std::uintptr_t>(memory) % sysconf(_SC_PAGESIZE);
    if (isTuned)
        madvise(memory - intoPage, intoPage + bytes + (bytes < size_t{16} * hugePage ? hugePage : 0), MADV_HUGEPAGE);
    return memory;
#else
    return ::operator new(bytes);
#endif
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
