#include "player/service.hpp"

#include "base/limits.hpp"
#include "drawing/agents_in_frame.hpp"
#include "format/reader.hpp"
#include "format/writer.hpp"
#include "player/watchdog.hpp"
#include "session/session_view.hpp"

namespace throng::web {
namespace {

constexpr std::chrono::milliseconds chart_interval{66};

Json theme_as_json(const Colours& colours) {
    return {{"canvas", as_css(colours.canvas)},       {"panel", as_css(colours.panel)},
            {"raised", as_css(colours.raised)},       {"border", as_css(colours.border)},
            {"text", as_css(colours.text)},           {"muted", as_css(colours.muted_text)},
            {"accent", as_css(colours.accent)},       {"on-accent", as_css(colours.on_accent)},
            {"highlight", as_css(colours.highlight)}, {"error", as_css(colours.error)}};
}

Vec2 point_in(const Json& pair) {
    return {pair.at(0).get<double>(), pair.at(1).get<double>()};
}

double value_in(const Json& command, const Setting& setting) {
    const std::string text = command.at("value");
    const bool is_index = setting.kind == Kind::Choice;
    const auto value =
        parse_value(setting, is_index ? setting.options.at(std::stoul(text)).key : text);
    if (!value) throw InputError(Cause::BadValue, setting.label + ' ' + refusal(setting, text));
    return *value;
}

}  // namespace

void Service::obey(const Json& command, std::string_view bytes) {
    const std::string verb = command.at("do");
    // These come many to a second, and change no panel.
    if (verb != "point" && verb != "seek" && verb != "set") panels_may_differ_ = true;
    if (verb != "point") next_charts_ = {};
    try {
        if (verb == "open") open(command, bytes);
        if (verb == "fit") {
            view_ = {point_in(command.at("view")), command.at("line")};
            chart_ = {point_in(command.at("chart")), command.at("line")};
            is_dark_ = command.at("dark");
        }
        if (!player_) return;
        Player& player = *player_;
        obey_playback(verb, command, player);
        obey_lesson(verb, command, player);
    } catch (const InputError& error) {
        notices_.push_back(
            (verb == "open" ? "The file could not be opened: " : "That was not done: ") +
            std::string(error.what()));
    } catch (const std::bad_alloc&) {
        notices_.emplace_back("That was not done: there is not enough memory.");
    } catch (const std::out_of_range&) {
        // A command can cross with the report that takes its control away.
        notices_.emplace_back("That was not done: it was for something that is no longer showing.");
    } catch (const std::runtime_error& error) {
        notices_.emplace_back(error.what());
    }
}

void Service::open(const Json& command, std::string_view bytes) {
    Loaded loaded = parse_experiment(bytes, command.at("name"));
    player_ = Player(loaded.experiment);
    notices_ = std::move(loaded.warnings);
    sent_ = Json::object();
    replies_["opened"] = command.at("name");
}

void Service::obey_playback(const std::string& verb, const Json& command, Player& player) {
    View& view = player.workbook().view();
    if (verb == "play") player.set_playing(command.at("playing"));
    if (verb == "seek") player.seek(command.at("step"));
    if (verb == "step")
        player.seek(player.session().destination().value_or(player.session().step()) +
                    command.at("by").get<Step>());
    if (verb == "restart") player.restart();
    if (verb == "undo") player.undo();
    if (verb == "speed")
        view.speed =
            std::clamp(command.at("speed").get<double>(), View::speeds.low, View::speeds.high);
    if (verb == "act") player.act(command.at("id"));
    if (verb == "point") point(command.at("at"), player);
    if (verb == "pick") pick(point_in(command.at("at")), command.at("reach"), player);
    if (verb == "unpick") view.selected.reset();
    if (verb == "focus") player.set_focus(command.at("run"), command.at("all"));
    if (verb == "set")
        player.set_parameter(command.at("id"),
                             value_in(command, player.model().parameters.at(command.at("id"))));
    if (verb == "show")
        view.settings.at(command.at("id")) =
            value_in(command, player.workbook().file().model().view_settings.at(command.at("id")));
    if (verb == "download") {
        replies_["download"] = checked_toml(player.workbook().to_save());
        player.workbook().note_saved();
    }
}

void Service::obey_lesson(const std::string& verb, const Json& command, Player& player) {
    Workbook& workbook = player.workbook();
    if (verb == "go_on") player.go_on();
    if (verb == "turn") player.turn_to(command.at("page"));
    if (verb == "set_scene") player.set_scene_again();
    if (verb == "reveal") workbook.set_revealed(command.at("revealed"));
    if (verb == "answer") workbook.set_answer(command.at("page"), command.at("text"));
    if (verb == "student") workbook.set_student({command.at("name"), command.at("answers")});
    if (verb == "deal" && !workbook.deal())
        player.tell(
            "Your seed and values come from your name, and so have changed. A run that you have "
            "edited or answered from has been kept as it was: “Set the scene again”, on its page, "
            "gives it the new ones");
    if (verb == "type") {
        const std::string text = command.at("text");
        const bool is_running = text == player.model().source.value_or(ModelSource()).text;
        workbook.set_draft(is_running ? std::nullopt
                                      : std::optional(TypedText{text, player.focus()}));
    }
    if (verb == "revert") workbook.revert_draft();
    if (verb == "apply") player.retype(command.at("text"));
}

void Service::point(const Json& place, Player& player) const {
    player.point_at(std::nullopt);
    for (const PaneLayout& layout : layouts_) {
        if (place.is_null() || !layout.box.contains(point_in(place))) continue;
        // To about a tenth of a pixel, which keeps a file's record of it short.
        const double per_unit = std::pow(10, std::ceil(std::log10(5 * layout.main.scale)));
        const Vec2 world = layout.main.to_world(point_in(place)) * per_unit;
        player.point_at(Vec2{std::round(world.x) + 0.0, std::round(world.y) + 0.0} / per_unit);
    }
}

void Service::pick(Vec2 place, double reach, Player& player) const {
    View& view = player.workbook().view();
    const std::vector<Pane> panes = panes_of(player.session(), view.settings);
    for (RunId run = 0; run < std::min(panes.size(), layouts_.size()); ++run) {
        if (!layouts_[run].box.contains(place)) continue;
        const Projection& projection = layouts_[run].main;
        const Frame& frame = panes[run].frame;
        if (run == player.focus())
            view.selected = agent_near(frame, projection.to_world(place),
                                       std::max(reach / projection.scale, 0.7 * agent_size(frame)));
        player.set_focus(run, player.tunes_all());
    }
}

std::optional<double> Service::work() {
    if (!player_) return std::nullopt;
    try {
        const auto due = player_->work();
        return due ? std::optional(std::max(0.0, std::chrono::duration<double, std::milli>(
                                                     *due - Player::WallClock::now())
                                                     .count()))
                   : std::nullopt;
    } catch (const std::exception& error) {
        player_->set_playing(false);
        notices_.push_back("The run cannot go on: " + std::string(error.what()));
        return std::nullopt;
    }
}

Json Service::report() {
    Json report = std::exchange(replies_, Json::object());
    numbers_.clear();
    const auto add_if_new = [&](const char* key, Json panel) {
        if (!sent_.contains(key) || sent_[key] != panel)
            report[key] = sent_[key] = std::move(panel);
    };
    add_if_new("largestFile", limits::file_bytes);
    add_if_new("theme", theme_as_json(Colours::of(is_dark_)));
    if (player_) {
        if (std::exchange(was_playing_, player_->is_playing()) != player_->is_playing())
            panels_may_differ_ = true;
        if (std::exchange(panels_may_differ_, false)) {
            add_if_new("controls", controls_as_json(*player_));
            add_if_new("lesson",
                       lesson_as_json(*player_, [this](std::string_view text, tex::Face face) {
                           return measure_(text, face);
                       }));
            add_if_new("source", source_as_json(*player_));
        }
        Player& player = *player_;
        report["status"] = status_as_json(player);
        add_pictures(report, player);
        for (std::string& notice : player.take_notices()) notices_.push_back(std::move(notice));
    }
    for (std::string& notice : notices_) notice = as_sentence(notice);
    report["notices"] = std::exchange(notices_, {});
    return report;
}

void Service::add_pictures(Json& report, const Player& player) {
    const Colours& colours = Colours::of(is_dark_);
    const Session& session = player.session();
    const View& view = player.workbook().file().view;
    const std::vector<Pane> panes = panes_of(session, view.settings, view.selected, player.focus());
    layouts_ = lay_out(panes, view.camera, {{}, view_.size}, view_.line);
    report["view"] = view_as_json(panes, layouts_, player.focus(), view_.line, {colours, numbers_});

    const bool is_at_rest = !player.is_playing() && !session.destination();
    if (!is_at_rest && Player::WallClock::now() < next_charts_) return;
    const auto started = Player::WallClock::now();
    const Watchdog watchdog;
    const Plot plot =
        plot_of(session, is_at_rest && !session.strain() ? Present::Measured : Present::Unmeasured,
                watchdog.token());
    next_charts_ = started + std::max<Player::WallClock::duration>(
                                 chart_interval, 4 * (Player::WallClock::now() - started));
    Json& charts = report["charts"] = Json::array();
    for (const Plot::Panel& panel : plot.panels)
        charts.push_back(chart_as_json(session.run().script().model(), plot, panel, chart_,
                                       {colours, numbers_}));
}

}  // namespace throng::web
