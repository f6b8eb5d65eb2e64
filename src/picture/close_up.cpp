// A fixed number of sides cannot show the Earth from a rooftop: the nearest facet is hundreds of kilometres wide and
// dips far below the ground. Here a round solid is a profile that is spun about its axis, cut along a grid of angles
// and of places on the profile. A row or a column of the grid is halved for as long as one of its cells is in view and
// bulges by a visible amount. Halving whole rows and columns leaves no cracks between cells.
#include "picture/close_up.hpp"

#include "picture/silhouette.hpp"

#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>

namespace vecscope {
namespace {

/// The bulge of an arc of radius 1 over its chord.
double sagitta(double angle) { return 2 * std::pow(std::sin(angle / 4), 2); }

class FacetGrid {
public:
    FacetGrid(const Solid& solid, const Revolution& model, const Lens& lens)
        : solid_(solid), lens_(lens), profile_(model.profile()) {
        constexpr int firstSides = 32;
        for (int i = 0; i < firstSides; ++i) columns_.push_back({0, 1.0 * i / firstSides, 1.0 * (i + 1) / firstSides});
        for (size_t piece = 0; piece < profile_.size(); ++piece) {
            const int rows = profile_[piece].latitudes ? firstSides / 4 : 1;
            for (int i = 0; i < rows; ++i) rows_.push_back({piece, 1.0 * i / rows, 1.0 * (i + 1) / rows});
        }
    }

    std::vector<Facet> facets() {
        constexpr int mostRounds = 45;
        constexpr size_t mostCells = 40'000;
        for (int round = 0; round < mostRounds && rows_.size() * columns_.size() < mostCells; ++round) {
            forEachCellInView([&](Band& row, Band& column, const Cell& cell) { markIfCoarse(row, column, cell); });
            const bool halvedRows = halveMarked(rows_);
            if (!halveMarked(columns_) && !halvedRows) break;
        }
        const glm::dmat3 toNormal = glm::transpose(glm::inverse(thickenedAxes(solid_)));
        std::vector<Facet> facets;
        forEachCellInView([&](const Band& row, const Band& column, const Cell& cell) {
            Facet& facet = facets.emplace_back(Facet{cell.corners, {}});
            for (size_t i = 0; i < 4; ++i) {
                const glm::dvec2 normal = profile_[row.piece].normalAt(i < 2 ? row.from : row.to);
                const glm::dvec2 outwards = directionAt(i == 0 || i == 3 ? column.from : column.to);
                facet.normals.at(i) = glm::normalize(toNormal * glm::dvec3(outwards * normal.x, normal.y));
            }
        });
        return facets;
    }

private:
    /// A row, as shares of one piece of the profile, or a column, as shares of a turn.
    struct Band {
        size_t piece = 0;
        double from = 0, to = 1;
        bool isCoarse = false;
    };
    struct Cell {
        std::array<glm::dvec3, 4> corners;
        double bulgeAround = 0; ///< How far the surface bulges from the cell because of the cell's width.
        double bulgeAlong = 0;  ///< How far it bulges because of the cell's height.
        double nearestDepth = 0;
    };

    static glm::dvec2 directionAt(double turns) {
        const double angle = 2 * std::numbers::pi * (turns == 1 ? 0 : turns);
        return {std::cos(angle), std::sin(angle)};
    }

    static bool halveMarked(std::vector<Band>& bands) {
        std::vector<Band> finer;
        for (const Band& band : bands) {
            const double middle = band.isCoarse ? (band.from + band.to) / 2 : band.to;
            finer.push_back({band.piece, band.from, middle});
            if (band.isCoarse) finer.push_back({band.piece, middle, band.to});
        }
        bands.swap(finer);
        return bands.size() > finer.size();
    }

