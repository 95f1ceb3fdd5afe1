// All that is particular to a routine but its prototype: the operands, the measures of its result,
// and how the CPU and the vendor do the same.
#pragma once

#include <magma_v2.h>

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "testing/frame/domain.hpp"
#include "testing/frame/operand.hpp"
#include "testing/frame/options.hpp"
#include "testing/frame/vendor.hpp"
#include "testing/frame/work_array.hpp"

namespace tephra::testing {

/// How a routine takes its matrices. Pivots and reflectors' scalars are with the matrices in a
/// batch, and otherwise on the host.
enum class Form : char { host, device, batch, strided, variable, host_batch };

/// What a problem is made from.
struct Request {
  const Options& options;
  Type type;
  Form form;
  Recipe recipe;
  Size size;
  std::uint64_t seed;
  magma_queue_t queue;
  std::optional<Index> room = std::nullopt;  ///< The most elements in an operand.
};

/// A generated column has the length m, whatever n is.
enum class Shape : char { any, square, tall, column };

/// The input is not of the Shape that the routine takes, or an operand has no room.
struct WrongShape : std::invalid_argument {
  using std::invalid_argument::invalid_argument;
};

/// An error, and the largest that passes.
struct Measure {
  const char* name;
  double bound;
};

class Problem {
 public:
  /// A problem may hide it with its own.
  static constexpr Domain domain{Matrices::any, Scales::moderate};

  explicit Problem(const Request& request);
  Problem(const Problem&) = delete;
  Problem& operator=(const Problem&) = delete;
  virtual ~Problem();

  /// The work on matrix b: real operations, or bytes if that is what rate() says.
  [[nodiscard]] virtual double work(Index b) const = 0;
  [[nodiscard]] virtual const char* rate() const { return "gflops"; }

  /// The errors in the result for matrix b, in the order of the measures.
  [[nodiscard]] virtual std::vector<Measure> measures() const = 0;
  [[nodiscard]] virtual std::vector<double> errors(Index b) const = 0;

  /// The info that belongs with that result.
  [[nodiscard]] virtual Info right_info(Index /*b*/) const { return 0; }

  /// Whether that result and `info` show a NaN or an infinity in the input, if they have to.
  [[nodiscard]] virtual bool shows_spoilage(Index /*b*/, Info /*info*/) const { return true; }

  /// Works on the operands' result(b), and on their device(b).
  virtual void on_cpu(Index b) const = 0;
  virtual void by_vendor(vendor::Offers& /*offers*/) const {}

  // The arguments that are not operands. What takes memory gets it in the run that is not timed.

  /// One for each matrix. They are checked if a call asks for them.
  [[nodiscard]] Info* info();

  /// Parts' device arrays.
  [[nodiscard]] Info* sizes(Info extent) { return parts_->sizes(extent); }
  [[nodiscard]] Info* all(Info value) { return parts_->all(value); }

  /// Memory that stays the same from run to run, unless it has to grow. A call tells its arrays
  /// apart by `slot`.
  [[nodiscard]] Address scratch(Space space, Index elements, int slot = 0) const;

  /// A device array of pointers to `length` integers for each matrix.
  [[nodiscard]] Info** integer_scratch(Index length);

  /// Returns `call(work, &bytes)`, with the device memory that it asks for when bytes is negative.
  template <class Size, class Call>
  int with_bytes(Call call) {
    if (asked_ < 0) {
      Size bytes = -1;
      if (const int status = call(nullptr, &bytes); status != 0) {
        return status;
      }
      asked_ = greater<Index>(bytes, 0);
    }
    auto bytes = static_cast<Size>(asked_);
    return call(scratch(Space::device, ceil_div(asked_, size_of(type))).pointer, &bytes);
  }

  /// Returns `call(work, lwork)`, with the host memory that it asks for when lwork is -1.
  template <class Call>
  int with_work(Call call) {
    if (asked_ < 0) {
      Value answer = 0;
      if (const int status = call(Address{&answer}, -1); status != 0) {
        return status;
      }
      asked_ = static_cast<Index>(AnyMatrix{type, {&answer}, 1, 1, 1}(0, 0).re);
    }
    return call(scratch(Space::host, asked_), static_cast<Info>(asked_));
  }

