// Right picking code in float32, by three usual methods. It prints a scene that has each click judged.
#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <random>

namespace {

const char* format = "%.9g";

void print(const float* numbers, int count) {
    for (int i = 0; i < count; ++i) {
        std::printf(i == 0 ? "(" : ", ");
        std::printf(format, static_cast<double>(numbers[i]));
    }
    std::printf(")");
}

void print(const glm::mat4& m) {
    for (int column = 0; column < 4; ++column) {
        std::printf(column == 0 ? "mat4(" : ", ");
        print(&m[column].x, 4);
    }
    std::printf(")");
}

glm::vec3 divided(const glm::vec4& h) { return glm::vec3(h) / h.w; }

} // namespace

int main(int, char** arguments) {
    std::mt19937 random(static_cast<unsigned>(std::atoi(arguments[2])));
    const auto between = [&](float low, float high) {
        return low + (high - low) * static_cast<float>(random() % 1000000) / 1e6F;
    };
    const auto anyDirection = [&](float flatness) {
        const float x = between(-1, 1), y = between(-1, 1), z = between(-1, 1);
        return glm::normalize(glm::vec3(x, flatness * y, z));
    };
    const char* formats[] = {"%.9g", "%.9g", "%f", "%g", "%.4f"};
    const glm::vec2 sizes[] = {{800, 600}, {1280, 720}, {1920, 1080}, {3840, 2160}, {720, 1280}};
    const float nears[] = {0.01F, 0.1F, 0.1F, 0.3F, 1};

    for (int click = 0; click < std::atoi(arguments[1]); ++click) {
        format = formats[random() % 5];
        const glm::vec2 size = sizes[random() % 5];
        const float near = nears[random() % 5];
        const float far = near * std::pow(10.0F, between(2, 5));
        const float distance = std::pow(10.0F, between(0, 5));
        const glm::vec3 eye = distance * anyDirection(click % 2 == 0 ? 1 : 0.01F);
        const glm::mat4 view = glm::lookAt(eye, eye + 20.0F * anyDirection(0.6F), glm::vec3(0, 1, 0));
        const bool isOrthographic = click % 10 == 9;
        const float zoom = between(0.01F, 0.03F);
        const glm::vec2 half = size * zoom;
        const glm::mat4 projection = isOrthographic
                                         ? glm::ortho(-half.x, half.x, -half.y, half.y, near, std::fmin(far, 1000.0F))
                                         : glm::perspective(glm::radians(between(20, 110)), size.x / size.y, near, far);
        const float x = std::floor(between(0, size.x)), y = std::floor(between(0, size.y));
        const glm::vec2 ndc(2 * x / size.x - 1, 1 - 2 * y / size.y);

        glm::vec3 origin, direction;
        if (click % 3 == 0 || isOrthographic) {
            const glm::vec4 viewport(0, 0, size);
            origin = glm::unProject(glm::vec3(x, size.y - y, 0), view, projection, viewport);
            direction = glm::unProject(glm::vec3(x, size.y - y, 1), view, projection, viewport) - origin;
        } else if (click % 3 == 1) {
            origin = eye;
            direction = divided(glm::inverse(projection * view) * glm::vec4(ndc, 0.5F, 1)) - eye;
        } else {
            const glm::vec4 inView = glm::inverse(projection) * glm::vec4(ndc, -1, 1);
            origin = glm::vec3(glm::inverse(view)[3]);
            direction = glm::vec3(glm::inverse(view) * glm::vec4(inView.x, inView.y, -1, 0));
        }
        direction = glm::normalize(direction);

        std::printf("d%d = diagnose(camera(", click);
        print(view);
        std::printf(", ");
        print(projection);
        std::printf(", (0, 0, %g, %g)), (%g, %g), ray(", size.x, size.y, x, y);
        print(&origin.x, 3);
        std::printf(", ");
        print(&direction.x, 3);
        std::printf("))\n");
    }
}
