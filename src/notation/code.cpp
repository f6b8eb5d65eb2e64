#include "notation/code.hpp"

#include "base/tex_symbols.hpp"
#include "base/unicode.hpp"
#include "notation/json.hpp"
#include "notation/test_program.hpp"
#include "notation/tex.hpp"
#include "value/fields.hpp"
#include "value/records.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <fmt/ranges.h>

namespace vecscope {
namespace {

constexpr size_t mostItems = 1000;

struct Typed {
    std::string type;
    std::string expression;
};

/// C++ with glm keeps every digit in doubles; GLSL has floats.
class SourceWriter {
public:
    SourceWriter(bool isCpp, NumberMode mode) : isCpp_(isCpp), mode_(mode) {}

    [[nodiscard]] std::string declare(const Value& value, const std::string& name) const {
        if (const auto typed = expression(value))
            return fmt::format("const {} {} = {};\n", typed->type, name, typed->expression);
        std::string code;
        if (const auto* list = referred<List>(value)) {
            for (size_t i = 0; i < std::min(list->size(), mostItems); ++i)
                code += declare((*list)[i], fmt::format("{}_{}", name, i));
        }
        for (const Field& field : fieldsOf(value, mode_))
            code += declare(field.value, fmt::format("{}_{}", name, field.name));
        // The closing full stop keeps a backslash in the text from joining the next line to the comment.
        std::string remark = printable(formatValue(value, {}));
        std::ranges::replace(remark, '\n', ' ');
        return code.empty() ? fmt::format("// {} is {}.\n", name, remark) : code;
    }

private:
    [[nodiscard]] std::string number(double x) const {
        if (std::isinf(x))
            return fmt::format("{}{}", x < 0 ? "-" : "", isCpp_ ? "HUGE_VAL" : "uintBitsToFloat(0x7F800000u)");
        const std::string digits = isCpp_ ? fmt::format("{}", x + 0.0) : fmt::format("{:.9g}", x + 0.0);
        return digits + (digits.find_first_of(".e") == std::string::npos ? ".0" : "");
    }

    template <class Numbers> [[nodiscard]] Typed constructed(std::string_view type, const Numbers& numbers) const {
        std::vector<std::string> parts;
        for (const double x : numbers) parts.push_back(number(x));
        const std::string name = fmt::format("{}{}", isCpp_ ? "glm::d" : "", type);
        return {name, fmt::format("{}({})", name, fmt::join(parts, ", "))};
    }

    [[nodiscard]] std::optional<Typed> array(size_t size, const std::function<Value(size_t)>& itemAt) const {
        std::vector<std::string> items;
        std::string itemType;
        for (size_t i = 0; i < size && size <= mostItems; ++i) {
            const auto item = expression(itemAt(i));
            if (!item || (i > 0 && item->type != itemType) || (!isCpp_ && item->type.ends_with(']')))
                return std::nullopt;
            itemType = item->type;
            items.push_back(item->expression);
        }
        if (items.empty()) return std::nullopt;
        const std::string type =
            isCpp_ ? fmt::format("std::array<{}, {}>", itemType, size) : fmt::format("{}[{}]", itemType, size);
        return Typed{type, isCpp_ ? fmt::format("{}{{{{{}}}}}", type, fmt::join(items, ", "))
                                  : fmt::format("{}({})", type, fmt::join(items, ", "))};
    }