  const Type type;
  const Form form;
  Info count = 0;                 ///< Of matrices. Known once there is an input.
  magma_queue_t queue = nullptr;  ///< That of the library which is being called.

 protected:
  // The options that only some routines have. A flag that a problem never asks for gets a note.
  Info ask_nrhs(Info usual = 1);
  Uplo ask_uplo();
  /// The whole matrix, unless a flag names a triangle.
  Uplo ask_part();
  Side ask_side();
  Diag ask_diag();
  Value ask_alpha();
  Value ask_beta();
  Norm ask_norm();
  bool ask_vectors();
  bool ask_left_vectors();
  int ask_itype();
  /// `only` is what both -T and -C mean, for a routine that has just one of them. In a real type
  /// that is spelled as the transpose.
  Op ask_op(Op only = Op::none);
  Op ask_op_b(Op usual);

  /// The matrices, from the input file or generated. They come before any other operand. Operands
  /// are saved under their names, of which the main one's is empty, and not if it is null.
  const Operand& input(Shape shape = Shape::any, const char* name = "");

  /// An m by n matrix for each matrix of the input: by default uniform in (-1, 1).
  const Operand& generated(const char* name, Index m, Index n, const Recipe& recipe = {});
  /// The same, of NaN, or equal to another.
  const Operand& output(const char* name, Index m, Index n, Type element);
  const Operand& copy(const char* name, const Operand& source);

  /// A vector for each, of NaN or -1. Only guards come between them.
  const Operand& scalars(const char* name, Index length, std::optional<Space> home = {});
  const Operand& reals(const char* name, Index length);
  Integers integers(const char* name, Index length, std::optional<Space> home = {});
  const Operand& device_ints(const char* name, Index length);

  [[nodiscard]] bool single() const { return form == Form::host || form == Form::device; }
  [[nodiscard]] Op adjoint() const { return is_real(type) ? Op::transpose : Op::adjoint; }

  /// tol epsilon.
  [[nodiscard]] double tolerance() const { return request_.options.tol * epsilon_of(type); }

  /// Of that many multiplications and as many additions.
  [[nodiscard]] double flops_of(double products) const {
    return (is_real(type) ? 2 : 8) * products;
  }

 private:
  friend class Judge;
  friend class Trial;

  struct Named {
    Operand operand;
    const char* name;
    Rank rank;
  };

  /// That of the operand which is about to be made.
  [[nodiscard]] std::uint64_t next_seed() const;
  [[nodiscard]] BatchLayout matrix_layout(Index m, Index n) const;
  [[nodiscard]] BatchLayout vector_layout(Index length) const;
  const Operand& keep(const char* name, HostBatch batch, Space home, Rank rank);
  [[nodiscard]] Space matrix_home() const;
  [[nodiscard]] Space vector_home() const;

  /// Forgets what the last library asked for.
  void begin_calls(magma_queue_t library_queue);

  Request request_;
  std::vector<std::string_view> asked_flags_;
  std::vector<std::string> notes_;
  std::unique_ptr<Parts> parts_;
  std::deque<Named> operands_;
  std::optional<Operand> info_;
  std::optional<Operand> integer_scratch_;
  Index asked_ = -1;  ///< The size of workspace, once the routine has told it.
  mutable std::map<int, WorkArray> scratch_;
};

/// A problem whose result is judged by its distance from the CPU's.
class Compared : public Problem {
 public:
  using Problem::Problem;

  [[nodiscard]] std::vector<Measure> measures() const override { return {{"difference", bound}}; }
  [[nodiscard]] std::vector<double> errors(Index b) const override;
  void on_cpu(Index b) const override { compute(b, target->result(b)); }

 protected:
  /// Overwrites `result`, which has the target's initial value, from the initial(b) of the rest.
  virtual void compute(Index b, AnyMatrix result) const = 0;

  /// The size of the terms that make up the result, which sets the scale if they cancel.
  [[nodiscard]] virtual double terms(Index /*b*/) const { return 0; }

  const Operand* target = nullptr;
  double bound = 0;
  Uplo counted = Uplo::full;  ///< The part of the result that matters.
};

}  // namespace tephra::testing
