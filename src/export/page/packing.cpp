#include "export/page/packing.hpp"

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <isa-l/igzip_lib.h>

#include <memory>
#include <stdexcept>
#include <vector>

namespace vecscope {
namespace {

/// ISA-L only reads its input, but does not declare it constant.
std::uint8_t* inputOf(std::string_view bytes) {
    return reinterpret_cast<std::uint8_t*>(const_cast<char*>(bytes.data())); // NOLINT(*-const-cast)
}

/// Calls `advance` with a fresh buffer until that returns true, and gives all that the stream wrote.
template <class Stream, class Advance> std::string drained(Stream& stream, const Advance& advance) {
    std::string result;
    std::vector<std::uint8_t> buffer(size_t{1} << 16U);
    for (bool isDone = false; !isDone;) {
        stream.next_out = buffer.data();
        stream.avail_out = static_cast<std::uint32_t>(buffer.size());
        isDone = advance();
        result.append(buffer.data(), stream.next_out);
    }
    return result;
}

} // namespace

std::string gzipped(std::string_view bytes) {
    std::vector<std::uint8_t> scratch(ISAL_DEF_LVL2_DEFAULT);
    const auto stream = std::make_unique<isal_zstream>();
    isal_deflate_init(stream.get());
    stream->gzip_flag = IGZIP_GZIP;
    stream->level = 2;
    stream->level_buf = scratch.data();
    stream->level_buf_size = ISAL_DEF_LVL2_DEFAULT;
    stream->next_in = inputOf(bytes);
    stream->avail_in = static_cast<std::uint32_t>(bytes.size());
    stream->end_of_stream = 1;
    return drained(*stream, [&] {
        if (isal_deflate(stream.get()) != COMP_OK) throw std::logic_error("ISA-L refuses its settings");
        return stream->internal_state.state == ZSTATE_END;
    });
}

std::string gunzipped(std::string_view file) {
    const auto stream = std::make_unique<inflate_state>();
    isal_inflate_init(stream.get());
    stream->crc_flag = ISAL_GZIP;
    stream->next_in = inputOf(file);
    stream->avail_in = static_cast<std::uint32_t>(file.size());
    return drained(*stream, [&] {
        const bool isSound = isal_inflate(stream.get()) == ISAL_DECOMP_OK;
        if (isSound && stream->block_state == ISAL_BLOCK_FINISH) return true;
        if (!isSound || stream->avail_out > 0) throw std::logic_error("a gzip file within the program is damaged");
        return false;
    });
}

std::string base64Of(std::string_view bytes) {
    namespace iterators = boost::archive::iterators;
    using Digits = iterators::base64_from_binary<iterators::transform_width<const char*, 6, 8>>;
    std::string text(Digits(bytes.data()), Digits(bytes.data() + bytes.size()));
    return text.append((3 - bytes.size() % 3) % 3, '=');
}

} // namespace vecscope
