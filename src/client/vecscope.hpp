// vecscope.hpp: records a program's geometry as a scene. Watch it live with `vecscope --follow FILE`.
// C++11, with no dependencies. Copy it into your project; it is under the MIT licence.
//
//     vecscope::Log log("pick.scene");
//     log.put("V", view);        // numbers, and glm's or Eigen's vectors, quaternions and matrices
//     log.line("r = ray(o, d)"); // any scene line
//     log.frame();               // ends the frame
#ifndef VECSCOPE_HPP
#define VECSCOPE_HPP

#include <cmath>
#include <cstddef>
#include <fstream>
#include <iostream>
#include <locale>
#include <sstream>
#include <string>
#include <type_traits>

namespace vecscope {

/// Each call hands its whole line to the system before it returns, so the file is complete at any breakpoint or crash.
/// It never throws. Use it from one thread at a time.
class Log {
public:
    /// Starts the file afresh. "-" is standard output.
    explicit Log(const std::string& path) : toStandardOutput_(path == "-") {
        if (!toStandardOutput_) file_.open(path.c_str(), std::ios::binary | std::ios::trunc);
    }

    /// False if the file could not be opened or written.
    explicit operator bool() const { return toStandardOutput_ ? std::cout.good() : file_.good(); }

    /// Defines a name in this frame, with every digit. `style` is a scene's style without its braces: "color: red".
    template <class Value> void put(const std::string& name, const Value& value, const std::string& style = "") {
        line(identifier(name) + " = " + written(value, Preferred<7>()) + (style.empty() ? "" : " {" + style + "}"));
    }

    void line(const std::string& text) { (toStandardOutput_ ? std::cout : file_) << text + "\n" << std::flush; }

    /// The next frame keeps all definitions, and may give any of them a new value.
    void frame() { line("---"); }

private:
    // Of the overloads that fit a type, the one with the highest number is chosen.
    template <int Rank> struct Preferred : std::conditional<Rank == 0, std::true_type, Preferred<Rank - 1>>::type {};

    static std::string identifier(const std::string& name) {
        std::string result = name.empty() || (name[0] >= '0' && name[0] <= '9') ? "v" : "";
        for (const char c : name) {
            const bool isLetter =
                (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || static_cast<unsigned char>(c) >= 0x80;
            result += isLetter || (c >= '0' && c <= '9') ? c : '_';
        }
        return result;
    }

    template <class Scalar> static std::string number(Scalar scalar) {
        const auto x = static_cast<double>(scalar);
        std::ostringstream text;
        text.imbue(std::locale::classic());
        text.precision(17);
        // Trailing zeros tell diagnose() that 0.5 is exact, not rounded to one decimal.
        if (std::fabs(x - std::floor(x)) > 0) text << std::showpoint;
        text << x;
        // Judged by its text, since -ffast-math may drop a test for NaN.
        const std::string digits = text.str();
        if (digits.find_first_of("nN#") == std::string::npos) return digits;
        if (digits.find("inf") == std::string::npos) return "nan";
        return digits[0] == '-' ? "-inf" : "inf";
    }

    template <class Item> static std::string joined(const char* brackets, std::size_t count, Item item) {
        std::string text(1, brackets[0]);
        for (std::size_t i = 0; i < count; ++i) text += (i > 0 ? ", " : "") + item(static_cast<int>(i));
        return text + brackets[1];
    }

    template <class Entry> static std::string matrix(std::size_t rows, std::size_t columns, Entry entry) {
        if (rows * columns == 1) return entry(0, 0);
        if (rows == 1 || columns == 1)
            return joined("()", rows * columns, [&](int i) { return rows == 1 ? entry(0, i) : entry(i, 0); });
        return joined("[]", rows,
                      [&](int row) { return joined("[]", columns, [&](int column) { return entry(row, column); }); });
    }

    template <class Scalar> static std::string quaternion(Scalar w, Scalar x, Scalar y, Scalar z) {
        return "quat(" + number(w) + ", " + number(x) + ", " + number(y) + ", " + number(z) + ")";
    }

    static std::string written(const std::string& text, Preferred<0>) {
        std::string result = "\"";
        for (const char c : text) result += c == '"' ? "\\\"" : std::string(1, c == '\n' || c == '\r' ? ' ' : c);
        return result + (!text.empty() && text.back() == '\\' ? " \"" : "\"");
    }

    template <class T>
    static typename std::enable_if<std::is_arithmetic<T>::value, std::string>::type written(const T& x, Preferred<7>) {
        return std::is_same<T, bool>::value ? (number(x) == "1" ? "true" : "false") : number(x);
    }

    // Eigen's matrices and vectors, and its quaternions.
    template <class T> static auto written(const T& m, Preferred<6>)
        -> decltype(void(m.rows()), void(m(0, 0)), std::string()) {
        return matrix(static_cast<std::size_t>(m.rows()), static_cast<std::size_t>(m.cols()),
                      [&](int row, int column) { return number(m(row, column)); });
    }
    template <class T> static auto written(const T& q, Preferred<5>) -> decltype(void(q.coeffs()), std::string()) {
        return quaternion(q.w(), q.x(), q.y(), q.z());
    }

    // glm's matrices, which are indexed by column first, its vectors, and its quaternions.
    template <class T> static auto written(const T& m, Preferred<4>)
        -> decltype(void(T::col_type::length()), std::string()) {
        return matrix(static_cast<std::size_t>(T::col_type::length()), static_cast<std::size_t>(T::length()),
                      [&](int row, int column) { return number(m[column][row]); });
    }
    template <class T> static auto written(const T& v, Preferred<3>)
        -> decltype(void(T::bool_type::length()), std::string()) {
        return matrix(static_cast<std::size_t>(T::length()), 1, [&](int row, int) { return number(v[row]); });
    }
    template <class T> static auto written(const T& q, Preferred<2>)
        -> decltype(void(T::length()), void(q.w), std::string()) {
        return quaternion(q.w, q.x, q.y, q.z);
    }

    // Any other struct with x, y and z.
    template <class T> static auto written(const T& v, Preferred<1>) -> decltype(void(v.z), std::string()) {
        return "(" + number(v.x) + ", " + number(v.y) + ", " + number(v.z) + ")";
    }

    bool toStandardOutput_;
    std::ofstream file_;
};

} // namespace vecscope

#endif
