#include "notation/json.hpp"

#include "base/overloaded.hpp"
#include "notation/curved_text.hpp"
#include "notation/flat_text.hpp"
#include "value/fields.hpp"

#include <fmt/compile.h>
#include <nlohmann/json.hpp>

#include <cmath>

namespace vecscope {
namespace {

class JsonWriter {
public:
    JsonWriter(NumberMode mode, const std::function<void(std::string_view)>& write) : mode_(mode), write_(write) {}

    void value(const Value& item) {
        std::visit(Overloaded{
                       [&](const Number& n) { number(n.value); },
                       [&](bool truth) { buffer_ += truth ? "true" : "false"; },
                       [&](const std::string& text) { buffer_ += jsonText(text); },
                       [&](const Vector& v) { array(v.size(), [&](size_t i) { number(v[i]); }); },
                       [&](const Point& p) { value(toVector(p.position)); },
                       [&](const Ref<Matrix>& m) {
                           array(m->rows, [&](size_t i) { array(m->columns, [&](size_t k) { number((*m)(i, k)); }); });
                       },
                       [&](const Ref<List>& list) { array(list->size(), [&](size_t i) { value((*list)[i]); }); },
                       [&](const Undefined&) { buffer_ += "null"; },
                       [&](const Ref<Record>&) {
                           const Notation notation{.mode = mode_, .digits = 15, .typographic = false};
                           if (const auto* flat = recordIn<WrittenFlat>(item))
                               buffer_ += jsonText(writeFlat(*flat, notation).plain);
                           else if (const auto curved = writeAsCurved(item, notation))
                               buffer_ += jsonText(curved->plain);
                           else object(fieldsOf(item, mode_));
                       },
                       [&](const auto&) { object(fieldsOf(item, mode_)); },
                   },
                   item);
    }

    void flush() {
        write_(buffer_);
        buffer_.clear();
    }

private:
    void number(double x) {
        if (std::isfinite(x)) fmt::format_to(std::back_inserter(buffer_), FMT_COMPILE("{}"), x + 0.0);
        else if (std::isnan(x)) buffer_ += "null";
        else buffer_ += x > 0 ? "\"inf\"" : "\"-inf\"";
    }

    template <class Item> void array(size_t size, const Item& item) {
        constexpr size_t pieceBytes = 1U << 16U;
        buffer_ += '[';
        for (size_t i = 0; i < size; ++i) {
            if (i > 0) buffer_ += ", ";
            item(i);
            if (buffer_.size() > pieceBytes) flush();
        }
        buffer_ += ']';
    }

    void object(const std::vector<Field>& fields) {
        buffer_ += '{';
        for (const Field& field : fields) {
            fmt::format_to(std::back_inserter(buffer_), "{}\"{}\": ", &field == fields.data() ? "" : ", ", field.name);
            value(field.value);
        }
        buffer_ += '}';
    }

    NumberMode mode_;
    const std::function<void(std::string_view)>& write_;
    std::string buffer_;
};

} // namespace

std::string jsonText(std::string_view text) {
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

void writeJson(const Value& value, NumberMode mode, const std::function<void(std::string_view)>& write) {
    JsonWriter writer(mode, write);
    writer.value(value);
    writer.flush();
}

std::string toJson(const Value& value, NumberMode mode) {
    std::string text;
    writeJson(value, mode, [&](std::string_view piece) { text += piece; });
    return text;
}

} // namespace vecscope
