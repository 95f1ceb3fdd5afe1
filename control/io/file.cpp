#include "control/io/file.hpp"

#include <sys/stat.h>

#include <cerrno>
#include <cstddef>
#include <system_error>
#include <utility>

namespace tephra::io {
namespace {

FileError system_failure(const std::string& path, const char* action) {
  const std::string reason = std::generic_category().message(errno);
  return {path, std::string("cannot ") + action + ": " + reason};
}

}  // namespace

FileError::FileError(const std::string& path, const std::string& cause)
    : std::runtime_error(path + ": " + cause) {}

FileError::FileError(const std::string& path, Index line, const std::string& cause)
    : FileError(path + ':' + std::to_string(line), cause) {}

std::string quote(std::string_view text) {
  constexpr std::size_t longest = 40;
  std::string quoted = "'";
  for (const char c : text.substr(0, longest)) {
    quoted += c >= ' ' && c <= '~' ? c : '?';
  }
  return quoted + (text.size() > longest ? "...'" : "'");
}

void CloseFile::operator()(std::FILE* file) const {
  static_cast<void>(std::fclose(file));
}

InputFile::InputFile(std::string path) : path_(std::move(path)) {
  // Look before opening: opening a pipe waits for its writer.
  struct stat status{};
  if (::stat(path_.c_str(), &status) != 0) {
    throw system_failure(path_, "open");
  }
  if (!S_ISREG(status.st_mode)) {
    throw FileError(path_, "not a regular file");
  }
  if (status.st_size == 0) {
    throw FileError(path_, "the file is empty");
  }
  remaining_ = status.st_size;
  file_.reset(std::fopen(path_.c_str(), "rb"));
  if (!file_) {
    throw system_failure(path_, "open");
  }
}

void InputFile::read(void* destination, Index bytes) {
  if (bytes == 0) {
    return;
  }
  if (std::cmp_not_equal(std::fread(destination, 1, bytes, file_.get()), bytes)) {
    if (std::ferror(file_.get()) != 0) {
      throw system_failure(path_, "read");
    }
    throw FileError(path_, "the file is truncated");
  }
  remaining_ -= bytes;
}

OutputFile::OutputFile(std::string path)
    : path_(std::move(path)), file_(std::fopen(path_.c_str(), "wb")) {
  if (!file_) {
    throw system_failure(path_, "create");
  }
}

void OutputFile::write(const void* source, Index bytes) {
  if (bytes != 0 && std::cmp_not_equal(std::fwrite(source, 1, bytes, file_.get()), bytes)) {
    throw system_failure(path_, "write");
  }
}

void OutputFile::close() {
  if (std::fclose(file_.release()) != 0) {
    throw system_failure(path_, "write");
  }
}

}  // namespace tephra::io
