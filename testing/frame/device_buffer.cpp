#include "testing/frame/device_buffer.hpp"

#include <stdexcept>
#include <string>

#include "testing/frame/library.hpp"

namespace tephra::testing {
namespace {

using Copy = decltype(&magma_copyvector_internal);

void copy_bytes(Copy copy, const void* from, void* to, Index bytes, magma_queue_t queue) {
  // The length of a vector is a magma_int_t.
  for (const auto [first, size] : Blocks{bytes, Index{1} << 30}) {
    copy(static_cast<magma_int_t>(size), 1, static_cast<const char*>(from) + first, 1,
         static_cast<char*>(to) + first, 1, queue, __func__, __FILE__, __LINE__);
  }
}

}  // namespace

DeviceBuffer::DeviceBuffer(Index bytes) : bytes_(bytes) {
  void* memory = nullptr;
  if (const magma_int_t status = magma_malloc(&memory, bytes); status != MAGMA_SUCCESS) {
    throw std::length_error("magma_malloc of " + std::to_string(bytes) +
                            " bytes: " + describe(status));
  }
  memory_.reset(memory);
}

void DeviceBuffer::upload(const void* host, Index first, Index bytes, magma_queue_t queue) const {
  copy_bytes(magma_setvector_internal, host, as<char>() + first, bytes, queue);
}

void DeviceBuffer::download(void* host, Index first, Index bytes, magma_queue_t queue) const {
  copy_bytes(magma_getvector_internal, as<char>() + first, host, bytes, queue);
}

void DeviceBuffer::repeat(Index bytes, magma_queue_t queue) const {
  for (Index done = bytes; done < bytes_; done *= 2) {
    copy_bytes(magma_copyvector_internal, as<char>(), as<char>() + done,
               lesser(done, bytes_ - done), queue);
  }
}

void DeviceBuffer::copy_from(const DeviceBuffer& source, magma_queue_t queue) const {
  copy_bytes(magma_copyvector_internal, source.memory_.get(), memory_.get(), bytes_, queue);
}

}  // namespace tephra::testing