    /// The half-spaces of view space that can be seen: plane · (p, 1) is the distance inside.
    [[nodiscard]] std::array<glm::dvec4, 5> viewPlanes() const {
        constexpr double marginPx = 10;
        const glm::dvec2 low = (lens_.rect.origin - marginPx - lens_.center) / lens_.focal;
        const glm::dvec2 high = (lens_.rect.origin + lens_.rect.size + marginPx - lens_.center) / lens_.focal;
        const auto side = [&](double x, double y, double reach) {
            return lens_.isPerspective ? glm::dvec4(x, y, reach, 0) / std::hypot(1.0, reach)
                                       : glm::dvec4(x, y, 0, reach);
        };
        const glm::dvec2 least = glm::min(low, high);
        const glm::dvec2 most = glm::max(low, high);
        return {side(1, 0, -least.x), side(-1, 0, most.x), side(0, -1, -least.y), side(0, 1, most.y),
                glm::dvec4(0, 0, 1, -lens_.nearDepth())};
    }

    template <class Visit> void forEachCellInView(const Visit& visit) {
        const auto planes = viewPlanes();
        const double size = solid_.radius();
        std::vector<glm::dvec2> directions;
        std::vector<double> bulges;
        for (const Band& column : columns_) {
            directions.push_back(directionAt(column.from));
            bulges.push_back(size * sagitta(2 * std::numbers::pi * (column.to - column.from)));
        }
        for (Band& row : rows_) {
            const ProfilePiece& piece = profile_[row.piece];
            const glm::dvec2 lower = piece.pointAt(row.from);
            const glm::dvec2 upper = piece.pointAt(row.to);
            const double bulgeAlong =
                piece.latitudes ? size * sagitta((piece.latitudes->y - piece.latitudes->x) * (row.to - row.from)) : 0;
            for (size_t i = 0; i < columns_.size(); ++i) {
                const auto corner = [&](const glm::dvec2& onProfile, size_t k) {
                    return solid_.toWorld({directions[k % directions.size()] * onProfile.x, onProfile.y});
                };
                Cell cell{{corner(lower, i), corner(lower, i + 1), corner(upper, i + 1), corner(upper, i)},
                          bulges[i] * std::max(lower.x, upper.x),
                          bulgeAlong};
                std::array<glm::dvec4, 4> seen{};
                for (size_t k = 0; k < 4; ++k) seen.at(k) = {lens_.toView(cell.corners.at(k)), 1};
                const double bulge = 2 * (cell.bulgeAround + cell.bulgeAlong);
                const auto isOutside = [&](const glm::dvec4& plane) {
                    return std::ranges::all_of(seen,
                                               [&](const glm::dvec4& p) { return !(glm::dot(plane, p) >= -bulge); });
                };
                cell.nearestDepth = std::min({seen[0].z, seen[1].z, seen[2].z, seen[3].z}) - bulge;
                if (std::ranges::none_of(planes, isOutside)) visit(row, columns_[i], cell);
            }
        }
    }

    void markIfCoarse(Band& row, Band& column, const Cell& cell) const {
        constexpr double tolerancePx = 0.25;
        const double pixel = (lens_.isPerspective ? std::max(cell.nearestDepth, lens_.nearDepth()) : 1) / lens_.focal.y;
        // The GPU's floats would misplace what is in view of a far longer cell.
        const double longest = 200 * std::max(cell.nearestDepth, lens_.distance);
        const auto& [a, b, c, d] = cell.corners;
        if (cell.bulgeAlong > tolerancePx * pixel || glm::distance(a, d) > longest) row.isCoarse = true;
        if (cell.bulgeAround > tolerancePx * pixel || std::max(glm::distance(a, b), glm::distance(c, d)) > longest)
            column.isCoarse = true;
    }

    const Solid& solid_;
    const Lens& lens_;
    std::vector<ProfilePiece> profile_;
    std::vector<Band> rows_, columns_;
};

} // namespace

double largestRadiusPx(const Solid& solid, const Lens& lens) {
    const auto model = solid.revolution();
    assert(model);
    const glm::dvec3 towardsEye = lens.basis[2] * solid.radius();
    return solid.radius() / std::min(lens.pixelAt(solid.toWorld({0, 0, 0}) + towardsEye),
                                     lens.pixelAt(solid.toWorld({0, 0, model->height}) + towardsEye));
}

std::vector<Facet> facetsInView(const Solid& solid, const Lens& lens) {
    const auto model = solid.revolution();
    assert(model);
    return FacetGrid(solid, *model, lens).facets();
}

} // namespace vecscope
