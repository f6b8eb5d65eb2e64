#include "workspace/workspace.hpp"

#include "base/unicode.hpp"
#include "ui/widgets/widgets.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

constexpr double typingPause = 1.2;

/// Of a comment that ends the text; otherwise the text's size.
size_t commentStartIn(std::string_view text) {
    Lexer lexer(text);
    Token last;
    for (Token token = lexer.next(); token.kind != Token::Kind::End; token = lexer.next()) last = token;
    return last.kind == Token::Kind::Comment ? last.span.begin : text.size();
}

} // namespace

std::optional<Slider> sliderOf(const Line& line) {
    const Value* range = line.style->setting("range");
    const Derivation& whole = line.outcome->derivation;
    const bool inDegrees = whole.isCall("°") && whole.operands.size() == 1;
    const Derivation& number = inDegrees ? whole.operands[0] : whole;
    if (range == nullptr || line.value() == nullptr || number.kind != Expr::Kind::Number || !number.value ||
        typeOf(*number.value) != Type::Number)
        return std::nullopt;
    const Vector ends = std::get<Vector>(*range) * (inDegrees ? 180 / std::numbers::pi : 1);
    return Slider{number.span.shifted(line.offset), std::get<Number>(*number.value).value, ends[0], ends[1], inDegrees};
}

std::vector<size_t> slidersInSight(const Snapshot& snapshot) {
    constexpr size_t mostShown = 5;
    std::vector<size_t> found;
    for (size_t i = 0; i < snapshot.evaluation.lines.size() && found.size() < mostShown; ++i) {
        const Line& line = snapshot.evaluation.lines[i];
        if (snapshot.isEditable(i) && sliderOf(line) &&
            itemFor(line, snapshot.drawing).presenceAt(snapshot.drawing.step) > 0.5)
            found.push_back(i);
    }
    return found;
}

void Workspace::open(Document opened) {
    document = std::move(opened);
    message_.clear();
    if (auto translation = document.isModified() ? std::nullopt : translateRecording(document.text())) {
        // It gets no file, so that saving does not write over what the program printed.
        document = Document(std::move(translation->text), document.source()->name, document.source()->folder);
        if (!translation->warnings.empty()) say(summaryOf(translation->warnings), true);
    }
    presented = document.source();
    follower.reset();
    request = {document.source(), request.mode, {}, {}, {}, request.theme, {}, {}, {}, request.framing + 1};
    playing = rayMode = inConflict = false;
    stepGoal.reset();
    runningSliders.clear();
    // Until a slow scene is ready, an empty one stands in.
    EvaluationControl unwatched;
    shown_ = latest_ = share(SnapshotMaker().make({share(Source()), {}, {}, {}, {}, request.theme}, unwatched));
    sync(std::chrono::milliseconds(150));
}

bool Workspace::sync(std::chrono::milliseconds patience) {
    request.source = document.source();
    const bool isNew = request != submitted_;
    if (isNew) worker.submit(submitted_ = request);
    const auto result =
        worker.take(isNew || patience > std::chrono::milliseconds(50) ? patience : std::chrono::milliseconds(0));
    if (result && !result->snapshot) say("This scene cannot be shown: " + result->failure, true);
    if (result && result->snapshot && result->snapshot->request.framing == request.framing) {
        latest_ = result->snapshot;
        if (!std::ranges::equal(dataFiles_, latest_->evaluation.files, {}, &FileStamp::path)) {
            dataFiles_.clear();
            for (const auto& file : latest_->evaluation.files) dataFiles_.push_back(FileStamp::of(file));
        }
    }
    const double pauseLeft = typedAt_ + typingPause - glfwGetTime();
    if (!latest_->evaluation.hasErrors() || pauseLeft <= 0) shown_ = latest_;
    else if (shown_ != latest_) wakeIn(pauseLeft);
    if (shown_ == latest_ && isCurrent()) keepWithinScene();
    if (worker.busyFor() > 0) wakeIn(0.1);
    return result.has_value();
}

/// An edit can take away the step, the frame or the time that is being shown.
void Workspace::keepWithinScene() {
    const Evaluation& evaluation = latest_->evaluation;
    const auto limit = [&](auto& position, auto last) {
        if (!position || *position <= last) return;
        if (last > 0) position = last;
        else position.reset();
        wakeIn(0);
    };
    limit(request.step, evaluation.lastStep);
    limit(stepGoal, evaluation.lastStep);
    limit(request.frame, evaluation.frameCount - 1);
    limit(request.time, latest_->duration);
}

void Workspace::runSliders(double seconds) {
    constexpr double secondsEndToEnd = 4;
    if (runningSliders.empty()) return;
    wakeIn(0);
    std::vector<Edit> edits;
    std::erase_if(runningSliders, [&](auto& running) {
        const auto line = latest_->lineOf(running.first);
        const auto slider =
            line && latest_->isEditable(*line) ? sliderOf(latest_->evaluation.lines[*line]) : std::nullopt;
        if (!slider || !isCurrent()) return !slider;
        const double next = slider->value + running.second * (slider->high - slider->low) * seconds / secondsEndToEnd;
        if (next >= slider->high || next <= slider->low) runningSliders[running.first] = next >= slider->high ? -1 : 1;
        edits.push_back(numberEdit(document.text(), slider->literal, std::clamp(next, slider->low, slider->high),
                                   (slider->high - slider->low) / 2000));
        return false;
    });
    document.apply(std::move(edits), "running sliders");
}

