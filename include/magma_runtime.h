/* Generated from src/api by tools/apigen. Edit there, and build the target `headers`. */
#ifndef MAGMA_RUNTIME_H
#define MAGMA_RUNTIME_H

#include "magma_types.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ----------------------------------------------------------------------------------------------
 * The library as a whole.
 * ---------------------------------------------------------------------------------------------- */

/** Chooses the back end, and fails if MAGMA_BACKEND asks for one that is not available. Calling it
 * is optional: every routine works without it, and after magma_finalize.
 *
 * Returns 0 on success. */
magma_int_t magma_init(void);

/** Balances one magma_init, or returns MAGMA_ERR_NOT_INITIALIZED if none is left. The last gives
 * idle workspace back to the system.
 *
 * Returns 0 on success. */
magma_int_t magma_finalize(void);

/** The version of MAGMA's interface that the library offers. Any of the pointers may be null. */
void magma_version(magma_int_t* major, magma_int_t* minor, magma_int_t* micro);

/** Prints the versions, the back end and its devices on standard output, each line after a '%'. */
void magma_print_environment(void);

/** Seconds since some moment in the past, on a clock that never goes back. */
real_Double_t magma_wtime(void);

/** Waits for the queue, then gives magma_wtime. */
real_Double_t magma_sync_wtime(magma_queue_t queue);

/* ----------------------------------------------------------------------------------------------
 * Errors.
 * ---------------------------------------------------------------------------------------------- */

/** What a status means, as a static string. */
const char* magma_strerror(magma_int_t error);

/** Says on standard error that argument `info`, counted from 1, of the routine `name` is illegal,
 * and returns. Any other `info` is taken as a negated status. The library reports every illegal
 * argument through this function, and a program may define its own in its place. */
void magma_xerbla(const char* name, magma_int_t info);

/* ----------------------------------------------------------------------------------------------
 * Devices. The host back end has one: the CPU.
 * ---------------------------------------------------------------------------------------------- */

/** How many devices the user wants used: MAGMA_NUM_GPUS, by default 1, and at most those present
 * or MagmaMaxGPUs. */
magma_int_t magma_num_gpus(void);

/** Lists up to `size` devices, and sets `num_dev` to how many it listed.
 *
 * On the host: devices. */
void magma_getdevices(magma_device_t* devices, magma_int_t size, magma_int_t* num_dev);

/** The calling thread's current device. */
void magma_getdevice(magma_device_t* dev);

/** Makes `dev` the calling thread's current device. */
void magma_setdevice(magma_device_t dev);

/** The current device's compute capability: 900 for sm_90, and 0 on the host back end. */
magma_int_t magma_getdevice_arch(void);

/** The current device's multiprocessors; on the host back end, the CPU's cores. */
magma_int_t magma_getdevice_multiprocessor_count(void);

/** The bytes of shared memory that any block may have on the current device. */
size_t magma_getdevice_shmem_block(void);

/** The bytes of shared memory that a block may have there if its kernel opts in. */
size_t magma_getdevice_shmem_block_optin(void);

/* ----------------------------------------------------------------------------------------------
 * Memory. An allocation of zero bytes gives a pointer that can be freed, and a failed one gives
 * null. Freeing null does nothing.
 * ---------------------------------------------------------------------------------------------- */

/** Allocates on the current device, aligned to 256 bytes, or returns MAGMA_ERR_DEVICE_ALLOC.
 *
 * Returns 0, minus the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_malloc(magma_ptr* ptr_ptr, size_t bytes);

/** Allocates ordinary host memory, aligned to 64 bytes, or returns MAGMA_ERR_HOST_ALLOC.
 *
 * Returns 0, minus the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_malloc_cpu(void** ptr_ptr, size_t bytes);

/** Allocates host memory that every device can reach, or returns MAGMA_ERR_HOST_ALLOC.
 *
 * Returns 0, minus the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_malloc_pinned(void** ptr_ptr, size_t bytes);

/** magma_free: frees what magma_malloc gave. It may wait for the device.
 *
 * On the device: ptr. Returns 0, minus the position of an illegal argument, or a MAGMA_ERR_ code.
 */
