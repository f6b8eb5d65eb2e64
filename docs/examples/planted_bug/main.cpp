// Click the triangle to turn it orange. The picking has a bug, and vecscope names it: see README.md.
#include "vecscope.hpp"

#include <GLFW/glfw3.h>
#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <cstdio>
#include <cstdlib>

namespace {

const glm::vec3 corners[3] = {{0.5f, 0.5f, 0}, {2.5f, 0.5f, 0}, {1.5f, 2, 0}};

struct Camera {
    glm::mat4 view;
    glm::mat4 projection;
    glm::vec2 size; // In the mouse's units.
};

struct Ray {
    glm::vec3 origin;
    glm::vec3 direction;
};

Camera cameraOf(GLFWwindow* window) {
    glm::ivec2 size;
    glfwGetWindowSize(window, &size.x, &size.y);
    const glm::vec2 extent = glm::max(glm::vec2(size), 1.0f);
    return {glm::lookAt(glm::vec3(1, 2, 6), glm::vec3(0), glm::vec3(0, 1, 0)),
            glm::perspective(glm::radians(50.0f), extent.x / extent.y, 0.1f, 100.0f), extent};
}

Ray rayUnder(glm::vec2 mouse, const Camera& camera) {
    const glm::vec4 viewport(0, 0, camera.size);
    const glm::vec2 pixel(mouse.x, mouse.y);
    const glm::vec3 nearPoint = glm::unProject(glm::vec3(pixel, 0), camera.view, camera.projection, viewport);
    const glm::vec3 farPoint = glm::unProject(glm::vec3(pixel, 1), camera.view, camera.projection, viewport);
    return {nearPoint, glm::normalize(farPoint - nearPoint)};
}

bool hitsTriangle(const Ray& ray) {
    const glm::mat3 system(corners[1] - corners[0], corners[2] - corners[0], -ray.direction);
    const glm::vec3 uvt = glm::inverse(system) * (ray.origin - corners[0]);
    return uvt.x >= 0 && uvt.y >= 0 && uvt.x + uvt.y <= 1 && uvt.z >= 0;
}

// All that a program needs to add: one frame for each click.
void record(vecscope::Log& log, const Camera& camera, glm::vec2 mouse, const Ray& ray) {
    log.put("V", camera.view, "hidden: true");
    log.put("P", camera.projection, "hidden: true");
    log.put("size", camera.size, "hidden: true");
    log.put("mouse", mouse, "hidden: true");
    log.put("_origin", ray.origin);
    log.put("_direction", ray.direction);
    log.put("_a", corners[0]);
    log.put("_b", corners[1]);
    log.put("_c", corners[2]);
    log.line("target = triangle(_a, _b, _c) {color: blue}");
    log.line("cam = camera(V, P, viewport: (0, 0, size.x, size.y)) {color: gray}");
    log.line("verdict = diagnose(cam, mouse, ray(_origin, _direction))");
    log.frame();
}

bool pick(vecscope::Log& log, const Camera& camera, glm::vec2 mouse) {
    const Ray ray = rayUnder(mouse, camera);
    record(log, camera, mouse, ray);
    const bool hit = hitsTriangle(ray);
    std::printf("(%g, %g): %s\n", mouse.x, mouse.y, hit ? "hit" : "miss");
    return hit;
}

void draw(GLFWwindow* window, bool selected) {
    const Camera camera = cameraOf(window);
    glm::ivec2 pixels;
    glfwGetFramebufferSize(window, &pixels.x, &pixels.y);
    glViewport(0, 0, pixels.x, pixels.y);
    glClearColor(1, 1, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glLoadMatrixf(glm::value_ptr(camera.projection * camera.view));
    glColor3fv(glm::value_ptr(selected ? glm::vec3(0.9f, 0.5f, 0) : glm::vec3(0.1f, 0.4f, 0.7f)));
    glBegin(GL_TRIANGLES);
    for (const glm::vec3& corner : corners) glVertex3fv(glm::value_ptr(corner));
    glEnd();
    glfwSwapBuffers(window);
}

void pickUntilClosed(GLFWwindow* window, vecscope::Log& log) {
    bool selected = false;
    bool wasDown = false;
    glfwSetInputMode(window, GLFW_STICKY_MOUSE_BUTTONS, GLFW_TRUE);
    while (!glfwWindowShouldClose(window)) {
        draw(window, selected);
        glfwWaitEventsTimeout(0.05);
        const bool isDown = glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS;
        glm::dvec2 mouse;
        glfwGetCursorPos(window, &mouse.x, &mouse.y);
        if (isDown && !wasDown) selected = pick(log, cameraOf(window), mouse);
        wasDown = isDown;
    }
}

} // namespace

int main(int count, char** arguments) {
    GLFWwindow* window = glfwInit() ? glfwCreateWindow(800, 600, "Click the triangle", nullptr, nullptr) : nullptr;
    if (window == nullptr) {
        std::fputs("cannot open a window\n", stderr);
        return 1;
    }
    glfwMakeContextCurrent(window);
    vecscope::Log log("pick.scene");
    // Given X and Y, it clicks there once and leaves.
    if (count == 3) draw(window, pick(log, cameraOf(window), {std::atof(arguments[1]), std::atof(arguments[2])}));
    else pickUntilClosed(window, log);
    glfwTerminate();
}
