// The usual code turns the model's axis a onto the direction d about a × d, by acos(a · d), and then moves the model:
// M = T·R·S. Each suspect below changes one step of that, and is compared with the matrix by where it sends the axis.

#include "picking/aim_doctor.hpp"

#include "picking/rounding.hpp"

#include <fmt/format.h>
#include <glm/ext/matrix_transform.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <numbers>

namespace vecscope {
namespace {

class AimDoctor {
public:
    explicit AimDoctor(const AimEvidence& evidence)
        : evidence_(evidence), axis_(evidence.axis), span_(evidence.to - evidence.from),
          direction_(glm::normalize(span_)), turn_(angleApart(axis_, direction_)),
          placeSlack_(evidence.pointError + 2 * evidence.modelError +
                      0x1p-20 * (glm::length(evidence.from) + glm::length(span_))),
          spanSlack_(placeSlack_ / glm::length(span_)) {}

    AimDiagnosis judge() {
        if (evidence_.model && glm::length(transformVector(*evidence_.model, axis_)) > 0) judgeMatrix(*evidence_.model);
        else judgeNan();
        if (!findings().ok && findings().causes.empty())
            findings().advice.emplace_back(
                "No known mistake gives that. Compare your axis and angle with the working.");
        if (!findings().causes.empty() && !findings().alternatives.empty())
            findings().advice.push_back(
                fmt::format("But {} would fit as well. To tell them apart, print the axis and the angle.",
                            inWords(findings().alternatives, "or")));
        return result_;
    }

private:
    /// Near 0 and near a half turn, acos of a float32 is off by the square root of the float's error.
    static constexpr double acosSlack = 1e-3;

    Findings& findings() { return result_.findings; }

    /// The first suspect that fits is the cause.
    void consider(bool fits, std::string_view id, std::string_view fix) {
        if (!fits || findings().causes == Explanation{id}) return;
        if (!findings().causes.empty()) return findings().alternatives.push_back({id});
        findings().causes = {id};
        findings().advice.push_back(fmt::format("The cause is {}. {}", id, fix));
    }

    void judgeNan() {
        findings().ok = false;
        findings().measured.push_back(fmt::format(
            "The matrix {}. The model has to turn by {}.",
            evidence_.model ? "flattens the model's axis to nothing" : "holds a NaN", degreesInWords(turn_)));
        const bool isNearlyInLine = std::sin(turn_) <= acosSlack + spanSlack_;
        const bool isInLine = glm::cross(axis_, span_) == glm::dvec3(0);
        const bool isAlongCoordinateAxis = std::max({std::abs(axis_.x), std::abs(axis_.y), std::abs(axis_.z)}) == 1;
        const auto zeroAxis = [&] {
            if (turn_ < 1)
                consider(isNearlyInLine, "parallel-zero-axis",
                         "The cross product is zero, and cannot be normalised: do not turn the model at all.");
            else
                consider(
                    isNearlyInLine, "antiparallel-zero-axis",
                    "The cross product is zero, and cannot be normalised: make a half turn about any perpendicular.");
        };
        if (isInLine) zeroAxis();
        if (!evidence_.model) {
            consider(isNearlyInLine && !(isInLine && isAlongCoordinateAxis), "acos-unclamped",
                     "Rounding takes the dot product past 1. Clamp it to −1…1, or use atan2(‖a × d‖, a · d).");
            consider(std::abs(glm::dot(axis_, span_)) > 1, "direction-not-normalised", normaliseFix);
        }
        zeroAxis();
    }

    void judgeMatrix(const glm::dmat4& model) {
        const glm::dmat3 linear(model);
        const glm::dvec3 aimed = linear * axis_;
        const glm::dvec3 place(model[3]);
        const glm::dvec3 middle = evidence_.from + span_ / 2.0;
        const double thinnest = std::min({glm::length(linear[0]), glm::length(linear[1]), glm::length(linear[2])});
        const double slack = 1e-5 + spanSlack_ + 2 * evidence_.modelError / glm::length(aimed) +
                             std::min(acosSlack, 1e-6 / std::sin(turn_));
        const double angle = angleApart(aimed, direction_);
        result_.angle = angle;

        const double displacement = std::min(glm::distance(place, evidence_.from), glm::distance(place, middle));
        const bool isPlaced = displacement <= placeSlack_;
        // A cylinder that is centred on its origin looks the same either way round.
        const bool isHarmlesslyReversed =
            glm::distance(place, middle) <= placeSlack_ && std::numbers::pi - angle <= slack;
        const bool isAimed = angle <= slack || isHarmlesslyReversed;
        const glm::dvec3 side = perpendicularTo(axis_);
        const double skew =
            std::max(std::abs(angleApart(aimed, linear * side) - std::numbers::pi / 2),
                     std::abs(angleApart(aimed, linear * glm::cross(axis_, side)) - std::numbers::pi / 2));
        const bool isSquare = thinnest == 0 || skew <= slack + 1e-4 + 4 * evidence_.modelError / thinnest;

        findings().ok = isAimed && isPlaced && isSquare;
        auto& said = findings().measured;
        if (isHarmlesslyReversed)
            said.emplace_back("The model's axis points backwards, which a centred cylinder does not show.");
        else if (isAimed) said.emplace_back("The model's axis points the right way.");
        else said.push_back(fmt::format("The model's axis points {} off.", degreesInWords(angle)));
        if (!isPlaced) said.push_back(fmt::format("Its origin is {} from where it belongs.", roughly(displacement)));
        else if (glm::distance(place, middle) <= placeSlack_)
            said.emplace_back("Its origin is midway between the points.");
        else said.emplace_back("Its origin is at the first point.");
        if (!isSquare) said.push_back(fmt::format("It is sheared by {}.", degreesInWords(skew)));
        if (findings().ok) {
            said.push_back(fmt::format("It scales that axis by {}, and the points are {} apart.",
                                       roughly(glm::length(aimed)), roughly(glm::length(span_))));
            return;
        }
        // A fit means nothing unless it is far closer than the right answer is.
        if (isPlaced && isSquare && slack < angle / 20) findWrongTurn(linear, slack);
        if (!isSquare) {
            const glm::dmat3 rows = linear * glm::transpose(linear);
            const double offDiagonal = std::max({std::abs(rows[0].y), std::abs(rows[0].z), std::abs(rows[1].z)});
            consider(offDiagonal <= (1e-5 * glm::length(aimed) + 4 * evidence_.modelError) * glm::length(aimed),
                     "transform-order", orderFix);
        }
        if (!isPlaced && isSquare) findWrongOrder(linear, place, isAimed);
    }

