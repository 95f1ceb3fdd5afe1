// tephra_tester, which is each testing_* program under that program's name.
#include "testing/programs/testers.hpp"

int main(int argc, char** argv) {
  return tephra::testing::all_testers().run({argv, argv + argc});
}
