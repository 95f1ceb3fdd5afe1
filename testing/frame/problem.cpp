#include "testing/frame/problem.hpp"

#include <utility>

#include "testing/frame/generate.hpp"
#include "testing/frame/matrices.hpp"
#include "testing/frame/parallel.hpp"
#include "testing/frame/random.hpp"
#include "testing/frame/widened.hpp"

namespace tephra::testing {
namespace {

HostBatch generate_batch(Type type, BatchLayout layout, const Recipe& recipe, std::uint64_t seed) {
  HostBatch batch(type, layout);
  const std::uint64_t first = Random(seed).bits();
  for_each_matrix(layout.count, [&](Index b) { TYPED(generate<T>(batch[b], recipe, first + b)); });
  return batch;
}

void require_shape(Shape shape, Index m, Index n) {
  if (shape == Shape::square && m != n) {
    throw WrongShape("the matrices must be square");
  }
  if (shape == Shape::tall && m < n) {
    throw WrongShape("the matrices cannot be wider than they are tall");
  }
  if (shape == Shape::column && n != 1) {
    throw WrongShape("the input must be one column");
  }
}

}  // namespace

Problem::Problem(const Request& request)
    : type(request.type), form(request.form), request_(request) {}

Problem::~Problem() = default;

Info* Problem::info() {
  if (!info_) {
    const BatchLayout layout{count, 1, count, 1, request_.options.guard};
    info_.emplace(HostBatch(Type::integer, layout), vector_home(), request_.queue);
    info_->restore(info_->home());
  }
  return Integers{*info_}.data();
}

Address Problem::scratch(Space space, Index elements, int slot) const {
  const Index bytes = greater<Index>(elements, 1) * size_of(type);
  if (scratch_.contains(slot) && scratch_.at(slot).bytes() < bytes) {
    scratch_.erase(slot);
  }
  // On the host it may serve for integers, and so stays aligned.
  const Index guard = request_.options.guard * size_of(space == Space::host ? Type::z : type);
  return scratch_.try_emplace(slot, space, bytes, guard, request_.queue).first->second.data();
}

Info** Problem::integer_scratch(Index length) {
  if (!integer_scratch_) {
    integer_scratch_.emplace(HostBatch(Type::integer, vector_layout(length)), Space::device,
                             request_.queue);
  }
  return Integers{*integer_scratch_}.pointers();
}

void Problem::begin_calls(magma_queue_t library_queue) {
  queue = library_queue;
  info_.reset();
  asked_ = -1;
  scratch_.clear();
}

Info Problem::ask_nrhs(Info usual) {
  asked_flags_.emplace_back("--nrhs");
  return request_.options.has("--nrhs") ? static_cast<Info>(request_.options.nrhs) : usual;
}

Uplo Problem::ask_uplo() {
  asked_flags_.insert(asked_flags_.end(), {"-L", "-U"});
  return request_.options.uplo;
}

Uplo Problem::ask_part() {
  const Uplo uplo = ask_uplo();
  return request_.options.has("-L") || request_.options.has("-U") ? uplo : Uplo::full;
}

Side Problem::ask_side() {
  asked_flags_.insert(asked_flags_.end(), {"-SL", "-SR"});
  return request_.options.side;
}

Diag Problem::ask_diag() {
  asked_flags_.insert(asked_flags_.end(), {"-DN", "-DU"});
  return request_.options.diag;
}

Value Problem::ask_alpha() {
  asked_flags_.emplace_back("--alpha");
  return request_.options.alpha;
}

Value Problem::ask_beta() {
  asked_flags_.emplace_back("--beta");
  return request_.options.beta;
}

Norm Problem::ask_norm() {
  asked_flags_.emplace_back("--norm");
  return request_.options.norm;
}

bool Problem::ask_vectors() {
  asked_flags_.insert(asked_flags_.end(), {"-JV", "-JN"});
  return request_.options.vectors;
}

bool Problem::ask_left_vectors() {
  asked_flags_.insert(asked_flags_.end(), {"-LV", "-LN"});
  return request_.options.left_vectors;
}

int Problem::ask_itype() {
  asked_flags_.emplace_back("--itype");
  return request_.options.itype;
}

Op Problem::ask_op(Op only) {
  asked_flags_.insert(asked_flags_.end(), {"-T", "-C"});
  const Op op = request_.options.op;
  if (op == Op::none || only == Op::none) {
    return op;
  }
  return only == Op::adjoint ? adjoint() : only;
}

Op Problem::ask_op_b(Op usual) {
  asked_flags_.emplace_back("--transb");
  return request_.options.op_b.value_or(usual);
}

const Operand& Problem::input(Shape shape, const char* name) {
  const Options& options = request_.options;
  const auto load = [&] {
    LoadedBatch loaded = load_batch(type, options.input, options.block, options.align);
    for (const std::string& note : loaded.notes) {
      notes_.push_back(options.input + ": " + note);
    }
    require_shape(shape, loaded.batch.layout().rows, loaded.batch.layout().cols);
    if (single() && loaded.batch.layout().count != 1) {
      throw std::invalid_argument(options.input + ": this routine takes one matrix, not a batch");
    }
    return std::move(loaded.batch);
  };
  const auto make = [&] {
    const Index m = request_.size.m;
    const Index n = shape == Shape::column ? 1 : request_.size.n;
    require_shape(shape, m, n);
    require_shape(request_.recipe.hermitian() ? Shape::square : Shape::any, m, n);
    count = single() ? 1 : static_cast<Info>(options.batch);
    return generate_batch(type, matrix_layout(m, n), request_.recipe, request_.seed);
  };

  HostBatch batch = options.input.empty() ? make() : load();
  count = static_cast<Info>(batch.layout().count);
  if (!single()) {
    asked_flags_.emplace_back("--batch");
  }
  if (form == Form::variable) {
    parts_ = std::make_unique<Parts>(
        count, options.guard > 0 ? std::optional(request_.seed) : std::nullopt);
  }
  return keep(name, std::move(batch), matrix_home(), Rank::matrix);
}

const Operand& Problem::generated(const char* name, Index m, Index n, const Recipe& recipe) {
  return keep(name, generate_batch(type, matrix_layout(m, n), recipe, next_seed()), matrix_home(),
              Rank::matrix);
}

const Operand& Problem::output(const char* name, Index m, Index n, Type element) {
  return keep(name, {element, matrix_layout(m, n)}, matrix_home(), Rank::matrix);
}

const Operand& Problem::copy(const char* name, const Operand& source) {
  return keep(name, source.batch(), source.home(), Rank::matrix);
}

const Operand& Problem::scalars(const char* name, Index length, std::optional<Space> home) {
  return keep(name, {type, vector_layout(length)}, home.value_or(vector_home()), Rank::vector);
}

const Operand& Problem::reals(const char* name, Index length) {
  return keep(name, {real_of(type), vector_layout(length)}, vector_home(), Rank::vector);
}

Integers Problem::integers(const char* name, Index length, std::optional<Space> home) {
  return {keep(name, {Type::integer, vector_layout(length)}, home.value_or(vector_home()),
               Rank::vector)};
}

const Operand& Problem::device_ints(const char* name, Index length) {
  return keep(name, {Type::c_int, vector_layout(length)}, Space::device, Rank::vector);
}

std::uint64_t Problem::next_seed() const {
  return ~request_.seed ^ (operands_.size() << 32U);
}

BatchLayout Problem::matrix_layout(Index m, Index n) const {
  if (request_.room && m * n > *request_.room / greater<Index>(count, 1)) {
    throw WrongShape("an operand would be too large");
  }
  BatchLayout layout = BatchLayout::aligned(m, n, count, request_.options.align);
  layout.ld += Random(next_seed()).below(request_.options.pad + 1);
  layout.guard = request_.options.guard;
  return layout;
}

BatchLayout Problem::vector_layout(Index length) const {
  return {length, 1, greater<Index>(length, 1), count, request_.options.guard};
}

const Operand& Problem::keep(const char* name, HostBatch batch, Space home, Rank rank) {
  operands_.push_back({{std::move(batch), home, request_.queue, parts_.get()}, name, rank});
  return operands_.back().operand;
}

Space Problem::matrix_home() const {
  return form == Form::host || form == Form::host_batch ? Space::host : Space::device;
}

Space Problem::vector_home() const {
  return single() ? Space::host : matrix_home();
}

std::vector<double> Compared::errors(Index b) const {
  const OwnedMatrix expected(target->initial(b));
  compute(b, expected);
  const double size = norm(triangle(counted, expected)) + terms(b);
  return {ratio(distance(target->result(b), expected, counted), size)};
}

}  // namespace tephra::testing