    void findWrongTurn(const glm::dmat3& linear, double slack) {
        constexpr double degree = std::numbers::pi / 180;
        const glm::dvec3 aimed = linear * axis_;
        const glm::dvec3 across = glm::cross(axis_, direction_);
        const bool isInLine = glm::length(across) <= acosSlack + spanSlack_;
        const auto isTurnedBy = [&](double angle, double gain = 1) {
            if (isInLine)
                return std::abs(angleApart(aimed, axis_) - std::abs(std::remainder(angle, 2 * std::numbers::pi))) <=
                       gain * slack;
            return angleApart(aimed, transformVector(glm::rotate(glm::dmat4(1), angle, across), axis_)) <= gain * slack;
        };
        consider(
            isInLine && turn_ > 1 && isTurnedBy(0), "antiparallel-as-identity",
            "A cross product of zero also means opposite directions: then make a half turn about any perpendicular.");
        consider(isTurnedBy(turn_ * degree), "angle-unit-mismatch",
                 "The angle is in radians, but the rotation takes degrees, as glRotate does.");
        consider(slack / degree < 0.02 && isTurnedBy(turn_ / degree, 1 / degree), "angle-unit-mismatch",
                 "The angle is in degrees, but the rotation takes radians, as glm::rotate does.");
        consider(
            isTurnedBy(-turn_), "rotation-reversed",
            "Turn about the model's axis × the direction, in that order, and check that the matrix is not transposed.");
        consider(isTurnedBy(std::acos(std::clamp(glm::dot(axis_, span_), -1.0, 1.0)), 1 + glm::length(span_)),
                 "direction-not-normalised", normaliseFix);
        for (int i = 0; i < 6; ++i) {
            const double sign = i < 3 ? 1 : -1;
            consider(
                angleApart(sign * linear[i % 3], direction_) <= slack, "model-axis-differs",
                fmt::format(
                    "The matrix aims the model's {}{} axis. Start the turn from the axis that the model lies along.",
                    i < 3 ? "" : "−", "xyz"[i % 3]));
        }
    }

    /// With the translation on the inside, the matrix turns or scales the translation too.
    void findWrongOrder(const glm::dmat3& linear, const glm::dvec3& place, bool isAimed) {
        const glm::dmat3 turn(glm::normalize(linear[0]), glm::normalize(linear[1]), glm::normalize(linear[2]));
        for (const glm::dvec3& wanted : {evidence_.from, evidence_.from + span_ / 2.0}) {
            for (const glm::dmat3& applied : {linear, turn}) {
                const double reach =
                    (1 + glm::length(applied * axis_)) * (placeSlack_ + 2 * evidence_.modelError * glm::length(wanted));
                consider(isAimed && glm::distance(place, applied * wanted) <= reach, "transform-order", orderFix);
            }
        }
    }

    static constexpr std::string_view normaliseFix =
        "Normalise the direction before you take the arc cosine of its dot product.";
    static constexpr std::string_view orderFix =
        "Scale first, then turn, then move: for column vectors that is T * R * S.";

    const AimEvidence& evidence_;
    glm::dvec3 axis_;
    glm::dvec3 span_;
    glm::dvec3 direction_;
    double turn_;       ///< The right angle, in radians.
    double placeSlack_; ///< How far rounding can move a point.
    double spanSlack_;  ///< How far it can turn the direction, in radians.
    AimDiagnosis result_;
};

} // namespace

AimDiagnosis diagnoseAim(const AimEvidence& evidence) { return AimDoctor(evidence).judge(); }

} // namespace vecscope
