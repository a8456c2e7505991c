#include "io/read_file.hpp"
#include "windows/program.hpp"

#include <gmock/gmock.h>

namespace throng {
namespace {

using test::Program;
using testing::HasSubstr;

class WindowsConsole : public testing::Test {
protected:
    WindowsConsole() { test::take_new_console(); }

    static std::wstring sweep_to(const std::wstring& output) {
        return L"throng-cli.exe sweep birds --vary cohesion_weight=0:3:0.1 --seconds 300 --jobs 1 "
               L"-o " +
               output;
    }

    void wait_for_rows(const std::string& partial) {
        while (!exists(folder / partial) ||
               std::ranges::count(read_file(folder / partial), '\n') < 4)
            Sleep(10);
    }

    void expect_resumed_whole(const std::wstring& name) {
        EXPECT_THAT(Program(sweep_to(name), folder).outcome().out, HasSubstr("Add --resume"));
        EXPECT_EQ(Program(sweep_to(name + L" --resume"), folder).outcome().status, 0);
        EXPECT_EQ(Program(sweep_to(L"whole.csv"), folder).outcome().status, 0);
        EXPECT_EQ(read_file(folder.path() / name), read_file(folder / "whole.csv"));
        EXPECT_EQ(folder.file_names().size(), 4);
    }

    test::TemporaryFolder folder;
};

TEST_F(WindowsConsole, ASweepStoppedByCtrlCIsResumed) {
    SetConsoleCtrlHandler(nullptr, FALSE);
    SetConsoleCtrlHandler([](DWORD) -> BOOL { return TRUE; }, TRUE);
    Program sweep(sweep_to(L"课.csv"), folder);
    wait_for_rows("课.csv.partial");
    GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0);
    const test::Outcome stopped = sweep.outcome();
    EXPECT_EQ(stopped.status, 1);
    EXPECT_THAT(stopped.out, HasSubstr("--resume"));
    expect_resumed_whole(L"课.csv");
}

TEST_F(WindowsConsole, ASweepIsLockedUntilItIsKilled) {
    Program endless(
        L"throng-cli.exe sweep birds --vary cohesion_weight=0:3:0.001 --seconds 60 -o e.csv",
        folder);
    wait_for_rows("e.csv.partial");
    EXPECT_THAT(Program(sweep_to(L"e.csv"), folder).outcome().out,
                HasSubstr("another sweep is writing"));
    endless.kill();
    endless.outcome();
    EXPECT_THAT(Program(sweep_to(L"e.csv"), folder).outcome().out, HasSubstr("from another sweep"));
}

TEST_F(WindowsConsole, MessagesReachItInAnyScriptAndItsCodePageIsPutBack) {
    std::vector<std::wstring> programs{L"throng-cli.exe run"};
    if (THRONG_GUI)
        programs.insert(programs.end(),
                        {L"throng.exe --export a.png", L"throng.com --export a.png"});
    for (const std::wstring& program : programs) {
        test::take_new_console();
        SetConsoleOutputCP(850);
        EXPECT_EQ(Program(program + L" Zoë课.throng", folder, Program::Output::ToConsole)
                      .outcome()
                      .status,
                  2);
        EXPECT_THAT(test::text_on_console(), HasSubstr(std::wstring(L"Zoë课")));
        EXPECT_EQ(GetConsoleOutputCP(), 850);
    }
}

}  // namespace
}  // namespace throng
