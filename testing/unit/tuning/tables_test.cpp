// Tables as text, and which card gets which. These tests describe their own cards.
#include <gtest/gtest.h>

#include <limits>
#include <random>
#include <string>

#include "control/core/error.hpp"
#include "control/tuning/plans.hpp"
#include "control/tuning/selection.hpp"
#include "control/tuning/table_file.hpp"
#include "testing/unit/frame/files.hpp"
#include "testing/unit/tuning/random_table.hpp"

namespace tephra::test {
namespace {

using tuning::Card;
using tuning::Choice;
using tuning::parse_table;
using tuning::Routine;
using tuning::Table;

Choice spelled(std::string_view word) {
  return Choice::parse(word).value_or(Choice('!'));
}

TEST(TuningChoice, HasSettingsByLetter) {
  const Choice choice = spelled("Gb256xs4");
  EXPECT_EQ(choice.path(), 'G');
  EXPECT_EQ(choice['b'], 256);
  EXPECT_EQ(choice['x'], 0);
  EXPECT_EQ(choice['w'], std::nullopt);
  EXPECT_EQ(choice.with(Choice('b', 32)).word(), "Gxs4b32");
  EXPECT_EQ(choice.with(Choice('B', 8)).word(), "B8b256xs4");
  EXPECT_EQ(spelled("w2").path(), '\0');
  EXPECT_EQ(spelled("-"), Choice());
  for (const char* word :
       {"", "8", "bB", "b12345", "b-1", "--", "abcdefghijklmnopqrstuvwxyzabcde"}) {
    EXPECT_EQ(Choice::parse(word), std::nullopt) << word;
  }
}

TEST(TuningChoice, NeverSendsLuToTheVendor) {
  const tuning::DensePlan plan{tuning::Route::gpu, 64};
  EXPECT_EQ(amended(plan, Routine::potrf, Choice('V')).route, tuning::Route::vendor);
  EXPECT_EQ(amended(plan, Routine::getrf, Choice('V')).route, tuning::Route::gpu);
}

TEST(TuningFile, RoundTrip) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 10; ++trial) {
    const Table table = random_table(random);
    EXPECT_EQ(parse_table(format_table(table)), table);
  }
}

TEST(TuningFile, VersionOneOpensForEver) {
  const Table table = parse_table(version1_text);
  EXPECT_EQ(table.card, (Card{"emulated H100", 900, 132, 32, 227, 8}));
  EXPECT_EQ(table.toolkit, "CUDA runtime 13.0, driver 13.0");
  EXPECT_EQ(table.date, "2026-12-25");
  EXPECT_EQ(table.origin, "measured");
  ASSERT_EQ(table.sections.size(), 4);
  EXPECT_EQ(table.choice(Routine::potrf, Precision::d, {9, 9}).word(), "Hb16");
  EXPECT_EQ(table.choice(Routine::potrf, Precision::s, {9, 9}).word(), "-");

  // Intervals end inclusively, and the last is open.
  const auto cell = [&](Index m, Index n, Index count) {
    const tuning::Section& qr = table.sections.front();
    return qr.cells.at(qr.index({m, n, count}));
  };
  constexpr Index largest = std::numeric_limits<Index>::max();
  EXPECT_EQ(cell(0, 0, 0), (tuning::Cell{spelled("T"), true}));
  EXPECT_EQ(cell(32, 8, 16), (tuning::Cell{spelled("T"), true}));
  EXPECT_EQ(cell(32, 9, 16), (tuning::Cell{spelled("B16"), true}));
  EXPECT_EQ(cell(33, 8, 16), (tuning::Cell{spelled("S"), true}));
  EXPECT_EQ(cell(33, 9, 16), (tuning::Cell{spelled("C16"), false}));
  EXPECT_EQ(cell(32, 8, 17), (tuning::Cell{spelled("C"), true}));
  EXPECT_EQ(cell(32, 9, 17), (tuning::Cell{Choice(), false}));
  EXPECT_EQ(cell(33, 8, 17), (tuning::Cell{Choice(), true}));
  EXPECT_EQ(cell(largest, largest, largest), (tuning::Cell{spelled("B32"), true}));
}

TEST(TuningFile, TakesDosLineEnds) {
  std::string text;
  for (const char c : std::string_view(version1_text)) {
    text += c == '\n' ? "\r\n" : std::string(1, c);
  }
  EXPECT_EQ(parse_table(text), parse_table(version1_text));
}

