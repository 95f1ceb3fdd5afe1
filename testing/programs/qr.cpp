// QR and LQ factorizations.
#include "testing/programs/qr.hpp"

#include <algorithm>
#include <optional>

#include "control/core/error.hpp"

namespace tephra::testing {

FORTRAN(gelqf, gelqf)
FORTRAN(geqp3, geqp3)

namespace {

struct Geqrf : Qr {
  static constexpr Domain domain{Matrices::any, Scales::extreme};

  explicit Geqrf(const Request& request, std::optional<Space> tau_home = {})
      : Qr(request), tau(scalars("tau", k, tau_home)) {}

  [[nodiscard]] Measures measures() const override {
    const QrErrors most = bounds(m, n);
    return {{"residual", most.residual}, {"orthogonality", most.orthogonality}};
  }

  [[nodiscard]] Errors errors(Index b) const override {
    return errors_in(A.initial(b), A.result(b), b);
  }

  [[nodiscard]] Errors errors_in(AnyMatrix matrix, AnyMatrix factors, Index b) const {
    const QrErrors found = TYPED(qr_errors<T>(matrix, factors, tau.result(b).data));
    return {found.residual, found.orthogonality};
  }

  [[nodiscard]] bool shows_spoilage(Index b, Info /*info*/) const override {
    return !is_finite(A.result(b));
  }

  void on_cpu(Index b) const override { TYPED(lapack::geqrf<T>(A.result(b), tau.result(b).data)); }

  void by_vendor(Offers& offers) const override {
    offers.cusolver_loop({factor_query()},
                         [this](const Lane& lane, Index b) { factor_on(lane, b, tau); });
    if (single() || form == Form::variable) {
      return;
    }
    offers.cublas([this](Blas blas, int* /*statuses*/) {
      int refusal = 0;
      CUBLAS(geqrfBatched)(blas, m, n, A.pointers(), A.ld(), tau.pointers(), &refusal, count);
      vendor::require(refusal, "cublas?geqrfBatched's check of its arguments");
    });
  }

  const Operand& tau;
};

/// The adjoint of an LQ factorization is the QR of the adjoint.
struct Gelqf : Geqrf {
  explicit Gelqf(const Request& request) : Geqrf(request) {}

  [[nodiscard]] Errors errors(Index b) const override {
    return errors_in(transposed(Op::adjoint, A.initial(b)), transposed(Op::adjoint, A.result(b)),
                     b);
  }

  void on_cpu(Index b) const override {
    const auto [work, lwork] = fortran::workspace(type, m);
    fortran::gelqf.with_info(type, m, n, A.result(b).data, A.ld(), tau.result(b).data, work, lwork);
  }

  void by_vendor(Offers& /*offers*/) const override {}
};

/// No column is pinned. The rise is the most that R's diagonal grows in a step, over its first
/// element. Pivots are chosen by norms that have lost up to half of their digits.
struct Geqp3 : Geqrf {
  explicit Geqp3(const Request& request)
      : Geqrf(request, request.form == Form::device ? Space::device : Space::host) {
    fill(columns.operand.initial(0), [](Index, Index) { return zero; });
  }

  [[nodiscard]] Measures measures() const override {
    Measures all = Geqrf::measures();
    all.push_back({"rise", std::sqrt(tolerance())});
    return all;
  }

  [[nodiscard]] Errors errors(Index b) const override {
    const Info* const jpvt = columns.result(b);
    std::vector<Info> sorted(jpvt, jpvt + n);
    std::sort(sorted.begin(), sorted.end());
    for (Index j = 0; j < n; ++j) {
      if (sorted[j] != j + 1) {
        return Errors(3, not_a_number);
      }
    }
    const OwnedMatrix permuted(
        type, m, n, [jpvt, a = A.initial(b)](Index i, Index j) { return a(i, jpvt[j] - 1); });
    const auto diagonal = [R = A.result(b)](Index j) { return std::abs(R(j, j).re); };
    Errors found = errors_in(permuted, A.result(b), b);
    double& rise = found.emplace_back(0);
    for (Index j = 1; j < k; ++j) {
      rise = greater(rise, ratio(diagonal(j) - diagonal(j - 1), diagonal(0)));
    }
    return found;
  }

  void on_cpu(Index b) const override {
    // The last 2 n elements are the real workspace of the complex routines.
    const auto [work, size] = fortran::workspace(type, 2 * Index{n});
    const Index lwork = size - 2 * Index{n};
    const auto call = [&, work = work](auto... rwork) {
      fortran::geqp3.with_info(type, m, n, A.result(b).data, A.ld(), columns.result(b),
                               tau.result(b).data, work, lwork, rwork...);
    };
    is_real(type) ? call() : call(work.after(lwork, type));
  }

