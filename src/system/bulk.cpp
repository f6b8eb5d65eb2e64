#include "system/bulk.hpp"

#include <algorithm>
#include <future>
#include <mutex>
#include <new>
#include <thread>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace vecscope {
namespace {

constexpr size_t hugePage = size_t{2} << 20U;
constexpr size_t smallestBulk = hugePage / 4;
constexpr size_t sharedBlock = 4 * hugePage;
constexpr size_t cacheLine = 64;

/// Each array keeps its block alive through one of these, in the cache line before it.
using Block = std::shared_ptr<char>;

size_t roundedUp(size_t bytes, size_t unit) { return (bytes + unit - 1) / unit * unit; }

Block makeBlock(size_t bytes) {
    auto* memory = static_cast<char*>(::operator new (bytes, std::align_val_t{hugePage}));
#ifdef __linux__
    // Faulting a fresh array in by 4 KB pages takes longer than the arithmetic that fills it.
    madvise(memory, bytes, MADV_HUGEPAGE);
#endif
    return {memory, [](char* own) { ::operator delete (own, std::align_val_t{hugePage}); }};
}

void* placeIn(const Block& block, size_t offset) {
    new (block.get() + offset) Block(block);
    return block.get() + offset + cacheLine;
}

} // namespace

void* allocateBulk(size_t bytes) {
    if (bytes < smallestBulk) return ::operator new(bytes);
    const size_t needed = roundedUp(bytes, cacheLine) + cacheLine;
    if (needed > sharedBlock / 2) return placeIn(makeBlock(roundedUp(needed, hugePage)), 0);
    // Arrays of a page or two lie side by side, so that no page is cleared only to stay half empty.
    static std::mutex turn;
    static std::weak_ptr<char> latest;
    static size_t used = 0;
    const std::scoped_lock lock(turn);
    Block block = latest.lock();
    if (!block || used + needed > sharedBlock) {
        latest = block = makeBlock(sharedBlock);
        used = 0;
    }
    used += needed;
    return placeIn(block, used - needed);
}

void freeBulk(void* memory, size_t bytes) {
    if (bytes < smallestBulk) return ::operator delete(memory);
    const Block last = std::move(*std::launder(reinterpret_cast<Block*>(static_cast<char*>(memory) - cacheLine)));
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