magma_int_t magma_free_internal(magma_ptr ptr, const char* func, const char* file, int line);

/** Frees what magma_malloc_cpu gave.
 *
 * On the host: ptr. Returns 0, minus the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_free_cpu(void* ptr);

/** magma_free_pinned: frees what magma_malloc_pinned gave. It may wait for the device.
 *
 * On the host: ptr. Returns 0, minus the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_free_pinned_internal(void* ptr, const char* func, const char* file, int line);

/** 1 if `ptr` points into device or managed memory, 0 if into the host's, and -1 if that cannot be
 * told.
 *
 * On the device or the host: ptr. */
magma_int_t magma_is_devptr(const void* ptr);

/** The free and the total bytes of the current device.
 *
 * Returns 0, minus the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_mem_info(size_t* freeMem, size_t* totalMem);

/** The free bytes of the queue's device. */
size_t magma_mem_size(magma_queue_t queue);

/** Sets `count` bytes of device memory to `value`, in the order of the queue. Does not wait.
 *
 * On the device: ptr. Returns 0, minus the position of an illegal argument, or a MAGMA_ERR_ code.
 */
magma_int_t magma_memset_async(void* ptr, int value, size_t count, magma_queue_t queue);

/** Sets `count` bytes of device memory to `value`, on the default stream, and waits.
 *
 * On the device: ptr. Returns 0, minus the position of an illegal argument, or a MAGMA_ERR_ code.
 */
magma_int_t magma_memset(void* ptr, int value, size_t count);

/* ----------------------------------------------------------------------------------------------
 * Queues. A queue is a stream on a device. The routines of this header take a null queue for the
 * default stream of the current device, except for magma_queue_get_device. The host back end has
 * finished its work by the time a call returns.
 * ---------------------------------------------------------------------------------------------- */

/** magma_queue_create: makes `device` current, and a queue there with a new stream, which is
 * ordered against the default stream. After a failure the queue is null. */
void magma_queue_create_internal(
    magma_device_t device, magma_queue_t* queue_ptr, const char* func, const char* file, int line);

/** magma_queue_destroy: ends a queue without waiting. Its work still runs, and what it borrowed
 * stays valid. Destroying null does nothing. */
void magma_queue_destroy_internal(
    magma_queue_t queue, const char* func, const char* file, int line);

/** magma_queue_sync: waits for all of the queue's work. */
void magma_queue_sync_internal(magma_queue_t queue, const char* func, const char* file, int line);

/** The queue's device. */
magma_int_t magma_queue_get_device(magma_queue_t queue);

/* ----------------------------------------------------------------------------------------------
 * Events. An event marks a point in a queue's work. On the CUDA back end it is a cudaEvent_t.
 * ---------------------------------------------------------------------------------------------- */

/** Makes an event on the current device that also records the time. After a failure it is null. */
void magma_event_create(magma_event_t* event_ptr);

/** Makes an event that does not record the time, and is cheaper to use. */
void magma_event_create_untimed(magma_event_t* event_ptr);

/** Ends an event without waiting. Destroying null does nothing. */
void magma_event_destroy(magma_event_t event);

/** Moves the event to the end of the work that the queue has so far. */
void magma_event_record(magma_event_t event, magma_queue_t queue);

/** Polls the event without waiting, and reports a failure of the work before it. Whether it has
 * been reached, this signature cannot say: cudaEventQuery does. */
void magma_event_query(magma_event_t event);

/** Waits for the work before the event. */
void magma_event_sync(magma_event_t event);

/** Makes the queue's later work wait for the work before the event. The host does not wait. */
void magma_queue_wait_event(magma_queue_t queue, magma_event_t event);

/* ----------------------------------------------------------------------------------------------
 * Copies. "set" goes from the host to a device, "get" comes back, and "copy" goes between device
 * arrays. Each runs in the order of its queue. Strides are positive, and leading dimensions at
 * least m, both in elements of `elemSize` bytes. The plain forms wait for the queue. The "async"
 * forms do not, though CUDA itself may wait when the host array is not pinned.
 * ---------------------------------------------------------------------------------------------- */

