// Calling the CUDA runtime without disturbing the program around us.
#pragma once

#include <cuda_runtime_api.h>

namespace tephra::cuda {

[[noreturn]] void fail(cudaError_t status, const char* call);

/// Throws the Error that a failed `call` amounts to, and takes the failure off CUDA's record of
/// the last error. After a success the record is not touched: what it holds is the caller's.
inline void check(cudaError_t status, const char* call) {
  if (status != cudaSuccess) {
    fail(status, call);
  }
}

/// check() for a call that frees. A static destructor may run after CUDA has freed everything.
void check_release(cudaError_t status, const char* call);

/// check() for a query of a stream or an event. Returns whether its work has finished.
bool check_finished(cudaError_t status, const char* call);

/// Lets this thread allocate, query and wait while a graph is being captured from other streams,
/// by any thread. By default CUDA refuses such calls and abandons the capture.
class OutsideCapture {
 public:
  OutsideCapture() { cudaThreadExchangeStreamCaptureMode(&mode_); }
  OutsideCapture(const OutsideCapture&) = delete;
  OutsideCapture& operator=(const OutsideCapture&) = delete;
  ~OutsideCapture() { cudaThreadExchangeStreamCaptureMode(&mode_); }

 private:
  cudaStreamCaptureMode mode_ = cudaStreamCaptureModeRelaxed;
};

}  // namespace tephra::cuda
