#include "cli/scene_input.hpp"
#include "export/exporter.hpp"
#include "export/formats/png.hpp"
#include "export/open_scene.hpp"
#include "figure/interact/dragging.hpp"
#include "figure/interact/pointing.hpp"
#include "notation/json.hpp"
#include "system/atomic_file.hpp"
#include "system/paths.hpp"

#include <fmt/format.h>

#include <chrono>

namespace vecscope {
namespace {

template <class Work> double millisecondsOf(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

/// Of `count` runs, after two that are dropped.
template <class Work> double medianMilliseconds(int count, const Work& work) {
    std::vector<double> times;
    for (int i = -2; i < count; ++i) times.push_back(millisecondsOf([&] { work(i + 2); }));
    times.erase(times.begin(), times.begin() + 2);
    std::ranges::sort(times);
    return times[times.size() / 2];
}

/// The window's own chain from text to pixels.
class Bench {
public:
    Bench(const BenchOptions& options, const glm::dvec2& size) : options_(options), size_(size) {}

    bool load() {
        source_ = readScene(options_.file, options_.scene);
        evaluate(programOf(source_, options_.scene));
        printDiagnostics(evaluation_.diagnostics);
        if (evaluation_.hasErrors()) return false;
        views_ = composer_.frameAll({&drawing_, 1}, size_);
        draw(Quality::Moving);
        return true;
    }

    /// Three degrees on; a flat view pans instead.
    void orbit() {
        for (View& view : views_) {
            view.viewpoint.yaw += std::numbers::pi / 60;
            if (view.viewpoint.projection == Projection::Flat)
                view.viewpoint.target.x += view.viewpoint.distance / 1000;
        }
    }

    void draw(Quality quality) {
        renderer_.draw(composer_.compose(drawing_, views_, size_), 1, quality);
        glFinish();
    }

    [[nodiscard]] double pickMicroseconds() {
        constexpr int picksABatch = 100;
        const Lens lens = firstLens();
        const std::optional<Camera> camera = lens.camera();
        if (!camera) return 0;
        return 1000.0 / picksABatch * medianMilliseconds(drawing_.items.size() > 1000 ? 3 : 21, [&](int batch) {
                   for (int i = batch * picksABatch; i < (batch + 1) * picksABatch; ++i) {
                       // Evenly scattered over the middle of the pane.
                       const glm::dvec2 share =
                           0.25 + 0.5 * glm::fract(glm::dvec2(0.7548776662, 0.5698402910) * static_cast<double>(i));
                       if (const auto stages = unproject(*camera, lens.rect.origin + lens.rect.size * share))
                           hits_ += pick(evaluation_, drawing_, 0, views_[0], lens, stages->ray) ? 1 : 0;
                   }
               });
    }

    /// From a move of the first handle, through the text, to a finished frame. None where nothing can be dragged.
    std::optional<double> dragMilliseconds() {
        const auto canDrag = [&](const Drawing::Item& item) {
            return item.pane == 0 && !item.layer->handles.empty() && evaluation_.lines[item.line].source == source_;
        };
        const auto item = std::ranges::find_if(drawing_.items, canDrag);
        if (item == drawing_.items.end()) return std::nullopt;
        const glm::dvec2 start = firstLens().toPixel(item->layer->handles[0].position());
        const Drag drag(item->layer->handles[0], source_, evaluation_.lines[item->line].offset, firstLens(), start);
        return medianMilliseconds(options_.frames, [&](int i) {
            const glm::dvec2 pixel = start + 40.0 * glm::dvec2(std::cos(0.2 * i), std::sin(0.2 * i));
            Program program =
                builder_.build(share(Source{source_->name, drag.textWith(drag.numbersAt(pixel)), source_->folder}),
                               options_.scene.frame);
            for (const std::string& assignment : options_.scene.overrides)
                builder_.amend(program, share(Source{"--set", assignment, source_->folder}));
            evaluate(program);
            draw(Quality::Moving);
        });
    }

    [[nodiscard]] Image frame() const { return renderer_.read(); }

private:
    void evaluate(const Program& program) {
        evaluation_ = evaluator_.evaluate(program, options_.scene.evaluation);
        drawing_ = depictor_.depict(evaluation_);
    }
    Lens firstLens() { return {views_[0].viewpoint, composer_.paneRects(drawing_, size_)[0]}; }

    const BenchOptions& options_;
    glm::dvec2 size_;
    HeadlessContext context_;
    Typesetter typesetter_;
    Renderer renderer_{typesetter_.fonts()};
    Composer composer_{typesetter_};
    ProgramBuilder builder_{readTextFile};
    Evaluator evaluator_;
    Depictor depictor_;
    Ref<Source> source_;
    Evaluation evaluation_;
    Drawing drawing_;
    std::vector<View> views_;
    size_t hits_ = 0;
};

} // namespace

int runBench(const BenchOptions& options) {
    const std::filesystem::path savedFrame = pathFromUtf8(options.savedFrame);
    if (holdsAnotherScene(savedFrame, "", {}))
        throw WrongCall(fmt::format("'{}' holds a scene, which --save would lose", options.savedFrame));
    if (!options.savedFrame.empty() &&
        (formatOf(savedFrame) != Format::Png || isSameFile(savedFrame, pathFromUtf8(options.file))))
        throw WrongCall("--save takes a .png that is not the input");
    Bench bench(options, parseSize(options.size));
    bool loaded = false;
    const double load = millisecondsOf([&] { loaded = bench.load(); });
    if (!loaded) return exitBadInput;
    const auto orbiting = [&](Quality quality) {
        return [&bench, quality](int) {
            bench.orbit();
            bench.draw(quality);
        };
    };
    const double frame = medianMilliseconds(options.frames, orbiting(Quality::Moving));
    if (!options.savedFrame.empty()) writeFileAtomically(savedFrame, pngOf(bench.frame()));
    const double still = medianMilliseconds(std::min(options.frames, 5), orbiting(Quality::Still));
    const double pick = bench.pickMicroseconds();
    const auto drag = bench.dragMilliseconds();
    const std::string_view driver = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    const std::string noDrag = options.json ? "null" : "-";
    const std::string dragText = drag ? fmt::format("{:.3f}", *drag) : noDrag;
    if (options.json) {
        fmt::print(
            R"({{"frame_ms": {:.3f}, "pick_us": {:.3f}, "load_ms": {:.3f}, "drag_ms": {}, "still_ms": {:.3f}, "renderer": {}}})"
            "\n",
            frame, pick, load, dragText, still, jsonText(driver));
    } else {
        fmt::print("on {}\nload, to the first frame  {:.1f} ms\na frame while orbiting    {:.3f} ms\na frame while "
                   "dragging    {} ms\nthe smooth frame at rest  {:.1f} ms\na pick                    {:.2f} µs\n",
                   driver, load, frame, dragText, still, pick);
    }
    return exitDone;
}

} // namespace vecscope