void Workspace::advance() {
    constexpr double stepsASecond = 1.6;
    const double now = glfwGetTime();
    const double seconds = std::min(now - std::exchange(advancedAt_, now), playing ? 0.25 : 0.04);
    const bool isOutdated = messageEndsWithEdit_ && messageIsAbout_ && messageIsAbout_ != document.source();
    if (now >= messageUntil_ || isOutdated) message_.clear();
    else wakeIn(messageUntil_ - now);
    playing = playing && latest_->duration > 0;
    if (playing) request.time = std::fmod(request.time.value_or(0) + seconds, latest_->duration);
    if (stepGoal) {
        const double step = request.step.value_or(*stepGoal);
        const double stride = stepsASecond * seconds * std::max(1.0, std::abs(*stepGoal - step));
        request.step = std::clamp(*stepGoal, step - stride, step + stride);
        if (request.step == stepGoal) stepGoal.reset();
    }
    if (playing || stepGoal) wakeIn(0);
    runSliders(seconds);
    messageIsAbout_ = document.source();
}

bool Workspace::watchFiles() {
    const Ref<Source> before = document.source();
    const bool wasFileGone = document.isFileGone();
    if (const auto news = follower ? follower->take() : std::nullopt) {
        const bool isFirst = news->startsOver || document.text().empty();
        if (news->startsOver) {
            document.startOver();
            if (document.isModified())
                say("The program started over. Your lines are at the top, and your changes to its lines are comments.");
            request.frame.reset();
        }
        document.append(news->text);
        if (!news->warnings.empty()) say(summaryOf(news->warnings), true);
        if (isFirst) ++request.framing;
        presented = document.source();
        messageIsAbout_.reset();
    }
    const Document::Disk disk = inConflict ? Document::Disk::Unchanged : document.checkDisk();
    heed(disk);
    const bool dataChanged = !std::ranges::all_of(dataFiles_, &FileStamp::isCurrent);
    if (dataChanged) {
        ++request.revision;
        dataFiles_.clear();
    }
    return dataChanged || disk != Document::Disk::Unchanged || document.source() != before ||
           document.isFileGone() != wasFileGone;
}

void Workspace::heed(Document::Disk disk) {
    inConflict = inConflict || disk == Document::Disk::Conflict;
    if (disk != Document::Disk::Reloaded) return;
    say("Reloaded: the file changed on disk. Ctrl+Z brings back what was here.");
    presented = document.source();
    // A number that is being typed or dragged would write the old text back.
    leaveActiveControl();
}

void Workspace::edit(std::vector<Edit> edits) {
    // Spans still hold in a recording that has only grown since.
    if (isCurrent() || document.text().starts_with(latest_->request.source->text)) document.apply(std::move(edits));
    else say("The scene is still being worked out; try again in a moment.", true);
}

void Workspace::addLines(std::string_view lines) {
    // In a recording they go into the first frame, which all later ones inherit.
    const size_t firstBreak =
        latest_->evaluation.frameCount > 1 || follower ? document.text().find("\n---") : std::string::npos;
    document.apply({addition(
        std::string_view(document.text()).substr(0, firstBreak == std::string::npos ? firstBreak : firstBreak + 1),
        lines)});
}

void Workspace::define(const std::string& name, std::string_view expression) {
    // From the text itself, which does not have to wait for a slow evaluation.
    const std::string& text = document.text();
    Outline outline;
    outline.extend(text);
    for (const Outline::Entry& entry :
         outline.entriesOf(std::min(request.frame.value_or(SIZE_MAX), outline.frameCount() - 1))) {
        const Heading heading = headingAt(text, entry.span.begin);
        if (heading.kind != Statement::Kind::Definition || heading.name.in(text) != name) continue;
        const auto style = parseStatement(entry.span.in(text)).styleSpan;
        // A comment after the expression must not swallow the line's style.
        const size_t comment = commentStartIn(expression);
        std::string rest(style ? fmt::format(" {}", entry.span.in(text).substr(style->begin)) : "");
        if (comment < expression.size()) rest += fmt::format(" {}", expression.substr(comment));
        return document.apply({{{heading.name.end, entry.span.end},
                                fmt::format(" = {}{}", trimmed(expression.substr(0, comment)), rest)}});
    }
    addLines(fmt::format("{} = {}", name, expression));
}

void Workspace::setStyle(size_t line, std::string_view key, std::string_view value) {
    if (latest_->isEditable(line) && !latest_->evaluation.lines[line].statement->problem)
        edit({styleEdit(latest_->evaluation.lines[line], key, value)});
}

void Workspace::select(size_t line, bool adding) {
    auto& selection = request.selection;
    const std::string key = latest_->keyOf(line);
    request.clickRay.clear();
    if (!adding) selection.clear();
    if (std::erase(selection, key) > 0) return;
    if (selection.size() == 2) selection.erase(selection.begin());
    selection.push_back(key);
}

bool Workspace::isSelected(size_t line) const {
    return std::ranges::find(request.selection, latest_->keyOf(line)) != request.selection.end();
}

void Workspace::goToStep(double step) {
    const int last = latest_->evaluation.lastStep;
    if (last == 0) return;
    request.step = request.step.value_or(last);
    stepGoal = std::clamp<double>(step, 1, last);
}

void Workspace::stepFrames(int by) {
    const auto last = static_cast<int>(latest_->evaluation.frameCount - 1);
    request.frame = std::clamp(static_cast<int>(request.frame.value_or(last)) + by, 0, last);
}

void Workspace::say(std::string text, bool isError) {
    message_ = std::move(text);
    messageIsError_ = messageEndsWithEdit_ = isError;
    messageIsAbout_.reset();
    messageUntil_ = glfwGetTime() + (isError ? 10 : 5);
    wakeIn(0);
}

void Workspace::raiseAlarm(std::string text) {
    say(std::move(text), true);
    messageEndsWithEdit_ = false;
}

} // namespace vecscope
