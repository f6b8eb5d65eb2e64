#pragma once

#include "render/image.hpp"

#include <memory>
#include <string>

namespace vecscope {

/// Encodes frames of one size, one at a time, into a file that loops. Throws std::runtime_error.
class AnimationWriter {
public:
    AnimationWriter() = default;
    AnimationWriter(const AnimationWriter&) = delete;
    AnimationWriter& operator=(const AnimationWriter&) = delete;
    virtual ~AnimationWriter() = default;

    /// The frame shows until this many seconds after the start.
    virtual void add(const Image& frame, double until) = 0;
    virtual std::string finish() = 0;
};

[[nodiscard]] std::unique_ptr<AnimationWriter> makeGifWriter(const glm::ivec2& size, bool transparent);
[[nodiscard]] std::unique_ptr<AnimationWriter> makeWebpWriter(const glm::ivec2& size);

} // namespace vecscope
