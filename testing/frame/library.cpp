#include "testing/frame/library.hpp"

#include <dlfcn.h>
#include <link.h>

#include <array>
#include <stdexcept>
#include <string_view>

#include "testing/frame/vendor.hpp"

namespace tephra::testing {
namespace {

#ifdef __SANITIZE_ADDRESS__
constexpr int own_symbols_first = 0;  // AddressSanitizer aborts on RTLD_DEEPBIND.
#else
constexpr int own_symbols_first = RTLD_DEEPBIND;
#endif

}  // namespace

std::string describe(magma_int_t status) {
  return std::string(magma_strerror(status)) + " (" + std::to_string(status) + ")";
}

Library::Library(int device) {
  if (const magma_int_t status = magma_init(); status != MAGMA_SUCCESS) {
    throw std::runtime_error("magma_init: " + describe(status));
  }
  std::array<magma_device_t, 256> devices{};
  magma_int_t count = 0;
  magma_getdevices(devices.data(), devices.size(), &count);
  if (device >= count) {
    throw std::invalid_argument("--dev: the last device is " + std::to_string(count - 1));
  }
  magma_setdevice(device);
  magma_queue_create(device, &queue_);
  if (queue_ == nullptr) {
    throw std::runtime_error("magma_queue_create failed");
  }
#if defined(MAGMA_HAVE_CUDA)
  on_gpu_ = magma_queue_get_cublas_handle(queue_) != nullptr;
#endif
}

Library::~Library() {
  magma_queue_destroy(queue_);
  magma_finalize();
}

void Library::wait() const {
  if (on_gpu_) {
    vendor::wait_for_gpu();
  } else {
    magma_queue_sync(queue_);
  }
}

// Without a slash the loader would take the name for a SONAME, which may be ours. The handle is
// never closed, because a library's threads can outlive its magma_finalize.
Peer::Peer(const std::string& path, int device)
    : path_(path.find('/') == std::string::npos ? "./" + path : path),
      handle_(dlopen(path_.c_str(), RTLD_NOW | RTLD_LOCAL | own_symbols_first)) {
  if (handle_ == nullptr) {
    throw std::runtime_error(std::string("--peer: ") + dlerror());
  }

  const auto init = get<decltype(&magma_init)>("magma_init");
  const auto architecture = get<decltype(&magma_getdevice_arch)>("magma_getdevice_arch");
  const auto create_queue =
      get<decltype(&magma_queue_create_internal)>("magma_queue_create_internal");
  destroy_queue_ = get<decltype(destroy_queue_)>("magma_queue_destroy_internal");
  finalize_ = get<decltype(finalize_)>("magma_finalize");

  if (init == &magma_init) {
    fail("this is the library under test");
  }
  if (const magma_int_t status = init(); status != MAGMA_SUCCESS) {
    fail("its magma_init: " + describe(status));
  }
  if (architecture() != magma_getdevice_arch()) {
    fail("it runs on another back end than ours");
  }
  create_queue(device, &queue_, __func__, __FILE__, __LINE__);
  if (queue_ == nullptr) {
    fail("its magma_queue_create failed");
  }
}

Peer::~Peer() {
  destroy_queue_(queue_, __func__, __FILE__, __LINE__);
  finalize_();
}

bool Peer::shares_kernels() const {
  const link_map* map = nullptr;
  if (dlinfo(handle_, RTLD_DI_LINKMAP, static_cast<void*>(&map)) != 0) {
    return false;
  }
  const char* strings = nullptr;
  for (const auto* entry = map->l_ld; entry->d_tag != DT_NULL; ++entry) {
    if (entry->d_tag == DT_STRTAB) {
      // NOLINTNEXTLINE(performance-no-int-to-ptr): ELF keeps addresses as integers.
      strings = reinterpret_cast<const char*>(entry->d_un.d_ptr);
    }
  }
  for (const auto* entry = map->l_ld; entry->d_tag != DT_NULL; ++entry) {
    if (entry->d_tag == DT_NEEDED && strings != nullptr &&
        std::string_view(strings + entry->d_un.d_val) == "libmagma_device.so") {
      return true;
    }
  }
  return false;
}

void* Peer::symbol(const std::string& name, bool required) const {
  void* const address = dlsym(handle_, name.c_str());
  if (address == nullptr && required) {
    fail("it has no " + name);
  }
  return address;
}

void Peer::fail(const std::string& cause) const {
  throw std::runtime_error("--peer: " + path_ + ": " + cause);
}

}  // namespace tephra::testing
