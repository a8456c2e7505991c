#include "format/presets.hpp"
#include "models/registry.hpp"
#include "run/doctor.hpp"
#include "support/inspection.hpp"
#include "support/support.hpp"

#include <gmock/gmock.h>

namespace throng {
namespace {

using Keys = std::set<std::string_view>;

/// A run under a doctor's eye.
struct Ward {
    /// Returns the first diagnosis at every step on the way.
    Keys watch(double seconds, std::string_view until = {}) {
        Keys seen;
        for (Step left = run.clock().steps_in(seconds); left > 0 && !seen.contains(until); --left) {
            run.advance();
            doctor.watch(run);
            if (const auto found = doctor.diagnoses(); !found.empty())
                seen.insert(run.script().model().ailments[found.front().ailment].key);
        }
        return seen;
    }

    void cure() {
        const Diagnosis diagnosis = doctor.diagnoses().at(0);
        Start start = run.script().start;
        for (const SetParameter& change : diagnosis.fix) {
            start.parameters[change.parameter] = change.value;
            if (!diagnosis.restarts) run.record(change);
        }
        if (diagnosis.restarts) run = Replay({.start = start});
    }

    Replay run;
    Doctor doctor;
};

Ward admit(const std::string& preset, const std::vector<std::string>& changes, std::uint64_t seed) {
    Script script = test::preset(preset, changes).script;
    script.start.seed = seed;
    return {Replay(script)};
}

struct Case {
    std::string name;
    std::string_view ailment;
    std::string preset;
    std::vector<std::string> changes;
    /// A measure of the fault that owes nothing to the doctor, which the cure must at least halve.
    double (*severity)(Replay&);
};

double mean_of(Replay& run, double seconds, const std::function<double()>& read) {
    const Step steps = run.clock().steps_in(seconds);
    double sum = 0;
    for (Step step = 0; step < steps; ++step) {
        run.advance();
        sum += read();
    }
    return sum / static_cast<double>(steps);
}

double mean_of(Replay& run, std::string_view key, double seconds = 10) {
    return mean_of(run, seconds, [&] { return test::metric(run, key); });
}

double touching(Replay& run) {
    return mean_of(run, "touching");
}
double extra_groups(Replay& run) {
    return mean_of(run, "groups", 20) - 1;
}
double neighbours(Replay& run) {
    return mean_of(run, "mean_neighbours");
}
double checks(Replay& run) {
    return test::metric(run, "distance_checks");
}
double disorder(Replay& run) {
    return 1 - mean_of(run, "coherence");
}
double jammed(Replay& run) {
    return mean_of(run, "jammed");
}

double tears(Replay& run) {
    double last = test::metric(run, "groups");
    return mean_of(run, 20, [&] {
        const double now = test::metric(run, "groups");
        return std::max(0.0, now - std::exchange(last, now));
    });
}

double straying(Replay& run) {
    return mean_of(run, 30, [&] { return test::furthest_outside(run, {{}, {1152, 648}}); });
}

double shaking(Replay& run) {
    std::vector<double> last = test::column(run, "vx");
    return mean_of(run, 5, [&] {
        const std::vector<double> now = test::column(run, "vx");
        double change = 0;
        for (std::size_t boid = 0; boid < now.size(); ++boid)
            change += std::abs(now[boid] - std::exchange(last[boid], now[boid]));
        return change / static_cast<double>(now.size());
    });
}

double still_to_arrive(Replay& run) {
    run.seek(run.step() + run.clock().steps_in(90));
    return test::metric(run, "walkers") + test::metric(run, "out") - test::metric(run, "arrived");
}

std::vector<Case> cases() {
    return {
        {"EqualWeights", "blob", "equal-weights", {}, touching},
        {"StrongCohesion", "blob", "birds", {"cohesion_weight=3"}, touching},
        {"OneRadius", "gas", "one-radius", {}, extra_groups},
        {"ShortSight",
         "clumps",
         "birds",
         {"perception_radius=30", "separation_radius=20"},
         extra_groups},
        {"EndlessSight", "one_mass", "birds", {"perception_radius=1400"}, neighbours},
        {"GreatForce", "jitter", "birds", {"max_force=20000", "response_time=0.0167"}, shaking},
        {"NoCap",
         "jitter",
         "birds",
         {"max_force=2000", "cap_total_force=false", "response_time=0.0167"},
         shaking},
        {"ThinMargin", "leaving", "birds", {"margin=10"}, straying},
        {"Seam", "seam", "seam", {}, tears},
        {"Packed", "dense", "birds", {"count=8000"}, checks},
        {"Arch", "stalled", "ring-stall", {}, still_to_arrive},
        {"NoRoutes", "stalled", "office", {"routing=false"}, still_to_arrive},
        {"NarrowDoor", "jammed", "orca-door", {"door_width=0.7"}, jammed},
        {"PeopleAtANarrowDoor", "jammed", "door", {"door_width=0.5"}, jammed},
        {"WeakCoupling", "below_threshold", "fireflies", {"coupling=0.4"}, disorder},
    };
}

class Doctors : public testing::TestWithParam<Case> {};

TEST_P(Doctors, NameTheFaultAndTheirFixCuresIt) {
    const Case& fault = GetParam();
    for (const std::uint64_t seed : {1, 2, 3}) {
        SCOPED_TRACE(seed);
        Ward ward = admit(fault.preset, fault.changes, seed);
        ASSERT_THAT(ward.watch(45, fault.ailment), testing::Contains(fault.ailment));
        Replay untreated = ward.run;
        const double before = fault.severity(untreated);
        ward.cure();
        ward.watch(fault.ailment == "dense" ? 1 : 20);
        Replay treated = ward.run;
        EXPECT_LT(fault.severity(treated), before / 2);
        EXPECT_THAT(ward.watch(fault.ailment == "dense" ? 5 : 20), testing::IsEmpty());
    }
}

INSTANTIATE_TEST_SUITE_P(Each, Doctors, testing::ValuesIn(cases()),
                         [](const auto& each) { return each.param.name; });

TEST(Doctor, HasACaseForEveryAilment) {
    for (const SharedModel& model : all_models()) {
        for (const Ailment& ailment : model->ailments)
            EXPECT_GT(std::ranges::count(cases(), ailment.key, &Case::ailment), 0) << ailment.key;
    }
}

TEST(Doctor, TriesNoStepOnceAskedToStop) {
    Ward ward = admit("birds", {"max_force=20000", "response_time=0.0167"}, 1);
    ASSERT_THAT(ward.watch(45, "jitter"), testing::Contains("jitter"));
    const AilmentId jitter = index_of("jitter", ward.run.script().model().ailments);
    const std::stop_source source;
    source.request_stop();
    EXPECT_FALSE(ward.run.simulation().examine(source.get_token())[jitter].has_value());
}

TEST(Doctor, IsSilentOnHealthyRunsThroughAScatter) {
    for (const char* name : {"birds", "torus", "living-flock", "ring", "fireflies"}) {
        for (std::uint64_t seed = 1; seed <= 10; ++seed) {
            Ward ward = admit(name, {}, seed);
            EXPECT_THAT(ward.watch(60), testing::IsEmpty()) << name << ' ' << seed;
            if (ward.run.script().model().actions.empty()) continue;
            ward.run.record(Act{0});
            EXPECT_THAT(ward.watch(30), testing::IsEmpty()) << name << ' ' << seed;
        }
    }
}

TEST(Doctor, SpeaksOnlyInThePresetsThatAreAboutAFault) {
    const Keys faulty{"equal-weights", "one-radius", "seam", "ring-stall", "threshold"};
    for (const Preset& preset : all_presets()) {
        const ExperimentFile experiment = preset.load();
        if (experiment.model().ailments.empty()) continue;
        Ward ward{Replay(experiment.script)};
        Keys heard = ward.watch(30);
        for (const AilmentId muted : experiment.view.muted)
            EXPECT_EQ(heard.erase(experiment.model().ailments[muted].key), 1U) << preset.name;
        EXPECT_EQ(!heard.empty(), faulty.contains(preset.name))
            << preset.name << testing::PrintToString(heard);
    }
}

}  // namespace
}  // namespace throng
