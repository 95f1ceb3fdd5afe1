#include "control/tuning/selection.hpp"

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <tuple>
#include <utility>

#include "control/core/error.hpp"
#include "control/tuning/table_file.hpp"

namespace tephra::tuning {
namespace {

bool allows(const Card& card, const Card& tuned) {
  return tuned.shared_kb <= card.shared_kb && tuned.cluster <= card.cluster;
}

/// "A100" stands for every card of that architecture with those letters in its name.
bool is_named_by(const Card& card, const Card& tuned) {
  return tuned.arch == card.arch && card.device.find(tuned.device) != std::string::npos;
}

/// Greater for a table that suits `card` better.
auto likeness(const Card& card, const Card& tuned) {
  return std::tuple(is_named_by(card, tuned), tuned.warp == card.warp, tuned.shared_kb,
                    -std::abs(tuned.arch - card.arch),
                    -std::abs(tuned.multiprocessors - card.multiprocessors));
}

std::string describe(const Card& card) {
  return card.device + " (arch " + std::to_string(card.arch) + ", " +
         std::to_string(card.shared_kb) + " KB, clusters of " + std::to_string(card.cluster) + ")";
}

Table without_sections() {
  Table table;
  table.name = "none";
  return table;
}

/// Under the lock.
Table select(const Card& card) {
  const char* path = std::getenv("MAGMA_TUNING_FILE");
  if (path == nullptr || *path == '\0') {
    return nearest_built_in(card);
  }
  try {
    return read_table_for(card, path);
  } catch (const Error& refusal) {
    Table table = nearest_built_in(card);
    if (static bool warned = false; !std::exchange(warned, true)) {
      std::fprintf(stderr,
                   "tephra: warning: MAGMA_TUNING_FILE=%s is ignored: %s; using the built-in table "
                   "%s\n",
                   path, refusal.what(), table.name.c_str());
    }
    return table;
  }
}

/// A list that only grows, and so is read without a lock. It is never freed, since static
/// destructors may call the library.
struct Selected {
  Card card;
  Table table;
  const Selected* next;
};

constinit std::atomic<const Selected*> selected = nullptr;
constinit std::mutex selecting;
constinit thread_local const Table* in_use = nullptr;

const Table* find(const DeviceLimits& device) {
  for (const Selected* entry = selected.load(); entry != nullptr; entry = entry->next) {
    const Card& card = entry->card;
    if (card.arch == device.arch && card.multiprocessors == device.multiprocessors &&
        card.cluster == device.max_cluster_size && card.device == device.name &&
        std::cmp_equal(card.shared_kb, device.shared_per_block >> 10)) {
      return &entry->table;
    }
  }
  return nullptr;
}

}  // namespace

Table nearest_built_in(const Card& card) {
  const BuiltIn* nearest = nullptr;
  Card nearest_card;
  for (const BuiltIn& candidate : built_in_tables()) {
    const Card tuned = parse_card(candidate.text);
    if (allows(card, tuned) &&
        (nearest == nullptr || likeness(card, tuned) > likeness(card, nearest_card))) {
      nearest = &candidate;
      nearest_card = tuned;
    }
  }
  if (nearest == nullptr) {
    return without_sections();
  }
  Table table = parse_table(nearest->text);
  table.name = nearest->name;
  return table;
}

Table read_table_for(const Card& card, const std::string& path) {
  Table table = read_table(path);
  if (!is_named_by(card, table.card) || !allows(card, table.card)) {
    throw Error(ErrorCode::illegal_value,
                "it is for " + describe(table.card) + ", not for " + describe(card));
  }
  return table;
}

const Table& table_for(const DeviceLimits& device) {
  if (const Table* known = in_use != nullptr ? in_use : find(device)) {
    return *known;
  }
  const std::scoped_lock lock(selecting);
  if (const Table* known = find(device)) {
    return *known;
  }
  const Card card = Card::of(device);
  selected = new Selected{card, device.arch == 0 ? without_sections() : select(card), selected};
  return selected.load()->table;
}

UsingTable::UsingTable(const Table& table) : previous_(std::exchange(in_use, &table)) {}

UsingTable::~UsingTable() {
  in_use = previous_;
}

}  // namespace tephra::tuning
