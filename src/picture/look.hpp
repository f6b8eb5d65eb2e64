#pragma once

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

#include <algorithm>

/// The look that the GL and the vector renderer share. Lengths are in logical pixels.
namespace vecscope::look {

constexpr double dashLength = 7;
constexpr double dashPeriod = 12;
constexpr double hiddenOpacity = 0.55;
constexpr double hiddenWidth = 1.4;
constexpr double dotRim = 1.3;
constexpr double haloWidth = 2.2;
constexpr double haloOpacity = 0.85;

/// An arrow's head grows with the width of its shaft.
constexpr double headLengthPerWidth = 4.4;
constexpr double headExtraLength = 4;
constexpr double headRadiusPerWidth = 1.5;
constexpr double headExtraRadius = 1.4;

/// A head shrinks so as to take at most this share of its arrow, but not below the smallest scale.
constexpr double longestHeadShare = 0.8;
constexpr double smallestHeadScale = 0.3;

/// A head tilts no further towards the eye than this, so that it keeps its point, unless the arrow is seen end on.
constexpr double steepestHeadCosine = 0.45;

/// The least half-width of the ellipse that is a head's base.
constexpr double thinnestHeadBase = 0.3;

/// A slanted surface also counts as lying where it is this many pixels farther down its slope.
constexpr double surfaceSetback = 1.2;

/// The direction towards the light, with x right, y up and z to the viewer.
constexpr glm::dvec3 light{-0.36, 0.48, 0.8};

constexpr double ambientLight = 0.72;
constexpr double diffuseLight = 0.37;

/// Arrows are thin, so they get more contrast than surfaces. The base of a head has one flat shade.
constexpr double arrowAmbientLight = 0.64;
constexpr double arrowDiffuseLight = 0.5;
constexpr double arrowBaseLight = 0.66;

/// A smooth surface has no edges to show its form, so it too gets more contrast, and its shadow is graded.
constexpr double smoothAmbientLight = 0.79;
constexpr double smoothDiffuseLight = 0.4;
constexpr double deepestShadowCosine = -0.4;

/// The brightness of a surface with this unit normal, which is on the viewer's side and in the axes of the light.
inline double lighting(const glm::dvec3& normal) {
    return ambientLight + diffuseLight * std::max(glm::dot(normal, light), 0.0);
}

inline double smoothLighting(const glm::dvec3& normal) {
    return smoothAmbientLight + smoothDiffuseLight * std::max(glm::dot(normal, light), deepestShadowCosine);
}

inline double arrowLighting(const glm::dvec3& normal) {
    return arrowAmbientLight + arrowDiffuseLight * std::max(glm::dot(normal, light), 0.0);
}

} // namespace vecscope::look
