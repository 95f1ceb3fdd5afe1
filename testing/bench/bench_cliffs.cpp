// Times batched geqrf, getrf and potrf at every order, in batches that fill the device, and finds
// those whose flop rate falls far below that at the nearest smaller power of two.
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdio>
#include <exception>
#include <span>
#include <string>
#include <vector>

#include "testing/bench/factorizations.hpp"
#include "testing/bench/peers.hpp"
#include "testing/bench/sheet.hpp"

namespace tephra::testing {
namespace {

constexpr double target = 0.6;

constexpr const char* usage =
    "usage: bench_cliffs [geqrf] [getrf] [potrf] [d] [s] [OPTION...]\n"
    "  --quick     only the orders just past those where a kernel may end\n"
    "  --from N    the least order (1)\n"
    "  --to N      the greatest (600)\n"
    "  --verbose   print every order\n"
    "  --small     batches of two, which only exercise the program\n"
    "  --csv FILE  write every time there";

struct Settings {
  std::vector<Routine> routines;
  std::vector<Type> types;
  bool quick = false;
  Index from = 1;
  Index to = 600;
  bool verbose = false;
  bool small = false;
  std::string csv;
};

Settings read_settings(std::span<char*> words) {
  Settings settings;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string word = words[i];
    const bool has_value = i + 1 < words.size();
    if (const auto* found = std::ranges::find(routines, word, name_of); found != routines.end()) {
      settings.routines.push_back(*found);
    } else if (word == "d" || word == "s") {
      settings.types.push_back(static_cast<Type>(word[0]));
    } else if (word == "--quick") {
      settings.quick = true;
    } else if (word == "--verbose") {
      settings.verbose = true;
    } else if (word == "--small") {
      settings.small = true;
    } else if ((word == "--from" || word == "--to") && has_value) {
      (word == "--to" ? settings.to : settings.from) = parse_number(words[++i], 1);
    } else if (word == "--csv" && has_value) {
      settings.csv = words[++i];
    } else {
      throw std::invalid_argument(io::quote(word) + " is unknown or lacks its value\n" + usage);
    }
  }
  if (settings.routines.empty()) {
    settings.routines.assign(routines.begin(), routines.end());
  }
  if (settings.types.empty()) {
    settings.types = {Type::d, Type::s};
  }
  return settings;
}

Index power_of_two_in(Index n) {
  return static_cast<Index>(std::bit_floor(static_cast<std::size_t>(n)));
}

bool is_chosen(const Settings& settings, Index n) {
  const Index spacing = n <= 8 ? 1 : n <= 32 ? 4 : n <= 128 ? 8 : n <= 256 ? 16 : 32;
  return n == power_of_two_in(n) ||
         (n >= settings.from && (!settings.quick || (n - 1) % spacing == 0));
}

/// About 40 million elements, and a few matrices for every multiprocessor.
Index count_for(Index n) {
  return std::clamp<Index>(40'000'000 / (n * n), 400, 1'000'000);
}

class Sweep {
 public:
  Sweep(const Library& library, const Settings& settings, Routine routine, Type type)
      : library_(library), settings_(settings), routine_(routine), work_(library, routine, type) {}

  /// Returns the least ratio.
  double run(Sheet& sheet) {
    const std::string name = static_cast<char>(work_.type) + name_of(routine_);
    std::string cliffs;
    std::string worst;
    double least = HUGE_VAL;
    for (Index n = power_of_two_in(settings_.from); n <= settings_.to; ++n) {
      for (Index ld = n; ld <= (n | 1) && is_chosen(settings_, n); ++ld) {
        const BatchLayout layout{n, n, ld, settings_.small ? 2 : count_for(n)};
        const double ms = time(layout);
        const double ratio = gflops(ms) / reference_;
        const std::string shape = to_text(n) + (ld == n ? "" : "/" + to_text(ld));
        sheet.add(name_of(routine_), work_.type, n, ld, layout.count, ms, gflops(ms), ratio);
        if (settings_.verbose) {
          std::printf("%s %8s %8.4f ms %8.0f Gflop/s %5.2f\n", name.c_str(), shape.c_str(), ms,
                      gflops(ms), ratio);
        }
        if (ratio < target) {
          cliffs += " " + shape + ":" + to_text(ratio, std::chars_format::fixed, 2);
        }
        if (ratio < least) {
          least = ratio;
          worst = shape;
        }
      }
    }
    std::printf("%s: the least ratio is %.3f, at %s. Under %g:%s\n", name.c_str(), least,
                worst.c_str(), target, cliffs.empty() ? " none" : cliffs.c_str());
    return least;
  }

 private:
  [[nodiscard]] double gflops(double ms) const { return work_.flops() / ms / 1e6; }

  /// Two runs clear most shapes. A power of two, or what may be a cliff, gets a median.
  double time(BatchLayout layout) {
    work_.reshape(layout);
    double ms = once();
    work_.A().restore();
    ms = lesser(ms, once());
    const bool is_reference = layout.ld == power_of_two_in(layout.rows);
    if (is_reference || gflops(ms) < 1.05 * target * reference_) {
      ms = work_.ms([&] { work_.factor(); });
    }
    reference_ = is_reference ? gflops(ms) : reference_;
    work_.probe(layout.count - 1);
    return ms;
  }

  [[nodiscard]] double once() const {
    library_.wait();
    const double start = magma_wtime();
    work_.factor();
    library_.wait();
    return 1e3 * (magma_wtime() - start);
  }

  const Library& library_;
  const Settings& settings_;
  Routine routine_;
  Factorizations work_;
  double reference_ = 0;  ///< The rate at the last power of two.
};

bool bench(const Settings& settings) {
  Sheet sheet(settings.csv, "routine,precision,n,ld,batch,ms,gflops,ratio");
  const Library library(0);
  if (!library.on_gpu() && !settings.small) {
    throw std::runtime_error("it needs a GPU, or --small");
  }
  magma_print_environment();
  std::puts("% a shape is its order, or order/ld if the leading dimension is padded to be odd");
  double least = HUGE_VAL;
  for (const Routine routine : settings.routines) {
    for (const Type type : settings.types) {
      least = lesser(least, Sweep(library, settings, routine, type).run(sheet));
      std::fflush(stdout);
    }
  }
  return at_least(target, "least rate over that at a power of two", least) || settings.small;
}

}  // namespace
}  // namespace tephra::testing

int main(int argc, char** argv) try {
  using namespace tephra::testing;
  return bench(read_settings({argv + 1, argv + argc})) ? 0 : 1;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "bench_cliffs: %s\n", failure.what());
  return 2;
}
