/* Solves a positive definite system with ScaLAPACK. Nothing here knows of Tephra: preloaded, it
 * takes each rank's large BLAS calls to the GPU that the local rank numbers.
 *
 *   mpicc scalapack_solve.c -o scalapack_solve -lscalapack-openmpi -lm
 *   mpirun -np 4 -x LD_PRELOAD=libmagma_lapack.so ./scalapack_solve 20000 1024
 */
#include <math.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

/* ScaLAPACK installs no header. */
void Cblacs_get(int context, int what, int* value);
void Cblacs_gridinit(int* context, const char* order, int rows, int cols);
void Cblacs_gridinfo(int context, int* rows, int* cols, int* row, int* col);
void Cblacs_gridexit(int context);
int numroc_(const int* n, const int* nb, const int* process, const int* first, const int* count);
void descinit_(int* descriptor, const int* m, const int* n, const int* mb, const int* nb,
               const int* first_row, const int* first_col, const int* context, const int* ld,
               int* info);
void pdposv_(const char* uplo, const int* n, const int* nrhs, double* A, const int* ia,
             const int* ja, const int* desca, double* B, const int* ib, const int* jb,
             const int* descb, int* info, size_t uplo_length);

/* Its eigenvalues lie between 1/3 and 3. */
static double element(int i, int j) {
  return ldexp(1, -abs(i - j));
}

/* The sum of row i, so that the solution is all ones. */
static double right_hand_side(int i, int n) {
  return 3 - ldexp(1, -i) - ldexp(1, i + 1 - n);
}

static int global_index(int local, int nb, int process, int processes) {
  return (local / nb * processes + process) * nb + local % nb;
}

/* The largest error among this process's elements of the solution. */
static double solve(int context, int n, int nb) {
  const int zero = 0;
  const int one = 1;
  int rows = 0;
  int cols = 0;
  int row = 0;
  int col = 0;
  Cblacs_gridinfo(context, &rows, &cols, &row, &col);
  const int own_rows = numroc_(&n, &nb, &row, &zero, &rows);
  const int own_cols = numroc_(&n, &nb, &col, &zero, &cols);
  const int ld = own_rows > 0 ? own_rows : 1;

  double* A = calloc((size_t)ld * (own_cols + 1), sizeof(double));
  if (A == NULL) {
    MPI_Abort(MPI_COMM_WORLD, 2);
    return INFINITY;
  }
  double* b = A + (size_t)ld * own_cols;
  for (int j = 0; j < own_cols; ++j) {
    for (int i = 0; i < own_rows; ++i) {
      A[i + (size_t)j * ld] =
          element(global_index(i, nb, row, rows), global_index(j, nb, col, cols));
    }
  }
  for (int i = 0; i < own_rows; ++i) {
    b[i] = right_hand_side(global_index(i, nb, row, rows), n);
  }

  int desc_a[9];
  int desc_b[9];
  int info = 0;
  descinit_(desc_a, &n, &n, &nb, &nb, &zero, &zero, &context, &ld, &info);
  descinit_(desc_b, &n, &one, &nb, &nb, &zero, &zero, &context, &ld, &info);
  pdposv_("L", &n, &one, A, &one, &one, desc_a, b, &one, &one, desc_b, &info, 1);

  double error = info == 0 ? 0 : INFINITY;
  for (int i = 0; i < own_rows && col == 0; ++i) {
    error = isnan(b[i]) ? INFINITY : fmax(error, fabs(b[i] - 1));
  }
  free(A);
  return error;
}

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  const int n = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 4096;
  const int nb = argc > 2 ? (int)strtol(argv[2], NULL, 10) : 1024;
  int rank = 0;
  int ranks = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  if (n < 1 || nb < 1) {
    fprintf(stderr, "usage: scalapack_solve [ORDER [BLOCK_SIZE]]\n");
    MPI_Finalize();
    return 2;
  }

  int grid[2] = {0, 0};
  int context = 0;
  MPI_Dims_create(ranks, 2, grid);
  Cblacs_get(0, 0, &context);
  Cblacs_gridinit(&context, "Row", grid[0], grid[1]);
  double error = solve(context, n, nb);
  MPI_Allreduce(MPI_IN_PLACE, &error, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
  if (rank == 0) {
    printf("order %d on a %d by %d grid: largest error %.1e\n", n, grid[0], grid[1], error);
  }
  Cblacs_gridexit(context);
  MPI_Finalize();
  return error < 1e-12 ? 0 : 1;
}
