#include "format/writer.hpp"
#include "homework/class_folder.hpp"
#include "homework/class_table.hpp"
#include "io/read_file.hpp"
#include "session/session.hpp"
#include "support/support.hpp"
#include "text/numbers.hpp"

#include <gmock/gmock.h>

#include <numbers>

namespace throng {
namespace {

using testing::HasSubstr;
using Result = Answer::Result;

TEST(NumberInAnAnswer, IsReadAsStudentsTypeIt) {
    for (const char* typed : {"0.8", " .8 ", "0,8", "0,800", "K_c = 0.8", "≈0.8 rad/s", "0.8rad/s.",
                              "About 0.8", "r2 = ~0.8", "4/5", "80%", "8e-1", "+0.8"})
        EXPECT_EQ(number_in(typed, "rad/s"), 0.8) << typed;
    EXPECT_EQ(number_in("−1,470.5", ""), -1470.5);
    EXPECT_EQ(number_in("1,234,567", ""), 1234567);
    EXPECT_EQ(number_in("80 %", "%"), 80);
    for (const char* typed : {"21/s", "21 1/s", "21"})
        EXPECT_EQ(number_in(typed, "1/s"), 21) << typed;
}

TEST(NumberInAnAnswer, IsNeverGuessed) {
    for (const char* typed : {"1,470", "0.8 Hz", "0.7 or 0.8", "2π", "1/0", "nan", "1,2,3",
                              "K=0.2 or K=0.8", "!= 0.8", "0.5~0.8", "", "1.5,2"})
        EXPECT_EQ(number_in(typed, "rad/s"), std::nullopt) << typed;
}

constexpr const char* homework_task = R"(
model = "kuramoto"
hide_answers = true
parameters.count = 50
student.name = ""
personal = { seed = true, vary.spread = "0.2 to 1 by 0.01" }
[[pages]]
title = "Words"
question = "Why?"
[[pages]]
title = "Given"
expect = 0.8
tolerance = 0.05
[[pages]]
title = "Theirs"
expect = "critical_coupling"
tolerance = "1%"
[[pages]]
title = "Later"
preset = "four-dogs"
expect = "distance_run"
after = 1
)";

class Homework : public testing::Test {
protected:
    ExperimentFile work_of(const std::string& name, const std::vector<std::string>& answers) const {
        ExperimentFile work = dealt(task, task.lesson.personal, name);
        work.lesson.student = Student{name};
        for (std::size_t page = 0; page < answers.size(); ++page)
            work.lesson.pages[page].answer = answers[page];
        work.saved = Session(work.script).saved();
        return work;
    }

    Summary hand_in(const ExperimentFile& work, const std::string& file = "a.throng") const {
        test::write_file(folder / file, to_toml(work));
        return summarise(folder / file, &task, usual_patience);
    }

    static double spread_in(const ExperimentFile& scene) {
        return scene.script.start.parameters[index_of("spread", scene.model().parameters)];
    }

