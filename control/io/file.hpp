// Files whose every failure is an exception that names the file and the cause.
#pragma once

#include <cstdio>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

#include "control/core/index.hpp"

namespace tephra::io {

/// Reads "path: cause", or "path:line: cause" where a line of text is at fault.
class FileError : public std::runtime_error {
 public:
  FileError(const std::string& path, const std::string& cause);
  FileError(const std::string& path, Index line, const std::string& cause);
};

/// A piece of a file, made short and printable for a message.
std::string quote(std::string_view text);

struct CloseFile {
  void operator()(std::FILE* file) const;
};

/// A regular file. Its size is known, so that a reader can doubt a header before it allocates.
class InputFile {
 public:
  explicit InputFile(std::string path);

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] Index remaining() const { return remaining_; }

  /// Reads exactly `bytes` bytes.
  void read(void* destination, Index bytes);

 private:
  std::string path_;
  std::unique_ptr<std::FILE, CloseFile> file_;
  Index remaining_ = 0;
};

class OutputFile {
 public:
  explicit OutputFile(std::string path);

  void write(const void* source, Index bytes);

  /// Ends the file. Only this is sure to notice a full disk.
  void close();

 private:
  std::string path_;
  std::unique_ptr<std::FILE, CloseFile> file_;
};

}  // namespace tephra::io
