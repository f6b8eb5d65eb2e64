#include "import/meshes/mesh_formats.hpp"
#include "import/meshes/words.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <optional>

namespace vecscope {
namespace {

/// In the order of Scalar.
constexpr std::array<std::array<std::string_view, 2>, 8> scalarNames{{{"char", "int8"},
                                                                      {"uchar", "uint8"},
                                                                      {"short", "int16"},
                                                                      {"ushort", "uint16"},
                                                                      {"int", "int32"},
                                                                      {"uint", "uint32"},
                                                                      {"float", "float32"},
                                                                      {"double", "float64"}}};
enum class Scalar { Int8, Uint8, Int16, Uint16, Int32, Uint32, Float32, Float64 };

struct Property {
    std::optional<Scalar> length; ///< Only a list has one.
    Scalar type = Scalar::Float32;
    int axis = -1;
    bool listsCorners = false;
};

struct Element {
    std::string name;
    size_t count = 0;
    std::vector<Property> properties = {};
};

class PlyReader {
public:
    PlyReader(std::string_view bytes, MeshBuilder& mesh) : bytes_(bytes), mesh_(mesh), words_(bytes, mesh) {}

    void read() {
        for (const Element& element : readHeader()) {
            readElement(element);
            if (element.name == "vertex" && !mesh_.wantsFaces()) return;
        }
    }

private:
    Scalar scalarNamed(std::string_view name) const {
        for (size_t i = 0; i < scalarNames.size(); ++i) {
            if (name == scalarNames.at(i)[0] || name == scalarNames.at(i)[1]) return static_cast<Scalar>(i);
        }
        words_.fail(fmt::format("'{}' is not a type of PLY", printable(shortened(name, 30))));
    }

    Property readProperty() {
        Property property;
        std::string_view type = words_.inLine();
        if (type == "list") {
            property.length = scalarNamed(words_.inLine());
            type = words_.inLine();
        }
        property.type = scalarNamed(type);
        const std::string name = lowercase(words_.inLine());
        if (!property.length && (name == "x" || name == "y" || name == "z")) property.axis = name[0] - 'x';
        property.listsCorners = property.length && name.starts_with("vertex_ind");
        return property;
    }

    std::vector<Element> readHeader() {
        if (lowercase(words_.next()) != "ply") mesh_.fail("is not a PLY file: it does not begin with 'ply'");
        std::vector<Element> elements;
        for (std::string_view keyword; keyword != "end_header"; words_.skipLine()) {
            keyword = words_.next();
            if (keyword.empty()) mesh_.fail("is not a whole PLY file: its header never ends");
            if (keyword == "format") format_ = words_.inLine();
            if (keyword == "element")
                elements.push_back({std::string(words_.inLine()), countOf(words_.number(words_.inLine()))});
            if (keyword == "property" && !elements.empty()) elements.back().properties.push_back(readProperty());
        }
        isText_ = format_ == "ascii";
        isSwapped_ =
            format_ == (std::endian::native == std::endian::little ? "binary_big_endian" : "binary_little_endian");
        if (!isText_ && format_ != "binary_little_endian" && format_ != "binary_big_endian")
            mesh_.fail("does not say whether it is text or binary");
        at_ = words_.offset();
        return elements;
    }

    [[noreturn]] void failShort() const { mesh_.fail("is cut short: it has less in it than its counts promise"); }

    /// Each item takes a byte at least, so no true count is larger than the file.
    size_t countOf(double number) const {
        if (!(number >= 0 && number <= static_cast<double>(bytes_.size()))) failShort();
        return static_cast<size_t>(number);
    }

    template <class T> double binary() {
        if (bytes_.size() - at_ < sizeof(T)) failShort();
        std::array<char, sizeof(T)> raw{};
        std::memcpy(raw.data(), bytes_.data() + at_, sizeof(T));
        at_ += sizeof(T);
        if (isSwapped_) std::ranges::reverse(raw);
        return std::bit_cast<T>(raw);
    }

