#include "player.hpp"

#include "inspector.hpp"
#include "render/vector/artwork.hpp"
#include "workspace/snapshots/in_place_runner.hpp"

namespace vecscope {
namespace {

/// All of a page's figures wait while one is evaluated. A scene's budget usually ends it well before this.
constexpr std::chrono::seconds timeLimit(20);

/// The page shows them all as HTML.
constexpr PictureTexts noTexts{.title = false, .caption = false, .readouts = false, .workings = false, .tasks = false};

} // namespace

Player::Player(Painter& painter, Start start, NumberMode mode, const std::string& theme)
    : painter_(painter), start_(std::move(start)),
      workspace_(std::make_unique<InPlaceRunner>(timeLimit), painter.typesetter()) {
    workspace_.views().setTexts(noTexts);
    workspace_.setExplainsUnselected(false);
    workspace_.setNumberMode(mode);
    workspace_.forceTheme(theme);
    if (!start_.showsAnswers) workspace_.makeAnswersAwaitTasks();
    goToStart();
}

void Player::goToStart() {
    workspace_.open(Document(start_.text, "scene", start_.folder));
    Playback& playback = workspace_.playback();
    playback.goToFrame(start_.frame);
    if (start_.time) playback.seek(*start_.time);
    setStep(start_.step);
    workspace_.settle();
}

void Player::reset() { goToStart(); }

void Player::setSeed(int seed) {
    const int step = workspace_.playback().step();
    workspace_.document().replace(start_.text);
    workspace_.exercises().setSeed(seed);
    start_.text = workspace_.document().text();
    goToStart();
    setStep(step);
}

void Player::setText(std::string text) {
    const int step = workspace_.playback().step();
    start_.text = text;
    workspace_.pointer().cancel();
    workspace_.selection().clear();
    workspace_.document().replace(std::move(text));
    if (!workspace_.views().isSteered()) workspace_.snapshots().reframe();
    workspace_.settle();
    if (step == 0) setStep(1);
}

void Player::setStep(int step) {
    Playback& playback = workspace_.playback();
    if (!start_.showsAnswers) playback.hideAnswers();
    if (playback.lastStep() == 0) return;
    step = std::clamp(step, 1, playback.lastStep());
    if (step > 1 && !start_.showsAnswers) {
        playback.jumpToStep(step - 1);
        playback.reveal();
    }
    playback.jumpToStep(step);
}

std::optional<Slider> Player::sliderAt(size_t line) {
    workspace_.settle();
    return line < workspace_.latest().evaluation.lines.size() ? workspace_.sliders().at(line) : std::nullopt;
}

void Player::setSlider(size_t line, double value) {
    constexpr double placesEndToEnd = 100;
    const auto slider = sliderAt(line);
    if (!slider) return;
    Sliders& sliders = workspace_.sliders();
    sliders.hold(slider->literal);
    sliders.setHeld(value, (slider->high - slider->low) / placesEndToEnd);
    sliders.letGo();
}

void Player::nudgeSlider(size_t line, double steps) {
    workspace_.sliders().stopAll();
    if (const auto slider = sliderAt(line)) workspace_.sliders().nudge(*slider, steps);
}

void Player::selectNeighbour(bool forwards) {
    Selection& selection = workspace_.selection();
    const Snapshot& snapshot = workspace_.latest();
    for (size_t tried = 0; tried < snapshot.evaluation.lines.size(); ++tried) {
        selection.selectNeighbour(forwards, false);
        const auto line = selection.newest();
        if (line && isForReader(snapshot, *line)) return;
    }
    selection.clear();
}

void Player::pinch(const glm::dvec2& from, const glm::dvec2& to, double spread) {
    Views& views = workspace_.views();
    const size_t pane = views.paneAt(from).value_or(views.activePane());
    if (views.isFixed(pane)) return;
    views.pan(pane, to - from);
    views.zoomAtPixel(pane, to, 1 / spread);
}

void Player::turnView(const glm::dvec2& byPixels, double zoom) {
    Views& views = workspace_.views();
    const size_t pane = views.activePane();
    if (views.isFixed(pane)) return;
    views.orbit(pane, byPixels);
    views.zoom(pane, views.viewpoint(pane).target, 1 / zoom);
}

void Player::catchUp() {
    workspace_.settle();
    if (workspace_.views().isLaidOut()) workspace_.layOut(workspace_.views().size());
}

bool Player::isQuickAsSvg(const glm::dvec2& sizePx) {
    Views views(painter_.typesetter());
    views.setTexts(noTexts);
    views.layOut(workspace_.snapshots().shown(), sizePx);
    LivePicture picture(painter_.typesetter(), views);
    picture.compose();
    return isQuickAsVectorArt(picture.current());
}

bool Player::update(double now, const std::optional<glm::dvec2>& sizePx) {
    workspace_.update(now);
    // What relates two things, such as their dot product, may be the very answer that is kept back.
    Selection& selection = workspace_.selection();
    // And a thing's own fields, such as a triangle's area, may be what a task asks for.
    if (workspace_.latest().drawing.showsUndoneTask() && !selection.keys().empty()) {
        selection.clear();
        workspace_.settle();
    }
    if (workspace_.playback().withholdsAnswer() && selection.keys().size() > 1) {
        selection.selectNames({selection.keys().back()});
        workspace_.settle();
    }
    if (!sizePx) return false;
    workspace_.layOut(*sizePx);
    return workspace_.picture().compose();
}

} // namespace vecscope