/** magma_setvector: copies n elements from the host to the device, and waits.
 *
 * On the device: dy_dst. On the host: hx_src. */
void magma_setvector_internal(
    magma_int_t n, magma_int_t elemSize, const void* hx_src, magma_int_t incx, magma_ptr dy_dst,
    magma_int_t incy, magma_queue_t queue, const char* func, const char* file, int line);

/** magma_setvector_async: copies n elements from the host to the device, without waiting.
 *
 * On the device: dy_dst. On the host: hx_src. */
void magma_setvector_async_internal(
    magma_int_t n, magma_int_t elemSize, const void* hx_src, magma_int_t incx, magma_ptr dy_dst,
    magma_int_t incy, magma_queue_t queue, const char* func, const char* file, int line);

/** magma_getvector: copies n elements from the device to the host, and waits.
 *
 * On the device: dx_src. On the host: hy_dst. */
void magma_getvector_internal(
    magma_int_t n, magma_int_t elemSize, magma_const_ptr dx_src, magma_int_t incx, void* hy_dst,
    magma_int_t incy, magma_queue_t queue, const char* func, const char* file, int line);

/** magma_getvector_async: copies n elements from the device to the host, without waiting.
 *
 * On the device: dx_src. On the host: hy_dst. */
void magma_getvector_async_internal(
    magma_int_t n, magma_int_t elemSize, magma_const_ptr dx_src, magma_int_t incx, void* hy_dst,
    magma_int_t incy, magma_queue_t queue, const char* func, const char* file, int line);

/** magma_copyvector: copies n elements between device arrays, and waits.
 *
 * On the device: dx_src, dy_dst. */
void magma_copyvector_internal(
    magma_int_t n, magma_int_t elemSize, magma_const_ptr dx_src, magma_int_t incx,
    magma_ptr dy_dst, magma_int_t incy, magma_queue_t queue, const char* func, const char* file,
    int line);

/** magma_copyvector_async: copies n elements between device arrays, without waiting.
 *
 * On the device: dx_src, dy_dst. */
void magma_copyvector_async_internal(
    magma_int_t n, magma_int_t elemSize, magma_const_ptr dx_src, magma_int_t incx,
    magma_ptr dy_dst, magma_int_t incy, magma_queue_t queue, const char* func, const char* file,
    int line);

/** magma_setmatrix: copies an m by n matrix from the host to the device, and waits.
 *
 * On the device: dB_dst. On the host: hA_src. */
void magma_setmatrix_internal(
    magma_int_t m, magma_int_t n, magma_int_t elemSize, const void* hA_src, magma_int_t lda,
    magma_ptr dB_dst, magma_int_t lddb, magma_queue_t queue, const char* func, const char* file,
    int line);

/** magma_setmatrix_async: copies an m by n matrix from the host to the device, without waiting.
 *
 * On the device: dB_dst. On the host: hA_src. */
void magma_setmatrix_async_internal(
    magma_int_t m, magma_int_t n, magma_int_t elemSize, const void* hA_src, magma_int_t lda,
    magma_ptr dB_dst, magma_int_t lddb, magma_queue_t queue, const char* func, const char* file,
    int line);

/** magma_getmatrix: copies an m by n matrix from the device to the host, and waits.
 *
 * On the device: dA_src. On the host: hB_dst. */
void magma_getmatrix_internal(
    magma_int_t m, magma_int_t n, magma_int_t elemSize, magma_const_ptr dA_src, magma_int_t ldda,
    void* hB_dst, magma_int_t ldb, magma_queue_t queue, const char* func, const char* file,
    int line);

/** magma_getmatrix_async: copies an m by n matrix from the device to the host, without waiting.
 *
 * On the device: dA_src. On the host: hB_dst. */
void magma_getmatrix_async_internal(
    magma_int_t m, magma_int_t n, magma_int_t elemSize, magma_const_ptr dA_src, magma_int_t ldda,
    void* hB_dst, magma_int_t ldb, magma_queue_t queue, const char* func, const char* file,
    int line);

