#include "testing/bench/factorizations.hpp"

#include <cmath>
#include <stdexcept>

#include "control/core/error.hpp"
#include "testing/bench/probe.hpp"
#include "testing/bench/routes.hpp"
#include "testing/frame/cholesky_check.hpp"
#include "testing/frame/flops.hpp"
#include "testing/frame/lu_check.hpp"
#include "testing/frame/number.hpp"
#include "testing/frame/qr_check.hpp"
#include "testing/frame/timing.hpp"

namespace tephra::testing {

using enum Routine;

std::string name_of(Routine routine) {
  return routine == geqrf ? "geqrf" : routine == getrf ? "getrf" : "potrf";
}

Factorizations::Factorizations(const Library& library, Routine routine, Type element, Uplo uplo)
    : type(element),
      library_(library),
      routine_(routine),
      uplo_(uplo),
      A_(element, library.queue(), routine == potrf) {}

void Factorizations::reshape(BatchLayout layout) {
  A_.reshape(layout);
  make_room();
}

void Factorizations::mix(const std::vector<Info>& orders) {
  A_.mix(orders);
  make_room();
}

void Factorizations::make_room() {
  const Info count = narrow<Info>(A_.layout().count);
  extras_.reserve(size_of(extra_type()) * steps() * count);
  extra_pointers_.reserve(count * Index{sizeof(void*)});
  info_.reserve(count * Index{sizeof(Info)});
  if (routine_ == getrf) {
    magma_iset_pointer(pivots(), extras_.as<Info>(), 1, 0, 0, steps(), count, library_.queue());
  } else {
    MAGMA(set_pointer)[type](taus(), extra(0), 1, 0, 0, steps(), count, library_.queue());
  }
}

void Factorizations::factor() const {
  const auto [m, n, ld, count, guard] = A_.layout();
  const Addresses A = A_.pointers();
  Info* const orders = A_.device_orders();
  const bool fixed = A_.orders().empty();
  magma_queue_t queue = library_.queue();
  if (routine_ == geqrf) {
    require_success(fixed ? MAGMA(geqrf_batched)[type](m, n, A, ld, taus(), info(), count, queue)
                          : MAGMA(geqrf_vbatched)[type](orders, orders, A, orders, taus(), info(),
                                                        count, queue));
  } else if (routine_ == getrf) {
    require_success(fixed ? MAGMA(getrf_batched)[type](m, n, A, ld, pivots(), info(), count, queue)
                          : MAGMA(getrf_vbatched)[type](orders, orders, A, orders, pivots(), info(),
                                                        count, queue));
  } else {
    require_success(
        fixed ? MAGMA(potrf_batched)[type](uplo_, n, A, ld, info(), count, queue)
              : MAGMA(potrf_vbatched)[type](uplo_, orders, A, orders, info(), count, queue));
  }
}

void Factorizations::factor_unchecked() const {
  const auto [m, n, ld, count, guard] = A_.layout();
  Info* const orders = A_.device_orders();
  require_success(
      routine_ == getrf
          ? MAGMA(getrf_vbatched_max_nocheck)[type](orders, orders, orders, m, n, n, m * n, 0, 0,
                                                    A_.pointers(), orders, pivots(), nullptr,
                                                    info(), count, library_.queue())
          : MAGMA(potrf_vbatched_max_nocheck)[type](uplo_, orders, A_.pointers(), orders, info(),
                                                    count, n, library_.queue()));
}

vendor::Rivals Factorizations::rivals() const {
  const Index m = A_.layout().rows;
  const Index n = A_.layout().cols;
  const Index ld = A_.layout().ld;
  const Index count = A_.layout().count;
  const Addresses A = A_.pointers();
  vendor::Offers offers(type, count, library_.queue());
  if (routine_ == geqrf) {
    offers.cublas([=, this](vendor::Blas blas, int* /*statuses*/) {
      int refusal = 0;
      CUBLAS(geqrfBatched)(blas, m, n, A, ld, taus(), &refusal, count);
    });
  } else if (routine_ == getrf) {
    offers.cublas([=, this](vendor::Blas blas, int* statuses) {
      CUBLAS(getrfBatched)(blas, n, A, ld, extras_.as<int>(), statuses, count);
    });
  } else {
    offers.cusolver([=, this](vendor::Solver solver, int* statuses) {
      CUSOLVER(potrfBatched)(solver, uplo_, n, A, ld, statuses, count);
    });
  }
  const auto query = [=, this](vendor::Solver solver, Index b, vendor::Needs& needs) {
    if (routine_ == geqrf) {
      CUSOLVER(geqrf_bufferSize)(solver, m, n, A_.matrix(b), ld, &needs.elements);
    } else if (routine_ == getrf) {
      CUSOLVER(getrf_bufferSize)(solver, m, n, A_.matrix(b), ld, &needs.elements);
    } else {
      CUSOLVER(potrf_bufferSize)(solver, uplo_, n, A_.matrix(b), ld, &needs.elements);
    }
  };
  offers.cusolver_loop({query}, [=, this](const vendor::Lane& lane, Index b) {
    const Address a = A_.matrix(b);
    const int lwork = lane.size.elements;
    if (routine_ == geqrf) {
      CUSOLVER(geqrf)(lane.solver, m, n, a, ld, extra(b), lane.work, lwork, lane.info);
    } else if (routine_ == getrf) {
      int* const its_pivots = vendor::as_ints(extra(b).pointer);
      CUSOLVER(getrf)(lane.solver, m, n, a, ld, lane.work, its_pivots, lane.info);
    } else {
      CUSOLVER(potrf)(lane.solver, uplo_, n, a, ld, lane.work, lwork, lane.info);
    }
  });
  return offers.rivals();
}

double Factorizations::ms(const std::function<void()>& run,
                          const std::function<void()>& prepare) const {
  constexpr double budget_ms = 100;
  return median_ms(
      [&] {
        A_.restore();
        prepare();
        library_.wait();
      },
      [&] {
        run();
        library_.wait();
      },
      budget_ms);
}

double Factorizations::verified_ms() const {
  const double time = ms([&] { factor(); });
  verify();
  return time;
}

void Factorizations::verify() const {
  const Index count = A_.layout().count;
  for (const Index b : {Index{0}, count / 2, count - 1}) {
    require_right(is_right(b), b);
  }
}

bool Factorizations::is_right(Index b) const {
  const OwnedMatrix A = A_.initial(b);
  const OwnedMatrix factors = A_.result(b);
  const OwnedMatrix rest = download_extra(b);
  const double epsilon = epsilon_of(type);
  if (routine_ == geqrf) {
    const QrErrors errors = TYPED(qr_errors<T>(A, factors, rest.data));
    const QrErrors bounds = qr_bounds(A.rows, A.cols, epsilon, 1);
    return errors.residual <= bounds.residual && errors.orthogonality <= bounds.orthogonality;
  }
  if (routine_ == getrf) {
    return TYPED(lu_residual<T>(A, factors, static_cast<Info*>(rest.data.pointer))) <= 10 * epsilon;
  }
  return TYPED(cholesky_residual<T>(uplo_, A, factors)) <= cholesky_bound(A.rows, epsilon, 2);
}

void Factorizations::probe(Index b) const {
  const OwnedMatrix A = A_.initial(b);
  const double error = probe_error(routine_, A, A_.result(b), download_extra(b).data);
  require_right(error <= epsilon_of(type) * (10 + A.rows), b);
}

void Factorizations::require_right(bool right, Index b) const {
  Info status = 0;
  magma_getvector(1, sizeof(Info), info() + b, 1, &status, 1, library_.queue());
  if (!right || status != 0) {
    const auto [m, n, ld, count, guard] = A_.layout();
    throw std::runtime_error(static_cast<char>(type) + name_of(routine_) + " is wrong in matrix " +
                             to_text(b) + " of " + to_text(count) + ", at " + to_text(m) + "x" +
                             to_text(n) + " with ld " + to_text(ld));
  }
}

double Factorizations::flops() const {
  const auto of = [&](Index m, Index n) {
    return TYPED(routine_ == geqrf   ? geqrf_flops<T>(m, n)
                 : routine_ == getrf ? getrf_flops<T>(m, n)
                                     : potrf_flops<T>(n));
  };
  const auto [m, n, ld, count, guard] = A_.layout();
  double sum = A_.orders().empty() ? of(m, n) * static_cast<double>(count) : 0;
  for (const Info order : A_.orders()) {
    sum += of(order, order);
  }
  return sum;
}

std::vector<Info> Factorizations::all_pivots() const {
  std::vector<Info> all(steps() * A_.layout().count);
  magma_getvector(narrow<Info>(std::ssize(all)), sizeof(Info), extras_.as<Info>(), 1, all.data(), 1,
                  library_.queue());
  return all;
}

Info Factorizations::steps() const {
  return narrow<Info>(lesser(A_.layout().rows, A_.layout().cols));
}

Type Factorizations::extra_type() const {
  return routine_ == getrf ? Type::integer : type;
}

Address Factorizations::extra(Index b) const {
  return extras_.address().after(b * steps(), extra_type());
}

OwnedMatrix Factorizations::download_extra(Index b) const {
  OwnedMatrix copy(extra_type(), steps(), 1);
  magma_getvector(steps(), narrow<Info>(size_of(extra_type())), extra(b), 1, copy.data, 1,
                  library_.queue());
  return copy;
}

}  // namespace tephra::testing