    double text() {
        const std::string_view word = words_.inLine();
        if (word.empty() && words_.atEnd()) failShort();
        return words_.number(word);
    }

    double scalar(Scalar type) {
        if (isText_) return text();
        switch (type) {
        case Scalar::Int8: return binary<std::int8_t>();
        case Scalar::Uint8: return binary<std::uint8_t>();
        case Scalar::Int16: return binary<std::int16_t>();
        case Scalar::Uint16: return binary<std::uint16_t>();
        case Scalar::Int32: return binary<std::int32_t>();
        case Scalar::Uint32: return binary<std::uint32_t>();
        case Scalar::Float32: return binary<float>();
        default: return binary<double>();
        }
    }

    /// A negative index, which parts one strip from the next, becomes one that no vertex has.
    static constexpr std::uint32_t noVertex = std::numeric_limits<std::uint32_t>::max();

    void readList(const Property& property) {
        for (size_t left = countOf(scalar(property.length.value())); left > 0; --left) {
            const double index = scalar(property.type);
            if (corners_.size() > 3 * mostMeshTriangles) mesh_.expect(corners_.size(), 0);
            if (property.listsCorners)
                corners_.push_back(index >= 0 && index < noVertex ? static_cast<std::uint32_t>(index) : noVertex);
        }
    }

    void addStrips() {
        for (size_t i = 0, start = 0; i < corners_.size(); ++i) {
            if (corners_[i] == noVertex) start = i + 1;
            const size_t odd = (i - start) % 2;
            if (i >= start + 2) mesh_.addFace(std::array{corners_[i - 2 + odd], corners_[i - 1 - odd], corners_[i]});
        }
    }

    void readElement(const Element& element) {
        if (element.properties.empty()) return;
        const bool isVertex = element.name == "vertex";
        const bool isFace = element.name == "face" && mesh_.wantsFaces();
        const bool isStrip = element.name == "tristrips" && mesh_.wantsFaces();
        for (const int axis : {0, 1}) {
            if (isVertex && std::ranges::count(element.properties, axis, &Property::axis) == 0)
                mesh_.fail(fmt::format("has vertices with no property '{}'", axis == 0 ? 'x' : 'y'));
        }
        mesh_.expect(isVertex ? element.count : 0, isFace ? element.count : 0);
        for (size_t i = 0; i < element.count; ++i) {
            if (isText_) words_.skipEmptyLines();
            glm::dvec3 position(0);
            corners_.clear();
            for (const Property& property : element.properties) {
                if (property.length) readList(property);
                else if (const double value = scalar(property.type); property.axis >= 0)
                    position[property.axis] = value;
            }
            if (isVertex) mesh_.addVertex(position);
            if (isFace) mesh_.addFace(corners_);
            if (isStrip) addStrips();
            if (isText_) words_.skipLine();
            mesh_.advance(std::max(at_, words_.offset()), bytes_.size());
        }
    }

    std::string_view bytes_;
    MeshBuilder& mesh_;
    MeshWords words_;
    std::string_view format_;
    bool isText_ = false;
    bool isSwapped_ = false;
    size_t at_ = 0; ///< In a binary file.
    std::vector<std::uint32_t> corners_;
};

} // namespace

bool declaresNoFaces(std::string_view plyStart, MeshBuilder& mesh) {
    for (MeshWords words(plyStart, mesh); !words.atEnd(); words.skipLine()) {
        const std::string_view keyword = words.next();
        if (keyword == "end_header") return true;
        if (keyword != "element") continue;
        const std::string_view name = words.inLine();
        if ((name == "face" || name == "tristrips") && words.inLine() != "0") return false;
    }
    return false;
}

void readPly(std::string_view bytes, MeshBuilder& mesh) { PlyReader(bytes, mesh).read(); }

} // namespace vecscope