/** magma_copymatrix: copies an m by n matrix between device arrays, and waits.
 *
 * On the device: dA_src, dB_dst. */
void magma_copymatrix_internal(
    magma_int_t m, magma_int_t n, magma_int_t elemSize, magma_const_ptr dA_src, magma_int_t ldda,
    magma_ptr dB_dst, magma_int_t lddb, magma_queue_t queue, const char* func, const char* file,
    int line);

/** magma_copymatrix_async: copies an m by n matrix between device arrays, without waiting.
 *
 * On the device: dA_src, dB_dst. */
void magma_copymatrix_async_internal(
    magma_int_t m, magma_int_t n, magma_int_t elemSize, magma_const_ptr dA_src, magma_int_t ldda,
    magma_ptr dB_dst, magma_int_t lddb, magma_queue_t queue, const char* func, const char* file,
    int line);

/* ----------------------------------------------------------------------------------------------
 * Options, between this interface's constants, LAPACK's letters and cuBLAS's constants. Letters may
 * be of either case. LAPACK reads only the first letter of the strings.
 * ---------------------------------------------------------------------------------------------- */

/** The constant for N, T or C. */
magma_trans_t magma_trans_const(char lapack_char);

/** The constant for U or L. As in LAPACK's lacpy, any other letter means MagmaFull. */
magma_uplo_t magma_uplo_const(char lapack_char);

/** The constant for N or U. */
magma_diag_t magma_diag_const(char lapack_char);

/** The constant for L, R or B. */
magma_side_t magma_side_const(char lapack_char);

/** The constant for 1 or O, 2, F or E, I or M. */
magma_norm_t magma_norm_const(char lapack_char);

/** The constant for N, V, I, A, S, O or B. */
magma_vec_t magma_vec_const(char lapack_char);

/** The constant for A, V or I. */
magma_range_t magma_range_const(char lapack_char);

/** LAPACK's string for a transposition. */
const char* lapack_trans_const(magma_trans_t magma_const);

/** LAPACK's string for a part of a matrix. */
const char* lapack_uplo_const(magma_uplo_t magma_const);

/** LAPACK's string for a kind of diagonal. */
const char* lapack_diag_const(magma_diag_t magma_const);

/** LAPACK's string for a side. */
const char* lapack_side_const(magma_side_t magma_const);

/** LAPACK's string for a norm. It has none for the MagmaReal ones. */
const char* lapack_norm_const(magma_norm_t magma_const);

/** LAPACK's string for the vectors to compute. */
const char* lapack_vec_const(magma_vec_t magma_const);

/** LAPACK's string for a range of eigenvalues. */
const char* lapack_range_const(magma_range_t magma_const);

/** cuBLAS's constant for MagmaNoTrans, MagmaTrans or MagmaConjTrans. */
cublasOperation_t cublas_trans_const(magma_trans_t trans);

/** cuBLAS's constant for MagmaUpper, MagmaLower or MagmaFull. */
cublasFillMode_t cublas_uplo_const(magma_uplo_t uplo);

/** cuBLAS's constant for MagmaNonUnit or MagmaUnit. */
cublasDiagType_t cublas_diag_const(magma_diag_t diag);

/** cuBLAS's constant for MagmaLeft or MagmaRight. */
cublasSideMode_t cublas_side_const(magma_side_t side);

/* ----------------------------------------------------------------------------------------------
 * Pointer arrays.
 * ---------------------------------------------------------------------------------------------- */

/** Sets output_array[i] to input + i * batchSize + row + column * lda, for i under batchCount, in
 * the order of the queue. Waits only if output_array is in host memory.
 *
 * On the device: input. On the device or pinned, with pointers to the device: output_array. */
void magma_iset_pointer(
    magma_int_t** output_array, magma_int_t* input, magma_int_t lda, magma_int_t row,
    magma_int_t column, magma_int_t batchSize, magma_int_t batchCount, magma_queue_t queue);

#ifdef __cplusplus
}
#endif

#endif
