/* Captures a batched factorization and solve in a CUDA graph, and replays it on new systems: the
 * steps of implicit diffusion along many short rods, each with a conductivity of its own.
 *
 *   cc graph_solve.c $(pkg-config --cflags --libs magma) -lcudart -lm
 */
#include <cuda_runtime_api.h>
#include <magma_v2.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { n = 8, count = 10000, size = n * n, steps = 5 };

/* Zero is success for both libraries. */
#define CHECK(call) check((int)(call), #call)
static void check(int status, const char* call) {
  if (status != 0) {
    fprintf(stderr, "graph_solve: %s returned %d\n", call, status);
    exit(EXIT_FAILURE);
  }
}

static double conductivity(int rod, int step) {
  return 1.5 + sin(rod + 0.1 * step);
}

/* The lower triangles of I + k L, where L is the Laplacian of a rod with insulated ends. */
static void assemble(double A[count][n][n], int step) {
  for (int rod = 0; rod < count; ++rod) {
    const double k = conductivity(rod, step);
    for (int j = 0; j < n; ++j) {
      A[rod][j][j] = 1 + k * ((j > 0) + (j < n - 1));
      if (j < n - 1) {
        A[rod][j][j + 1] = -k;
      }
    }
  }
}

int main(void) {
  static double A[count][n][n];
  static double heat[count][n];
  static magma_int_t info[count];
  for (int rod = 0; rod < count; ++rod) {
    heat[rod][0] = 1;
  }

  CHECK(magma_init());
  magma_queue_t queue = NULL;
  magma_queue_create(0, &queue);
  cudaStream_t stream = magma_queue_get_cuda_stream(queue);

  double* dA = NULL;
  double* dB = NULL;
  double** dA_array = NULL;
  double** dB_array = NULL;
  magma_int_t* dinfo = NULL;
  CHECK(magma_dmalloc(&dA, (size_t)count * size));
  CHECK(magma_dmalloc(&dB, (size_t)count * n));
  CHECK(magma_malloc((void**)&dA_array, count * sizeof(double*)));
  CHECK(magma_malloc((void**)&dB_array, count * sizeof(double*)));
  CHECK(magma_imalloc(&dinfo, count));
  magma_dset_pointer(dA_array, dA, n, 0, 0, size, count, queue);
  magma_dset_pointer(dB_array, dB, n, 0, 0, n, count, queue);
  magma_dsetmatrix(n, count, heat[0], n, dB, n, queue);

  cudaGraph_t graph = NULL;
  cudaGraphExec_t solve = NULL;
  CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  CHECK(magma_dpotrf_batched(MagmaLower, n, dA_array, n, dinfo, count, queue));
  CHECK(magma_dpotrs_batched(MagmaLower, n, 1, dA_array, n, dB_array, n, count, queue));
  CHECK(cudaStreamEndCapture(stream, &graph));
  CHECK(cudaGraphInstantiateWithFlags(&solve, graph, 0));

  for (int step = 0; step < steps; ++step) {
    assemble(A, step);
    magma_dsetmatrix(n, count * n, A[0][0], n, dA, n, queue);
    CHECK(cudaGraphLaunch(solve, stream));
  }
  magma_dgetmatrix(n, count, dB, n, heat[0], n, queue);
  magma_getvector(count, sizeof(magma_int_t), dinfo, 1, info, 1, queue);

  /* The heat has spread, and none is lost. */
  int wrong = 0;
  for (int rod = 0; rod < count; ++rod) {
    double total = 0;
    for (int i = 0; i < n; ++i) {
      total += heat[rod][i];
    }
    wrong += info[rod] != 0 || !(fabs(total - 1) < 1e-13) || !(heat[rod][n - 1] > 0);
  }
  printf("Solved %d systems of order %d in each of %d steps: %d wrong\n", count, n, steps, wrong);

  CHECK(cudaGraphExecDestroy(solve));
  CHECK(cudaGraphDestroy(graph));
  magma_free(dinfo);
  magma_free(dB_array);
  magma_free(dA_array);
  magma_free(dB);
  magma_free(dA);
  magma_queue_destroy(queue);
  CHECK(magma_finalize());
  return wrong == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