    ExperimentFile task = test::parse(homework_task);
    test::TemporaryFolder folder;
};

TEST_F(Homework, AllOfItIsSavedAndNeedsFormatTwo) {
    ExperimentFile work = work_of("Student 1", {"It's \\ \x27\x27\x27 \"so\"\n", "0,8"});
    work.notes = "$\\frac{a}{b}$ ![it](dot)";
    work.lesson.revealed = true;
    work.lesson.feedback = {"8/10", "Good.\nBut why?"};
    work.lesson.pictures =
        std::make_shared<const Pictures>(Pictures{{"dot", "iVBORw0KGg" + std::string(250, 'A')}});
    EXPECT_EQ(test::parse(to_toml(work)), work);
    EXPECT_THAT(to_toml(work),
                testing::AllOf(testing::StartsWith("format = 2"), HasSubstr("$\\frac{a}{b}$")));
}

TEST_F(Homework, ValuesComeFromTheNameHoweverItIsTyped) {
    const Personal& personal = task.lesson.personal;
    EXPECT_EQ(dealt(task, personal, "Student One"), dealt(task, personal, " ONE,  student"));
    EXPECT_EQ(dealt(task, personal, " "), task);
    for (const char* name : {"Student O’Ne", "student\u00A0o'ne"})
        EXPECT_EQ(dealt(task, personal, name), dealt(task, personal, "Student One"));
    std::set<std::uint64_t> seeds;
    double total = 0;
    for (int student = 0; student < 200; ++student) {
        const ExperimentFile own = dealt(task, personal, "Student " + std::to_string(student));
        seeds.insert(own.script.start.seed);
        total += spread_in(own);
    }
    EXPECT_GE(seeds.size(), 199U)
        << "among a million seeds, one pair in 200 students is no surprise";
    EXPECT_NEAR(total / 200, 0.6, 0.05);
    EXPECT_EQ(deal_in_words(task, personal, "Student 1"), "seed 907435, Spread 0.94 rad/s")
        << "files are marked by later releases";
}

TEST_F(Homework, NoCountIsDealtToListedAgents) {
    const Loaded loaded = parse_experiment(
        "model = 'flock'\nagents = [{position = [1, 1]}]\npersonal.vary.count = [5, 6]", "f");
    EXPECT_THAT(loaded.warnings, testing::ElementsAre(HasSubstr("f:3: vary.count has no effect")));
    task = loaded.experiment;
    EXPECT_EQ(deal_in_words(task, task.lesson.personal, "Student 1"), "");
    EXPECT_EQ(dealt(task, task.lesson.personal, "Student 1").script, task.script);
}

TEST_F(Homework, ASliderIsNotTakenForOneThatDiffersOnlyInCase) {
    task = test::parse(test::rules_file("slider K = 1 from 0 to 9\nslider k = 1 from 0 to 9",
                                        "personal.vary.K = 5"));
    const Values own = dealt(task, task.lesson.personal, "Student 1").script.start.parameters;
    EXPECT_EQ(own[index_of("K", task.model().parameters)], 5);
    EXPECT_EQ(own[index_of("k", task.model().parameters)], 1);
}

TEST_F(Homework, NumbersAreMarkedAgainstTheValueOrTheStudentsOwnMetric) {
    const double critical = spread_in(work_of("Student 1", {})) * std::sqrt(8 / std::numbers::pi);
    const ExperimentFile dogs = test::preset("four-dogs");
    const double run_in_a_second =
        dogs.script.start.parameters[index_of("speed", dogs.model().parameters)];
    const Summary good =
        hand_in(work_of("Student 1", {"So.", "0.85", fixed(critical, 3), exact(run_in_a_second)}));
    EXPECT_EQ(good.score(), 3) << good.problem;
    EXPECT_EQ(good.out_of(), 3);
    EXPECT_EQ(good.changes, "") << "their own values are no change";
    EXPECT_EQ(good.replay, Summary::Verdict::Matches);

    const Summary copied = hand_in(work_of("Student 2", {"", "0.7 or 0.8", fixed(critical, 3)}));
    EXPECT_EQ(copied.answer_on(2)->result, Result::Unclear);
    EXPECT_EQ(copied.answer_on(3)->result, Result::Wrong);
    EXPECT_EQ(copied.answer_on(4)->result, Result::Blank);
    const std::string csv = csv_of(std::array{good, copied});
    EXPECT_THAT(csv, HasSubstr(",revealed,answer_1,answer_2,expected_2,result_2,answer_3,"));
    EXPECT_THAT(csv, HasSubstr(",false,So.,0.85,0.8,right,"));
    EXPECT_THAT(csv, testing::EndsWith(",blank,0,3,,\n"));
}

TEST_F(Homework, AStudentsValueOutlastsWhatTheTeacherTried) {
    task.script.events = {{5, test::set(task.model(), "spread", 3)}};
    const ExperimentFile own = dealt(task, task.lesson.personal, "Student 1");
    Replay run(own.script);
    run.seek(10);
    EXPECT_EQ(run.parameters(), own.script.start.parameters);
}

TEST_F(Homework, AnAlteredBlankCopyIsNotTakenForTheTask) {
    test::write_file(folder / "task.throng", to_toml(task));
    task.lesson.pages[1].expected = Expected{42.0};
    test::write_file(folder / "a.throng", to_toml(task));
    EXPECT_THAT(test::refusal_of([&] { read_class_folder(folder.path()); }),
                HasSubstr("different starting points"));
    EXPECT_THAT(read_class_folder(folder.path(), folder / "task.throng").files,
                testing::ElementsAre(folder / "a.throng"));
}

TEST_F(Homework, TheTaskDecidesWhateverTheFileSays) {
    ExperimentFile altered = work_of("Student 1", {"", "5"});
    altered.lesson.pages[1].expected = Expected{5.0};
    altered.lesson.hide_answers = false;
    altered.lesson.feedback = {"10"};
    std::swap(altered.lesson.pages[0], altered.lesson.pages[1]);
    const Summary summary = hand_in(altered);
    EXPECT_EQ(summary.answer_on(2)->result, Result::Wrong);
    EXPECT_TRUE(summary.revealed);
    EXPECT_EQ(summary.feedback, Feedback());
    EXPECT_THAT(summary.problem, HasSubstr("a mark of its own"));
}

TEST_F(Homework, ARunOnAnyPageIsReplayed) {
    ExperimentFile work = work_of("Student 1", {});
    ExperimentFile run = *work.lesson.pages[2].experiment;
    run.saved = Session(run.script).saved();
    ++run.script.start.seed;
    work.lesson.pages[2].work = as_inner_experiment(run);
    const Summary summary = hand_in(work);
    EXPECT_EQ(summary.replay, Summary::Verdict::Differs);
    EXPECT_THAT(summary.problem, testing::StartsWith("page 3: "));
}

TEST_F(Homework, ARunThatCannotGoOnLeavesTheOtherAnswersMarked) {
    task = test::parse(test::rules_file(
        "state a = 0\nnext a = a + 1 + 0 / (3 - a)\nmeasure m = mean(all, a)",
        "pages = [{title = 'A', expect = 1}, {title = 'B', expect = 'm', after = 1}]"));
    ExperimentFile work = work_of("Student 1", {"1", "1"});
    Saved saved = work.saved.value();
    saved.step = 6;
    work.saved = saved;
    const Summary summary = hand_in(work);
    EXPECT_EQ(summary.replay, Summary::Verdict::Differs);
    EXPECT_EQ(summary.answer_on(1)->result, Result::Right);
    EXPECT_EQ(summary.answer_on(2)->result, Result::Unmarked);
    EXPECT_THAT(summary.problem, testing::AllOf(testing::StartsWith("the run stopped at step 3"),
                                                HasSubstr("page 2: the run stopped at step 3")));
    saved.state_hash.reset();
    work.saved = saved;
    EXPECT_EQ(hand_in(work).replay, Summary::Verdict::Unchecked);
}

TEST_F(Homework, ATypedMetricNeverTakesAnotherColumnsName) {
    task = test::parse(
        test::rules_file("measure name = 1\nmeasure score = 2\nmeasure answer_1 = 3\nmeasure m = 4",
                         "pages = [{title = 'A', expect = 1}]"));
    EXPECT_THAT(csv_of(std::array{hand_in(work_of("Student 1", {}))}),
                testing::AllOf(HasSubstr(",problem,metric.name,metric.score,metric.answer_1,m,"),
                               HasSubstr(",result_1,score,"), HasSubstr(",1,2,3,4,false,")));
}

TEST_F(Homework, AMarkGoesIntoACopyAndComesBackFromIt) {
    test::write_file(folder / "task.throng", homework_task);
    test::write_file(folder / "._s9.throng", "");
    ExperimentFile work = work_of("Student 1", {"Yes"});
    for (const char* name : {"s10.throng", "s9.throng"}) hand_in(work, name);
    const ClassFolder all = read_class_folder(folder.path());
    EXPECT_EQ(all.task, folder / "task.throng");
    EXPECT_THAT(all.files, testing::ElementsAre(folder / "s9.throng", folder / "s10.throng"));

    const std::string before = read_file(all.files[0]);
    work.lesson.feedback = {"B+", "=Good"};
    give_feedback(all.files[0], work.lesson.feedback);
    EXPECT_EQ(read_file(all.files[0]), before);
    EXPECT_EQ(read_experiment(folder / "marked/s9.throng").experiment, work);
    for (const char* file : {"s9.throng", "marked/s9.throng"})
        EXPECT_THAT(csv_of(std::array{summarise(folder / file, nullptr, usual_patience)}),
                    testing::AllOf(HasSubstr(",matches,,"), testing::EndsWith(",B+,'=Good\n")));
    EXPECT_EQ(hand_in(work_of("Student 1", {"No"}), "s9.throng").problem,
              "it has changed since it was marked");
}

TEST(HomeworkFile, AMistakeIsNamedWithItsLine) {
    for (const auto& [line, cause] : {std::pair{"pages = [{ expect = 'coherance' }]", "coherence"},
                                      {"pages = [{ expect = 1, tolerance = '5 per cent' }]", "5%"},
                                      {"pages = [{ tolerance = 1 }]", "expect"},
                                      {"pages = [{ expect = 1, after = 2 }]", "metric"},
                                      {"personal.vary.sprad = '1, 2'", "spread"},
                                      {"personal.vary.spread = '-1, 2'", "from 0"},
                                      {"pictures.a = 'https://example.org/a.png'", "base 64"},
                                      {R"(notes = "$\sqrt{2}$")", "single quotes"}}) {
        EXPECT_THAT(test::refusal_of(
                        [line = line] { test::parse(std::string("model = 'kuramoto'\n") + line); }),
                    testing::AllOf(HasSubstr(":2:"), HasSubstr(cause)));
    }
}

TEST(HomeworkFile, WhatCannotBeShownGetsAWarning) {
    EXPECT_THAT(parse_experiment("model = 'flock'\nnotes = '![](a.png) $\\nope$'", "f").warnings,
                testing::ElementsAre(HasSubstr("f:2: the picture \"a.png\""), HasSubstr("\\nope")));
}

}  // namespace
}  // namespace throng
