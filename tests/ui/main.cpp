#include "ui/virtual_desktop.hpp"

#include <gtest/gtest.h>

int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    if (GTEST_FLAG_GET(list_tests)) return RUN_ALL_TESTS();
    const throng::ui::VirtualDesktop desktop;
    return RUN_ALL_TESTS();
}
