// Memory for long lists. Faulting a fresh array in by 4 KB pages takes several times as long as the arithmetic that
// fills it, so arrays from half a megabyte up lie in blocks of 2 MB pages. The smaller of them share a block, which is
// freed with the last of its arrays. With the plain allocator, 100,000 dot products take four times as long.

#include "system/bulk.hpp"

#include <memory>
#include <mutex>
#include <new>

namespace vecscope {
namespace {

constexpr size_t largePage = size_t{2} << 20U;
constexpr size_t smallestBulk = largePage / 4;
constexpr size_t sharedBlock = 4 * largePage;
constexpr size_t cacheLine = 64;

/// Each array keeps its block alive through one of these, in the cache line before it.
using Block = std::shared_ptr<char>;

size_t roundedUp(size_t bytes, size_t unit) { return (bytes + unit - 1) / unit * unit; }

Block makeBlock(size_t bytes) {
    auto* memory = static_cast<char*>(::operator new (bytes, std::align_val_t{largePage}));
    adviseLargePages(memory, bytes);
    return {memory, [](char* block) { ::operator delete (block, std::align_val_t{largePage}); }};
}

void* placeIn(const Block& block, size_t offset) {
    new (block.get() + offset) Block(block);
    return block.get() + offset + cacheLine;
}

} // namespace

void* allocateBulk(size_t bytes) {
    if (bytes < smallestBulk) return ::operator new(bytes);
    const size_t needed = roundedUp(bytes, cacheLine) + cacheLine;
    if (needed > sharedBlock / 2) return placeIn(makeBlock(roundedUp(needed, largePage)), 0);
    // Arrays of a page or two lie side by side, so that no page is cleared only to stay half empty.
    static std::mutex mutex;
    static std::weak_ptr<char> latest;
    static size_t used = 0;
    const std::scoped_lock lock(mutex);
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

} // namespace vecscope