TEST(TuningFile, SaysWhatIsWrongAndWhere) {
  for (const auto& [from, to, complaint] : std::vector<std::array<std::string, 3>>{
           {"tephra-tuning", "other-tuning", "it is not a tuning table"},
           {"tuning 1", "tuning 2", "line 2: its format is version 2"},
           {"arch 900", "arch -900", "line 4: a number is expected"},
           {"arch 900", "arch 900 1", "line 4: it has too many words"},
           {"arch 900", "warp 32", "line 6: it repeats an earlier line"},
           {"arch 900", "", "the header has no arch"},
           {"emulated", "\x1b[2J", "line 3: a short text is expected"},
           {"rows 32 64", "rows 32 32", "line 16: the sizes must rise"},
           {"rows 32 64", "rows 32 65", "line 19: it is not the next batch and row"},
           {"T B16", "T", "line 18: a choice is missing or misspelled"},
           {"T B16", "T B1.6", "line 18: a choice is missing or misspelled"},
           {"T B16", "T B16 C", "line 18: it has too many words"},
           {"section dgetrf_", "section dgeqrf_", "line 23: it repeats an earlier section"},
           {"\nend", "\nend\nend", "it follows the end"},
           {"\nend", "\n", "it is cut short"}}) {
    std::string text = version1_text;
    text.replace(text.find(from), from.size(), to);
    EXPECT_TRUE(testing::refuses<Error>([&] { parse_table(text); }, complaint));
  }
}

TEST(TuningFile, IsRefusedWhereverItIsCut) {
  const std::string_view text = version1_text;
  for (std::size_t size = 0; size < text.size() - 1; ++size) {
    EXPECT_THROW(parse_table(text.substr(0, size)), Error) << size;
  }
}

TEST(TuningFile, DamageIsRefusedOrGivesAWholeTable) {
  testing::Random random(1);
  int accepted = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    Table table;
    try {
      table = parse_table(testing::mutate(version1_text, random));
    } catch (const Error&) {
      continue;
    }
    ++accepted;
    ASSERT_EQ(parse_table(format_table(table)), table);
  }
  EXPECT_GT(accepted, 100);
  EXPECT_LT(accepted, 1000);
}

TEST(TuningSelection, EachCardGetsTheNearestTableThatItsLimitsAllow) {
  for (const auto& [card, name] : std::vector<std::pair<Card, std::string>>{
           {{"NVIDIA H100 80GB HBM3", 900, 132, 32, 227, 8}, "h100"},
           {{"NVIDIA H200", 900, 132, 32, 227, 8}, "h100"},
           {{"NVIDIA B200", 1000, 148, 32, 227, 8}, "h100"},
           {{"NVIDIA H100 80GB HBM3", 900, 132, 32, 227, 1}, "a100"},
           {{"NVIDIA A100-SXM4-80GB", 800, 108, 32, 163, 1}, "a100"},
           {{"NVIDIA A30", 800, 56, 32, 163, 1}, "a100"},
           {{"AMD Instinct MI100", 908, 120, 64, 64, 1}, "mi100"},
           {{"AMD Instinct MI250X", 910, 110, 64, 64, 1}, "mi100"},
           {{"NVIDIA GeForce RTX 5090", 1200, 170, 32, 99, 8}, "mi100"},
           {{"Tesla T4", 750, 40, 32, 64, 1}, "mi100"},
           {{"smaller than any", 600, 8, 32, 48, 1}, "none"}}) {
    EXPECT_EQ(nearest_built_in(card).name, name) << card.device;
  }
}

TEST(TuningSelection, EachBuiltInTableIsSelectedOnItsCardAndSaysHowItWasMade) {
  for (const auto& [name, text] : tuning::built_in_tables()) {
    const Table table = nearest_built_in(tuning::parse_card(text));
    EXPECT_EQ(table.name, name);
    EXPECT_TRUE(
        table.origin.starts_with(name == "a100" || name == "mi100" ? "modelled" : "measured"));
    for (const Routine routine :
         {Routine::geqrf_batched, Routine::getrf_batched, Routine::potrf_batched}) {
      EXPECT_NE(table.section(routine, Precision::d), nullptr) << name;
    }
  }
}

}  // namespace
}  // namespace tephra::test