  void by_vendor(Offers& /*offers*/) const override {}

  /// For the routines that have no query.
  [[nodiscard]] Info most_work() const { return (n + 3) * widest_block; }

  const Integers columns = integers("jpvt", n);
};

void add_batched(Testers& testers) {
  testers.add<Geqrf>(MAGMA(geqrf_batched), Form::batch, [](auto geqrf, Geqrf& p) {
    return geqrf(p.m, p.n, p.A.pointers(), p.A.ld(), p.tau.pointers(), p.info(), p.count, p.queue);
  });
  testers.add<Geqrf>(MAGMA(geqrf_batched_work), Form::batch, [](auto geqrf, Geqrf& p) {
    return p.with_bytes<Info>([&](void* work, Info* bytes) {
      return geqrf(p.m, p.n, p.A.pointers(), p.A.ld(), p.tau.pointers(), p.info(), work, bytes,
                   p.count, p.queue);
    });
  });
  testers.add<Geqrf>(MAGMA(geqrf_vbatched), Form::variable, [](auto geqrf, Geqrf& p) {
    return geqrf(p.sizes(p.m), p.sizes(p.n), p.A.pointers(), p.A.lds(), p.tau.pointers(), p.info(),
                 p.count, p.queue);
  });
}

void add_single(Testers& testers) {
  const auto with_work = [](auto factor, Geqrf& p) {
    return p.with_work([&](Address work, Info lwork) {
      return factor(p.m, p.n, p.A.data(), p.A.ld(), p.tau.data(), work, lwork, p.info());
    });
  };
  testers.add<Geqrf>(MAGMA(geqrf), Form::host, with_work);
  testers.add<Geqrf>(MAGMA(geqrf_ooc), Form::host, with_work);
  testers.add<Geqrf>(MAGMA(geqrf_gpu), Form::device, [](auto geqrf, Geqrf& p) {
    return geqrf(p.m, p.n, p.A.data(), p.A.ld(), p.tau.data(), p.block_factors(), p.info());
  });
  testers.add<Geqrf>(MAGMA(geqrf2_gpu), Form::device, [](auto geqrf, Geqrf& p) {
    return geqrf(p.m, p.n, p.A.data(), p.A.ld(), p.tau.data(), p.info());
  });
  testers.add<Geqrf>(MAGMA(geqrf_batched_hybrid), Form::host_batch, [](auto geqrf, Geqrf& p) {
    return geqrf(p.m, p.n, p.A.data(), p.A.ld(), p.A.stride(), p.tau.data(), p.tau.stride(),
                 p.info(), p.count);
  });
  testers.add<Gelqf>(MAGMA(gelqf), Form::host, with_work);
  testers.add<Gelqf>(MAGMA(gelqf_gpu), Form::device, with_work);
}

/// Only the complex routines take `rwork`.
template <class Routine, class... RealWork>
int pivot(Routine geqp3, Geqp3& p, RealWork... rwork) {
  const auto call = [&](Address work, Info lwork) {
    return geqp3(p.m, p.n, p.A.data(), p.A.ld(), p.columns.data(), p.tau.data(), work, lwork,
                 rwork..., p.info());
  };
  return p.form == Form::host ? p.with_work(call)
                              : call(p.scratch(Space::device, p.most_work()), p.most_work());
}

void add_pivoted(Testers& testers) {
  const auto real = [](auto geqp3, Geqp3& p) { return pivot(geqp3, p); };
  const auto complex = [](auto geqp3, Geqp3& p) {
    return pivot(geqp3, p, p.scratch(p.A.home(), p.n, 1));
  };
  testers.add<Geqp3>(REAL(magma_, geqp3), Form::host, real);
  testers.add<Geqp3>(COMPLEX(magma_, geqp3), Form::host, complex);
  testers.add<Geqp3>(REAL(magma_, geqp3_gpu), Form::device, real);
  testers.add<Geqp3>(COMPLEX(magma_, geqp3_gpu), Form::device, complex);
  testers.add<Geqp3>(MAGMA(geqp3_expert_gpu_work), Form::device, [](auto geqp3, Geqp3& p) {
    return p.with_bytes<Info>([&](void* work, Info* bytes) {
      const Address host_work = p.scratch(Space::host, p.most_work(), 1);
      Info host_bytes = *bytes < 0 ? -1 : narrow<Info>(p.most_work() * size_of(p.type));
      return geqp3(p.m, p.n, p.A.data(), p.A.ld(), p.columns.data(), p.tau.data(),
                   host_work.pointer, &host_bytes, work, bytes, p.info(), p.queue);
    });
  });
}

}  // namespace

void add_qr(Testers& testers) {
  add_batched(testers);
  add_single(testers);
  add_pivoted(testers);
}

}  // namespace tephra::testing
