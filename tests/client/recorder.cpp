// Records one value of each kind through the header. Usage: recorder FILE [LOCALE]
#include "vecscope.hpp"

#include <Eigen/Geometry>
#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

#include <clocale>
#include <cstdlib>
#include <limits>

namespace {

struct GermanNumbers : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
    char do_thousands_sep() const override { return '.'; }
    std::string do_grouping() const override { return "\3"; }
};

struct Plain {
    float x, y, z;
};

bool useDecimalCommas(const char* locale) {
    std::locale::global(std::locale(std::locale::classic(), new GermanNumbers));
    return std::setlocale(LC_NUMERIC, locale) != nullptr && *std::localeconv()->decimal_point == ',';
}

void putNumbers(vecscope::Log& log) {
    using Limits = std::numeric_limits<double>;
    log.put("sum", 0.1 + 0.2);
    log.put("single", 0.1f);
    log.put("whole", 1234567);
    log.put("largest", Limits::max());
    log.put("least", Limits::denorm_min());
    log.put("infinite", glm::dvec2(Limits::infinity(), -Limits::infinity()));
    log.put("not_a_number", -Limits::quiet_NaN());
    log.put("yes", true);
    log.put("2nd name!", "say \"hi\"\nx = 1");
    log.put("plain", Plain{1, 2, 3.5f}, "color: red");
}

void putGlm(vecscope::Log& log) {
    log.put("glm_vector", glm::dvec3(1.0 / 3, -12345.678, 1e-300));
    log.put("glm_pixel", glm::ivec2(1920, -1080));
    log.put("glm_quaternion", glm::quat(0.5f, 0.25f, -0.75f, 0.125f));
    log.put("glm_matrix", glm::mat3x2(1, 4, 2, 5, 3, 6));
}

void putEigen(vecscope::Log& log) {
    Eigen::Matrix<float, 2, 3> matrix;
    matrix << 1, 2, 3, 4, 5, 6;
    log.put("eigen_vector", Eigen::Vector3d(1.0 / 3, -12345.678, 1e-300));
    log.put("eigen_quaternion", Eigen::Quaternionf(0.5f, 0.25f, -0.75f, 0.125f));
    log.put("eigen_matrix", matrix);
    log.put("eigen_expression", matrix.row(1));
}

} // namespace

int main(int count, char** arguments) {
    if (count > 2 && !useDecimalCommas(arguments[2])) return 3;
    vecscope::Log log(arguments[1]);
    if (!log) return 2;
    putNumbers(log);
    putGlm(log);
    putEigen(log);
    log.put("tick", 1);
    log.line("twice = 2 * tick");
    log.frame();
    log.put("tick", 2);
    // Leaves as a crash would, with nothing flushed or closed.
    std::_Exit(0);
}
