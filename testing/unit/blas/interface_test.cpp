// Every entry point of the batched BLAS: its result, its complaints and what it leaves alone.
#include <gtest/gtest.h>

#include <bit>

#include "testing/frame/pick.hpp"
#include "testing/unit/api/xerbla.hpp"
#include "testing/unit/blas/oracle.hpp"
#include "testing/unit/support/queue.hpp"

#define ROUTINE(prefix, name) \
  testing::pick<T>(prefix##s##name, prefix##d##name, prefix##c##name, prefix##z##name)

namespace tephra::test::blas {
namespace {

using enum Placement;

constexpr Number alpha{0.75, -0.5};
constexpr Number beta{-1.25, 0.25};

/// The C interface's scalar type, with the operands and factors of a test in it.
template <Scalar T>
struct In {
  using C =
      decltype(testing::pick<T>(float{}, double{}, magmaFloatComplex{}, magmaDoubleComplex{}));

  static C number(Number x) { return std::bit_cast<C>(to_scalar<T>(x)); }
  static C** array(const Operand& A) { return A.pointers<C>(); }
  static C* first(const Operand& A) { return A.first<C>(); }
  static Operand matrices(const Sizes& rows, const Sizes& cols, Op op = Op::none) {
    return {precision_of<T>, op, rows, cols, skewed};
  }
};

class BlasInterface : public ::testing::Test {
 protected:
  const Sizes m{13, 13, 13};
  const Sizes n{10, 10, 10};
  const Sizes k{6, 6, 6};
  const Sizes any_m{13, 0, 5, 2};
  const Sizes any_n{10, 3, 20, 0};
  const Sizes any_k{6, 2, 0, 1};
  TestQueue queue;
};

TEST_F(BlasInterface, Gemm) {
  for_each_scalar([&]<Scalar T>() {
    using I = In<T>;
    for (int form = 0; form < 5; ++form) {
      const bool varies = form >= 3;
      const Operand A = I::matrices(varies ? any_m : m, varies ? any_k : k, Op::adjoint);
      const Operand B = I::matrices(varies ? any_k : k, varies ? any_n : n);
      const Operand C = I::matrices(varies ? any_m : m, varies ? any_n : n);
      const auto variable = [&](auto routine, auto... bounds) {
        routine(MagmaConjTrans, MagmaNoTrans, C.device_rows(), C.device_cols(), B.device_rows(),
                I::number(alpha), I::array(A), A.device_lds(), I::array(B), B.device_lds(),
                I::number(beta), I::array(C), C.device_lds(), bounds..., C.count(), queue);
      };
      if (form < 2) {
        (form == 0 ? ROUTINE(magma_, gemm_batched) : ROUTINE(magmablas_, gemm_batched))(
            MagmaConjTrans, MagmaNoTrans, 13, 10, 6, I::number(alpha), I::array(A), A.ld(),
            I::array(B), B.ld(), I::number(beta), I::array(C), C.ld(), 3, queue);
      } else if (form == 2) {
        ROUTINE(magmablas_, gemm_batched_strided)(MagmaConjTrans, MagmaNoTrans, 13, 10, 6,
                                                  I::number(alpha), I::first(A), A.ld(), A.stride(),
                                                  I::first(B), B.ld(), B.stride(), I::number(beta),
                                                  I::first(C), C.ld(), C.stride(), 3, queue);
      } else if (form == 3) {
        variable(ROUTINE(magmablas_, gemm_vbatched));
      } else {
        variable(ROUTINE(magmablas_, gemm_vbatched_max_nocheck), 13, 50, 6);
      }
      EXPECT_EQ(update_fault({{{alpha, Op::adjoint, &A, Op::none, &B}}, beta}, C), "") << form;
    }
  });
}

TEST_F(BlasInterface, Gemv) {
  for_each_scalar([&]<Scalar T>() {
    using I = In<T>;
    for (int test = 0; test < 12; ++test) {
      const int form = test / 3;
      const Op op = std::array{Op::none, Op::transpose, Op::adjoint}[test % 3];
      const magma_trans_t trans = std::array{MagmaNoTrans, MagmaTrans, MagmaConjTrans}[test % 3];
      const Sizes& rows = form >= 2 ? any_m : m;
      const Sizes& cols = form >= 2 ? any_n : n;
      const Operand A = I::matrices(rows, cols);
      const Operand x(precision_of<T>, op == Op::none ? cols : rows,
                      std::array{1, -2, 3, -1}[test % 4]);
      const Operand y(precision_of<T>, op == Op::none ? rows : cols,
                      std::array{-3, 1, 2, -1, 1}[test % 5]);
      const auto variable = [&](auto routine, auto... bounds) {
        routine(trans, A.device_rows(), A.device_cols(), I::number(alpha), I::array(A),
                A.device_lds(), I::array(x), x.device_lds(), I::number(beta), I::array(y),
                y.device_lds(), A.count(), bounds..., queue);
      };
      if (form == 0) {
        ROUTINE(magmablas_, gemv_batched)(trans, 13, 10, I::number(alpha), I::array(A), A.ld(),
                                          I::array(x), x.ld(), I::number(beta), I::array(y), y.ld(),
                                          3, queue);
      } else if (form == 1) {
        ROUTINE(magmablas_, gemv_batched_strided)(
            trans, 13, 10, I::number(alpha), I::first(A), A.ld(), A.stride(), I::first(x), x.ld(),
            x.stride(), I::number(beta), I::first(y), y.ld(), y.stride(), 3, queue);
      } else if (form == 2) {
        variable(ROUTINE(magmablas_, gemv_vbatched));
      } else {
        variable(ROUTINE(magmablas_, gemv_vbatched_max_nocheck), 15, 20);
      }
      EXPECT_EQ(
          update_fault(
              {.terms = {{alpha, op, &A, Op::transpose, &x}}, .beta = beta, .is_gemv = true}, y),
          "")
          << test;
    }
  });
}

TEST_F(BlasInterface, TrsmAndTrmm) {
  for_each_scalar([&]<Scalar T>() {
    using I = In<T>;
    for (int test = 0; test < 10; ++test) {
      const int form = test / 2;
      const bool left = test % 2 == 0;
      const Triangle triangle =
          left ? Triangle{Side::left, Uplo::lower, Op::none, Diag::unit}
               : Triangle{Side::right, Uplo::upper, Op::adjoint, Diag::non_unit};
      const Sizes& rows = form >= 2 ? any_m : m;
      const Sizes& cols = form >= 2 ? any_n : n;
      Operand A = I::matrices(left ? rows : cols, left ? rows : cols);
      A.make_dominant().keep(triangle.uplo, triangle.diag);
      const Operand B = I::matrices(rows, cols);
      const auto call = [&](auto routine, auto lda, auto ldb, auto... sizes) {
        routine(left ? MagmaLeft : MagmaRight, left ? MagmaLower : MagmaUpper,
                left ? MagmaNoTrans : MagmaConjTrans, left ? MagmaUnit : MagmaNonUnit, sizes...,
                I::number(alpha), I::array(A), lda, I::array(B), ldb, B.count(), queue);
      };
      if (form < 2) {
        call(form == 0 ? ROUTINE(magmablas_, trmm_batched) : ROUTINE(magmablas_, trsm_batched),
             A.ld(), B.ld(), 13, 10);
      } else if (form < 4) {
        call(form == 2 ? ROUTINE(magmablas_, trsm_vbatched)
                       : ROUTINE(magmablas_, trsm_vbatched_nocheck),
             A.device_lds(), B.device_lds(), B.device_rows(), B.device_cols());
      } else {
        call(ROUTINE(magmablas_, trsm_vbatched_max_nocheck), A.device_lds(), B.device_lds(), 13, 20,
             B.device_rows(), B.device_cols());
      }
      EXPECT_EQ((form == 0 ? trmm_fault : trsm_fault)(triangle, alpha, A, B), "") << test;
    }
  });
}

TEST_F(BlasInterface, RankUpdates) {
  for_each_scalar([&]<Scalar T>() {
    using I = In<T>;
    for (int test = 0; test < 10; ++test) {
      const int form = test / 2;
      const bool plain = test % 2 == 0;
      const bool hermitian = form == 1 || form == 2 || form == 4;
      const Op flip = hermitian ? Op::adjoint : Op::transpose;
      const Op op_a = plain ? Op::none : flip;
      const Op op_b = plain ? flip : Op::none;
      const magma_trans_t trans = plain ? MagmaNoTrans : hermitian ? MagmaConjTrans : MagmaTrans;
      const magma_uplo_t uplo = plain ? MagmaLower : MagmaUpper;
      const Sizes& order = form >= 2 ? any_m : m;
      const Operand A = I::matrices(order, form >= 2 ? any_k : k, op_a);
      const Operand B = I::matrices(order, form >= 2 ? any_k : k, op_a);
      const Operand C = I::matrices(order, order);
      Info* const ranks = plain ? A.device_cols() : A.device_rows();
      const auto fixed = [&](auto routine, auto a, auto b) {
        routine(uplo, trans, 13, 6, a, I::array(A), A.ld(), b, I::array(C), C.ld(), 3, queue);
      };
      const auto variable = [&](auto routine, auto a, auto b, auto... second) {
        routine(uplo, trans, C.device_rows(), ranks, a, I::array(A), A.device_lds(), second..., b,
                I::array(C), C.device_lds(), C.count(), queue);
      };

      Update update{{{2, op_a, &A, op_b, &A}}, 3, plain ? Uplo::lower : Uplo::upper, hermitian};
      if (form == 0) {
        fixed(ROUTINE(magmablas_, syrk_batched), I::number(alpha), I::number(3));
        update.terms[0].alpha = alpha;
      } else if (form == 1) {
        fixed(testing::pick<T>(magmablas_ssyrk_batched, magmablas_dsyrk_batched,
                               magmablas_cherk_batched, magmablas_zherk_batched),
              2.0F, 3.0F);
      } else if (form == 2) {
        variable(testing::pick<T>(magmablas_ssyrk_vbatched, magmablas_dsyrk_vbatched,
                                  magmablas_cherk_vbatched, magmablas_zherk_vbatched),
                 2.0F, 3.0F);
      } else if (form == 3) {
        variable(ROUTINE(magmablas_, syr2k_vbatched), I::number(alpha), I::number(3), I::array(B),
                 B.device_lds());
      } else {
        variable(testing::pick<T>(magmablas_ssyr2k_vbatched, magmablas_dsyr2k_vbatched,
                                  magmablas_cher2k_vbatched, magmablas_zher2k_vbatched),
                 I::number(alpha), 3.0F, I::array(B), B.device_lds());
      }
      if (form >= 3) {
        update.terms = {{alpha, op_a, &A, op_b, &B},
                        {hermitian ? std::conj(alpha) : alpha, op_a, &B, op_b, &A}};
      }
      EXPECT_EQ(update_fault(update, C), "") << test;
    }
  });
}

TEST_F(BlasInterface, CopySetAndTranspose) {
  for_each_scalar([&]<Scalar T>() {
    using I = In<T>;
    for (const auto& [uplo, part] :
         {std::pair{MagmaLower, Uplo::lower}, {MagmaUpper, Uplo::upper}, {MagmaFull, Uplo::full}}) {
      const Operand A = I::matrices(m, n);
      const Operand B = I::matrices(m, n);
      const Operand AT = I::matrices(n, m);
      ROUTINE(magmablas_, lacpy_batched)(uplo, 13, 10, I::array(A), A.ld(), I::array(B), B.ld(), 3,
                                         queue);
      EXPECT_EQ(copy_fault(part, Op::none, A, B), "");
      ROUTINE(magmablas_, transpose_batched)(13, 10, I::array(A), A.ld(), I::array(AT), AT.ld(), 3,
                                             queue);
      EXPECT_EQ(copy_fault(Uplo::full, Op::transpose, A, AT), "");
      ROUTINE(magmablas_, laset_batched)(uplo, 13, 10, I::number(alpha), I::number(beta),
                                         I::array(A), A.ld(), 3, queue);
      EXPECT_EQ(fill_fault(part, alpha, beta, A), "");
    }
  });
}

TEST_F(BlasInterface, WhatIsNotReadMayBeNull) {
  for (const Info depth : {0, 6}) {
    const Operand C = In<double>::matrices(m, n);
    EXPECT_COMPLAINT(
        magma_dgemm_batched(MagmaNoTrans, MagmaNoTrans, 13, 10, depth, depth == 0 ? NAN : 0,
                            nullptr, 13, nullptr, 6, 2, C.pointers<double>(), C.ld(), 3, queue),
        "");
    EXPECT_EQ(update_fault({{}, 2}, C), "");
  }
  EXPECT_COMPLAINT(magma_dgemm_batched(MagmaNoTrans, MagmaNoTrans, 0, 2, 2, 1, nullptr, 1, nullptr,
                                       2, 0, nullptr, 1, 3, queue),
                   "");
  EXPECT_COMPLAINT(magmablas_dgemv_batched(MagmaNoTrans, 2, 0, 1, nullptr, 2, nullptr, 1, 0,
                                           nullptr, 1, 3, queue),
                   "");
  EXPECT_COMPLAINT(
      magmablas_dtrsm_vbatched(MagmaLeft, MagmaLower, MagmaNoTrans, MagmaUnit, nullptr, nullptr, 1,
                               nullptr, nullptr, nullptr, nullptr, 0, queue),
      "");
}

TEST_F(BlasInterface, AnIllegalArgumentIsNamedAndNothingChanges) {
  const Operand A = In<double>::matrices(m, m);
  const Operand C = In<double>::matrices(m, m);
  double** const a = A.pointers<double>();
  double** const c = C.pointers<double>();
  const Info ld = A.ld();
  const auto bad = static_cast<magma_trans_t>(0);
  constexpr magma_trans_t plain = MagmaNoTrans;

  EXPECT_COMPLAINT(magma_dgemm_batched(bad, plain, 2, 2, 2, 1, a, ld, a, ld, 0, c, ld, 3, queue),
                   "magma_dgemm_batched:1");
  EXPECT_COMPLAINT(magma_dgemm_batched(plain, plain, 2, 2, -1, 1, a, ld, a, ld, 0, c, ld, 3, queue),
                   "magma_dgemm_batched:5");
  EXPECT_COMPLAINT(
      magma_dgemm_batched(MagmaTrans, plain, 2, 2, 5, 1, a, 4, a, ld, 0, c, ld, 3, queue),
      "magma_dgemm_batched:8");
  EXPECT_COMPLAINT(
      magma_dgemm_batched(plain, plain, 2, 2, 2, 1, a, ld, nullptr, ld, 0, c, ld, 3, queue),
      "magma_dgemm_batched:9");
  EXPECT_COMPLAINT(magma_dgemm_batched(plain, plain, 2, 2, 2, 1, a, ld, a, ld, 0, c, ld, -1, queue),
                   "magma_dgemm_batched:14");
  EXPECT_COMPLAINT(
      magmablas_dgemm_batched_strided(plain, plain, 2, 2, 2, 1, nullptr, ld, 0, A.first<double>(),
                                      ld, 0, 0, C.first<double>(), ld, C.stride(), 3, queue),
      "magmablas_dgemm_batched_strided:7");
  EXPECT_COMPLAINT(magmablas_dgemv_batched(plain, 2, 2, 1, a, ld, a, 1, 0, c, 0, 3, queue),
                   "magmablas_dgemv_batched:11");
  EXPECT_COMPLAINT(magmablas_dtrsm_batched(MagmaRight, MagmaLower, plain, MagmaUnit, 2, 5, 1, a, 4,
                                           c, ld, 3, queue),
                   "magmablas_dtrsm_batched:9");
  EXPECT_COMPLAINT(magmablas_dtrmm_batched(MagmaLeft, MagmaFull, plain, MagmaUnit, 2, 2, 1, a, ld,
                                           c, ld, 3, queue),
                   "magmablas_dtrmm_batched:2");
  EXPECT_COMPLAINT(
      magmablas_zherk_batched(MagmaLower, MagmaTrans, 2, 2, 1, nullptr, 2, 0, nullptr, 2, 3, queue),
      "magmablas_zherk_batched:2");
  EXPECT_COMPLAINT(magmablas_dlacpy_batched(MagmaFull, 5, 2, a, ld, c, 4, 3, queue),
                   "magmablas_dlacpy_batched:7");
  EXPECT_COMPLAINT(magmablas_dlaset_batched(MagmaFull, 2, -2, 0, 0, c, ld, 3, queue),
                   "magmablas_dlaset_batched:3");
  EXPECT_COMPLAINT(magmablas_dtranspose_batched(2, 5, a, ld, c, 4, 3, queue),
                   "magmablas_dtranspose_batched:6");

  const Buffer<Info> wrong(Sizes{13, -1, 13, 13, 0, 13});
  Info* const negative = wrong.data();
  Info* const zero = wrong.data() + 3;
  Info* const size = A.device_rows();
  Info* const lds = A.device_lds();
  EXPECT_COMPLAINT(magmablas_dgemm_vbatched(plain, plain, size, negative, size, 1, a, lds, a, lds,
                                            0, c, lds, 3, queue),
                   "magmablas_dgemm_vbatched:4");
  EXPECT_COMPLAINT(
      magmablas_dgemv_vbatched(plain, size, size, 1, a, lds, a, zero, 0, c, size, 3, queue),
      "magmablas_dgemv_vbatched:8");
  EXPECT_COMPLAINT(magmablas_dtrsm_vbatched(MagmaLeft, MagmaLower, plain, MagmaUnit, size, size, 1,
                                            a, lds, c, zero, 3, queue),
                   "magmablas_dtrsm_vbatched:11");
  EXPECT_COMPLAINT(magmablas_dsyr2k_vbatched(MagmaLower, plain, size, size, 1, a, lds, a, zero, 0,
                                             c, lds, 3, queue),
                   "magmablas_dsyr2k_vbatched:9");
  EXPECT_EQ(change_fault(C), "");
}

}  // namespace
}  // namespace tephra::test::blas
