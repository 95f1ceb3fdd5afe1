// Tables for tests.
#pragma once

#include <random>

#include "control/tuning/table.hpp"

namespace tephra::test {

/// That of version1.table.
extern const char* const version1_text;

/// Well formed, with every section, and with no regard for what any letter or number means.
tuning::Table random_table(std::mt19937& random);

}  // namespace tephra::test
