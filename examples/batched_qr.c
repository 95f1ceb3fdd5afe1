/* Factors a batch of small matrices, and checks each R against its matrix.
 *
 *   cc batched_qr.c $(pkg-config --cflags --libs magma) -lm
 */
#include <magma_v2.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { m = 6, n = 4, count = 1000, size = m * n };

static void check(magma_int_t status) {
  if (status != MAGMA_SUCCESS) {
    fprintf(stderr, "batched_qr: %s\n", magma_strerror(status));
    exit(EXIT_FAILURE);
  }
}

static double length(const double* x, int elements) {
  double sum = 0;
  for (int i = 0; i < elements; ++i) {
    sum += x[i] * x[i];
  }
  return sqrt(sum);
}

int main(void) {
  static double A[count * size];
  static double QR[count * size];
  for (int i = 0; i < count * size; ++i) {
    A[i] = sin((double)i * i);
  }

  check(magma_init());
  magma_print_environment();
  magma_queue_t queue = NULL;
  magma_queue_create(0, &queue);

  double* dA = NULL;
  double* dtau = NULL;
  double** dA_array = NULL;
  double** dtau_array = NULL;
  magma_int_t* dinfo = NULL;
  check(magma_dmalloc(&dA, (size_t)count * size));
  check(magma_dmalloc(&dtau, (size_t)count * n));
  check(magma_malloc((void**)&dA_array, count * sizeof(double*)));
  check(magma_malloc((void**)&dtau_array, count * sizeof(double*)));
  check(magma_imalloc(&dinfo, count));

  /* Side by side, the matrices are one of m rows and count * n columns. */
  magma_dsetmatrix(m, count * n, A, m, dA, m, queue);
  magma_dset_pointer(dA_array, dA, m, 0, 0, size, count, queue);
  magma_dset_pointer(dtau_array, dtau, n, 0, 0, n, count, queue);
  check(magma_dgeqrf_batched(m, n, dA_array, m, dtau_array, dinfo, count, queue));
  magma_dgetmatrix(m, count * n, dA, m, QR, m, queue);

  /* Q keeps lengths, so each column of R is as long as that column of A. */
  int wrong = 0;
  for (ptrdiff_t j = 0; j < (ptrdiff_t)count * n; ++j) {
    const double error = length(&QR[j * m], (int)(j % n) + 1) - length(&A[j * m], m);
    wrong += !(fabs(error) < 1e-13);
  }
  printf("Factored %d matrices of %d by %d: %d wrong columns\n", count, m, n, wrong);

  magma_free(dinfo);
  magma_free(dtau_array);
  magma_free(dA_array);
  magma_free(dtau);
  magma_free(dA);
  magma_queue_destroy(queue);
  check(magma_finalize());
  return wrong == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