    [[nodiscard]] std::optional<Typed> expression(const Value& value) const {
        if (const auto* n = std::get_if<Number>(&value)) return Typed{isCpp_ ? "double" : "float", number(n->value)};
        if (const auto* truth = std::get_if<bool>(&value)) return Typed{"bool", *truth ? "true" : "false"};
        if (const auto* point = std::get_if<Point>(&value)) return constructed("vec3", toVector(point->position));
        if (const auto* v = std::get_if<Vector>(&value)) {
            return v->size() <= 4 ? constructed(fmt::format("vec{}", v->size()), *v)
                                  : array(v->size(), [&](size_t i) { return Number{(*v)[i]}; });
        }
        if (const auto* q = std::get_if<Quaternion>(&value)) {
            return isCpp_ ? constructed("quat", partsOf(*q))
                          : constructed("vec4", Vector{q->xyz.x, q->xyz.y, q->xyz.z, q->w});
        }
        if (const auto* m = referred<Matrix>(value)) {
            if (std::min(m->rows, m->columns) < 2 || std::max(m->rows, m->columns) > 4)
                return array(m->entries.size(), [&](size_t i) { return Number{m->entries[i]}; });
            const Vector byColumns =
                Vector::generate(m->entries.size(), [&](size_t i) { return (*m)(i % m->rows, i / m->rows); });
            return constructed(m->rows == m->columns ? fmt::format("mat{}", m->rows)
                                                     : fmt::format("mat{}x{}", m->columns, m->rows),
                               byColumns);
        }
        const auto* list = referred<List>(value);
        return list != nullptr ? array(list->size(), [&](size_t i) { return (*list)[i]; }) : std::nullopt;
    }

    bool isCpp_;
    NumberMode mode_;
};

std::string latexFor(const Value& value, std::string_view name, NumberMode mode) {
    const Notation notation{mode, 6, 16};
    const auto fields = fieldsOf(value, mode);
    if (fields.empty() || typeOf(value) == Type::Complex)
        return portableTex(fmt::format("{} = {}", texName(name), texValue(value, notation)));
    std::vector<std::string> rows;
    for (const Field& field : fields) {
        if (typeOf(field.value) != Type::Undefined)
            rows.push_back(fmt::format("  {} &= {}", texName(field.name), texValue(field.value, notation)));
    }
    return portableTex(fmt::format("\\begin{{aligned}}\n{}\n\\end{{aligned}}", fmt::join(rows, " \\\\\n")));
}

} // namespace

std::string identifierFor(std::string_view name) {
    constexpr std::string_view reserved =
        " active alignas alignof asm attribute auto bool break buffer case cast catch centroid char class coherent "
        "common compl concept const constexpr continue cross decltype default delete discard distance do dot double "
        "else enum explicit export extern external filter fixed flat float friend goto half highp in inline inout "
        "input int interface invariant layout length long lowp main mat2 mat3 mat4 max mediump min mutable namespace "
        "new noexcept normalize nullptr operator out output partition patch precise precision private protected "
        "public quat readonly reflect register requires resource restrict return sample shared short signed sizeof "
        "smooth static step struct switch template this throw try typedef typeid typename uint uniform union "
        "unsigned using varying vec2 vec3 vec4 virtual void volatile while xor ";
    std::string result;
    for (size_t offset = 0; offset < name.size();) {
        const size_t begin = offset;
        const char32_t c = nextCharacter(name, offset);
        const auto symbol = std::ranges::find(texSymbols(), name.substr(begin, offset - begin), &TexSymbol::character);
        if (c < 0x80 && std::isalnum(static_cast<int>(c)) != 0) result += static_cast<char>(c);
        else if (c >= 0x80)
            result += symbol != texSymbols().end() ? std::string(symbol->command)
                                                   : fmt::format("u{:x}", static_cast<unsigned>(c));
        else if (!result.empty() && !result.ends_with('_')) result += '_';
    }
    if (result.ends_with('_')) result.pop_back();
    if (result.empty() || std::isdigit(static_cast<unsigned char>(result[0])) != 0) result.insert(0, "value");
    return reserved.find(" " + result + " ") != std::string_view::npos ? result + "_value" : result;
}

std::string codeFor(const Value& value, std::string_view name, CodeLanguage language, NumberMode mode) {
    if (language == CodeLanguage::Json) return toJson(value, mode);
    if (const auto* judged = recordIn<JudgedClicks>(value); judged != nullptr && language == CodeLanguage::Cpp)
        return testProgramFor(*judged);
    if (language == CodeLanguage::Latex) return latexFor(value, name, mode);
    return SourceWriter(language == CodeLanguage::Cpp, mode).declare(value, identifierFor(name));
}

} // namespace vecscope
